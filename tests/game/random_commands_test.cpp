// Crowded little games, played by random commands of which many make no sense.

#include <set>
#include <utility>

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "command/hearth.hpp"
#include "game/consistency/invariants.hpp"
#include "script/interpreter.hpp"

using namespace civrules;
using namespace civrules::game;

namespace {

constexpr int players = 3;

constexpr int setup_steps = 400;
constexpr int total_steps = 3000;
constexpr std::size_t command_kinds = std::variant_size_v<Command>;

using command::IssuedCommand;

/// Makes up commands of every kind. Most name things that exist, so that enough of them are legal.
class Fuzzer {
 public:
  Fuzzer(const Game& game, std::uint64_t seed)
      : game_(game), rules_(game.rules()), random_(seed, "test") {}

  /// The first steps are the operator's, to crowd the map. Players surrender only near the end.
  IssuedCommand next(int step) {
    IssuedCommand order{.command = blank_command()};
    while ((step < setup_steps && !is_operator_command(order.command)) ||
           (step < total_steps - 100 && std::holds_alternative<Surrender>(order.command))) {
      order.command = blank_command();
    }
    const bool needs_actor = !is_operator_command(order.command);
    std::visit(
        [&](auto& command) {
          order.actor = actor_ = needs_actor ? address(command) : the_operator;
          fill(command);
        },
        order.command);
    return order;
  }

 private:
  /// Half are of the kinds that make a game eventful, and the rest are of any kind.
  Command blank_command() {
    static const auto every_kind = []<std::size_t... Kinds>(std::index_sequence<Kinds...>) {
      return std::array{Command(std::in_place_index<Kinds>)...};
    }(std::make_index_sequence<command_kinds>());
    static const std::vector<Command> eventful{Move(), Move(), Move(),    Act(),     Act(),
                                               Act(),  Act(),  AddUnit(), AddUnit(), SetActivity()};
    return random_.chance(50) ? random_.pick(eventful) : random_.pick(every_kind);
  }

  /// Picks the unit or city that a player's command is for, and returns who gives the command.
  PlayerId address(auto& command) {
    if constexpr (requires { command.unit; }) {
      return owner_of(command.unit = unit());
    } else if constexpr (requires { command.city; }) {
      return owner_of(command.city = city());
    } else {
      return player();
    }
  }

  // These pick the other operands. Each kind of command needs one, or this file does not compile.

  void fill(Move& order) { order.to = near(order.unit); }
  void fill(GoTo& order) { order.to = tile(); }
  void fill(Explore& /*order*/) {}
  void fill(AutoWork& /*order*/) {}
  void fill(SetActivity& order) {
    order.task = {term<Activity>(), random_.chance(70) ? ExtraId() : any(rules_.extras)};
  }
  /// Looks for a legal action, with a few tries.
  void fill(Act& order) {
    for (int tries = random_.below(60); tries >= 0; --tries) {
      order.action = any(rules_.actions);
      order.target = {.tile = near(order.unit)};
      order.target.unit = random_.chance(5) ? unit() : UnitId();
      order.target.building = random_.chance(30) ? any(rules_.buildings) : BuildingId();
      order.target.tech = random_.chance(30) ? any(rules_.techs) : TechId();
      const bool is_dull = order.action == id_of(Action::disband_unit) && random_.chance(80);
      if (!is_dull && !validate(game_, actor_, order)) {
        break;
      }
    }
  }
  void fill(Load& order) { order.transport = random_.chance(80) ? UnitId() : unit(); }
  void fill(Unload& /*order*/) {}
  void fill(NameUnit& order) { order.name = name(); }

