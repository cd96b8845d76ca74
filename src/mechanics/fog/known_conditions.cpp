#include "mechanics/fog/known_conditions.hpp"

#include "rules/conditions/definition_tests.hpp"
#include "rules/conditions/slots_read.hpp"

namespace civrules {
namespace {

/// A requirement's truth, or nothing if the observer cannot tell. Whether it is nothing must
/// itself follow from what the observer knows, or that would give a secret away.
using KnownTruth = std::optional<Truth>;

/// Tests one requirement by what an observer knows, following the `known_to` of its type.
class KnownRequirementTester {
 public:
  KnownRequirementTester(const FogObserver& observer, const Requirement& requirement,
                         const Context& context, FogAssumption assume)
      : observer_(observer),
        world_(observer.game().world),
        requirement_(requirement),
        info_(info_of(requirement.kind)),
        range_(requirement.range),
        context_(context),
        assume_(assume) {}

  KnownTruth truth() const {
    const bool local = range_ == Range::local;
    switch (info_.known_to) {
      case RequirementVisibility::everybody: return exact_if(knows_who_is_in_range());
      // Everybody hears that a tech has been found, though not by whom.
      case RequirementVisibility::embassies:
        return exact_if(requirement_.survives || has_embassies());
      case RequirementVisibility::those_who_see: return exact_if(sees_all_in_range());
      case RequirementVisibility::owner: return exact_if(owns_all_in_range());
      // If the context lacks a part that the requirement reads, the engine reads nothing.
      case RequirementVisibility::nobody:
        return exact_if(!context_.slots().includes(slots_read(requirement_)));

      case RequirementVisibility::tech_count_rule:
        return exact_if(range_ == Range::world || has_embassies());
      case RequirementVisibility::age_rule:
        return exact_if(range_ == Range::player || owns_all_in_range());
      case RequirementVisibility::player_flag_rule:
        return exact_if(requirement_.as<PlayerFlag>() != PlayerFlag::first_city ||
                        only_self_in_range());
      case RequirementVisibility::player_state_rule:
        return exact_if(requirement_.as<PlayerState>() == PlayerState::barbarian ||
                        only_self_in_range());
      case RequirementVisibility::variable_rule: return variable_truth();

      case RequirementVisibility::relation_rule:
        return exact_if(knows_relations(context_.player, context_.other_player));
      case RequirementVisibility::tile_owner_relation_rule:
        return exact_if(knows_tile_owners_relations(related_player()));
      case RequirementVisibility::unit_owner_relation_rule:
        return exact_if(knows_unit_owners_relations(related_player()));

      case RequirementVisibility::building_rule: return building_truth();
      case RequirementVisibility::building_flag_rule:
        return local ? exact() : building_flag_truth();

      case RequirementVisibility::ground_rule:
        return local ? exact() : some_tile(&KnownRequirementTester::ground_passes);
      case RequirementVisibility::city_tile_rule: return city_tile_truth();
      case RequirementVisibility::city_nearby_rule:
        return some_tile(&KnownRequirementTester::has_city_nearby);

      case RequirementVisibility::unit_count_rule:
        return some_tile(&KnownRequirementTester::has_at_most_units);
      case RequirementVisibility::unit_type_rule:
        return local ? exact() : some_tile(&KnownRequirementTester::has_such_unit);
      case RequirementVisibility::unit_state_rule: return unit_state_truth();
    }
    return std::nullopt;
  }

 private:
  /// The true answer, from the engine.
  KnownTruth exact() const { return evaluate(world_, requirement_, context_); }
  KnownTruth exact_if(bool is_known) const { return is_known ? exact() : std::nullopt; }

  // The tests below pass where the context lacks the part, since the engine then reads nothing.

  /// Whether the observer knows who is in range of `subject`, and each of them passes.
  bool every_player_around(PlayerId subject, auto&& test) const {
    if (range_ == Range::world) {
      return std::ranges::all_of(world_.players(), test);
    }
    if (!subject || range_ <= Range::player) {
      return !subject || test(subject);
    }
    const auto is_in_range = [&](PlayerId id) {
      return range_ == Range::team ? world_.on_same_team(subject, id) : world_.allied(subject, id);
    };
    return (range_ == Range::team || observer_.has_embassy_with(subject)) &&
           std::ranges::all_of(world_.players(),
                               [&](PlayerId id) { return !is_in_range(id) || test(id); });
  }
  bool every_player(auto&& test) const { return every_player_around(context_.player, test); }
  bool only_self_in_range() const {
    return every_player([&](PlayerId id) { return observer_.knows_all_of(id); });
  }
  bool has_embassies() const {
    return every_player([&](PlayerId id) { return observer_.has_embassy_with(id); });
  }

