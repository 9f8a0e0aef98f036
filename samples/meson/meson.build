# Cooks a level whenever one of its files has changed. With cook on PATH, or in subprojects/cook:
#   meson setup out && ninja -C out
project('level', meson_version: '>=1.0.0')

cook = find_program('cook', required: false)
if not cook.found()
  cook = subproject('cook').get_variable('cook')
endif

custom_target(
  input: '../level/world.xml',
  output: 'level.pak',
  depfile: 'level.d',
  command: [cook, '@INPUT@', '-o', '@OUTPUT@', '--depfile', '@DEPFILE@', '--cache', '@OUTDIR@/cook-cache'],
  build_by_default: true,
)
