noinst_LIBRARIES += libwire.a
wire_libs = libwire.a $(console_libs)

nodist_libwire_a_SOURCES = src/wire/batch.cpp
EXTRA_libwire_a_SOURCES = \
  src/wire/address.cpp src/wire/address.hpp \
  src/wire/lines.cpp src/wire/lines.hpp \
  src/wire/link.cpp src/wire/link.hpp \
  src/wire/remote_game.cpp src/wire/remote_game.hpp \
  src/wire/rpc.cpp src/wire/rpc.hpp \
  src/wire/views.cpp src/wire/views.hpp
