noinst_LIBRARIES += libai.a
ai_libs = libai.a $(game_libs)

nodist_libai_a_SOURCES = src/ai/batch.cpp
