noinst_LIBRARIES += libservice.a
service_libs = libservice.a libhost.a $(wire_libs)

nodist_libservice_a_SOURCES = src/service/batch.cpp
EXTRA_libservice_a_SOURCES = \
  src/service/client.cpp src/service/client.hpp \
  src/service/connection.cpp src/service/connection.hpp \
  src/service/game_methods.cpp \
  src/service/host_json.cpp src/service/host_json.hpp \
  src/service/hosted_game.cpp src/service/hosted_game.hpp \
  src/service/library.cpp src/service/library.hpp \
  src/service/methods.hpp \
  src/service/schema.cpp src/service/schema.hpp \
  src/service/seat_console.cpp src/service/seat_console.hpp \
  src/service/server.cpp src/service/server.hpp \
  src/service/service.cpp src/service/service.hpp \
  src/service/settings.hpp \
  src/service/tokens.cpp src/service/tokens.hpp \
  src/service/world_methods.cpp

schemadir = $(pkgdatadir)/data
dist_schema_DATA = data/openrpc.json

EXTRA_DIST += contrib/civrules.service contrib/hosts/host.py
