cooker_sources += files(
  'catalogue.c',
  'changes.c',
)
