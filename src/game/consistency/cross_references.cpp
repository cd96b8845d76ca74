#include "game/consistency/cross_references.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "base/fields.hpp"
#include "game/setup_checks.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/city/work_area.hpp"

namespace civrules::game {
namespace {

struct BrokenCrossReference {
  std::string text;
};

template <class IdType, class Value>
bool is_present(const IdVector<IdType, std::optional<Value>>& all, IdType id) {
  return all.contains(id) && all[id];
}

bool is_between(std::int64_t value, std::int64_t least, std::int64_t most) {
  return value >= least && value <= most;
}

bool is_count(std::int64_t value) {
  return is_between(value, 0, max_amount);
}

/// For a number that an import may leave at `max_amount`, and that play then changes.
bool is_far_from_overflow(std::int64_t value) {
  return std::abs(value) <= std::int64_t{2} * max_amount;
}

class CrossReferenceChecker {
 public:
  CrossReferenceChecker(const Ruleset& rules, const WorldFacts& facts, const GameState& state)
      : rules_(rules), facts_(facts), state_(state) {}

  void run() {
    check_world();
    check_each("player", facts_.players, state_.players);
    check_each("city", facts_.cities, state_.cities);
    check_each("unit", facts_.units, state_.units);
    check_tiles();
    check_lists();
    for (const PlayerId id : facts_.players.ids()) {
      if (facts_.players[id]) {
        turn_to("player", id);
        check_wonders(*facts_.players[id]);
        check_memory(*facts_.players[id], *state_.players[id]);
      }
    }
  }

 private:
  void turn_to(std::string_view kind, IsId auto id) {
    kind_ = kind;
    number_ = id.value();
  }

  void expect(bool is_sound, std::string_view what) const {
    if (!is_sound) {
      const std::string subject = kind_.empty() ? "the game" : fmt::format("{} {}", kind_, number_);
      throw BrokenCrossReference{fmt::format("{} has a bad {}", subject, what)};
    }
  }

  void check_each(std::string_view kind, const auto& facts, const auto& data) {
    kind_ = {};
    expect(facts.size() == data.size(), fmt::format("{} count", kind));
    for (const auto id : facts.ids()) {
      turn_to(kind, id);
      expect(facts[id].has_value() == data[id].has_value(), "record");
      if (facts[id]) {
        check(id, *facts[id], *data[id]);
      }
    }
  }

  void check_world() {
    const Settings& settings = facts_.settings;
    for (const SettingInfo& info : setting_table()) {
      // An editor's map may be smaller than a generated one.
      const bool is_side = info.setting == Setting::xsize || info.setting == Setting::ysize;
      expect(is_between(settings[info.setting], is_side ? 1 : info.min, info.max), info.name);
    }
    Settings scratch;
    expect(!apply_setting(scratch, "startunits", settings.start_units), "startunits");
    const int width = settings[Setting::xsize];
    const int height = settings[Setting::ysize];
    expect(facts_.tiles.empty() ||
               (!check_map_size(width, height, 1) && std::ssize(facts_.tiles) == width * height),
           "map size");
    grid_ = facts_.tiles.empty() ? MapGrid() : MapGrid(width, height, settings.topology());
    expect(state_.claims.size() == facts_.tiles.size(), "list of claims");
    expect(facts_.players.size() <= limits::players, "player count");
    expect(is_count(facts_.date.turn), "turn");
    expect(is_between(facts_.date.year, -max_amount, max_amount), "year");
    expect(state_.discovery_clock.today >= 0, "day");
    expect(std::ranges::all_of(state_.revolutions, is_count), "count of revolutions");
    for (const ClimateStress& stress : {state_.warming, state_.winter}) {
      expect(is_count(stress.accumulated) && is_count(stress.tolerance), "climate");
    }
    expect(!state_.ending || state_.ending->reason <= GameEndReason::space_race, "ending");
    for (const TerrainWithExtras& ground : facts_.grounds) {
      expect(static_cast<bool>(ground.terrain), "terrain");
    }
    for (const VisionSource& base : state_.base_vision) {
      expect(base.owner && base.tile, "base");
    }
    for (const ExtraPlacement& placement : state_.placements) {
      expect(placement.tile && placement.extra && placement.turns_left > 0, "placed extra");
    }
    TileId last_labelled;
    for (const TileLabel& label : state_.labels) {
      expect(std::exchange(last_labelled, label.tile).value() < label.tile.value(), "label");
    }
    for (const TreatyProposal& proposal : state_.proposals) {
      expect(proposal.from && proposal.to && proposal.from != proposal.to, "proposal");
      for (const TreatyClause& clause : proposal.clauses) {
        expect(is_sound(clause) && (clause.giver == proposal.from || clause.giver == proposal.to),
               "clause");
      }
    }
  }

