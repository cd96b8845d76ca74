#include "author/scenario/coverage.hpp"

#include <filesystem>

#include "game/game.hpp"

namespace civrules::author {

void Coverage::add(const game::Game& game) {
  const Ruleset& rules = game.rules();
  const auto note = [&](const auto& rule, const std::string& name, std::int64_t times) {
    if (!rule.plugin || !rules.plugins[rule.plugin].automatic) {
      // Two scenarios may reach one file by different ways.
      const Place place = rules.sources.place(rule.span);
      std::error_code ignored;
      const std::string file = std::filesystem::proximate(place.file, ignored);
      reached_[{file, place.line, name}] |= times > 0;
    }
  };
  for (const EventEffectId id : rules.event_effects.ids()) {
    note(rules.event_effects[id], rules.event_effects[id].section, game.events.times_fired(id));
  }
  for (const DiscoveryId id : rules.discoveries.ids()) {
    note(rules.discoveries[id], rules.discoveries[id].name, game.events.times_gained(id));
  }
}

std::vector<Coverage::Rule> Coverage::missed() const {
  std::vector<Rule> rules;
  for (const auto& [rule, reached] : reached_) {
    if (!reached) {
      rules.push_back(rule);
    }
  }
  return rules;
}

}  // namespace civrules::author
