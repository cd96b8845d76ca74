// Holds the compiled path to the tree walk.

#include <map>

#include <boost/test/unit_test.hpp>

#include "base/fields.hpp"
#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/explain.hpp"
#include "engine/random_rules.hpp"
#include "engine/random_world.hpp"
#include "rules/wording.hpp"

using namespace civrules;
using namespace civrules::testing;

namespace {

/// The first question on which the two paths differ, or nothing.
std::string disagreement(const World& world, const Context& context, const Context& target) {
  const Ruleset& rules = world.rules();
  for (const EffectTypeInfo& info : effect_types()) {
    if (world.effect(info.type, context) != walk_effects(world, info.type, context)) {
      return std::string(info.name);
    }
    if (context.city && world.effect(info.type, context.city) !=
                            walk_effects(world, info.type, world.context(context.city))) {
      return std::string(info.name) + " of a city";
    }
  }
  for (const ActionId action : rules.actions.ids()) {
    const bool enabled = std::ranges::any_of(rules.enablers, [&](const ActionEnabler& enabler) {
      return enabler.action == action && holds(world, enabler.actor, context) &&
             holds(world, enabler.target, target);
    });
    if (world.enables(action, context, target) != enabled) {
      return rules.actions[action].name;
    }
  }
  for (const EventId event : {EventId(0), EventId(1)}) {
    std::vector<EventEffectId> walked;
    std::ranges::copy_if(rules.event_effects.ids(), std::back_inserter(walked),
                         [&](EventEffectId id) {
                           return rules.event_effects[id].event == event &&
                                  holds(world, rules.event_effects[id].condition, context);
                         });
    std::vector<EventEffectId> compiled;
    world.find_event_effects(event, context, compiled);
    if (compiled != walked) {
      return rules.events[event].name;
    }
  }
  return {};
}

std::uint64_t hash_of(const World& world) {
  StateHasher hash;
  hash.add(world.facts());
  return hash.value();
}

}  // namespace

BOOST_AUTO_TEST_CASE(compiled_rules_agree_with_the_tree_walk_through_random_changes) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    RandomStream random(seed, "rules");
    RandomWorld game(random_rules(random), seed);
    for (int step = 0; step < 250; ++step) {
      game.change();
      for (int question = 0; question < 3; ++question) {
        const Context context = game.context();
        const std::string differs = disagreement(game.world, context, game.context());
        BOOST_REQUIRE_MESSAGE(differs.empty(),
                              differs << " differs at seed " << seed << ", step " << step);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_random_worlds_make_every_kind_of_requirement_both_hold_and_fail) {
  std::map<RequirementKind, BitSet<Truth>> seen;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    RandomStream random(seed, "rules");
    RandomWorld game(random_rules(random), seed);
    for (int step = 0; step < 100; ++step) {
      game.change();
      const Context context = game.context();
      for (const Effect& effect : game.world.rules().effects) {
        for_each_atom(effect.condition, [&](const Condition& atom) {
          seen[atom.requirement.kind].insert(evaluate(game.world, atom, context));
        });
      }
    }
  }
  for (const RequirementInfo& info : requirement_kinds()) {
    if (info.value != RequirementValueKind::nothing && info.kind != RequirementKind::event &&
        info.kind != RequirementKind::population) {
      BOOST_CHECK_MESSAGE(seen[info.kind].includes({Truth::yes, Truth::no}), info.name);
    }
  }
}

BOOST_AUTO_TEST_CASE(an_explanation_adds_up_to_the_total) {
  RandomStream random(1, "rules");
  RandomWorld game(random_rules(random), 1);
  for (int step = 0; step < 30; ++step) {
    game.change();
    const Context context = game.context();
    for (const EffectTypeInfo& info : effect_types()) {
      int total = 0;
      for (const EffectContribution& share : explain_effect(game.world, info.type, context)) {
        total += share.value;
      }
      BOOST_REQUIRE_EQUAL(total, game.world.effect(info.type, context));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_world_rebuilt_from_its_facts_is_the_same_world) {
  RandomStream random(2, "rules");
  RandomWorld game(random_rules(random), 2);
  const World rebuilt(game.world.shared_rules(), game.world.facts());
  BOOST_TEST(hash_of(rebuilt) == hash_of(game.world));
  for (int question = 0; question < 50; ++question) {
    const Context context = game.context();
    BOOST_TEST(rebuilt.effect(EffectType{}, context) == game.world.effect(EffectType{}, context));
  }
  game.world.set_date({.turn = 9999});
  BOOST_TEST(hash_of(rebuilt) != hash_of(game.world));
}
