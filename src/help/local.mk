noinst_LIBRARIES += libhelp.a
nodist_libhelp_a_SOURCES = src/help/batch.cpp
