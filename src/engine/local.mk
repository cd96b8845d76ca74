noinst_LIBRARIES += libengine.a
engine_libs = libengine.a $(rules_libs)

nodist_libengine_a_SOURCES = src/engine/batch.cpp
EXTRA_libengine_a_SOURCES = \
  src/engine/amount.cpp src/engine/amount.hpp \
  src/engine/atoms/atom.hpp \
  src/engine/atoms/cities.hpp \
  src/engine/atoms/players.hpp \
  src/engine/atoms/tiles.hpp \
  src/engine/atoms/units.hpp \
  src/engine/cells.cpp src/engine/cells.hpp \
  src/engine/context.cpp src/engine/context.hpp \
  src/engine/discovery_turn.cpp src/engine/discovery_turn.hpp \
  src/engine/evaluate.cpp src/engine/evaluate.hpp \
  src/engine/evaluate_atom.cpp \
  src/engine/event_queue.cpp src/engine/event_queue.hpp \
  src/engine/explain.cpp src/engine/explain.hpp \
  src/engine/facts.cpp src/engine/facts.hpp \
  src/engine/grid.cpp src/engine/grid.hpp \
  src/engine/group_census.cpp src/engine/group_census.hpp \
  src/engine/habitat.cpp src/engine/habitat.hpp \
  src/engine/knowledge.cpp src/engine/knowledge.hpp \
  src/engine/mask_cache.cpp src/engine/mask_cache.hpp \
  src/engine/message.cpp src/engine/message.hpp \
  src/engine/regions.cpp src/engine/regions.hpp \
  src/engine/round.cpp src/engine/round.hpp \
  src/engine/rule_index.cpp src/engine/rule_index.hpp \
  src/engine/standing.cpp src/engine/standing.hpp \
  src/engine/term_inputs.cpp src/engine/term_inputs.hpp \
  src/engine/world.cpp src/engine/world.hpp \
  src/engine/world_map.cpp \
  src/engine/world_pieces.cpp

# What the C library and the service both offer to hosts.
noinst_LIBRARIES += libhost.a
host_libs = libhost.a $(engine_libs)

nodist_libhost_a_SOURCES = src/engine/host/batch.cpp
EXTRA_libhost_a_SOURCES = \
  src/engine/host/blob.cpp src/engine/host/blob.hpp \
  src/engine/host/error.hpp \
  src/engine/host/fact_table.cpp src/engine/host/fact_table.hpp \
  src/engine/host/facts_read.cpp src/engine/host/facts_read.hpp \
  src/engine/host/host_world.cpp src/engine/host/host_world.hpp \
  src/engine/host/order.cpp src/engine/host/order.hpp \
  src/engine/host/questions.cpp src/engine/host/questions.hpp \
  src/engine/host/roster.hpp \
  src/engine/host/rulebook.cpp src/engine/host/rulebook.hpp \
  src/engine/host/setters.hpp \
  src/engine/host/situation.cpp src/engine/host/situation.hpp \
  src/engine/host/state.hpp \
  src/engine/host/statement.cpp \
  src/engine/host/translation.cpp src/engine/host/translation.hpp
