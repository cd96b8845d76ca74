noinst_LIBRARIES += libservice.a
service_libs = libservice.a libhost.a libwire.a $(console_libs)

nodist_libservice_a_SOURCES = src/service/batch.cpp

schemadir = $(pkgdatadir)/data
dist_schema_DATA = data/openrpc.json

EXTRA_DIST += contrib/civrules.service
