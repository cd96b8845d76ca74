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
  rulesets/hearth/units.ruleset
