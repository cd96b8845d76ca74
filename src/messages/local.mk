noinst_LIBRARIES += libmessages.a
messages_libs = libmessages.a $(engine_libs)

nodist_libmessages_a_SOURCES = src/messages/batch.cpp
