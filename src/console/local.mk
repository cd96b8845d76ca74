noinst_LIBRARIES += libconsole.a
console_libs = libconsole.a $(match_libs) $(EDIT_LIBS)

nodist_libconsole_a_SOURCES = src/console/batch.cpp
EXTRA_libconsole_a_SOURCES = \
  src/console/acknowledgement.cpp src/console/acknowledgement.hpp \
  src/console/agenda.cpp src/console/agenda.hpp \
  src/console/attention.cpp src/console/attention.hpp \
  src/console/city_reports.cpp src/console/city_reports.hpp \
  src/console/compass.cpp src/console/compass.hpp \
  src/console/completion.cpp src/console/completion.hpp \
  src/console/console.cpp src/console/console.hpp \
  src/console/diplomacy_reports.cpp src/console/diplomacy_reports.hpp \
  src/console/display.cpp src/console/display.hpp \
  src/console/encyclopedia.cpp src/console/encyclopedia.hpp \
  src/console/explanation_page.cpp src/console/explanation_page.hpp \
  src/console/guidance.cpp src/console/guidance.hpp \
  src/console/help.cpp src/console/help.hpp \
  src/console/interpreter.cpp src/console/interpreter.hpp \
  src/console/labels.cpp src/console/labels.hpp \
  src/console/layout.cpp src/console/layout.hpp \
  src/console/line_editor.cpp src/console/line_editor.hpp \
  src/console/map_picture.cpp src/console/map_picture.hpp \
  src/console/overview.cpp src/console/overview.hpp \
  src/console/own_verbs.cpp src/console/own_verbs.hpp \
  src/console/prose.cpp src/console/prose.hpp \
  src/console/questions.cpp src/console/questions.hpp \
  src/console/reports.cpp src/console/reports.hpp \
  src/console/screen.cpp src/console/screen.hpp \
  src/console/session.cpp src/console/session.hpp \
  src/console/signals.cpp src/console/signals.hpp \
  src/console/steward.cpp src/console/steward.hpp \
  src/console/terminal.cpp src/console/terminal.hpp \
  src/console/unit_verbs.cpp src/console/unit_verbs.hpp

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
