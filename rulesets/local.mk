# Our ruleset and plugins. The nobase_ prefix keeps their folders: $(pkgdatadir)/rulesets/NAME.
rulesets_parentdir = $(pkgdatadir)

nobase_dist_rulesets_parent_DATA = \
  rulesets/hearth/Discoveries/hearth.json \
  rulesets/hearth/buildings.ruleset \
  rulesets/hearth/cities.ruleset \
  rulesets/hearth/effects.ruleset \
  rulesets/hearth/events.ruleset \
  rulesets/hearth/game.ruleset \
  rulesets/hearth/governments.ruleset \
  rulesets/hearth/nations.ruleset \
  rulesets/hearth/styles.ruleset \
  rulesets/hearth/techs.ruleset \
  rulesets/hearth/terrain.ruleset \
  rulesets/hearth/tests/camps.scenario \
  rulesets/hearth/tests/city-life.scenario \
  rulesets/hearth/tests/discoveries.scenario \
  rulesets/hearth/units.ruleset \
  rulesets/old-ways/Discoveries/land.json \
  rulesets/old-ways/Discoveries/people.json \
  rulesets/old-ways/Discoveries/water.json \
  rulesets/old-ways/old-ways.ruleset \
  rulesets/old-ways/plugin.ini \
  rulesets/old-ways/tests/civ2civ3.scenario \
  rulesets/old-ways/tests/classic.scenario \
  rulesets/old-ways/tests/hearth.scenario \
  rulesets/stock-conquest/conquest.ruleset \
  rulesets/stock-conquest/plugin.ini \
  rulesets/stock-conquest/tests/civ2civ3.scenario \
  rulesets/stock-conquest/tests/classic.scenario \
  rulesets/stock-conquest/tests/hearth.scenario \
  rulesets/stock-huts/huts.ruleset \
  rulesets/stock-huts/plugin.ini \
  rulesets/stock-huts/tests/civ2civ3.scenario \
  rulesets/stock-huts/tests/classic.scenario \
  rulesets/stock-huts/tests/hearth.scenario \
  rulesets/tidings/omens.ruleset \
  rulesets/tidings/plugin.ini \
  rulesets/tidings/seasons.ruleset \
  rulesets/tidings/tests/civ2civ3.scenario \
  rulesets/tidings/tests/classic.scenario \
  rulesets/tidings/tests/hearth.scenario \
  rulesets/tidings/towns.ruleset \
  rulesets/tidings/travel.ruleset \
  rulesets/tidings/war.ruleset
