#include "game/fog_games.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "command/hearth.hpp"
#include "engine/random_rules.hpp"
#include "game/map/vision.hpp"

using namespace civrules;
using namespace civrules::game;

namespace {

constexpr int map_side = 20;
constexpr int player_count = 5;

/// So that a requirement of any type has something to name.
void fill_catalogs(Ruleset& rules) {
  const auto fill = []<class Definition>(DefinitionCatalog<Definition>& catalog) {
    if (catalog.empty()) {
      Definition thing;
      thing.name = "thing";
      catalog.add(thing);
    }
  };
  fill(rules.styles);
  fill(rules.counters);
  fill(rules.nation_groups);
  fill(rules.achievements);
  fill(rules.disasters);
  fill(rules.goods);
  fill(rules.variables);
  fill(rules.multipliers);
  rules.citizens.nationality = true;
  rules.traits.add({{"trait"}});
  const CellQuantityId biome =
      rules.cell_quantities.add({{"heath"}, CellQuantity::Kind::biome, cell_unit});
  for (const TerrainId id : rules.terrains.ids()) {
    rules.terrains[id].cell.grow_to(biome) = id.value() % 3;
  }
}

void vary_units(Ruleset& rules, RandomStream& random) {
  for (const UnitTypeId id : rules.unit_types.ids()) {
    UnitType& type = rules.unit_types[id];
    // Great strengths let a bonus of one percent show in the odds.
    type.attack *= 20;
    type.defense *= 20;
    type.vision_radius_sq = random.pick(std::array{0, 1, 2, 2, 5});
    type.paradrop_range = 3;
    type.flags.set(UnitFlag::partial_invis, random.chance(30));
    type.flags.set(UnitFlag::coast_strict, type.transport_capacity > 0 && random.chance(50));
    type.flags.set(UnitFlag::settlers, random.chance(50));
  }
}

void vary_extras(Ruleset& rules, RandomStream& random, const auto& any_condition) {
  for (const ExtraId id : rules.extras.ids()) {
    Extra& extra = rules.extras[id];
    extra.hides_units = extra.base && random.chance(50);
    extra.removal_reqs = any_condition();
    if (extra.buildable && random.chance(50)) {
      extra.reqs = any_condition();
    }
    if (extra.road) {
      extra.road->move_mode = RoadMoveMode::relaxed;
    }
  }
}

/// Obsolescence is read by these, so it must not read them.
bool may_read_buildings(RequirementKind kind) {
  using enum RequirementKind;
  return info_of(kind).value == RequirementValueKind::relation ||
         RequirementKinds{building, building_flag, min_culture, player_state, effect, good}
             .contains(kind);
}

/// Gives some buildings, of a kind that nothing else in the rules asks for, a random end.
void add_buildings(Ruleset& rules, RandomStream& random) {
  for (int count = 0; count < 6; ++count) {
    Building building = rules.buildings[BuildingId(0)];
    building.name = building.display_name = fmt::format("Folly {}", count);
    building.genus = BuildingGenus::improvement;
    building.flags = {};
    building.flags.set(BuildingFlag::visible_by_others, count % 2 == 0);
    building.reqs = Condition::never();
    std::vector<Condition> atoms = every_requirement(rules, random);
    std::erase_if(atoms,
                  [](const Condition& it) { return may_read_buildings(it.requirement.kind); });
    building.obsolete_by = random.pick(atoms);
    rules.buildings.add(building);
  }
}

void add_actions(Ruleset& rules, RandomStream& random, const auto& any_condition) {
  for (const Action action : values_of<Action>()) {
    ActionType& type = rules.actions[id_of(action)];
    if (type.target != ActionTarget::self && random.chance(30)) {
      type.max_distance = std::max(type.max_distance, 2);
    }
    rules.enablers.add({.action = id_of(action),
                        .actor = random.chance(30) ? any_condition() : Condition(),
                        .target = random.chance(70) ? any_condition() : Condition()});
  }
}

void place_things(Game& game, RandomStream& random) {
  const Ruleset& rules = game.rules();
  // An edit that is refused is simply left out.
  const auto edit = [&](const Command& command) { return !execute(game, the_operator, command); };
  const auto any_tile = [&] { return TileId(random.below(game.grid().size())); };
  const auto rival = [&] { return PlayerId(1 + random.below(player_count - 1)); };
  const auto add_unit = [&](PlayerId owner, TileId tile) {
    const std::string name = fmt::format("Unit {}", game.state.units.size());
    edit(AddUnit{name, owner, any_of_the(rules.unit_types, random), tile});
  };
  for (const TileId tile : game.grid().tiles()) {
    edit(EditTile{tile, any_of_the(rules.terrains, random)});
    edit(EditTile{.tile = tile, .add = {any_of_the(rules.extras, random)}});
    edit(EditTile{.tile = tile,
                  .add = game.tables().classes[UnitClassId(0)].roads &
                         ExtraSet{any_of_the(rules.extras, random)}});
  }
  for (int tries = 0; tries < 50; ++tries) {
    const PlayerId owner = game.player(viewer).cities.size() < 2 ? viewer : rival();
    const TileId tile = any_tile();
    if (edit(AddCity{fmt::format("Town {}", tries), owner, tile, 1 + random.below(6)})) {
      add_unit(random.chance(60) ? owner : viewer, tile);
      add_unit(viewer, random.pick(copy_of(game.grid().within(tile, random.chance(70) ? 1 : 2))));
    }
  }
  for (const UnitId unit : copy_of(game.player(viewer).units)) {
    game.world.set_home(unit, random.pick(game.player(viewer).cities));
    for (int count = 0; count < 3; ++count) {
      add_unit(rival(), random.pick(copy_of(game.grid().within(game.unit(unit).tile, 2))));
    }
  }
}

}  // namespace

