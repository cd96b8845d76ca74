// Holds the proofs of `civrules check` to the evaluator. A random condition that the linter calls
// impossible must never hold in a random world, and a row that it calls redundant must never be all
// that keeps a condition from holding.

#include <cstdlib>

#include <boost/test/unit_test.hpp>

#include "author/lint/checks/checks.hpp"
#include "author/lint/logic/prover.hpp"
#include "author/lint/rule_uses.hpp"
#include "engine/random_rules.hpp"
#include "engine/random_world.hpp"
#include "rules/wording.hpp"

using namespace civrules;
using namespace civrules::testing;
namespace lint = civrules::author::lint;

namespace {

using Kind = RequirementKind;

constexpr int conditions_per_seed = 400;
constexpr int worlds_per_seed = 12;
constexpr int contexts_per_world = 8;
constexpr std::size_t most_atoms = 64;
constexpr std::string_view never_applies = "it never applies";

/// Random rules, with the limits on units and extras from which the linter draws conclusions. Their
/// one source file has a line for each atom of a condition, since a finding needs a place.
std::shared_ptr<const Ruleset> rules_with_limits(RandomStream& random) {
  Ruleset rules = *random_rules(random);
  for (const UnitTypeId id : rules.unit_types.ids()) {
    UnitType& type = rules.unit_types[id];
    type.veteran_levels.resize(1 + random.below(4));
    type.hit_points = 1 + random.below(3);
    type.transport_capacity = random.below(2);
  }
  for (const BuildingId id : rules.buildings.ids()) {
    if (rules.buildings[id].is_wonder()) {
      rules.buildings[id].flags.erase(BuildingFlag::gold);
    }
  }
  rules.extras[ExtraId(0)].conflicts.insert(ExtraId(2));
  rules.extras[ExtraId(2)].conflicts.insert(ExtraId(0));
  rules.extras[ExtraId(3)].causes = {ExtraCause::resource};
  rules.sources.add("random.ruleset", std::string(most_atoms, '\n'));
  return std::make_shared<const Ruleset>(std::move(rules));
}

// The linter reasons about games, while a random world has whatever a host could set. The next
// functions take out of a world what no game has, and so they list all that the proofs assume.

/// Somebody is alive, everybody knows the tech "None", and the dead own nothing.
void repair_players(World& world) {
  const PlayerId heir = world.players().front();
  PlayerIdentity identity = world.player(heir);
  identity.alive = true;
  world.set_identity(heir, identity);
  for (const PlayerId id : world.players()) {
    world.set_tech(id, tech_none, true);
    const Player& player = world.player(id);
    while (!player.alive && !player.cities.empty()) {
      world.set_owner(player.cities.back(), heir);
    }
    while (!player.alive && !player.units.empty()) {
      world.set_owner(player.units.back(), heir);
    }
  }
}

/// Team mates are allies.
void repair_teams(World& world) {
  for (const PlayerId a : world.players()) {
    for (const PlayerId b : world.players()) {
      if (a != b && world.on_same_team(a, b)) {
        world.set_diplomatic_state(a, b, DiplomaticState::team);
      }
    }
  }
}

/// A building that only turns shields into gold never stands in a city.
void repair_city(World& world, CityId city) {
  for (const BuildingId id : world.rules().buildings.ids()) {
    if (world.rules().buildings[id].flags.contains(BuildingFlag::gold)) {
      world.set_building(city, id, false);
    }
  }
}

/// A unit keeps to the limits of its type.
void repair_unit(World& world, UnitId id) {
  const UnitType& type = world.type_of(id);
  UnitDetails& unit = world.details(id);
  unit.veteran = std::min(unit.veteran, static_cast<int>(type.veteran_levels.size()) - 1);
  unit.hit_points = std::min(unit.hit_points, type.hit_points);
  while (type.transport_capacity == 0 && !world.unit(id).cargo.empty()) {
    world.set_transport(world.unit(id).cargo.back(), {});
  }
}

/// A tile has no extras that conflict, and no dead owner.
void repair_tile(World& world, TileId tile) {
  for (const ExtraId id : world.rules().extras.ids()) {
    if (world.ground(tile).extras.intersects(world.rules().extras[id].conflicts)) {
      world.set_extra(tile, id, false);
    }
  }
  if (PlayerId& owner = world.details(tile).owner; owner && !world.player(owner).alive) {
    owner = {};
  }
}

void repair(World& world) {
  repair_players(world);
  repair_teams(world);
  for (const CityId city : world.cities()) {
    repair_city(world, city);
  }
  for (const TileId tile : world.facts().tiles.ids()) {
    repair_tile(world, tile);
    for (const UnitId unit : world.tile(tile).units) {
      repair_unit(world, unit);
    }
  }
}

/// Makes conditions whose atoms are akin, so that many clash or repeat and many just fail to.
class ConditionMaker {
 public:
  ConditionMaker(const Ruleset& rules, RandomStream& random) : rules_(rules), random_(random) {}

