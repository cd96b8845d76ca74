#include "game/fog_secrets.hpp"

#include <fmt/core.h>

#include "base/fields.hpp"
#include "game/city/founding.hpp"
#include "game/consistency/invariants.hpp"
#include "game/execute.hpp"
#include "game/fog_games.hpp"
#include "game/map/vision.hpp"
#include "game/player/score.hpp"
#include "game/unit/lifecycle.hpp"

using namespace civrules;
using namespace civrules::game;

namespace {

void add_all(StateHasher& hash, const auto&... values) {
  (hash.add(values), ...);
}

void add_tile(StateHasher& hash, const Game& game, TileId id) {
  const Tile& tile = game.tile(id);
  const KnownTile known = known_tile(game, viewer, id);
  add_all(hash, known, sees(game, viewer, id), known.stealth_watchers > 0);
  if (known.ground) {
    hash.add(game.world.regions().number(id));
  }
  if (!sees(game, viewer, id)) {
    return;
  }
  const bool is_worked = tile.worked_by && game.city(tile.worked_by).owner == viewer;
  add_all(hash, tile.extras_owner, is_worked ? tile.worked_by : CityId());
  if (tile.city) {
    hash.add(outside_view(game, tile.city));
  }
  for (const UnitId each : tile.units) {
    if (const Unit& unit = game.unit(each); sees(game, viewer, each)) {
      add_all(hash, each, unit.owner, unit.type, unit.veteran, unit.hit_points, unit.activity,
              unit.transport);
    }
  }
}

/// A hash of all that a player may know, which is much what Freeciv's server tells a client.
std::uint64_t perception(const Game& game) {
  StateHasher hash;
  const WorldFacts& facts = game.world.facts();
  add_all(hash, facts.date, facts.techs_ever_known, facts.wonders_ever_built, facts.variables,
          game.player(viewer), game.data(viewer));
  for (const CityId city : game.player(viewer).cities) {
    add_all(hash, game.city(city), game.data(city));
  }
  for (const UnitId unit : game.player(viewer).units) {
    add_all(hash, game.unit(unit), game.data(unit));
  }
  for (const PlayerId id : game.world.players()) {
    const Player& player = game.player(id);
    add_all(hash, static_cast<const PlayerIdentity&>(player), player.stances[viewer],
            player.wonders, player.lost_wonders);
    if (game.world.stance(viewer, id).embassy) {
      add_all(hash, game.player(id).gold, game.data(id).rates, player.government, player.techs,
              player.future_techs, player.researching, player.cities.size(), score_of(game, id));
      for (const DiplomaticStance& stance : player.stances) {
        hash.add(stance.state);
      }
    }
  }
  for (const TileId tile : game.grid().tiles()) {
    add_tile(hash, game, tile);
  }
  return hash.value();
}

/// Changes a game at random, with no regard for who can see it.
class Mutator {
 public:
  Mutator(Game& game, RandomStream& random)
      : game_(game), world_(game.world), rules_(game.rules()), random_(random) {}

  void change_something() {
    const PlayerId owner = rival();
    const Player& player = game_.player(owner);
    const int choice = random_.below(10);
    if (choice < 2) {
      change_player(owner);
    } else if (choice < 5 && !player.cities.empty()) {
      change_city(random_.pick(player.cities));
    } else if (choice < 7 && !player.units.empty()) {
      change_unit(random_.pick(player.units));
    } else {
      change_tile(near_viewer());
    }
  }

 private:
  auto any(const auto& things) { return any_of_the(things, random_); }
  PlayerId rival() { return PlayerId(1 + random_.below(world_.players().size() - 1)); }
  TileId near_viewer() {
    const TileId tile = game_.unit(random_.pick(game_.player(viewer).units)).tile;
    return random_.pick(copy_of(game_.grid().within(tile, 1 + random_.below(3))));
  }
  void edit(const Command& command) { static_cast<void>(execute(game_, the_operator, command)); }

  void change_player(PlayerId id) {
    const PlayerId other = rival();
    switch (random_.below(8)) {
      case 0: game_.world.details(id).gold = random_.below(3) * random_.below(2000); break;
      case 1: world_.set_government(id, any(rules_.governments)); break;
      case 2:
        for (const TechId tech : world_.facts().techs_ever_known) {
          world_.set_tech(id, tech, random_.chance(50));
        }
        break;
      case 3:
        world_.set_future_techs(id, random_.below(4));
        world_.details(id).researching = any(rules_.techs);
        break;
      case 4:
        for (const RuleVariableId variable : rules_.variables.ids()) {
          world_.set_variable({.player = id}, variable, {random_.below(3)});
        }
        break;
      case 5:
        world_.set_achievement(id, any(rules_.achievements), random_.chance(50));
        world_.details(id).history = random_.below(4);
        world_.details(id).had_first_city = random_.chance(50);
        world_.details(id).multipliers[MultiplierId(0)] = random_.below(200);
        break;
      case 6:
        edit(SetRelation{id, other, static_cast<DiplomaticState>(1 + random_.below(5))});
        break;
      default:
        if (other != id) {
          world_.details(id, other) = {.embassy = random_.chance(50),
                                       .grievance_turns = random_.below(2),
                                       .contact_turns = random_.below(2)};
        }
    }
  }

