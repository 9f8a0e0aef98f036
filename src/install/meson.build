# What is installed beside the program.

data_folder = get_option('datadir') / 'cook'
docs_folder = get_option('datadir') / 'doc' / 'cook'
install_data(meson.project_source_root() / 'docs/world.xsd', install_dir: data_folder)
install_subdir(meson.project_source_root() / 'docs', install_dir: docs_folder, strip_directory: true)

# These two are written by running cook.
if windows or meson.is_cross_build()
  subdir_done()
endif
fill_template = [find_program('python3'), files('fill_template.py'), cook, '@INPUT@']
custom_target(
  input: 'cook.1.in',
  output: 'cook.1',
  command: fill_template + [
    'VERSION=' + meson.project_version(),
    'DATA=' + get_option('prefix') / data_folder,
    'DOCS=' + get_option('prefix') / docs_folder,
  ],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
custom_target(
  input: 'cook.bash.in',
  output: 'cook.bash',
  command: fill_template,
  capture: true,
  install: true,
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
