// Crowded little games, played by random commands of which many make no sense.

#include <set>

#include <boost/test/unit_test.hpp>

#include "command/hearth.hpp"
#include "game/invariants.hpp"

using namespace civrules;
using namespace civrules::game;

namespace {

constexpr int players = 3;

struct Order {
  PlayerId actor;
  Command command;
};

/// Makes up commands. Most name things that exist, so that enough of them are legal.
class Fuzzer {
 public:
  Fuzzer(const Game& game, std::uint64_t seed)
      : game_(game), rules_(game.rules()), random_(seed, "test") {}

  Order next() {
    const int kind = random_.below(100);
    if (kind < 55) {
      const auto unit = one_of(game_.state.units);
      return {owner_of(unit), unit_command(unit)};
    }
    if (kind < 68) {
      const auto city = one_of(game_.state.cities);
      return {owner_of(city), city_command(city)};
    }
    const PlayerId actor = player();
    return kind < 80 ? Order{actor, player_command(actor)} : Order{the_operator, edit()};
  }

  Command edit() {
    const CityId city = one_of(game_.state.cities);
    switch (random_.below(20)) {
      case 0: return AdvanceTurn();
      case 1: return AddCity{fmt::format("C{}", ++names_), player(), tile(), random_.below(9)};
      case 2: return EditTile{tile(), any(rules_.terrains)};
      case 3: return EditTile{.tile = tile(), .add = {ExtraId(below(rules_.extras))}};
      case 4: return SetField{{.player = player()}, Field::gold, 5000};
      case 5: return SetField{{.city = city}, Field::shields, 200};
      case 6:
        return SetRelation{player(), player(), static_cast<DiplomaticState>(random_.below(5))};
      case 7: return Give{{.player = player()}, thing(RequirementKind::tech, rules_.techs)};
      case 8: return Give{{.city = city}, thing(RequirementKind::building, rules_.buildings)};
      case 9: return FireEvent{any(rules_.events), {.unit = one_of(game_.state.units)}, player()};
      default: return AddUnit{"", player(), any(rules_.unit_types), tile()};
    }
  }

 private:
  int below(const auto& list) { return random_.below(std::ssize(list)); }

  /// Now and then none, or one past the last.
  template <class List, class IdType = std::ranges::range_value_t<decltype(List().ids())>>
  IdType any(const List& list) {
    return IdType(random_.below(std::ssize(list) + 2) - 1);
  }

  /// One that exists, if a few tries find it.
  template <class IdType, class Data>
  IdType one_of(const IdVector<IdType, Data>& all) {
    IdType id = any(all);
    for (int tries = random_.below(30); tries > 0 && !game_.world.has(id); --tries) {
      id = any(all);
    }
    return id;
  }

  Requirement thing(RequirementKind kind, const auto& list) {
    return {.kind = kind, .value = any(list).value()};
  }

  PlayerId player() { return one_of(game_.state.players); }
  TileId tile() { return TileId(random_.below(game_.grid().size() + 2) - 1); }
  PlayerId owner_of(auto id) {
    return game_.world.has(id) && random_.chance(95) ? game_.world.context(id).player : player();
  }
  TileId near(auto id) {
    return game_.world.has(id) && random_.chance(90)
               ? random_.pick(copy_of(game_.grid().within(game_.world.context(id).tile, 1)))
               : tile();
  }
  Item item() {
    return random_.chance(50) ? Item(any(rules_.unit_types)) : Item(any(rules_.buildings));
  }

  /// A legal one, if a few tries find it.
  Act action(UnitId unit) {
    Act act;
    for (int tries = random_.below(60); tries >= 0; --tries) {
      act = {unit, any(rules_.actions), {.tile = near(unit)}};
      act.target.unit = random_.chance(5) ? one_of(game_.state.units) : UnitId();
      act.target.building = random_.chance(30) ? any(rules_.buildings) : BuildingId();
      act.target.tech = random_.chance(30) ? any(rules_.techs) : TechId();
      const bool is_dull = act.action == id_of(Action::disband_unit) && random_.chance(80);
      if (!is_dull && !validate(game_, owner_of(unit), act)) {
        break;
      }
    }
    return act;
  }

  Command unit_command(UnitId unit) {
    switch (random_.below(20)) {
      case 0: return GoTo{unit, tile()};
      case 1: return Explore{unit};
      case 2: return AutoWork{unit};
      case 3: return Load{unit, random_.chance(80) ? UnitId() : one_of(game_.state.units)};
      case 4: return Unload{unit};
      case 5:
      case 6:
        return SetActivity{unit,
                           {static_cast<Activity>(random_.below(count_of<Activity> + 1)),
                            random_.chance(70) ? ExtraId() : any(rules_.extras)}};
      default: return random_.chance(50) ? Command(Move{unit, near(unit)}) : action(unit);
    }
  }

