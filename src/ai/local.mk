noinst_LIBRARIES += libai.a
ai_libs = libai.a $(game_libs)

nodist_libai_a_SOURCES = src/ai/batch.cpp src/ai/assessment/batch.cpp src/ai/war/batch.cpp
