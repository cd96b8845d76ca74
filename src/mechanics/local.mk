noinst_LIBRARIES += libmechanics.a
mechanics_libs = libmechanics.a $(messages_libs)

nodist_libmechanics_a_SOURCES = src/mechanics/batch.cpp
