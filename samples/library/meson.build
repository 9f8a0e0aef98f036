executable('minimal', 'minimal.c', dependencies: runtime_dependency)
