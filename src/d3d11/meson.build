d3d11_libraries = [cc.find_library('d3d11'), cc.find_library('d3dcompiler')]
d3d11 = static_library(
  'cook_d3d11',
  'draw.c', 'pipeline.c', 'shaders.c', 'uploads.c',
  include_directories: includes,
  dependencies: d3d11_libraries,
  install: true,
)
d3d11_dependency = declare_dependency(link_with: d3d11, dependencies: [runtime_dependency, d3d11_libraries])
meson.override_dependency('cook-d3d11', d3d11_dependency)
