noinst_LIBRARIES += libmatch.a
match_libs = libmatch.a $(ai_libs) $(store_libs)

nodist_libmatch_a_SOURCES = src/match/batch.cpp
EXTRA_libmatch_a_SOURCES = \
  src/match/keeper.cpp src/match/keeper.hpp \
  src/match/match.cpp src/match/match.hpp \
  src/match/open_game.cpp src/match/open_game.hpp \
  src/match/seat.hpp
