# Nothing here is built by default. Ninja's targets: meson-test-prereq for the tests, and benchmarks.

test_dependencies = [cooker_dependency, cmocka]
support = static_library(
  'support',
  run_command(list_sources, 'unit', '-name', '*.c', '!', '-name', 'test_*', check: true).stdout().split(),
  dependencies: test_dependencies,
  build_by_default: false,
)

# On Windows, only what the system can change is tested again.
unit_tests = windows ? ['unit/test_file.c', 'unit/test_path.c'] : run_command(list_sources, 'unit', '-name', 'test_*.c', check: true).stdout().split()
foreach source : unit_tests
  name = fs.stem(source)
  test(name, executable(name, source, link_with: support, dependencies: test_dependencies, build_by_default: false), timeout: 600)
endforeach

if windows
  if fs.exists('windows/meson.build')
    subdir('windows')
  endif
  subdir_done()
endif

benchmarks = []
foreach source : run_command(list_sources, 'bench', '-name', '*.c', check: true).stdout().split()
  benchmarks += executable(fs.stem(source), source, link_with: support, dependencies: test_dependencies, build_by_default: false)
endforeach
alias_target('benchmarks', cook, benchmarks)

# With -Dfuzzers=true, fuzz_NAME is a fuzzer. Otherwise it is a test that replays the inputs kept in fuzz/NAME.
fuzz_support = run_command(list_sources, 'fuzz', '-name', '*.c', '!', '-name', 'fuzz_*', '!', '-name', 'replay.c', check: true).stdout().split()
foreach source : run_command(list_sources, 'fuzz', '-name', 'fuzz_*.c', check: true).stdout().split()
  name = fs.stem(source)
  target = executable(
    name,
    [source, fuzz_support, get_option('fuzzers') ? [] : 'fuzz/replay.c'],
    c_args: '-Wno-missing-prototypes',
    link_args: get_option('fuzzers') ? '-fsanitize=fuzzer' : [],
    link_with: support,
    dependencies: test_dependencies,
    build_by_default: false,
  )
  if not get_option('fuzzers')
    test(name, target, args: meson.current_source_dir() / 'fuzz' / name.replace('fuzz_', ''), timeout: 600)
  endif
endforeach
