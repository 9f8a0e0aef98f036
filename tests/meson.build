# Only lists: the top file builds these, so that the programs stand beside cook.

support_sources = files(
  'unit/ase_files.c',
  'unit/cooking.c',
  'unit/meshes.c',
  'unit/scratch.c',
  'unit/support.c',
)

unit_tests = [
  'test_ase',
  'test_ase_numbers',
  'test_base',
  'test_bounds',
  'test_door_graph',
  'test_encode',
  'test_file',
  'test_fingerprint',
  'test_geometry',
  'test_geometry_codec',
  'test_grid',
  'test_materials',
  'test_normals',
  'test_path',
  'test_preview',
  'test_reader',
  'test_released',
  'test_round_trip',
  'test_scene',
  'test_tangents',
  'test_uv_transform',
  'test_visibility',
  'test_world',
]

benchmark_names = [
  'bench_calls',
  'bench_preview',
  'bench_runtime',
  'compare_views',
  'encoders',
]

fuzzed_readers = ['ase', 'dds', 'image', 'pak', 'world']
