noinst_LIBRARIES += librules.a
rules_libs = librules.a $(base_libs)

librules_a_SOURCES = \
  src/rules/amount_range.hpp \
  src/rules/catalog.cpp src/rules/catalog.hpp \
  src/rules/conditions/condition.cpp src/rules/conditions/condition.hpp \
  src/rules/conditions/definition_tests.hpp \
  src/rules/conditions/nested_rules.cpp src/rules/conditions/nested_rules.hpp \
  src/rules/conditions/requirement.hpp \
  src/rules/conditions/requirement_info.hpp \
  src/rules/conditions/requirement_table.cpp \
  src/rules/conditions/context_slots.hpp \
  src/rules/conditions/slots_read.cpp src/rules/conditions/slots_read.hpp \
  src/rules/definition_kinds.cpp src/rules/definition_kinds.hpp \
  src/rules/definitions/actions.cpp src/rules/definitions/actions.hpp \
  src/rules/definitions/discoveries.hpp \
  src/rules/definitions/effect_type.cpp src/rules/definitions/effect_type.hpp \
  src/rules/definitions/flags.hpp \
  src/rules/definitions/players_and_cities.hpp \
  src/rules/definitions/terrain.hpp \
  src/rules/definitions/units.hpp \
  src/rules/dialect.hpp \
  src/rules/enum_names.hpp \
  src/rules/events/choices.hpp src/rules/events/rule_parts.hpp \
  src/rules/events/events.cpp src/rules/events/events.hpp \
  src/rules/events/formula.cpp src/rules/events/formula.hpp \
  src/rules/events/outcomes.cpp src/rules/events/outcomes.hpp \
  src/rules/events/reasons.hpp \
  src/rules/events/records.hpp \
  src/rules/events/targets.cpp src/rules/events/targets.hpp \
  src/rules/ids.hpp \
  src/rules/no_default.hpp \
  src/rules/parameters.hpp \
  src/rules/ruleset.hpp \
  src/rules/scripts/definition_entries.cpp \
  src/rules/scripts/edit_entries.cpp \
  src/rules/scripts/function_entries.cpp \
  src/rules/scripts/player_and_city_entries.cpp \
  src/rules/scripts/script_api.cpp src/rules/scripts/script_api.hpp \
  src/rules/scripts/script_files.hpp \
  src/rules/scripts/script_signals.cpp \
  src/rules/scripts/script_tables.hpp \
  src/rules/scripts/unit_and_tile_entries.cpp \
  src/rules/settings.cpp src/rules/settings.hpp \
  src/rules/terms.hpp \
  src/rules/wording.cpp src/rules/wording.hpp
nodist_librules_a_SOURCES = src/rules/entries/batch.cpp src/rules/words/batch.cpp