  bool is_sound(const TreatyClause& clause) const {
    switch (clause.kind) {
      case TreatyClauseKind::tech: return rules_.techs.contains(TechId(clause.value));
      case TreatyClauseKind::city: return facts_.cities.contains(CityId(clause.value));
      default: return true;
    }
  }

  void check(PlayerId /*id*/, const Player& player, const PlayerData& data) const {
    expect(static_cast<bool>(player.government), "government");
    expect(player.techs.contains(tech_none) && is_count(player.future_techs), "list of techs");
    expect(player.stances.size() == facts_.players.size() &&
               data.relation_records.size() == facts_.players.size(),
           "list of relations");
    expect(!player.research_holder || is_present(state_.players, player.research_holder),
           "research team");
    const auto& [science, tax, luxury] = data.rates;
    expect(is_between(science, 0, 100) && is_between(tax, 0, 100) &&
               luxury == 100 - science - tax && luxury >= 0,
           "rate");
    expect(is_between(player.gold, -max_amount, max_amount), "treasury");
    expect(is_far_from_overflow(player.bulbs), "count of bulbs");
    expect(is_far_from_overflow(player.turns_alive), "age");
    expect(is_between(data.infrastructure_points, -max_amount, max_amount) &&
               is_between(data.research.free_bulbs, 0, max_amount),
           "stock of points");
    for (const PolicyChange& change : data.policy_changes) {
      expect(change.policy && is_count(change.turn), "change of policy");
    }
    expect(std::ranges::all_of(data.spaceship.parts.values, is_count), "spaceship");
  }

  void check(CityId id, const City& city, const CityData& data) const {
    expect(city.owner && city.founder, "owner");
    expect(city.tile && facts_.tiles[city.tile].city == id, "tile");
    expect(is_between(city.size, 1, limits::city_size), "size");
    expect(is_between(city.radius_sq, 0, max_city_radius_sq), "radius");
    std::int64_t foreigners = 0;
    for (const CitizensOfNationality& minority : city.foreigners) {
      foreigners += minority.count;
      expect(minority.nationality && minority.count >= 0 && foreigners <= city.size, "minority");
    }
    for (const int count : data.specialists) {
      expect(is_between(count, 0, limits::city_size), "count of specialists");
    }
    for (const TradeRoute& route : city.routes) {
      expect(route.partner != id && is_present(facts_.cities, route.partner) &&
                 std::ranges::count(facts_.cities[route.partner]->routes, id,
                                    &TradeRoute::partner) == 1,
             "trade route");
    }
    expect(is_count(city.food_stock) && is_count(city.shield_stock), "stock");
    const auto is_one_thing = [](BuildItem item) { return !item.unit != !item.building; };
    expect(!data.production || is_one_thing(data.production), "production");
    expect(std::ranges::all_of(data.worklist, is_one_thing), "worklist");
    expect(data.sight.owner == city.owner && data.sight.tile == city.tile, "field of view");
  }

  void check(UnitId id, const Unit& unit, const UnitData& data) const {
    expect(unit.owner && data.nationality, "owner");
    expect(static_cast<bool>(unit.tile), "tile");
    expect(static_cast<bool>(unit.type), "type");
    const UnitType& type = rules_.unit_types[unit.type];
    expect(is_between(unit.veteran, 0, std::ssize(type.veteran_levels) - 1), "veteran level");
    expect(is_between(unit.hit_points, 1, type.hit_points), "health");
    expect(is_count(unit.moves), "count of moves");
    expect(!unit.home || is_present(facts_.cities, unit.home), "home");
    expect(data.order <= StandingOrder::work, "order");
    expect(data.facing <= Direction::south_east, "facing");
    expect(data.sight.owner == unit.owner && data.sight.tile == unit.tile, "field of view");
    int depth = 0;
    for (UnitId carrier = unit.transport; carrier; carrier = facts_.units[carrier]->transport) {
      expect(carrier != id && ++depth <= limits::nesting_depth &&
                 is_present(facts_.units, carrier) && facts_.units[carrier]->tile == unit.tile,
             "transport");
    }
  }