  bool only_own_cities_in_range() const {
    if (range_ >= Range::player) {
      return only_self_in_range();
    }
    const auto is_own = [&](CityId id) { return observer_.sees_inside(id); };
    return !context_.city ||
           (is_own(context_.city) &&
            (range_ != Range::trade_route ||
             std::ranges::all_of(world_.city(context_.city).routes, is_own, &TradeRoute::partner)));
  }
  bool sees_city() const {
    return !context_.city || observer_.sees(observer_.centre_of(context_.city));
  }
  bool is_own_unit() const {
    return !context_.unit || observer_.knows_all_of(world_.unit(context_.unit).owner);
  }

  /// Only an embassy tells who another player's allies are.
  bool knows_who_is_in_range() const {
    return range_ != Range::alliance || info_.searches == RangeMembers::nothing ||
           every_player([](PlayerId /*id*/) { return true; });
  }
  bool owns_all_in_range() const {
    if (range_ >= Range::city) {
      return only_own_cities_in_range();
    }
    if (range_ != Range::local) {
      return !context_.tile;
    }
    const ContextSlots read = info_.reads.at_local;
    return (!read.contains(ContextSlot::unit) || is_own_unit()) &&
           (!read.contains(ContextSlot::player) || only_self_in_range());
  }
  bool sees_all_in_range() const {
    switch (range_) {
      case Range::local: return !context_.unit || observer_.sees(context_.unit);
      case Range::tile: return context_.tile ? observer_.sees(context_.tile) : sees_city();
      case Range::city: return sees_city();
      default: return owns_all_in_range();
    }
  }

  KnownTruth variable_truth() const {
    if (range_ == Range::city) {
      return exact_if(only_own_cities_in_range());
    }
    const std::int64_t of_world = world_.variables({})[requirement_.as<RuleVariableId>()].value;
    return exact_if(only_self_in_range() ||
                    (range_ == Range::world &&
                     compare(of_world, requirement_.comparison, requirement_.threshold)));
  }

  // Diplomacy.

  /// The player to whom the owner of a tile or a unit must stand in the relation.
  PlayerId related_player() const {
    return info_.reads.at_local.contains(ContextSlot::other_player) ? context_.other_player
                                                                    : context_.player;
  }
  bool knows_relation(PlayerId from, PlayerId to) const {
    const bool is_party = observer_.knows_all_of(from) || observer_.knows_all_of(to);
    // An effect can grant an embassy, and that may rest on anything of its holder's.
    const auto knows_embassy = [&](PlayerId guest, PlayerId host) {
      return observer_.knows_all_of(guest) || (is_party && world_.stance(guest, host).embassy);
    };
    const auto knows_teams_embassy = [&](PlayerId guest, PlayerId host) {
      return world_.player(guest).team < 0 && knows_embassy(guest, host);
    };
    if (from == to) {
      return true;
    }
    switch (requirement_.as<DiplomaticRelation>()) {
      case DiplomaticRelation::foreign: return true;
      case DiplomaticRelation::never_met:
      case DiplomaticRelation::war:
      case DiplomaticRelation::cease_fire:
      case DiplomaticRelation::armistice:
      case DiplomaticRelation::peace:
      case DiplomaticRelation::alliance:
      case DiplomaticRelation::team: return observer_.knows_relation(from, to);
      case DiplomaticRelation::gives_shared_vision:
      case DiplomaticRelation::receives_shared_vision:
      case DiplomaticRelation::has_real_embassy:
      case DiplomaticRelation::hosts_real_embassy:
      case DiplomaticRelation::has_casus_belli:
      case DiplomaticRelation::provided_casus_belli:
      case DiplomaticRelation::has_contact: return is_party;
      case DiplomaticRelation::has_embassy: return knows_embassy(from, to);
      case DiplomaticRelation::hosts_embassy: return knows_embassy(to, from);
      case DiplomaticRelation::has_team_embassy: return knows_teams_embassy(from, to);
      case DiplomaticRelation::hosts_team_embassy: return knows_teams_embassy(to, from);
    }
    return false;
  }
  bool knows_relations(PlayerId subject, PlayerId object) const {
    if (range_ == Range::local) {
      return !subject || !object || knows_relation(subject, object);
    }
    return every_player_around(subject, [&](PlayerId from) {
      return std::ranges::all_of(world_.players(),
                                 [&](PlayerId to) { return knows_relation(from, to); });
    });
  }
  bool knows_tile_owners_relations(PlayerId object) const {
    return !context_.tile || (observer_.sees(context_.tile) &&
                              knows_relations(observer_.owner(context_.tile), object));
  }
  bool knows_unit_owners_relations(PlayerId object) const {
    const auto is_unknown = [&](UnitId id) {
      return !knows_relations(world_.unit(id).owner, object);
    };
    return !context_.tile || (observer_.sees_every_unit(context_.tile) &&
                              !observer_.any_unit(context_.tile, is_unknown));
  }

