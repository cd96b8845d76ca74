noinst_LIBRARIES += librules.a
rules_libs = librules.a $(base_libs)

librules_a_SOURCES = \
  src/rules/actions.cpp src/rules/actions.hpp \
  src/rules/catalog.cpp src/rules/catalog.hpp \
  src/rules/condition.cpp src/rules/condition.hpp \
  src/rules/definition_tests.hpp \
  src/rules/dialect.hpp \
  src/rules/discoveries.hpp \
  src/rules/effect_type.cpp src/rules/effect_type.hpp \
  src/rules/events.cpp src/rules/events.hpp \
  src/rules/flags.hpp \
  src/rules/formula.cpp src/rules/formula.hpp \
  src/rules/ids.hpp \
  src/rules/names.hpp \
  src/rules/no_default.hpp \
  src/rules/outcomes.cpp src/rules/outcomes.hpp \
  src/rules/parameters.hpp \
  src/rules/records.hpp \
  src/rules/requirement.hpp \
  src/rules/requirement_info.hpp \
  src/rules/requirement_table.cpp \
  src/rules/ruleset.hpp \
  src/rules/settings.cpp src/rules/settings.hpp \
  src/rules/slots.hpp \
  src/rules/slots_read.cpp src/rules/slots_read.hpp \
  src/rules/society.hpp \
  src/rules/terms.hpp \
  src/rules/terrain.hpp \
  src/rules/units.hpp \
  src/rules/wording.cpp src/rules/wording.hpp
