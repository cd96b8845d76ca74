// A careless host: random calls, many of them wrong, under a whole ruleset.

#include <array>
#include <future>
#include <map>
#include <random>
#include <set>

#include "capi/host.hpp"

using namespace civrules::testing;

namespace {

/// Boost.Test's checks are for one thread only.
void expect(bool holds, const std::string& otherwise) {
  if (!holds) {
    throw std::runtime_error(otherwise);
  }
}

class RandomHost {
 public:
  RandomHost(const civrules_rules* rules, std::uint64_t seed)
      : rules_(rules), world_(new_world(rules, seed)), random_(seed) {
    if (seed % 2 == 0) {
      note(civrules_make_map(world(), 2, 4, below(16), name("terrain")));
    }
    for (civrules_id id = 0; id < ids; ++id) {
      civrules_add_player(world(), id / 2);
      civrules_add_city(world(), id, id / 2);
      civrules_add_unit(world(), id, id / 2, name("unit_type"));
      state_required_facts(id);
      for (const civrules_context& context : {at_city(id), at_unit(id)}) {
        civrules_prepared* prepared = nullptr;
        note(civrules_prepare(world(), &context, &prepared));
        watched_.emplace_back(context, Prepared(prepared, civrules_prepared_free));
      }
    }
  }

  /// Returns all that it was told.
  std::string play(int rounds) {
    for (int round = 0; round < rounds; ++round) {
      for (int i = 0; i < 20; ++i) {
        state_fact();
      }
      add_or_remove();
      ask();
      ask_formulas();
      cause_outcomes();
      if (round % 20 == 0) {
        start_again();
      }
    }
    return told_ + saved_state(world());
  }

  std::set<std::string> facts_accepted;
  /// The formulas that have given an answer.
  std::set<std::string> formulas_answered;

 private:
  static constexpr civrules_id ids = 6;

  civrules_world* world() const { return world_.get(); }
  unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
  civrules_id id() { return below(ids); }

  /// Null if there is none of the kind.
  const char* name(const char* kind) {
    const auto [place, is_new] = names_.try_emplace(kind);
    if (is_new) {
      place->second = names_of(rules_, kind);
    }
    return place->second.empty() ? nullptr : place->second[below(place->second.size())].c_str();
  }

  std::int64_t value() {
    constexpr std::array<std::int64_t, 8> extremes{
        -1, 255, 1'000'000, 1'000'000'000, -1'000'000'000, INT64_MAX / 10, INT64_MAX, INT64_MIN};
    return below(5) == 0 ? extremes[below(extremes.size())] : (below(5) + 1) / 2;
  }

  civrules_context context() {
    const auto sometimes = [&](const char* kind) { return below(4) == 0 ? name(kind) : nullptr; };
    return {sizeof(civrules_context),
            below(128) & below(128),
            id() / 2,
            id() / 2,
            id(),
            id(),
            id(),
            id(),
            sometimes("building"),
            sometimes("unit_type"),
            sometimes("output"),
            sometimes("specialist"),
            sometimes("action"),
            sometimes("extra")};
  }

  bool note(civrules_status status) {
    expect(status != CIVRULES_NO_MEMORY && status != CIVRULES_INTERNAL_ERROR,
           civrules_error(world()));
    told_ += status == CIVRULES_OK ? "." : civrules_error(world());
    return status == CIVRULES_OK;
  }

  /// It does not know what a fact takes, and tries each kind of name until one does.
  void state_fact() {
    const char* fact = name("fact");
    const auto [subject, other, number] = std::tuple{id(), id(), value()};
    for (const char* kind :
         {"",        "tech",       "building",  "government",       "unit_type",   "terrain",
          "extra",   "nation",     "style",     "achievement",      "goods",       "multiplier",
          "counter", "variable",   "discovery", "knowledge",        "trait",       "quantity",
          "setting", "activity",   "ai_level",  "diplomatic_state", "city_status", "modifier",
          "output",  "specialist", "ship_part"}) {
      const auto known = kinds_of_facts_.find(fact);
      if (known != kinds_of_facts_.end() && known->second != kind) {
        continue;
      }
      const char* named = name(kind);
      if (note(civrules_set(world(), fact, subject, named, number)) ||
          note(civrules_link(world(), fact, subject, other, named, number))) {
        facts_accepted.insert(fact);
        expect_read_back(fact, subject, other, named, number);
        if (number != 0) {
          kinds_of_facts_.emplace(fact, kind);
        }
        return;
      }
    }
  }

