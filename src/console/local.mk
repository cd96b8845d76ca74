noinst_LIBRARIES += libconsole.a
console_libs = libconsole.a libhelp.a $(match_libs) $(EDIT_LIBS) $(CURSES_LIBS)

nodist_libconsole_a_SOURCES = src/console/batch.cpp src/console/curses/batch.cpp \
  src/console/screen/batch.cpp   src/console/screen/map/batch.cpp src/console/screen/windows/batch.cpp

helpdir = $(pkgdatadir)/data/help
dist_help_DATA = \
  data/help/cities.txt \
  data/help/combat.txt \
  data/help/diplomacy.txt \
  data/help/editing.txt \
  data/help/empire.txt \
  data/help/map.txt \
  data/help/orders.txt \
  data/help/reports.txt \
  data/help/start.txt
