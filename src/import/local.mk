noinst_LIBRARIES += libimport.a
import_libs = libimport.a $(game_libs) $(load_libs) $(IOSTREAMS_LIBS)

nodist_libimport_a_SOURCES = src/import/batch.cpp
