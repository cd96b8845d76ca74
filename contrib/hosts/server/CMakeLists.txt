# cmake -B build [-DSTATIC=ON] [-DCMAKE_PREFIX_PATH=PREFIX] && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(server CXX)
option(STATIC "Link civrules into the program" OFF)

find_package(civrules REQUIRED)

add_executable(server commands.cpp facts.cpp main.cpp new_game.cpp orders.cpp outcomes.cpp
  reports.cpp saves.cpp turn.cpp)
target_compile_features(server PRIVATE cxx_std_17)
if(STATIC)
  target_link_libraries(server civrules::civrules_static)
  set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS OWN_RULESETS="${civrules_RULESETS_DIR}")
else()
  target_link_libraries(server civrules::civrules)
endif()
