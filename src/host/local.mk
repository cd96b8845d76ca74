# What the C library and the service both offer to hosts.
noinst_LIBRARIES += libhost.a
host_libs = libhost.a $(mechanics_libs) $(load_libs)

nodist_libhost_a_SOURCES = src/host/batch.cpp