  /// A list of rows, a few of which have operators inside.
  Condition next() {
    const auto kind = static_cast<Kind>(random_.below(requirement_kind_count));
    last_ = any_of_kind(random_.chance(10) ? Kind::building : kind);
    atoms_ = 0;
    Condition list;
    for (int rows = 2 + random_.below(2); rows > 0; --rows) {
      list.operands.push_back(random_.chance(85) ? row() : formula(2));
    }
    return list;
  }

 private:
  Requirement any_of_kind(Kind kind) {
    const Ranges ranges = info_of(kind).ranges;
    const Range range = *std::next(ranges.begin(), random_.below(ranges.size()));
    return random_requirement(rules_, random_, kind, range);
  }

  /// Kinds that test the same things stand near each other in the enum.
  Requirement akin_to(const Requirement& other) {
    if (other.kind == Kind::building && random_.chance(40)) {
      const Condition& obsolete_by = rules_.buildings[other.as<BuildingId>()].obsolete_by;
      if (!obsolete_by.operands.empty()) {
        return random_.pick(obsolete_by.operands).requirement;
      }
    }
    const std::size_t step =
        random_.chance(60) ? 0 : requirement_kind_count + random_.below(15) - 7;
    Requirement test =
        any_of_kind(static_cast<Kind>((index_of(other.kind) + step) % requirement_kind_count));
    if (random_.chance(50) && info_of(test.kind).ranges.contains(other.range)) {
      test = random_requirement(rules_, random_, test.kind, other.range);
    }
    if (random_.chance(50) && info_of(test.kind).value == info_of(other.kind).value &&
        !test.survives) {
      test.value = other.value;
    }
    return test;
  }

  Condition row() {
    const Span line{*rules_.sources.files().begin(), ++atoms_, 0};
    const Condition atom = Condition::atom(last_, line);
    last_ = akin_to(last_);
    return random_.chance(60) ? atom : Condition::negation(atom);
  }

  Condition formula(int depth) {
    const auto operand = [&] { return formula(depth - 1); };
    switch (depth == 0 ? 0 : random_.below(7)) {
      case 1: return Condition::all({operand(), operand()});
      case 2:
      case 3: return Condition::any({operand(), operand()});
      case 4: return Condition::negation(operand());
      case 5: return Condition::certainly(operand());
      case 6: return Condition::at_least(1, Condition::Op::neighbour_cells, operand());
      default: return row();
    }
  }

  const Ruleset& rules_;
  RandomStream& random_;
  Requirement last_;
  std::uint32_t atoms_ = 0;
};

/// A condition where it might stand in the rules, and what the linter says of it.
struct LintedCondition {
  Condition condition;
  lint::AvailableContext scope;
  bool owns_city = false;

  /// The finding that it never holds. Empty if there is none.
  std::string impossible;
  /// The findings that some rows are redundant, and the condition without those rows.
  std::string redundant;
  Condition shortened;

