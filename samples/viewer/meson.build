viewer = executable(
  'viewer',
  'arguments.c', 'controls.c', 'main.c', 'scene.c', 'target.c',
  dependencies: [d3d11_dependency, dependency('stb', include_type: 'system')],
  link_args: '-municode',
)