  Command city_command(CityId city) {
    switch (random_.below(8)) {
      case 0: return SetProduction{city, item()};
      case 1: return SetWorklist{city, {item(), item()}};
      case 2: return Buy{city};
      case 3: return Sell{city, any(rules_.buildings)};
      case 4: return SetWorker{city, near(city), random_.chance(50)};
      case 5: return ChangeSpecialist{city, any(rules_.specialists), any(rules_.specialists)};
      case 6: return AllowDisbanding{city};
      default: return ArrangeWorkers{city};
    }
  }

  Command player_command(PlayerId actor) {
    const PlayerId other = player();
    const int science = 10 * random_.below(11);
    switch (random_.below(12)) {
      case 0: return SetRates{{science, 90 - science, 10}};
      case 1: return SetResearch{any(rules_.techs)};
      case 2: return SetGoal{any(rules_.techs)};
      case 3: return ChangeGovernment{any(rules_.governments)};
      case 4: return CancelTreaty{other};
      case 5: return WithdrawVision{other};
      case 6: return EndTurn();
      case 7:
      case 8: return Answer{other, random_.chance(90)};
      default:
        return Propose{other,
                       {{static_cast<ClauseKind>(random_.below(count_of<ClauseKind> + 1)),
                         random_.chance(50) ? actor : other, one_of(game_.state.cities).value()}}};
    }
  }

  const Game& game_;
  const Ruleset& rules_;
  Random random_;
  int names_ = 0;
};

Game crowded_game(const std::shared_ptr<const Ruleset>& rules, std::uint64_t seed) {
  auto game =
      new_game(rules, {.seed = seed,
                       .seats = std::vector<Seat>(players),
                       .width = 16,
                       .height = 16,
                       .settings = {{"landmass", "60"},
                                    {"techlevel", "10"},
                                    {"civilwarsize", "3"},
                                    {"onsetbarbs", "1"},
                                    {"disasters", "1000"},
                                    {"occupychance", "50"},
                                    {"autoattack", seed % 2 == 0 ? "enabled" : "disabled"}}});
  BOOST_TEST_REQUIRE(bool(game), (game ? "" : game.error().reason));
  game->state.is_contest = false;
  return std::move(*game);
}

/// The kinds of command that were carried out.
std::set<std::size_t> play_at_random(const std::shared_ptr<const Ruleset>& rules,
                                     std::uint64_t seed) {
  Game game = crowded_game(rules, seed);
  Fuzzer fuzzer(game, seed);
  std::set<std::size_t> kinds;
  std::uint64_t hash = game.state_hash();
  for (int step = 0; step < 3000; ++step) {
    const Order order = step < 400 ? Order{the_operator, fuzzer.edit()} : fuzzer.next();
    const std::string place = fmt::format("{}, seed {}, step {}, kind {}", rules->name, seed, step,
                                          order.command.index());
    if (const Verdict refusal = execute(game, order.actor, order.command)) {
      BOOST_TEST_REQUIRE(!refusal->reason.empty(), place << ": a refusal without a reason");
      BOOST_TEST_REQUIRE(game.state_hash() == hash, place << ": a refusal changed the game");
      continue;
    }
    const std::vector<std::string> faults = check_invariants(game);
    BOOST_TEST_REQUIRE(faults.empty(), place << ": " << (faults.empty() ? "" : faults.front()));
    // A rule may have made a winner, after which all would be refused.
    game.state.ending.reset();
    hash = game.state_hash();
    kinds.insert(order.command.index());
  }
  return kinds;
}

/// CIVRULES_TEST_SEEDS asks for a longer search.
void play_seeds(const std::shared_ptr<const Ruleset>& rules) {
  const char* wanted = std::getenv("CIVRULES_TEST_SEEDS");
  const std::uint64_t seeds = wanted == nullptr ? 2 : std::stoull(wanted);
  std::set<std::size_t> kinds;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    kinds.merge(play_at_random(rules, seed));
  }
  BOOST_TEST(kinds.size() >= 25U);
}

/// Nothing if Freeciv's data is not installed.
std::shared_ptr<const Ruleset> installed(const std::string& name) {
  Report report;
  return load::load_ruleset({.ruleset = name,
                             .plugins = {"tidings"},
                             .data_path = load::default_data_path(),
                             .own_folders = {source_folder() + "/rulesets"}},
                            report);
}

}  // namespace

BOOST_AUTO_TEST_CASE(random_commands_keep_the_invariants) {
  play_seeds(hearth());
}

BOOST_AUTO_TEST_CASE(random_commands_keep_them_under_freecivs_rules,
                     *boost::unit_test::precondition([](auto /*test*/) {
                       return installed("classic") != nullptr;
                     })) {
  for (const char* name : {"classic", "sandbox"}) {
    play_seeds(installed(name));
  }
}