  void check_tiles() {
    for (const TileId id : facts_.tiles.ids()) {
      turn_to("tile", id);
      const Tile& tile = facts_.tiles[id];
      expect(static_cast<bool>(tile.ground), "terrain");
      expect(!tile.resource || rules_.extras[tile.resource].resource, "resource");
      expect(!tile.city || (is_present(facts_.cities, tile.city) &&
                            facts_.cities[tile.city]->tile == id && tile.worked_by == tile.city),
             "city");
      expect(!tile.worked_by || (is_present(facts_.cities, tile.worked_by) &&
                                 grid_.squared_distance(facts_.cities[tile.worked_by]->tile, id) <=
                                     facts_.cities[tile.worked_by]->radius_sq),
             "worker");
      expect(!tile.owner == !state_.claims[id], "claim");
    }
  }

  /// Each of `members` that names a holder in its field `link` is in that holder's list, once, and
  /// nothing else is.
  template <class MemberId, class Member>
  void check_list(std::string_view what, const IdVector<MemberId, std::optional<Member>>& members,
                  auto link, const auto& holders, auto list) const {
    std::vector<bool> is_listed(members.size());
    for (const auto holder : holders.ids()) {
      const auto* record = pointer_to(holders[holder]);
      for (const MemberId id : record ? std::span(record->*list) : std::span<const MemberId>()) {
        expect(members[id] && (*members[id]).*link == holder && !is_listed[id.index()], what);
        is_listed[id.index()] = true;
      }
    }
    for (const MemberId id : members.ids()) {
      expect(!members[id] || !((*members[id]).*link) || is_listed[id.index()], what);
    }
  }

  static const Tile* pointer_to(const Tile& tile) { return &tile; }
  template <class Record>
  static const Record* pointer_to(const std::optional<Record>& record) {
    return record ? &*record : nullptr;
  }

  void check_lists() {
    kind_ = {};
    const auto& units = facts_.units;
    check_list("list of a player's cities", facts_.cities, &City::owner, facts_.players,
               &Player::cities);
    check_list("list of a player's units", units, &Unit::owner, facts_.players, &Player::units);
    check_list("list of a tile's units", units, &Unit::tile, facts_.tiles, &Tile::units);
    check_list("list of a city's units", units, &Unit::home, facts_.cities, &City::supported);
    check_list("list of a unit's cargo", units, &Unit::transport, units, &Unit::cargo);
  }

  void check_wonders(const Player& player) const {
    BuildingSet standing;
    for (const CityId city : player.cities) {
      standing |= facts_.cities[city]->buildings;
    }
    expect(standing.includes(player.wonders), "list of wonders");
  }

  void check_memory(const Player& player, const PlayerData& data) const {
    expect(data.map.has_whole_pages(), "map");
    for (const TileId site : data.refused_sites) {
      expect(facts_.tiles.contains(site), "list of refused sites");
    }
    for (const RelationRecord& record : data.relation_records) {
      expect(std::min({record.war_changed_turn, record.conquest_turn, record.betrayals,
                       record.betrayal_turn}) >= 0,
             "record of relations");
    }
    std::size_t cities_on_map = 0;
    MapMemory::for_each(data.map, [&](TileId tile, const KnownTile& tile_record) {
      expect(tile_record.ground ? facts_.tiles.contains(tile) : !tile_record.city, "map");
      cities_on_map += tile_record.city ? 1 : 0;
    });
    expect(cities_on_map == data.known_cities.size(), "list of known cities");
    for (const CityId city : player.cities) {
      expect(data.map[facts_.cities[city]->tile].city == city, "list of known cities");
    }
    CityId last;
    for (const KnownCity& city : data.known_cities) {
      expect(city.id > std::exchange(last, city.id) && city.owner && city.tile &&
                 data.map[city.tile].city == city.id && is_between(city.size, 1, limits::city_size),
             "list of known cities");
    }
  }

  const Ruleset& rules_;
  const WorldFacts& facts_;
  const GameState& state_;
  MapGrid grid_;
  // The thing being checked. No kind stands for the game as a whole.
  std::string_view kind_;
  int number_ = 0;
};

}  // namespace

std::optional<std::string> find_broken_link(const Ruleset& rules, const WorldFacts& facts,
                                            const GameState& state) {
  try {
    CrossReferenceChecker(rules, facts, state).run();
    return std::nullopt;
  } catch (const BrokenCrossReference& broken) {
    return broken.text;
  }
}

}  // namespace civrules::game