  // Buildings.

  KnownTruth stands_in(CityId city) const {
    const auto building = requirement_.as<BuildingId>();
    if (observer_.sees_inside(city) ||
        observer_.game().tables().visible_buildings.contains(building)) {
      return truth_of(observer_.buildings_of(city).contains(building));
    }
    return std::nullopt;
  }
  KnownTruth stands_on(TileId tile) const {
    if (const CityId city = observer_.city(tile)) {
      return stands_in(city);
    }
    return observer_.ground(tile) != nullptr ? KnownTruth(Truth::no) : std::nullopt;
  }
  KnownTruth building_truth() const {
    return info_.evaluates == NestedRules::obsolescence
               ? unless_obsolete(site_truth(), requirement_.as<BuildingId>(), context_)
               : site_truth();
  }
  /// Whether the building stands in range, obsolete or not.
  KnownTruth site_truth() const {
    switch (range_) {
      case Range::local:
      case Range::cardinal:
      case Range::adjacent: return exact_site();
      case Range::tile: return some_tile(&KnownRequirementTester::stands_on);
      case Range::city: return context_.city ? stands_in(context_.city) : Truth::maybe;
      case Range::trade_route: return only_own_cities_in_range() ? exact_site() : std::nullopt;
      case Range::continent:
        return only_self_in_range() && only_own_cities_in_range() ? exact_site() : std::nullopt;
      case Range::player:
      case Range::team:
      case Range::alliance:
      case Range::world: break;
    }
    return every_player([&](PlayerId id) { return knows_if_held_by(id); }) ? exact_site()
                                                                           : std::nullopt;
  }
  /// Whether the observer knows if the player has the building.
  bool knows_if_held_by(PlayerId id) const {
    const BuildingGenus genus = world_.rules().buildings[requirement_.as<BuildingId>()].genus;
    if (genus == BuildingGenus::great_wonder || observer_.knows_all_of(id)) {
      return true;
    }
    const WonderVisibility visibility = world_.rules().diplomacy.small_wonder_visibility;
    return genus == BuildingGenus::small_wonder &&
           (visibility == WonderVisibility::always ||
            (visibility == WonderVisibility::embassy && observer_.has_embassy_with(id)));
  }
  KnownTruth exact_site() const {
    Requirement standing = requirement_;
    standing.kind = RequirementKind::site;
    return evaluate(world_, standing, context_);
  }
  /// Turns `stands` into no if the building is obsolete for the player and city of `holder`.
  KnownTruth unless_obsolete(KnownTruth stands, BuildingId building, const Context& holder) const {
    if (stands == Truth::no) {
      return stands;
    }
    const Context context{.player = holder.player,
                          .city = holder.city,
                          .building = building,
                          .tile = holder.city ? observer_.centre_of(holder.city) : TileId()};
    const Condition& obsolete_by = world_.rules().buildings[building].obsolete_by;
    return observer_.evaluate(obsolete_by, context, opposite(assume_)) == Truth::yes ? Truth::no
                                                                                     : stands;
  }
  KnownTruth building_flag_truth() const {
    const bool by_tile = range_ == Range::tile;
    if (by_tile && context_.tile && !observer_.sees(context_.tile)) {
      return std::nullopt;
    }
    const CityId on_tile = context_.tile ? observer_.city(context_.tile) : CityId();
    const CityId city = by_tile ? on_tile : context_.city;
    if (!city) {
      return Truth::maybe;
    }
    const Context holder{.player = observer_.city_owner(observer_.centre_of(city)), .city = city};
    for (const BuildingId id : observer_.buildings_of(city)) {
      if (passes(world_.rules(), requirement_, id) == true &&
          unless_obsolete(Truth::yes, id, holder) == Truth::yes) {
        return Truth::yes;
      }
    }
    return observer_.sees_inside(city) ? KnownTruth(Truth::no) : std::nullopt;
  }