  void change_lore(CityId id) {
    CityDiscoveryState group = game_.city(id).group;
    for (CityDiscoveryState::DiscoveryProgress& progress : group.discoveries) {
      progress.held = progress.announced = random_.chance(50);
    }
    for (auto& level : group.knowledges) {
      level = CityDiscoveryState::KnowledgeLevel{random_.below(3)};
    }
    for (const CityTraitId trait : rules_.traits.ids()) {
      group.set(trait, random_.chance(50));
    }
    world_.set_group(id, group);
    for (const RuleVariableId variable : rules_.variables.ids()) {
      world_.set_variable({.city = id}, variable, {random_.below(3)});
    }
  }

  void change_city(CityId id) {
    CityDetails& details = world_.details(id);
    CityData& data = game_.data(id);
    const CityId partner = random_.pick(world_.cities());
    switch (random_.below(10)) {
      case 0:
      case 1:
        for (const BuildingId building : rules_.buildings.ids()) {
          if (!game_.tables().visible_buildings.contains(building)) {
            world_.set_building(id, building, random_.chance(50));
          }
        }
        break;
      case 2: world_.set_building(id, any(rules_.buildings), true); break;
      case 3: change_lore(id); break;
      case 4:
        details.founder = rival();
        details.turn_founded = -random_.below(4);
        details.history = random_.below(4);
        details.status.set(CityStatus::disorder, random_.chance(50));
        details.counters[CityCounterId(0)] = random_.below(3) - 1;
        details.foreigners = {{viewer, 1}};
        break;
      case 5:
        data.production = random_.chance(50) ? BuildItem(any(rules_.unit_types))
                                             : BuildItem(any(rules_.buildings));
        game_.world.details(id).shield_stock = random_.below(2) * 1000;
        data.airlifts = random_.below(2);
        break;
      case 6: edit(SetField{{.city = id}, EditableField::size, 1 + random_.below(9)}); break;
      case 7:
        static_cast<void>(execute(game_, game_.city(id).owner, RenameCity{id, "Secret"}));
        break;
      case 8:
        if (partner != id && details.routes.empty()) {
          details.routes.push_back({.partner = partner, .goods = GoodsId(0)});
          world_.details(partner).routes.push_back({.partner = id, .goods = GoodsId(0)});
        }
        break;
      default: remove_city(game_, id);
    }
  }

  void change_unit(UnitId id) {
    const Player& owner = game_.player(game_.unit(id).owner);
    UnitDetails& details = world_.details(id);
    switch (random_.below(4)) {
      case 0:
        details.moves = random_.below(4);
        details.moved = random_.chance(50);
        details.turn_born = details.turn_formed = -random_.below(4);
        break;
      case 1:
        world_.set_home(id, owner.cities.empty() ? CityId() : random_.pick(owner.cities));
        static_cast<void>(execute(game_, game_.unit(id).owner, NameUnit{id, "Secret"}));
        break;
      // It stands beside its like in a city, or boards it at sea.
      case 2:
        edit(AddUnit{"", game_.unit(id).owner, any(rules_.unit_types), game_.unit(id).tile});
        break;
      default:
        if (game_.unit(id).cargo.empty()) {
          remove_unit(game_, id, UnitLossReason::editor);
        }
    }
  }

  void change_tile(TileId tile) {
    switch (random_.below(6)) {
      case 0: edit(EditTile{tile, any(rules_.terrains)}); break;
      case 1: edit(EditTile{.tile = tile, .add = {any(rules_.extras)}}); break;
      case 2: edit(EditTile{.tile = tile, .remove = world_.ground(tile).extras}); break;
      case 3: edit(AddCity{fmt::format("Hamlet {}", tile.value()), rival(), tile}); break;
      default: edit(AddUnit{"", rival(), any(rules_.unit_types), tile});
    }
  }

  Game& game_;
  World& world_;
  const Ruleset& rules_;
  RandomStream& random_;
};

}  // namespace

Game with_other_secrets(const Game& game, RandomStream& random) {
  const std::uint64_t perceived = perception(game);
  Game twin = game;
  for (int tries = 0; tries < 300; ++tries) {
    Game changed = twin;
    Mutator(changed, random).change_something();
    if (perception(changed) == perceived && check_invariants(changed).empty()) {
      twin = std::move(changed);
    }
  }
  return twin;
}
