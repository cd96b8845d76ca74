noinst_LIBRARIES += libwire.a
wire_libs = libwire.a $(match_libs)

nodist_libwire_a_SOURCES = src/wire/batch.cpp
