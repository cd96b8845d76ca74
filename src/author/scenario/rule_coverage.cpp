#include "author/scenario/rule_coverage.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "game/game.hpp"

namespace civrules::author {

void RuleCoverage::add(const game::Game& game) {
  scripts.add(game);
  const Ruleset& rules = game.rules();
  const bool tests_ruleset = std::ranges::all_of(rules.plugins, &Plugin::automatic);
  const auto note = [&](const auto& rule, const std::string& name, std::int64_t times) {
    // Two scenarios may reach one file by different paths.
    const SourceLocation place = rules.sources.place(rule.span);
    std::error_code ignored;
    const TestedRule found{std::filesystem::proximate(place.file, ignored), place.line, name};
    if (rule.plugin ? !rules.plugins[rule.plugin].automatic : tests_ruleset) {
      under_test_.insert(found);
    }
    if (times > 0) {
      reached_.insert(found);
    }
  };
  for (const EventEffectId id : rules.event_effects.ids()) {
    note(rules.event_effects[id], rules.event_effects[id].section, game.events.times_fired(id));
  }
  for (const ChoiceOptionId id : rules.options.ids()) {
    note(rules.options[id], rules.options[id].section, game.events.times_taken(id));
  }
  for (const DiscoveryId id : rules.discoveries.ids()) {
    note(rules.discoveries[id], rules.discoveries[id].name, game.events.times_gained(id));
  }
}

std::vector<RuleCoverage::TestedRule> RuleCoverage::missed() const {
  std::vector<TestedRule> rules;
  std::ranges::set_difference(under_test_, reached_, std::back_inserter(rules));
  return rules;
}

}  // namespace civrules::author