  void fill(SetProduction& order) { order.item = item(); }
  void fill(SetWorklist& order) { order.items = {item(), item()}; }
  void fill(Buy& /*order*/) {}
  void fill(Sell& order) { order.building = any(rules_.buildings); }
  void fill(SetWorker& order) { order = {order.city, near(order.city), random_.chance(50)}; }
  void fill(ChangeSpecialist& order) {
    order = {order.city, any(rules_.specialists), any(rules_.specialists)};
  }
  void fill(ArrangeWorkers& /*order*/) {}
  void fill(RenameCity& order) { order.name = name(); }
  void fill(AllowDisbanding& order) { order.allowed = random_.chance(80); }

  void fill(SetRates& order) {
    const int science = 10 * random_.below(11);
    order.rates = {science, 90 - science, 10};
  }
  void fill(SetResearch& order) { order.tech = any(rules_.techs); }
  void fill(SetGoal& order) { order.tech = any(rules_.techs); }
  void fill(ChangeGovernment& order) { order.government = any(rules_.governments); }
  void fill(SetMultiplier& order) { order = {any(rules_.multipliers), 10 * random_.below(11)}; }
  void fill(Propose& order) {
    order.to = player();
    TreatyClause clause{term<TreatyClauseKind>(), random_.chance(50) ? actor_ : order.to};
    if (BitSet{TreatyClauseKind::gold, TreatyClauseKind::tech, TreatyClauseKind::city}.contains(
            clause.kind)) {
      clause.value = city().value();
    }
    order.clauses = {clause};
  }
  void fill(Answer& order) { order = {player(), random_.chance(90)}; }
  void fill(CancelTreaty& order) { order.with = player(); }
  void fill(WithdrawVision& order) { order.from = player(); }
  void fill(WithdrawTiles& order) { order.from = player(); }
  void fill(PlaceExtra& order) { order = {any(rules_.extras), near(city())}; }
  void fill(Choose& order) {
    const auto& open = game_.events.deferred.choices;
    const auto own = std::ranges::find(open, actor_, [](auto& each) { return each.parts.player; });
    order.option = own != open.end() && random_.chance(90)
                       ? random_.pick(choice_of(rules_, *own).options)
                       : any(rules_.options);
  }
  void fill(LaunchSpaceship& /*order*/) {}
  void fill(Surrender& /*order*/) {}
  void fill(EndTurn& /*order*/) {}

  void fill(AdvanceTurn& /*order*/) {}
  void fill(MakeMap& order) { order = {8, 8, any(rules_.terrains)}; }
  void fill(EditTile& order) {
    order.tile = tile();
    order.terrain = random_.chance(50) ? any(rules_.terrains) : TerrainId();
    if (!order.terrain) {
      order.add = {ExtraId(below(rules_.extras))};
    }
  }
  /// Mostly with a name that is taken, or the game would fill with players who own nothing.
  void fill(AddPlayer& order) { order.name = random_.chance(5) ? name() : game_.name(PlayerId(0)); }
  void fill(AddCity& order) { order = {name(), player(), tile(), random_.below(9)}; }
  void fill(AddUnit& order) { order = {"", player(), any(rules_.unit_types), tile()}; }
  void fill(Give& order) {
    order = random_.chance(50)
                ? Give{{.player = player()}, thing(RequirementKind::tech, rules_.techs)}
                : Give{{.city = city()}, thing(RequirementKind::building, rules_.buildings)};
  }
  void fill(SetField& order) {
    order = random_.chance(50) ? SetField{{.player = player()}, EditableField::gold, 5000}
                               : SetField{{.city = city()}, EditableField::shields, 200};
  }
  void fill(SetRelation& order) {
    order = {player(), player(), static_cast<DiplomaticState>(random_.below(5))};
  }
  void fill(ChangeSetting& order) { order = {"occupychance", std::to_string(random_.below(120))}; }
  void fill(SetController& order) {
    order = {player(), random_.chance(50) ? std::optional(AiLevel::normal) : std::nullopt};
  }
  void fill(FixDice& order) {
    order.hundredths = random_.chance(30) ? std::optional(random_.below(110)) : std::nullopt;
  }
  void fill(FireEvent& order) { order = {any(rules_.events), {.unit = unit()}, player()}; }
  void fill(RunScript& order) {
    order.code = fmt::format("edit.change_gold(find.player({}), random(1, 9))", player().value());
  }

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

