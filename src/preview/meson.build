cooker_sources += files(
  'overlay.c',
  'preview.c',
  'surface.c',
  'texels.c',
  'tile_avx2.c',
  'tile_baseline.c',
  'triangles.c',
)