  bool has_held = false;
};

/// Most scopes have every part, so that the findings are not all about missing parts.
lint::AvailableContext random_scope(RandomStream& random) {
  constexpr std::array topics{Kind::tech, Kind::government, Kind::achievement, Kind::disaster,
                              Kind::discovery};
  lint::AvailableContext scope{"the scope"};
  std::ranges::for_each(values_of<EventReason>(), [&](auto each) { scope.reasons.insert(each); });
  const bool is_whole = random.chance(80);
  for (const ContextSlot slot : values_of<ContextSlot>()) {
    scope.slots.set(slot, is_whole || random.chance(50));
  }
  // A unit always brings its type, and every event that has a topic has a player.
  if (scope.slots.contains(ContextSlot::unit)) {
    scope.slots.insert(ContextSlot::unit_type);
  }
  if (scope.slots.contains(ContextSlot::topic)) {
    scope.slots.insert(ContextSlot::player);
    scope.topic = random.pick(topics);
  }
  return scope;
}

LintedCondition lint_condition(const Ruleset& rules, Condition condition,
                               lint::AvailableContext scope, bool owns_city) {
  LintedCondition linted{std::move(condition), std::move(scope), owns_city};
  linted.shortened = linted.condition;

  Report report;
  report.sources() = rules.sources;
  lint::LintFindings findings(report);
  const std::array uses{lint::ConditionInContext{.condition = &linted.condition,
                                                 .consequence = std::string(never_applies),
                                                 .context = linted.scope,
                                                 .owns_city = linted.owns_city}};
  lint::check_contexts(rules, uses, {}, findings);
  lint::check_conditions(lint::ContradictionProver(rules, {}), uses, findings);

  for (const Diagnostic& finding : report.diagnostics()) {
    if (finding.message.ends_with(never_applies)) {
      linted.impossible = finding.message;
    } else if (finding.code == code::redundant) {
      linted.redundant += finding.message + ". ";
      std::erase_if(linted.shortened.operands, [&](const Condition& row) {
        return as_literal(row).atom != nullptr && as_literal(row).atom->span == finding.span;
      });
    }
  }
  return linted;
}

/// Tests the condition in one random context. Returns the finding that this disproves, if any.
std::string disproved_finding(RandomWorld& game, LintedCondition& linted) {
  Context context = game.context(linted.scope.slots, linted.scope.topic);
  if (context.slots() != linted.scope.slots) {
    return "";
  }
  if (linted.owns_city) {
    context.player = game.world.city(context.city).owner;
  }
  if (holds(game.world, linted.condition, context)) {
    linted.has_held = true;
    return linted.impossible;
  }
  const bool shortened_holds =
      !linted.redundant.empty() && holds(game.world, linted.shortened, context);
  return shortened_holds ? linted.redundant : "";
}

struct Tally {
  int impossible = 0;
  /// Conditions with a redundant row, if they were seen to hold.
  int redundant = 0;
  /// Conditions with neither finding that were seen to hold, so that a wrong proof would show.
  int near_misses = 0;
};

void test_in_world(RandomWorld& game, LintedCondition& linted, std::uint64_t seed) {
  const bool has_finding = !linted.impossible.empty() || !linted.redundant.empty();
  for (int i = 0; i < contexts_per_world && (has_finding || !linted.has_held); ++i) {
    if (const std::string finding = disproved_finding(game, linted); !finding.empty()) {
      BOOST_ERROR("seed " << seed << ", " << describe(game.world.rules(), linted.condition)
                          << ": this finding is false: " << finding);
      linted.impossible = linted.redundant = "";
    }
  }
}

void test_seed(std::uint64_t seed, Tally& tally) {
  RandomStream random(seed, "proofs");
  RandomWorld game(rules_with_limits(random), seed);
  std::vector<LintedCondition> conditions(conditions_per_seed);
  for (LintedCondition& linted : conditions) {
    const Ruleset& rules = game.world.rules();
    const lint::AvailableContext scope = random_scope(random);
    const bool owns_city =
        scope.slots.includes({ContextSlot::player, ContextSlot::city}) && random.chance(50);
    linted = lint_condition(rules, ConditionMaker(rules, random).next(), scope, owns_city);
  }
  for (int world = 0; world < worlds_per_seed; ++world) {
    for (int change = 0; change < 60; ++change) {
      game.change();
    }
    repair(game.world);
    for (LintedCondition& linted : conditions) {
      test_in_world(game, linted, seed);
    }
  }
  for (const LintedCondition& linted : conditions) {
    if (!linted.impossible.empty()) {
      ++tally.impossible;
    } else if (linted.has_held) {
      ++(linted.redundant.empty() ? tally.near_misses : tally.redundant);
    }
  }
}

/// Rules to adjust, for the conditions that random ones seldom hit.
struct RareCases {
  RareCases() {
    RandomStream random(1, "proofs");
    rules = *rules_with_limits(random);
    temple().flags = {};
    temple().obsolete_by = Condition::never();
  }