std::vector<Condition> every_requirement(const Ruleset& rules, RandomStream& random) {
  std::vector<Condition> atoms;
  for (const RequirementInfo& info : requirement_kinds()) {
    for (const Range range : info.ranges) {
      atoms.push_back(
          Condition::atom(testing::random_requirement(rules, random, info.kind, range)));
    }
  }
  return atoms;
}

std::shared_ptr<const Ruleset> foggy_rules(RandomStream& random, bool varies_yields) {
  Ruleset rules = *hearth();
  fill_catalogs(rules);
  vary_units(rules, random);
  add_buildings(rules, random);
  const std::vector<Condition> atoms = every_requirement(rules, random);
  const auto dressed = [&](const Condition& atom) {
    switch (random.below(10)) {
      case 0:
      case 1:
      case 2: return Condition::negation(atom);
      case 3: return Condition::any({atom, random.pick(atoms)});
      case 4: return Condition::negation(Condition::certainly(atom));
      case 5: return Condition::at_least(1, Condition::Op::neighbour_cells, atom);
      case 6: return Condition::at_least(1, Condition::Op::neighbour_groups, atom);
      default: return atom;
    }
  };
  const auto any_condition = [&] { return dressed(random.pick(atoms)); };
  const auto add_effect = [&](EffectType type, int value, const Condition& condition) {
    rules.effects.add({.type = type,
                       .value = value,
                       .multiplier = random.chance(5) ? MultiplierId(0) : MultiplierId(),
                       .condition = condition});
  };
  using enum EffectType;
  for (const Condition& atom : atoms) {
    add_effect(fortify_defense_bonus, 1 + random.below(5), atom);
    add_effect(random.chance(50) ? defend_bonus : attack_bonus, 1 + random.below(5), dressed(atom));
  }
  for (int count = 0; count < 3; ++count) {
    add_effect(unit_bribe_cost_pct, random.below(60) - 30, any_condition());
    add_effect(incite_cost_pct, random.below(60) - 30, any_condition());
    add_effect(move_bonus, 1, any_condition());
    add_effect(random.pick(std::array{irrig_possible, mining_possible, transform_possible}), 1,
               any_condition());
    if (varies_yields) {
      add_effect(output_add_tile, 1, any_condition());
    }
  }
  add_effect(tile_workable, -1, Condition::all({any_condition(), any_condition()}));
  add_effect(no_diplomacy, 1, Condition::all({any_condition(), any_condition()}));
  vary_extras(rules, random, any_condition);
  add_actions(rules, random, any_condition);
  return std::make_shared<const Ruleset>(std::move(rules));
}

Game foggy_game(const std::shared_ptr<const Ruleset>& rules, RandomStream& random) {
  Game game = *empty_game(rules, random.below(1000));
  run_command(fmt::format("map {0}x{0} Meadow", map_side), game);
  run_command(fmt::format("setting citymindist {}", 1 + random.below(4)), game);
  run_command(random.chance(30) ? "setting borders DISABLED" : "setting borders ENABLED", game);
  run_command("setting airliftingstyle FROM_ALLIES|TO_ALLIES", game);
  for (int id = 0; id < player_count; ++id) {
    run_command(fmt::format("player Folk{}", id), game);
    run_command(fmt::format("set @p{} gold {}", id, random.below(3) * 200), game);
  }
  const auto relate = [&](int other, DiplomaticState state) {
    BOOST_TEST_REQUIRE(!execute(game, the_operator, SetRelation{viewer, PlayerId(other), state}));
  };
  relate(3, DiplomaticState::alliance);
  relate(4, DiplomaticState::peace);
  place_things(game, random);
  game.world.details(viewer, PlayerId(1)).embassy = true;
  for (const TileId tile : game.grid().tiles()) {
    if (knows(game, viewer, tile) || random.chance(50)) {
      reveal(game, viewer, tile);
    }
  }
  // Half of the techs have been found by somebody, so that who knows them can change unnoticed.
  for (const TechId tech : rules->techs.ids()) {
    if (random.chance(50)) {
      game.world.set_tech(PlayerId(random.below(player_count)), tech, true);
    }
  }
  for (int other = 1; other < player_count; ++other) {
    const auto kind = random.pick(std::array{TreatyClauseKind::alliance, TreatyClauseKind::gold,
                                             TreatyClauseKind::tech, TreatyClauseKind::city});
    const PlayerId from(other);
    game.state.proposals.push_back(
        {from,
         viewer,
         {{kind, random.chance(70) ? from : viewer, 1 + random.below(8)}},
         game.turn()});
  }
  return game;
}
