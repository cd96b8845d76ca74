noinst_LIBRARIES += libai.a
ai_libs = libai.a $(game_libs)

libai_a_SOURCES = \
  src/ai/computer_player.cpp src/ai/computer_player.hpp
