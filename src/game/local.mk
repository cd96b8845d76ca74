noinst_LIBRARIES += libgame.a
game_libs = libgame.a $(engine_libs)

nodist_libgame_a_SOURCES = src/game/city/batch.cpp src/game/command/batch.cpp src/game/batch.cpp \
  src/game/map/batch.cpp src/game/player/batch.cpp src/game/unit/batch.cpp
EXTRA_libgame_a_SOURCES = \
  src/game/bounds.cpp src/game/bounds.hpp \
  src/game/city/buildable.cpp src/game/city/buildable.hpp \
  src/game/city/buildings.cpp src/game/city/buildings.hpp \
  src/game/city/city_data.hpp \
  src/game/city/city_turn.cpp src/game/city/city_turn.hpp \
  src/game/city/conquest.cpp src/game/city/conquest.hpp \
  src/game/city/figures.cpp src/game/city/figures.hpp \
  src/game/city/founding.cpp src/game/city/founding.hpp \
  src/game/city/growth.cpp src/game/city/growth.hpp \
  src/game/city/mood.cpp src/game/city/mood.hpp \
  src/game/city/production.cpp src/game/city/production.hpp \
  src/game/city/tile_output.cpp src/game/city/tile_output.hpp \
  src/game/city/trade.cpp src/game/city/trade.hpp \
  src/game/city/upkeep.cpp src/game/city/upkeep.hpp \
  src/game/city/workers.cpp src/game/city/workers.hpp \
  src/game/command/cities.cpp \
  src/game/command/editing.cpp \
  src/game/command/give.cpp \
  src/game/command/handlers.hpp \
  src/game/command/realm.cpp \
  src/game/command/units.cpp \
  src/game/commands.hpp \
  src/game/coverage.cpp src/game/coverage.hpp \
  src/game/execute.cpp src/game/execute.hpp \
  src/game/game.cpp src/game/game.hpp \
  src/game/import.cpp src/game/import.hpp \
  src/game/invariants.cpp src/game/invariants.hpp \
  src/game/link_check.cpp src/game/link_check.hpp \
  src/game/known_conditions.cpp src/game/known_conditions.hpp \
  src/game/map/borders.cpp src/game/map/borders.hpp \
  src/game/map/generator.cpp src/game/map/generator.hpp \
  src/game/map/landscape.cpp src/game/map/landscape.hpp \
  src/game/map/nature.cpp src/game/map/nature.hpp \
  src/game/map/noise.cpp src/game/map/noise.hpp \
  src/game/map/start_positions.cpp src/game/map/start_positions.hpp \
  src/game/map/vision.cpp src/game/map/vision.hpp \
  src/game/map_memory.hpp \
  src/game/messages.cpp src/game/messages.hpp \
  src/game/name_index.hpp \
  src/game/observer.cpp src/game/observer.hpp \
  src/game/outcome_rows.cpp src/game/outcome_rows.hpp \
  src/game/outcomes.cpp src/game/outcomes.hpp \
  src/game/player/achievements.cpp src/game/player/achievements.hpp \
  src/game/player/barbarians.cpp src/game/player/barbarians.hpp \
  src/game/player/diplomacy.cpp src/game/player/diplomacy.hpp \
  src/game/player/ending.cpp src/game/player/ending.hpp \
  src/game/player/government.cpp src/game/player/government.hpp \
  src/game/player/player_data.hpp \
  src/game/player/players.cpp src/game/player/players.hpp \
  src/game/player/research.cpp src/game/player/research.hpp \
  src/game/player/score.cpp src/game/player/score.hpp \
  src/game/player/spaceship.cpp src/game/player/spaceship.hpp \
  src/game/player/tech_cost.cpp src/game/player/tech_cost.hpp \
  src/game/player/tech_tree.cpp src/game/player/tech_tree.hpp \
  src/game/player/treaty.cpp src/game/player/treaty.hpp \
  src/game/records.cpp src/game/records.hpp \
  src/game/refusal.hpp \
  src/game/setup.cpp src/game/setup.hpp \
  src/game/state.hpp \
  src/game/tables.cpp src/game/tables.hpp \
  src/game/turn.cpp src/game/turn.hpp \
  src/game/unit/action_limits.cpp src/game/unit/action_limits.hpp \
  src/game/unit/actions.cpp src/game/unit/actions.hpp \
  src/game/unit/auto_work.cpp src/game/unit/auto_work.hpp \
  src/game/unit/bribery.cpp src/game/unit/bribery.hpp \
  src/game/unit/combat.cpp src/game/unit/combat.hpp \
  src/game/unit/covert.cpp src/game/unit/covert.hpp \
  src/game/unit/fight.cpp src/game/unit/fight.hpp \
  src/game/unit/least_price.cpp src/game/unit/least_price.hpp \
  src/game/unit/movement.cpp src/game/unit/movement.hpp \
  src/game/unit/orders.cpp src/game/unit/orders.hpp \
  src/game/unit/partisans.cpp src/game/unit/partisans.hpp \
  src/game/unit/path.cpp src/game/unit/path.hpp \
  src/game/unit/perform.cpp \
  src/game/unit/recovery.cpp src/game/unit/recovery.hpp \
  src/game/unit/roster.cpp src/game/unit/roster.hpp \
  src/game/unit/search_buffer.hpp \
  src/game/unit/transport.cpp src/game/unit/transport.hpp \
  src/game/unit/travel.cpp src/game/unit/travel.hpp \
  src/game/unit/unit_data.hpp \
  src/game/unit/work.cpp src/game/unit/work.hpp \
  src/game/view.cpp src/game/view.hpp \
  src/game/warnings.hpp
