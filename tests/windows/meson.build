renderer_test = executable(
  'test_renderer',
  'test_renderer.c',
  link_with: support,
  dependencies: [test_dependencies, d3d11_dependency],
  build_by_default: false,
)
test('test_renderer', renderer_test, timeout: 600)

executable('operate_viewer', 'operate_viewer.c')
