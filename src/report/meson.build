cooker_sources += files(
  'bytes.c',
  'data_uri.c',
  'door_graph.c',
  'faults.c',
  'floor_plan.c',
  'html.c',
  'lists.c',
  'map.c',
  'pictures.c',
  'report.c',
  'style.c',
)
