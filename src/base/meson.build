cooker_sources += files(
  'arena.c',
  'codes.c',
  'cpu.c',
  'diagnostics.c',
  'file.c',
  'guard.c',
  'jobs.c',
  'json.c',
  'names.c',
  'path.c',
  'policy.c',
  'process.c',
  'ranking.c',
  'suggestion.c',
  'text.c',
)
cooker_sources += files(windows ? 'windows/file.c' : 'file_posix.c')
