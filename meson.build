project(
  'cook',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2', 'b_ndebug=if-release'],
)

cc = meson.get_compiler('c')

# Fused multiply-add would make a pak's bytes depend on the compiler and the processor.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', '-D_GNU_SOURCE', language: 'c')
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wformat=2', '-Wno-psabi'),
  language: 'c',
)

public_includes = include_directories('include')
includes = [public_includes, include_directories('src')]

runtime_dependencies = [
  cc.find_library('m', required: false),
  cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h'),
  dependency('libxxhash'),
  dependency('libzstd'),
]
cooker_dependencies = runtime_dependencies + [
  dependency('libcjson', include_type: 'system'),
  dependency('libdeflate'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('stb', include_type: 'system'),
  dependency('threads'),
]

list_sources = ['sh', '-c', 'find "$@" | LC_ALL=C sort', 'sh']

runtime = static_library(
  'cook',
  run_command(list_sources, 'src/runtime', '-name', '*.c', check: true).stdout().split(),
  include_directories: includes,
  dependencies: runtime_dependencies,
)

cooker = static_library(
  'cooker',
  run_command(list_sources, 'src', '-name', '*.c', '!', '-path', 'src/runtime/*', '!', '-path', 'src/cli/*', '!', '-path', 'src/d3d11/*', check: true).stdout().split(),
  include_directories: includes,
  dependencies: cooker_dependencies,
)
cooker_dependency = declare_dependency(
  link_with: [cooker, runtime],
  include_directories: includes,
  dependencies: cooker_dependencies,
)

cli_sources = run_command(list_sources, 'src', '-path', 'src/cli/*.c', check: true).stdout().split()
if cli_sources.length() > 0
  cook = executable('cook', cli_sources, dependencies: cooker_dependency)
endif

cmocka = dependency('cmocka', required: false)
if cmocka.found()
  support = static_library(
    'test_support',
    run_command(list_sources, 'tests/unit', '-name', '*.c', '!', '-name', 'test_*', check: true).stdout().split(),
    dependencies: [cooker_dependency, cmocka],
    build_by_default: false,
  )
  foreach source : run_command(list_sources, 'tests/unit', '-name', 'test_*.c', check: true).stdout().split()
    name = import('fs').stem(source)
    test(name, executable(name, source, link_with: support, dependencies: [cooker_dependency, cmocka], build_by_default: false), timeout: 300)
  endforeach
endif
