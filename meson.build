project(
  'cook',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2', 'b_ndebug=if-release'],
)

cc = meson.get_compiler('c')
fs = import('fs')
windows = host_machine.system() == 'windows'

# Fused multiply-add would make a pak's bytes depend on the compiler and the processor.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', '-D_GNU_SOURCE', language: 'c')
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wformat=2', '-Wno-psabi'),
  language: 'c',
)
if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

public_includes = include_directories('include')
includes = [public_includes, include_directories('src')]
list_sources = ['sh', '-c', 'find "$@" 2>/dev/null | LC_ALL=C sort', 'sh']

# The runtime: what a game links.

runtime_dependencies = [cc.find_library('m', required: false), dependency('libxxhash'), dependency('libzstd')]

runtime = static_library(
  'cook',
  run_command(list_sources, 'src/runtime', '-name', '*.c', check: true).stdout().split(),
  include_directories: includes,
  dependencies: runtime_dependencies,
  install: true,
)
runtime_dependency = declare_dependency(link_with: runtime, include_directories: public_includes)
meson.override_dependency('cook', runtime_dependency)
install_subdir('include/cook', install_dir: get_option('includedir'))
import('pkgconfig').generate(runtime, description: 'Reads the levels that cook makes')

if windows
  subdir('src/d3d11')
endif

# The cooker.

if not get_option('cooker')
  subdir_done()
endif

cooker_dependencies = runtime_dependencies + [
  cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h'),
  dependency('libcjson', include_type: 'system'),
  dependency('libdeflate'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('stb', include_type: 'system'),
  dependency('threads'),
]
if cc.has_function('XXH3_128bits_update_dispatch', dependencies: runtime_dependencies) and cc.has_header('xxh_x86dispatch.h')
  cooker_dependencies += declare_dependency(compile_args: '-DHAVE_XXH_DISPATCH')
endif
if windows # where meshoptimizer, which is C++, is linked statically
  cooker_dependencies += cc.find_library('stdc++')
endif

cooker_sources = run_command(
  list_sources, 'src', '-name', '*.c', '!', '-path', 'src/runtime/*', '!', '-path', 'src/cli/*', '!', '-path', 'src/d3d11/*',
  '!', '-path', 'src/base/windows/*', '!', '-name', 'file_posix.c', check: true,
).stdout().split()
cooker_sources += windows ? 'src/base/windows/file.c' : 'src/base/file_posix.c'
cooker_includes = includes
iconv = dependency('iconv', required: not windows)
if not iconv.found()
  cooker_sources += 'src/base/windows/iconv.c'
  cooker_includes += include_directories('src/base/windows')
endif
cooker_dependencies += iconv

cooker = static_library('cooker', cooker_sources, include_directories: cooker_includes, dependencies: cooker_dependencies)
cooker_dependency = declare_dependency(link_with: [cooker, runtime], include_directories: cooker_includes, dependencies: cooker_dependencies)

cook = executable(
  'cook',
  run_command(list_sources, 'src/cli', '-name', '*.c', check: true).stdout().split(),
  dependencies: cooker_dependency,
  install: true,
)
meson.override_find_program('cook', cook)
subdir('src/install')

if not meson.is_subproject()
  subdir('samples/library')
  if windows
    subdir('samples/viewer')
  endif
endif

# Tests, benchmarks and fuzz targets.

cmocka = dependency('cmocka', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if not cmocka.found()
  subdir_done()
endif

project_folder = declare_dependency(compile_args: '-DPROJECT_FOLDER="@0@"'.format(fs.as_posix(meson.project_source_root())))
test_dependencies = [cooker_dependency, cmocka, project_folder]
support = static_library(
  'support',
  run_command(list_sources, 'tests/unit', '-name', '*.c', '!', '-name', 'test_*', check: true).stdout().split(),
  dependencies: test_dependencies,
  build_by_default: false,
)

# On Windows, only what the system can change is tested again.
unit_tests = windows ? ['tests/unit/test_file.c', 'tests/unit/test_path.c'] : run_command(list_sources, 'tests/unit', '-name', 'test_*.c', check: true).stdout().split()
foreach source : unit_tests
  name = fs.stem(source)
  test(name, executable(name, source, link_with: support, dependencies: test_dependencies, build_by_default: false), timeout: 600)
endforeach

if windows
  subdir('tests/windows')
  subdir_done()
endif

benchmarks = []
foreach source : run_command(list_sources, 'tests/bench', '-name', '*.c', check: true).stdout().split()
  benchmarks += executable(fs.stem(source), source, link_with: support, dependencies: test_dependencies, build_by_default: false)
endforeach
alias_target('benchmarks', cook, benchmarks)

# With -Dfuzzers=true, fuzz_NAME is a fuzzer. Otherwise it is a test that replays the inputs kept in tests/fuzz/NAME.
fuzz_support = run_command(list_sources, 'tests/fuzz', '-name', '*.c', '!', '-name', 'fuzz_*', '!', '-name', 'replay.c', check: true).stdout().split()
foreach source : run_command(list_sources, 'tests/fuzz', '-name', 'fuzz_*.c', check: true).stdout().split()
  name = fs.stem(source)
  target = executable(
    name,
    [source, fuzz_support, get_option('fuzzers') ? [] : 'tests/fuzz/replay.c'],
    c_args: '-Wno-missing-prototypes',
    link_args: get_option('fuzzers') ? '-fsanitize=fuzzer' : [],
    link_with: support,
    dependencies: test_dependencies,
    build_by_default: false,
  )
  if not get_option('fuzzers')
    test(name, target, args: meson.current_source_dir() / 'tests/fuzz' / name.replace('fuzz_', ''), timeout: 600)
  endif
endforeach