  // Tiles.

  /// Yes if a tile in range is known to pass, and no if all are known to fail.
  KnownTruth some_tile(KnownTruth (KnownRequirementTester::*test)(TileId) const) const {
    KnownTruth found = Truth::no;
    const auto add = [&](TileId tile) {
      if (found != Truth::yes) {
        const KnownTruth here = (this->*test)(tile);
        found = here == Truth::no ? found : here;
      }
    };
    const MapGrid& grid = world_.grid();
    const auto add_radius = [&](CityId id) {
      const City& city = world_.city(id);
      std::ranges::for_each(grid.within_squared(city.tile, city.radius_sq), add);
    };
    if (range_ >= Range::city ? !context_.city : !context_.tile) {
      return Truth::maybe;
    }
    if (range_ < Range::city) {
      add(context_.tile);
      for (const TileId near : grid.neighbours(context_.tile)) {
        if (range_ == Range::adjacent ||
            (range_ == Range::cardinal && grid.share_edge(context_.tile, near))) {
          add(near);
        }
      }
      return found;
    }
    if (!only_own_cities_in_range()) {
      return std::nullopt;
    }
    add_radius(context_.city);
    if (range_ == Range::trade_route) {
      std::ranges::for_each(world_.city(context_.city).routes, add_radius, &TradeRoute::partner);
    }
    return found;
  }

  /// Tests the terrain and extras that the observer remembers, which the engine does not hold.
  KnownTruth ground_passes(TileId tile) const {
    const TerrainWithExtras* ground = observer_.ground(tile);
    if (ground == nullptr) {
      return std::nullopt;
    }
    const Ruleset& rules = world_.rules();
    if (const auto terrain_passes = passes(rules, requirement_, ground->terrain)) {
      return truth_of(*terrain_passes);
    }
    return truth_of(std::ranges::any_of(
        ground->extras, [&](ExtraId id) { return passes(rules, requirement_, id) == true; }));
  }

  KnownTruth city_tile_truth() const {
    const auto test = requirement_.as<CityTileProperty>();
    return test == CityTileProperty::same_continent || test == CityTileProperty::bordering_region
               ? exact_if(!context_.city)
               : some_tile(&KnownRequirementTester::is_city_tile);
  }
  KnownTruth is_city_tile(TileId tile) const {
    const auto test = requirement_.as<CityTileProperty>();
    if (test == CityTileProperty::center && context_.city) {
      return truth_of(observer_.city(tile) == context_.city);
    }
    if (observer_.ground(tile) == nullptr) {
      return std::nullopt;
    }
    const PlayerId owner = observer_.owner(tile);
    if (test == CityTileProperty::center) {
      return truth_of(bool(observer_.city(tile)));
    }
    if (test == CityTileProperty::claimed) {
      return truth_of(bool(owner));
    }
    if (!observer_.sees(tile)) {
      return std::nullopt;
    }
    if (test == CityTileProperty::extras_owned) {
      return truth_of(bool(world_.tile(tile).extras_owner));
    }
    // Only the player's own cities can work its land.
    const CityId worker = world_.tile(tile).worked_by;
    if (observer_.sees_inside(worker)) {
      return Truth::yes;
    }
    return owner && observer_.knows_all_of(owner) ? KnownTruth(Truth::no) : std::nullopt;
  }