  void expect_read_back(const std::string& fact, civrules_id subject, civrules_id other,
                        const char* named, std::int64_t stated) {
    const civrules_fact_value* each = nullptr;
    expect(note(civrules_get_all(world(), fact.c_str(), subject, &each)), civrules_error(world()));
    // The owner's own citizens are those left over, and the tech "None" is not listed.
    if (stated == 0 || fact == "city.citizens" ||
        (named != nullptr && named == std::string("None"))) {
      return;
    }
    while (each != nullptr &&
           ((each->is_link != 0 && each->other != other) ||
            (each->name != nullptr && each->name != std::string(named != nullptr ? named : "")))) {
      each = each->next;
    }
    // A text may be empty, a variable must be set to expire, and a resource must suit its terrain.
    if (each == nullptr &&
        (fact.ends_with("name") || fact.ends_with("_turns") || fact == "tile.extra")) {
      return;
    }
    std::int64_t read = 0;
    note(each != nullptr && each->is_link != 0
             ? civrules_get_link(world(), fact.c_str(), subject, other, named, &read)
             : civrules_get(world(), fact.c_str(), subject, named, &read));
    expect(each != nullptr && each->value == stated && read == stated, fact + " is not read back");
  }

  /// Without these, few questions would get an answer. Any of the calls may fail.
  void state_required_facts(civrules_id id) {
    for (const char* fact :
         {"world.turn", "world.year", "player.gold", "player.bulbs", "player.age", "city.size",
          "city.food", "city.shields", "unit.moves"}) {
      civrules_set(world(), fact, id, nullptr, 1);
    }
    civrules_set(world(), "player.government", id, name("government"), 1);
    civrules_set(world(), "player.rate", id, "science", 100);
    civrules_set(world(), "city.specialists", id, name("specialist"), 1);
    for (const char* fact : {"city.tile", "unit.tile", "tile.worked_by"}) {
      civrules_link(world(), fact, id, id, nullptr, 1);
    }
  }

  template <class Result>
  void ask_formula(const char* title, auto function, auto... arguments) {
    if (Result result{}; note(function(world(), arguments..., &result))) {
      formulas_answered.insert(title);
    }
  }

  void ask_formulas() {
    const std::array sides{context(), context()};
    const auto [one, two, three] = std::tuple{id(), id(), id()};
    civrules_id defender = 0;
    ask_formula<civrules_outputs>("tile", civrules_tile_output, sides.data());
    ask_formula<civrules_outputs>("upkeep", civrules_upkeep, sides.data());
    ask_formula<const civrules_figures*>("city", civrules_city_figures, one);
    ask_formula<const civrules_odds*>("odds", civrules_combat_odds, one, two);
    ask_formula<int>("defender", civrules_best_defender, one, two, &defender);
    ask_formula<int>("rate", civrules_move_rate, one);
    ask_formula<int>("step_cost", civrules_step_cost, one, two, three);
    ask_formula<int>("cost", civrules_build_cost, one, "unit_type", name("unit_type"));
    ask_formula<int>("price", civrules_buy_price, one);
    ask_formula<int>("bulbs", civrules_tech_cost, one, name("tech"));
    for (const char* kind : {"building", "unit_type", "tech", "government", "specialist", "worker",
                             "activity", "step", "action", "action", "action"}) {
      ask_formula<const civrules_verdict*>(kind, civrules_legal, kind, name(kind), sides.data(),
                                           &sides[1]);
    }
  }

  void add_or_remove() {
    const auto [subject, owner] = std::tuple{id(), id()};
    switch (below(40)) {
      case 0: note(civrules_remove_player(world(), subject)); break;
      case 1:
      case 2: note(civrules_remove_city(world(), subject)); break;
      case 3:
      case 4: note(civrules_remove_unit(world(), subject)); break;
      default:
        note(civrules_add_player(world(), owner));
        note(civrules_add_unit(world(), subject, owner, name("unit_type")));
        if (note(civrules_add_city(world(), subject, owner))) {
          note(civrules_inherit_discoveries(world(), subject));
        }
        if (below(2) == 0) {
          state_required_facts(subject);
        }
    }
  }