  Building& temple() { return rules.buildings[BuildingId(2)]; }
  Condition row(Kind kind, int value, Range range) {
    return Condition::atom({.kind = kind, .range = range, .value = value},
                           {*rules.sources.files().begin(), ++rows, 0});
  }
  bool is_called_impossible(std::vector<Condition> list, ContextSlots slots) const {
    return !lint_condition(rules, Condition::all(std::move(list)), {"the scope", slots}, false)
                .impossible.empty();
  }

  Ruleset rules;
  std::uint32_t rows = 0;
};

}  // namespace

/// CIVRULES_TEST_SEEDS asks for a longer search.
BOOST_AUTO_TEST_CASE(what_check_proves_is_true_in_random_worlds) {
  const char* wanted = std::getenv("CIVRULES_TEST_SEEDS");
  const int seeds = wanted == nullptr ? 40 : std::stoi(wanted);
  Tally tally;
  for (int seed = 1; seed <= seeds; ++seed) {
    test_seed(seed, tally);
  }
  BOOST_TEST(tally.impossible >= seeds * conditions_per_seed / 5);
  BOOST_TEST(tally.redundant >= seeds * conditions_per_seed / 10);
  BOOST_TEST(tally.near_misses >= seeds * conditions_per_seed / 10);
}

BOOST_FIXTURE_TEST_CASE(an_obsolete_building_is_absent_even_without_a_city, RareCases) {
  const Condition no_temple = Condition::negation(row(Kind::building, 2, Range::city));
  BOOST_TEST(is_called_impossible({no_temple}, {ContextSlot::player}));
  temple().obsolete_by = Condition::any({row(Kind::tech, 1, Range::player)});
  BOOST_TEST(!is_called_impossible({no_temple}, {ContextSlot::player}));
}

BOOST_FIXTURE_TEST_CASE(a_status_of_trade_partners_may_leave_out_the_city, RareCases) {
  const int status = static_cast<int>(CityStatus::celebration);
  const std::vector list{row(Kind::city_status, status, Range::city),
                         Condition::negation(row(Kind::city_status, status, Range::trade_route))};
  rules.semantics.status_of_partners_only = false;
  BOOST_TEST(is_called_impossible(list, {ContextSlot::city}));
  rules.semantics.status_of_partners_only = true;
  BOOST_TEST(!is_called_impossible(list, {ContextSlot::city}));
}

BOOST_FIXTURE_TEST_CASE(obsolescence_sees_no_kind_of_intelligence, RareCases) {
  const auto clashes_with_temple = [&](Kind kind) {
    temple().obsolete_by = Condition::any({row(kind, 1, Range::player)});
    return is_called_impossible(
        {row(Kind::building, 2, Range::city), row(kind, 1, Range::player)},
        {ContextSlot::player, ContextSlot::city, ContextSlot::intelligence});
  };
  BOOST_TEST(clashes_with_temple(Kind::tech));
  BOOST_TEST(!clashes_with_temple(Kind::intelligence));
}
