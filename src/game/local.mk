noinst_LIBRARIES += libgame.a
game_libs = libgame.a $(mechanics_libs)

nodist_libgame_a_SOURCES = src/game/action/batch.cpp \
  src/game/city/batch.cpp src/game/command/batch.cpp src/game/batch.cpp \
  src/game/map/batch.cpp src/game/player/batch.cpp src/game/scripts/batch.cpp \
  src/game/unit/batch.cpp
