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

# The runtime: what a game links.

runtime_dependencies = [cc.find_library('m', required: false), dependency('libxxhash'), dependency('libzstd')]

subdir('src/runtime')
runtime = static_library(
  'cook',
  runtime_sources,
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
  dependency('libjpeg'),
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

cooker_sources = []
foreach folder : ['base', 'source', 'mesh', 'texture', 'level', 'sight', 'check', 'preview', 'diff', 'report', 'export']
  subdir('src' / folder)
endforeach
cooker_includes = includes
iconv = dependency('iconv', required: not windows)
if not iconv.found()
  cooker_sources += 'src/base/windows/iconv.c'
  cooker_includes += include_directories('src/base/windows')
endif
cooker_dependencies += iconv

# A damaged palette index makes stb_image read stack that it never wrote, which must not reach a pak.
zeroed_stack = ['-ftrivial-auto-var-init=zero']
if not cc.has_multi_arguments(zeroed_stack)
  zeroed_stack += '-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang'
endif
stb_image = static_library(
  'stb_image',
  'src/source/image_stb.c',
  c_args: cc.has_multi_arguments(zeroed_stack) ? zeroed_stack : [],
  include_directories: cooker_includes,
  dependencies: cooker_dependencies,
)

cooker = static_library(
  'cooker',
  cooker_sources,
  link_whole: stb_image,
  include_directories: cooker_includes,
  dependencies: cooker_dependencies,
)
cooker_dependency = declare_dependency(link_with: [cooker, runtime], include_directories: cooker_includes, dependencies: cooker_dependencies)

subdir('src/cli')
cook = executable('cook', cli_sources, dependencies: cooker_dependency, install: true)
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
subdir('tests')
support = static_library('support', support_sources, dependencies: test_dependencies, build_by_default: false)
as_test = {'link_with': support, 'dependencies': test_dependencies, 'build_by_default': false}

# On Windows, only what the system can change is tested again.
foreach name : windows ? ['test_file', 'test_path'] : unit_tests
  test(name, executable(name, 'tests/unit' / name + '.c', kwargs: as_test), timeout: 600)
endforeach

if windows
  subdir('tests/windows')
  subdir_done()
endif

benchmarks = []
foreach name : benchmark_names
  benchmarks += executable(name, 'tests/bench' / name + '.c', kwargs: as_test)
endforeach
alias_target('benchmarks', cook, benchmarks)

# With -Dfuzzers=true, fuzz_NAME is a fuzzer. Otherwise it is a test that replays the inputs kept in tests/fuzz/NAME.
foreach reader : fuzzed_readers
  name = 'fuzz_' + reader
  target = executable(
    name,
    ['tests/fuzz' / name + '.c', get_option('fuzzers') ? [] : 'tests/fuzz/replay.c'],
    c_args: '-Wno-missing-prototypes',
    link_args: get_option('fuzzers') ? '-fsanitize=fuzzer' : [],
    kwargs: as_test,
  )
  if not get_option('fuzzers')
    test(name, target, args: meson.current_source_dir() / 'tests/fuzz' / reader, timeout: 600)
  endif
endforeach
