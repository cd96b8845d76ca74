// The game as a whole, and its players.

#include "engine/world.hpp"

#include <algorithm>

namespace civrules {
namespace {

WorldFacts initial_facts(const Ruleset& rules) {
  return {.settings = rules.settings,
          .date = {.year = rules.calendar.start_year},
          .variables = VariableValues(rules.variables.size())};
}

}  // namespace

World::World(std::shared_ptr<const Ruleset> rules)
    : rules_(std::move(rules)), facts_(initial_facts(*rules_)), masks_(*rules_) {}

World::World(std::shared_ptr<const Ruleset> rules, WorldFacts facts)
    : rules_(std::move(rules)), facts_(std::move(facts)), masks_(*rules_) {
  if (!facts_.tiles.empty()) {
    grid_ = MapGrid(settings()[Setting::xsize], settings()[Setting::ysize], settings().topology());
  }
  for (const TerrainWithExtrasId id : facts_.grounds.ids()) {
    index_ground(id);
  }
  for (const PlayerId id : facts_.players.ids()) {
    if (has(id)) {
      player_ids_.push_back(id);
      masks_.grow_for(id);
    }
  }
  for (const CityId id : facts_.cities.ids()) {
    if (has(id)) {
      city_ids_.push_back(id);
      masks_.grow_for(id);
    }
  }
  unit_count_ = static_cast<std::size_t>(std::ranges::count_if(
      facts_.units, [](const std::optional<Unit>& each) { return each.has_value(); }));
  for (const TileId id : facts_.tiles.ids()) {
    recount_owner_changes(id);
  }
}

Context World::context(UnitId id) const {
  Context found = context(unit(id).owner, unit(id).tile, unit(id).type);
  found.unit = id;
  return found;
}

Context World::context(PlayerId owner, TileId where, UnitTypeId type) const {
  return {.player = owner,
          .city = where ? tile(where).city : CityId(),
          .tile = where,
          .unit_type = type};
}

void World::on_fact_changed(WatchedFact fact, PlayerId owner, CityId where) {
  masks_.invalidate(*this, fact, owner, where);
}

void World::set_settings(const Settings& settings) {
  const Settings before = std::exchange(facts_.settings, settings);
  if (!facts_.tiles.empty()) {
    for (const Setting shape : {Setting::xsize, Setting::ysize, Setting::topology}) {
      facts_.settings.set(shape, before[shape]);
    }
  }
  masks_.invalidate_players_and_cities();
}

void World::set_date(GameDate date) {
  facts_.date = date;
  on_fact_changed({WatchedFactKind::date});
}

void World::record_tech_ever_known(TechId tech) {
  facts_.techs_ever_known.insert(tech);
  masks_.invalidate_players_and_cities();
}

void World::record_wonder_ever_built(BuildingId great_wonder) {
  facts_.wonders_ever_built.insert(great_wonder);
  masks_.invalidate_players_and_cities();
}

void World::record_lost_wonder(PlayerId player, BuildingId wonder) {
  edit(player).lost_wonders.insert(wonder);
  masks_.invalidate_players_and_cities();
}

const VariableValues& World::variables(VariableHolder holder) const {
  if (holder.city) {
    return city(holder.city).variables;
  }
  return holder.player ? player(holder.player).variables : facts_.variables;
}

void World::set_variable(VariableHolder holder, RuleVariableId variable, VariableValue value) {
  const PlayerId owner = holder.city ? city(holder.city).owner : holder.player;
  if (holder.city) {
    edit(holder.city).variables[variable] = value;
  } else {
    (owner ? edit(owner).variables : facts_.variables)[variable] = value;
  }
  on_fact_changed({WatchedFactKind::variable, variable.index()}, owner, holder.city);
}

std::vector<std::pair<VariableHolder, RuleVariableId>> World::count_down_variables() {
  std::vector<std::pair<VariableHolder, RuleVariableId>> expired;
  const auto count_down = [&](VariableHolder holder) {
    for (const RuleVariableId id : rules_->variables.ids()) {
      const auto [value, turns_left] = variables(holder)[id];
      if (turns_left > 0) {
        set_variable(holder, id, {turns_left > 1 ? value : 0, turns_left - 1});
      }
      if (turns_left == 1 && value != 0) {
        expired.emplace_back(holder, id);
      }
    }
  };
  count_down({});
  for (const PlayerId id : players()) {
    count_down({.player = id});
  }
  for (const CityId id : cities()) {
    count_down({.city = id});
  }
  return expired;
}

PlayerId World::add_player(const PlayerIdentity& identity, PlayerId id) {
  id = id ? id : PlayerId(facts_.players.size());
  Player& added = facts_.players.grow_to(id).emplace();
  added.government = rules_->start.government;
  added.variables.resize(rules_->variables.size());
  for (const Multiplier& multiplier : rules_->multipliers) {
    added.multipliers.add(multiplier.initial);
  }
  player_ids_.insert(std::ranges::lower_bound(player_ids_, id), id);
  for (const PlayerId each : player_ids_) {
    edit(each).stances.resize(facts_.players.size());
  }
  masks_.grow_for(id);
  set_identity(id, identity);
  return id;
}

void World::remove_player(PlayerId id) {
  remove_units_of(id);
  remove_cities_of(id);
  const auto clear_if_removed = [&](PlayerId& reference) {
    reference = reference == id ? PlayerId() : reference;
  };
  for (const CityId each : city_ids_) {
    clear_if_removed(edit(each).founder);
    std::erase_if(edit(each).foreigners, [&](const CitizensOfNationality& minority) {
      return minority.nationality == id;
    });
  }
  for (Tile& each : facts_.tiles) {
    clear_if_removed(each.owner);
    clear_if_removed(each.extras_owner);
  }
  for (const PlayerId each : player_ids_) {
    edit(each).stances[id] = {};
    clear_if_removed(edit(each).research_holder);
  }
  std::erase(player_ids_, id);
  facts_.players[id].reset();
  masks_.invalidate_players_and_cities();
}

void World::set_identity(PlayerId id, const PlayerIdentity& identity) {
  static_cast<PlayerIdentity&>(edit(id)) = identity;
  masks_.invalidate_players_and_cities();
}

void World::set_government(PlayerId id, GovernmentId government) {
  edit(id).government = government;
  on_fact_changed({WatchedFactKind::government}, id);
}

void World::set_tech(PlayerId id, TechId tech, bool known) {
  if (tech == tech_none || player(id).techs.contains(tech) == known) {
    return;
  }
  edit(id).techs.set(tech, known);
  if (!facts_.techs_ever_known.contains(tech)) {
    facts_.techs_ever_known.insert(tech);
    on_fact_changed({WatchedFactKind::tech_ever_known, tech.index()});
  }
  on_fact_changed({WatchedFactKind::tech, tech.index()}, id);
  on_fact_changed({WatchedFactKind::any_tech}, id);
}

void World::set_future_techs(PlayerId id, int count) {
  edit(id).future_techs = count;
  on_fact_changed({WatchedFactKind::any_tech}, id);
}

void World::set_achievement(PlayerId id, AchievementId achievement, bool gained) {
  edit(id).achievements.set(achievement, gained);
  on_fact_changed({WatchedFactKind::achievement}, id);
}

void World::set_diplomatic_state(PlayerId a, PlayerId b, DiplomaticState state) {
  const bool were_allied = allied(a, b);
  edit(a).stances[b].state = state;
  edit(b).stances[a].state = state;
  if (allied(a, b) != were_allied) {
    masks_.invalidate_players_and_cities();
  }
}

}  // namespace civrules
