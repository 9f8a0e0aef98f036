cooker_sources += files(
  'alpha.c',
  'bands.c',
  'bc7_pack.c',
  'decode.c',
  'detail.c',
  'encode.c',
  'filter.c',
  'mips.c',
  'normals.c',
  'png.c',
  'srgb.c',
  'texture.c',
)
encoder_sources = files('encode_avx2.c', 'encode_avx512.c', 'encode_baseline.c')
