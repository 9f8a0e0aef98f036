# Cooks a level whenever one of its files has changed. With cook on PATH, or -DCOOK=/path/to/cook:
#   cmake -B out && cmake --build out
cmake_minimum_required(VERSION 3.21)
project(level LANGUAGES NONE)

find_program(COOK cook REQUIRED)
set(world "${CMAKE_CURRENT_SOURCE_DIR}/../level/world.xml")

add_custom_command(
  OUTPUT level.pak
  COMMAND "${COOK}" "${world}" -o level.pak --depfile level.d --cache cook-cache
  # CMake's Makefiles remember every file that was ever listed, so a deleted one would cook on each build.
  COMMAND "${CMAKE_COMMAND}" -E rm -f CMakeFiles/level.dir/compiler_depend.internal
  DEPENDS "${world}" "${COOK}"
  DEPFILE level.d
  VERBATIM
)
add_custom_target(level ALL DEPENDS level.pak)
