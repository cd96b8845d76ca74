#include "author/simulate/balance_counter.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

namespace civrules::author {
namespace {

template <class IdType>
void note_built(const IdVector<IdType, std::int64_t>& now, IdVector<IdType, std::int64_t>& noted,
                int turn, IdVector<IdType, SimulatedGameRecord::OccurrenceCount>& counts) {
  for (const IdType id : now.ids()) {
    if (const std::int64_t times = now[id] - std::exchange(noted.grow_to(id), now[id]); times > 0) {
      counts[id].by_turn[turn] = times;
    }
  }
}

}  // namespace

std::string place_of(const Ruleset& rules, Span span) {
  const SourceLocation place = rules.sources.place(span);
  const std::string file = std::filesystem::path(place.file).filename();
  return place.line > 0 ? fmt::format("{}:{}", file, place.line) : "";
}

BalanceCounter::BalanceCounter(const game::Game& game)
    : game_(game), units_built_(game.units_built), buildings_built_(game.buildings_built) {
  const Ruleset& rules = game.rules();
  const auto list = [&](OccurrenceKind kind, const auto& catalog, auto& counts) {
    for (const NamedDefinition& thing : catalog) {
      counts.add({kind, thing.name, thing.name, place_of(rules, thing.span)});
    }
  };
  list(OccurrenceKind::tech, rules.techs, techs_);
  list(OccurrenceKind::unit, rules.unit_types, units_);
  list(OccurrenceKind::building, rules.buildings, buildings_);
  list(OccurrenceKind::government, rules.governments, governments_);
  for (const PlayerId id : game.world.players()) {
    known_.grow_to(id) = game.player(id).techs;
  }
}

void BalanceCounter::note_turn(int turn_played) {
  for (const PlayerId id : game_.world.players()) {
    const Player& player = game_.player(id);
    // Rebels start with their techs.
    const bool is_new = !known_.contains(id);
    const TechSet learnt = player.techs - known_.grow_to(id);
    known_[id] |= learnt;
    if (player.is_barbarian() || !player.alive) {
      continue;
    }
    for (const TechId tech : is_new ? TechSet() : learnt) {
      ++techs_[tech].by_turn[turn_played];
    }
    ++governments_[player.government].by_turn[turn_played];
  }
  note_built(game_.units_built, units_built_, turn_played, units_);
  note_built(game_.buildings_built, buildings_built_, turn_played, buildings_);
}

std::vector<SimulatedGameRecord::OccurrenceCount> BalanceCounter::finish() {
  const Ruleset& rules = game_.rules();
  std::vector<Count> all;
  const auto take = [&](auto& counts, const auto& is_possible) {
    for (const auto id : counts.ids()) {
      if (is_possible(id)) {
        all.push_back(std::move(counts[id]));
      }
    }
  };
  take(techs_, [&](TechId id) {
    return rules.is_in_tech_tree(id) && std::ranges::count(rules.start.techs, id) == 0;
  });
  take(units_, [&](UnitTypeId id) {
    const UnitType& type = rules.unit_types[id];
    return type.tech_req && !type.flags.intersects({UnitFlag::no_build, UnitFlag::barbarian_only});
  });
  take(buildings_, [&](BuildingId id) { return !rules.buildings[id].conversion; });
  take(governments_, [](GovernmentId /*id*/) { return true; });
  return all;
}

}  // namespace civrules::author
