noinst_LIBRARIES += libcommand.a
command_libs = libcommand.a $(game_libs) $(load_libs)

nodist_libcommand_a_SOURCES = src/command/batch.cpp
