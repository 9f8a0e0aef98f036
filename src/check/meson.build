cooker_sources += files(
  'authored_bounds.c',
  'baseline.c',
  'budgets.c',
  'config.c',
  'finding_formats.c',
  'json_file.c',
  'outliers.c',
  'source_lines.c',
)
