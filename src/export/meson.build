cooker_sources += files(
  'animation.c',
  'glb.c',
  'gltf.c',
  'materials.c',
  'meshes.c',
  'parts.c',
  'primitives.c',
  'scene.c',
)
