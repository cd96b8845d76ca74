#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "engine/discoveries/discovery_turn.hpp"
#include "engine/events/event_queue.hpp"
#include "engine/world.hpp"
#include "host/host_id_map.hpp"
#include "host/host_rules.hpp"
#include "mechanics/game_facts.hpp"

namespace civrules::host {

/// The facts that only formulas read, so that a World does not hold them.
struct FormulaFacts {
  struct OfPlayer {
    TaxRates rates{.science = 0};
    Spaceship spaceship;
  };
  struct OfCity {
    SpecialistCounts specialists;
    bool was_happy = false;
    BuildItem production;
    int airlifts = 0;
    int turn_plague = -1;
  };
  struct OfUnit {
    ExtraId activity_target;
    bool paradropped = false;
    /// Until its hit points are stated, the unit is unhurt whatever its type becomes.
    bool has_stated_hit_points = false;
  };

  IdVector<PlayerId, OfPlayer> players;
  IdVector<CityId, OfCity> cities;
  IdVector<UnitId, OfUnit> units;
};

/// All the data of one `HostWorld`.
struct HostState final : GameFacts {
  HostState(std::shared_ptr<const HostRules> first_rules, std::uint64_t seed)
      : GameFacts(World(first_rules->shared_rules()), first_rules->tables()),
        host_rules(std::move(first_rules)),
        events(host_rules->rules(), seed),
        clock{.seed = seed} {
    before_effect = std::bind_front(&HostState::require_facts, this);
  }
  HostState(const HostState&) = delete;
  HostState& operator=(const HostState&) = delete;

  /// Replaces the rules and the World's facts together.
  void replace_world(std::shared_ptr<const HostRules> new_rules, WorldFacts facts) {
    world = World(new_rules->shared_rules(), std::move(facts));
    set_tables(new_rules->tables());
    host_rules = std::move(new_rules);
    revise_all();
  }

  /// Throws unless the host has stated all that is needed. The error says that `reader` needs it.
  void require(const Needs& needs, const Context& context, std::string_view reader) const {
    if (unstated.anywhere().intersects(needs.of_context | needs.of_all)) {
      throw_if_unstated(needs, context, reader);
    }
  }
  /// The same for facts of the world, or of the context's own things.
  void require(RequiredFacts facts, const Context& context, std::string_view reader) const {
    require(Needs{facts}, context, reader);
  }
  /// Whether require() would throw.
  bool lacks(const Needs& needs, const Context& context) const {
    return first_unstated(needs, context).has_value();
  }
  void require_facts(EffectType type, const Context& context) const {
    require(host_rules->needs().of(type), context, name_of(type));
  }

  /// Call it for each new player, city and unit, whose required facts are all yet to be stated.
  void note_added(EntityKind kind, std::size_t thing);
  void set_stated(RequiredFact fact, std::size_t thing, bool is_stated = true);

  // The rest of the GameFacts interface. A host has no scenario, and does its own fog of war.
  bool allows_new_cities() const override { return true; }
  ExtraId extra_being_placed(TileId /*id*/) const override { return {}; }
  const MapMemory* map_memory(PlayerId /*id*/) const override { return nullptr; }
  std::span<const KnownCity> known_cities(PlayerId /*id*/) const override { return {}; }
  /// Throws unless they add up to 100.
  TaxRates rates(PlayerId id) const override;
  Spaceship spaceship(PlayerId id) const override { return formula_facts.players[id].spaceship; }
  const SpecialistCounts& specialists(CityId id) const override {
    return formula_facts.cities[id].specialists;
  }
  bool was_happy(CityId id) const override { return formula_facts.cities[id].was_happy; }
  BuildItem production(CityId id) const override { return formula_facts.cities[id].production; }
  int airlifts(CityId id) const override { return formula_facts.cities[id].airlifts; }
  int turn_plague(CityId id) const override { return formula_facts.cities[id].turn_plague; }
  ExtraId activity_target(UnitId id) const override {
    return formula_facts.units[id].activity_target;
  }
  bool has_paradropped(UnitId id) const override { return formula_facts.units[id].paradropped; }

  /// Stands for the present turn while that is unstated. No host can state this value.
  static constexpr int unknown_turn = -1'000'000'001;
  int this_turn() const { return unstated.lacks(RequiredFact::turn, 0) ? unknown_turn : turn(); }

  bool has_map() const { return world.grid().size() > 0; }
  /// Whether the setting is the size or the topology of a map that has been made.
  bool is_fixed_by_map(Setting setting) const {
    return has_map() &&
           (setting == Setting::xsize || setting == Setting::ysize || setting == Setting::topology);
  }
  TileId find_tile(HostId number) const {
    const auto count = static_cast<HostId>(world.grid().size());
    if (number >= count) {
      throw HostError(
          HostErrorKind::unknown_id, "there is no tile {}: {}", number,
          count == 0 ? "the world has no map" : fmt::format("the last is {}", count - 1));
    }
    return TileId(number);
  }

  /// Call one of these after a change that may alter how a context resolves, so that each
  /// `PreparedContext` is resolved again.
  void revise_units() { ++unit_revision; }
  void revise_all() {
    ++revision;
    ++unit_revision;
  }

  /// Counts such changes, other than those to units.
  std::uint64_t revision = 0;
  /// Counts the changes to units as well, which are far more frequent.
  std::uint64_t unit_revision = 0;

  std::shared_ptr<const HostRules> host_rules;
  FormulaFacts formula_facts;
  UnstatedFacts unstated;
  EventQueue events;
  DiscoveryClock clock;

  HostIdMap<PlayerId> players{"player"};
  HostIdMap<CityId> cities{"city"};
  HostIdMap<UnitId> units{"unit"};
  /// The fact world.year_name.
  std::string year_label;

 private:
  /// A fact, and the index of the thing that lacks it.
  using UnstatedFact = std::pair<RequiredFact, std::size_t>;

  std::optional<UnstatedFact> first_unstated(const Needs& needs, const Context& context) const;
  void throw_if_unstated(const Needs& needs, const Context& context, std::string_view reader) const;
};

}  // namespace civrules::host
