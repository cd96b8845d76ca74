noinst_LIBRARIES += libmatch.a
match_libs = libmatch.a $(ai_libs) $(script_libs) $(import_libs) $(store_libs)

nodist_libmatch_a_SOURCES = src/match/batch.cpp