  /// Now and then one past the last.
  template <class Enum>
  Enum term() {
    return static_cast<Enum>(random_.below(count_of<Enum> + 1));
  }

  std::string name() { return fmt::format("N{}", ++names_); }
  UnitId unit() { return one_of(game_.state.units); }
  CityId city() { return one_of(game_.state.cities); }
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
  BuildItem item() {
    return random_.chance(50) ? BuildItem(any(rules_.unit_types))
                              : BuildItem(any(rules_.buildings));
  }

  const Game& game_;
  const Ruleset& rules_;
  RandomStream random_;
  /// Who gives the command that is being filled in.
  PlayerId actor_;
  int names_ = 0;
};

Game crowded_game(const std::shared_ptr<const Ruleset>& rules, std::uint64_t seed) {
  auto game = new_game(rules, {.seed = seed,
                               .players = std::vector<PlayerSetup>(players),
                               .width = 16,
                               .height = 16,
                               .settings = {{"landmass", "60"},
                                            {"techlevel", "10"},
                                            {"civilwarsize", "3"},
                                            {"onsetbarbs", "1"},
                                            {"disasters", "1000"},
                                            {"occupychance", "50"},
                                            {"autoattack", seed % 2 == 0 ? "enabled" : "disabled"}},
                               .prepare = script::start});
  BOOST_TEST_REQUIRE(bool(game), (game ? "" : game.error().reason));
  game->state.checks_standard_endings = false;
  return std::move(*game);
}

/// Returns the kinds of command that were carried out. A copy of the game is given each of them as
/// a line of text, as when a journal is replayed, and must stay the same game.
std::set<std::size_t> play_at_random(const std::shared_ptr<const Ruleset>& rules,
                                     std::uint64_t seed) {
  Game game = crowded_game(rules, seed);
  Game replayed = game;
  Fuzzer fuzzer(game, seed);
  std::set<std::size_t> kinds;
  std::uint64_t hash = game.state_hash();
  for (int step = 0; step < total_steps; ++step) {
    const IssuedCommand order = fuzzer.next(step);
    const std::string place = fmt::format("{}, seed {}, step {}, kind {}", rules->name, seed, step,
                                          order.command.index());
    if (const std::optional<Refusal> refusal = execute(game, order.actor, order.command)) {
      BOOST_TEST_REQUIRE(!refusal->text.empty(), place << ": a refusal without a reason");
      BOOST_TEST_REQUIRE(game.state_hash() == hash, place << ": a refusal changed the game");
      continue;
    }
    const std::string line = command::format(order.actor, order.command, replayed);
    run_command(line, replayed);
    const std::vector<std::string> faults = check_invariants(game);
    BOOST_TEST_REQUIRE(faults.empty(), place << ": " << (faults.empty() ? "" : faults.front()));
    // A rule may have made a winner, after which all would be refused.
    game.state.ending.reset();
    replayed.state.ending.reset();
    hash = game.state_hash();
    BOOST_TEST_REQUIRE(replayed.state_hash() == hash,
                       place << ": \"" << line << "\" does otherwise");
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
  BOOST_TEST(kinds.size() >= 35U);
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

BOOST_AUTO_TEST_CASE(random_commands_keep_them_under_stories) {
  Report report;
  play_seeds(load::load_ruleset(
      {.ruleset = "hearth",
       .plugins = {"chronicles", source_folder() + "/tests/game/upheavals.ruleset"},
       .own_folders = {source_folder() + "/rulesets"}},
      report));
}

BOOST_AUTO_TEST_CASE(random_commands_keep_them_under_freecivs_rules,
                     *boost::unit_test::precondition([](auto /*test*/) {
                       return installed("classic") != nullptr;
                     })) {
  for (const char* name : {"classic", "sandbox"}) {
    play_seeds(installed(name));
  }
}