  /// A prepared query, a plain one and the sum of the findings must agree.
  void ask() {
    const char* type = name("effect");
    int number = 0;
    note(civrules_effect_number(world(), type, &number));
    for (const auto& [at, prepared] : watched_) {
      std::array<int, 3> totals{};
      const civrules_finding* finding = nullptr;
      const civrules_status status =
          civrules_prepared_effect(prepared.get(), number, totals.data());
      expect(civrules_effect(world(), type, &at, &totals[1]) == status, "the statuses differ");
      note(civrules_why(world(), "effect", type, &at, nullptr, &finding));
      for (; finding != nullptr; finding = finding->next) {
        totals[2] += finding->value;
      }
      expect(totals[0] == totals[1] && totals[1] == totals[2], std::string(type) + " differs");
      told_ += std::to_string(totals[0]);
    }
    for (const char* kind : {"building", "unit_type", "tech", "discovery", "extra", "action"}) {
      const std::array sides{context(), context()};
      const char* named = name(kind);
      const civrules_finding* finding = nullptr;
      note(civrules_allows(world(), kind, named, sides.data(), &sides[1], &number));
      note(civrules_why(world(), kind, named, sides.data(), &sides[1], &finding));
    }
  }

  void cause_outcomes() {
    const civrules_context at = context();
    note(civrules_fire(world(), name("event"), &at));
    note(civrules_expire_variables(world()));
    note(civrules_advance_discoveries(world(), below(2) == 0 ? 0 : value()));
    const civrules_outcome* outcome = nullptr;
    while (note(civrules_next_outcome(world(), &outcome)) && outcome != nullptr) {
      told_ += outcome->rule + std::to_string(outcome->draw);
      add_or_remove();
      const char* message = nullptr;
      note(below(3) == 0 ? civrules_impossible(world()) : civrules_message(world(), "", &message));
    }
  }

  /// Neither a restore nor the same rules anew may change the state.
  void start_again() {
    const std::string state = saved_state(world());
    expect(note(civrules_restore(world(), state.data(), state.size(), nullptr)) &&
               note(civrules_use_rules(world(), rules_)),
           civrules_error(world()));
    expect(saved_state(world()) == state,
           "the state\n" + state + "became\n" + saved_state(world()));
  }

  const civrules_rules* rules_;
  World world_;
  std::mt19937_64 random_;
  std::map<std::string, Lines> names_;
  std::map<std::string, std::string> kinds_of_facts_;
  std::vector<std::pair<civrules_context, Prepared>> watched_;
  std::string told_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(random_calls)

BOOST_AUTO_TEST_CASE(no_call_breaks_a_world) {
  const Rules rules = load_hearth();
  std::set<std::string> accepted;
  std::set<std::string> answered;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    BOOST_TEST_CHECKPOINT("seed " << seed);
    RandomHost host(rules.get(), seed);
    host.play(300);
    accepted.merge(host.facts_accepted);
    answered.merge(host.formulas_answered);
  }
  std::string never_accepted;
  for (const std::string& fact : names_of(rules.get(), "fact")) {
    never_accepted += accepted.contains(fact) ? "" : fact + " ";
  }
  // Hearth defines nothing for these to name.
  BOOST_TEST(never_accepted == "player.multiplier city.counter ");
  BOOST_TEST(answered.size() == 19U);
}

BOOST_AUTO_TEST_CASE(threads_that_share_rules_get_what_each_would_alone) {
  const Rules rules = load_hearth();
  const auto play = [&](std::uint64_t seed) { return RandomHost(rules.get(), seed).play(60); };
  std::vector<std::future<std::string>> games;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    games.push_back(std::async(std::launch::async, play, seed));
  }
  BOOST_TEST(names_of(load_hearth().get(), "tech") == names_of(rules.get(), "tech"));
  for (std::uint64_t seed = 0; seed < games.size(); ++seed) {
    BOOST_TEST((games[seed].get() == play(seed)));
  }
}

BOOST_AUTO_TEST_SUITE_END()
