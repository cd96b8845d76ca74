noinst_LIBRARIES += libauthor.a
author_libs = libauthor.a $(match_libs)

libauthor_a_SOURCES = \
  src/author/query/questions.cpp src/author/query/questions.hpp \
  src/author/query/tables.cpp src/author/query/tables.hpp \
  src/author/reference/reference.cpp src/author/reference/reference.hpp \
  src/author/scenario/coverage.cpp src/author/scenario/coverage.hpp \
  src/author/scenario/results.cpp src/author/scenario/results.hpp \
  src/author/scenario/runner.cpp src/author/scenario/runner.hpp \
  src/author/scenario/script.cpp src/author/scenario/script.hpp \
  src/author/scenario/stage.cpp src/author/scenario/stage.hpp \
  src/author/simulate/outcome.cpp src/author/simulate/outcome.hpp \
  src/author/simulate/study.cpp src/author/simulate/study.hpp
