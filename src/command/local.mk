noinst_LIBRARIES += libcommand.a
command_libs = libcommand.a $(game_libs) $(load_libs)

nodist_libcommand_a_SOURCES = src/command/batch.cpp
EXTRA_libcommand_a_SOURCES = \
  src/command/author_verbs.cpp \
  src/command/command.cpp src/command/command.hpp \
  src/command/counts.cpp src/command/counts.hpp \
  src/command/expectation.cpp src/command/expectation.hpp \
  src/command/explanation.cpp src/command/explanation.hpp \
  src/command/player_verbs.cpp \
  src/command/question.cpp src/command/question.hpp \
  src/command/reader.cpp src/command/reader.hpp \
  src/command/scope.cpp src/command/scope.hpp \
  src/command/syntax.cpp src/command/syntax.hpp \
  src/command/verb_table.hpp \
  src/command/words.cpp src/command/words.hpp