  KnownTruth has_city_nearby(TileId tile) const {
    const MapGrid& grid = world_.grid();
    if (requirement_.value > MapGrid::max_area_radius_sq) {
      return std::nullopt;
    }
    bool sees_all_near = true;
    for (const TileId near : grid.within_squared(tile, std::max(requirement_.value, 0))) {
      if (observer_.city(near)) {
        return truth_of(requirement_.value >= 0);
      }
      sees_all_near = sees_all_near && observer_.sees(near);
    }
    return sees_all_near ? KnownTruth(Truth::no) : std::nullopt;
  }

  // Units.

  KnownTruth has_at_most_units(TileId tile) const {
    const auto counts = [&](UnitId id) {
      return observer_.sees(id) && (requirement_.kind == RequirementKind::max_units_on_tile ||
                                    !world_.unit(id).transport);
    };
    const auto least = std::ranges::count_if(world_.tile(tile).units, counts) +
                       int{observer_.has_hidden_garrison(tile)};
    if (least > requirement_.value) {
      return Truth::no;
    }
    return observer_.sees_every_unit(tile) ? KnownTruth(Truth::yes) : std::nullopt;
  }
  KnownTruth has_such_unit(TileId tile) const {
    if (observer_.any_unit(tile, [&](UnitId id) {
          return passes(world_.rules(), requirement_, world_.unit(id).type) == true;
        })) {
      return Truth::yes;
    }
    return observer_.sees_every_unit(tile) ? KnownTruth(Truth::no) : std::nullopt;
  }
  KnownTruth unit_state_truth() const {
    if (!context_.unit) {
      return Truth::maybe;
    }
    const Unit& unit = world_.unit(context_.unit);
    switch (requirement_.as<UnitState>()) {
      case UnitState::transported:
      case UnitState::on_domestic_tile:
      case UnitState::on_native_tile:
      case UnitState::in_native_extra: return exact();
      case UnitState::has_home_city:
      case UnitState::moved_this_turn: return exact_if(is_own_unit());
      case UnitState::transporting:
        return exact_if(is_own_unit() || world_.type_of(context_.unit).transport_capacity == 0);
      case UnitState::on_livable_tile: break;
    }
    // A unit that is not carried shows by standing there that it can.
    const Truth fits = unit.transport ? observer_.can_exist_at(unit.type, unit.tile) : Truth::yes;
    return fits == Truth::maybe ? std::nullopt : KnownTruth(fits);
  }

  const FogObserver& observer_;
  const World& world_;
  const Requirement& requirement_;
  const RequirementInfo& info_;
  Range range_;
  const Context& context_;
  FogAssumption assume_;
};

/// Whether the operand holds for enough of the tiles around the context's.
Truth known_of_neighbours(const FogObserver& observer, const Condition& condition,
                          const Context& context, FogAssumption assume, ContextSlots hidden) {
  const TileId centre =
      context.tile || !context.city ? context.tile : observer.centre_of(context.city);
  if (!centre) {
    return Truth::maybe;
  }
  return holds_for_at_least(
      condition.count, observer.game().grid().neighbours(centre), [&](TileId near) {
        return observer.evaluate(condition.operand(), {.player = context.player, .tile = near},
                                 assume, hidden);
      });
}

}  // namespace

Truth evaluate_as_known(const FogObserver& observer, const Condition& condition,
                        const Context& context, FogAssumption assume, ContextSlots hidden) {
  using Op = Condition::Op;
  const Truth assumed = truth_of(assume == FogAssumption::best);
  const auto of = [&](const Condition& operand, FogAssumption how) {
    return evaluate_as_known(observer, operand, context, how, hidden);
  };
  switch (condition.op) {
    case Op::atom:
      if (!hidden.empty() && hidden.intersects(slots_read(condition.requirement))) {
        return assumed;
      }
      return KnownRequirementTester(observer, condition.requirement, context, assume)
          .truth()
          .value_or(assumed);
    case Op::all:
    case Op::any: break;
    case Op::negation: return negate(of(condition.operand(), opposite(assume)));
    case Op::certainly: return truth_of(of(condition.operand(), assume) == Truth::yes);
    case Op::neighbour_cells:
      return known_of_neighbours(observer, condition, context, assume, hidden);
    // Some of the cities nearby may be unknown.
    case Op::neighbour_groups: return context.city ? assumed : Truth::maybe;
  }
  return all_or_any(truth_of(condition.op == Op::any), condition.operands,
                    [&](const Condition& operand) { return of(operand, assume); });
}

}  // namespace civrules
