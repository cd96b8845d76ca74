noinst_LIBRARIES += libengine.a
engine_libs = libengine.a $(rules_libs)

nodist_libengine_a_SOURCES = src/engine/batch.cpp
