#include "help/encyclopedia.hpp"

#include <algorithm>

#include "base/sort_uniquely.hpp"
#include "help/definition_facts.hpp"
#include "help/story_words.hpp"
#include "rules/words/condition_words.hpp"

namespace civrules::help {
namespace {

/// Whether a player should be told of the effect. Those that a version implies only restate others.
bool is_worth_telling(const Effect& effect) {
  return !effect.section.empty() && effect.value != 0 && effect.type != EffectType::visible_walls &&
         effect.type != EffectType::city_image && !can_never_hold(effect.condition);
}

}  // namespace

Encyclopedia::Encyclopedia(const Ruleset& rules) : rules_(rules), tables_(rules) {
  for (const UnitTypeId id : rules.unit_types.ids()) {
    index_requirements(id, prerequisites_of(rules.unit_types[id]));
  }
  for_each_catalog([&](DefinitionKind /*kind*/, auto member) {
    for (const auto id : (rules.*member).ids()) {
      if constexpr (requires { (rules.*member)[id].reqs; }) {
        index_requirements(id, (rules.*member)[id].reqs);
      }
    }
  });
  for (const DiscoveryId id : rules.discoveries.ids()) {
    index_requirements(id, rules.discoveries[id].gain);
  }
  for (const Effect& effect : rules.effects) {
    if (is_worth_telling(effect)) {
      index_effect(effect);
    }
  }
  for (const EventEffectId id : rules.event_effects.ids()) {
    dependents_[rules.event_effects[id].event].event_effects.push_back(id);
  }
  for (const ActionEnablerId id : rules.enablers.ids()) {
    dependents_[rules.enablers[id].action].enablers.push_back(id);
  }
}

void Encyclopedia::index_requirements(DefinitionRef thing, const Condition& condition) {
  for (const ConditionLiteral& row : literals(condition)) {
    if (const DefinitionRef needed = definition_named_by(row.requirement());
        needed && row.present) {
      dependents_[needed].allowed.push_back(thing);
    }
  }
}

void Encyclopedia::index_effect(const Effect& effect) {
  bool is_placed = static_cast<bool>(effect.multiplier);
  if (effect.multiplier) {
    dependents_[effect.multiplier].effects.emplace_back(&effect, nullptr);
  }
  for (const ConditionLiteral& row : literals(effect.condition)) {
    if (const DefinitionRef thing = definition_named_by(row.requirement()); thing && row.present) {
      // The row of a variable or a knowledge may also say how much it takes.
      const bool says_more = row.requirement().comparison != Comparison::not_equal;
      dependents_[thing].effects.emplace_back(&effect, says_more ? nullptr : row.atom);
      is_placed = true;
    } else if (row.present && row.requirement().kind == RequirementKind::building_flag) {
      for (const BuildingId id : rules_.buildings.ids()) {
        if (rules_.buildings[id].flags.contains(row.requirement().as<BuildingFlag>())) {
          dependents_[id].effects.emplace_back(&effect, row.atom);
          is_placed = true;
        }
      }
    }
  }
  if (!is_placed) {
    dependents_[{}].effects.emplace_back(&effect, nullptr);
  }
}

const Encyclopedia::Dependents& Encyclopedia::dependents_of(DefinitionRef thing) const {
  static const Dependents none;
  const auto found = dependents_.find(thing);
  return found == dependents_.end() ? none : found->second;
}

std::vector<DefinitionRef> Encyclopedia::allowed_by(DefinitionRef thing) const {
  std::vector<DefinitionRef> allowed = dependents_of(thing).allowed;
  sort_uniquely(allowed);
  std::erase_if(allowed, [](DefinitionRef each) { return each.kind == DefinitionKind::disaster; });
  return allowed;
}

std::vector<DefinitionRef> Encyclopedia::things_in_use(DefinitionKind kind) const {
  std::vector<DefinitionRef> things = all_of_kind(rules_, kind);
  std::erase_if(things, [&](DefinitionRef thing) {
    switch (kind) {
      case DefinitionKind::action: return dependents_of(thing).enablers.empty();
      case DefinitionKind::event:
        return is_built_in(EventId(thing.id)) && dependents_of(thing).event_effects.empty();
      case DefinitionKind::knowledge: return rules_.discoveries.empty();
      default: return false;
    }
  });
  return things;
}

void Encyclopedia::add_dependents(DefinitionRef thing, Article& article) const {
  const Dependents& dependents = dependents_of(thing);
  article.add_names("Allows", links_to(rules_, allowed_by(thing)));

  std::vector<ArticleLine> lines;
  for (const ActionEnablerId id : dependents.enablers) {
    lines.push_back({in_words(rules_, rules_.enablers[id])});
  }
  article.add_lines("Open to", std::exchange(lines, {}));
  for (const auto& [effect, row] : dependents.effects) {
    lines.push_back({in_words(rules_, *effect, row)});
  }
  article.add_lines(thing ? "Does" : "For everybody", std::exchange(lines, {}));
  for (const EventEffectId id : dependents.event_effects) {
    add_story(rules_, rules_.event_effects[id], lines);
  }
  article.add_lines("Brings", std::move(lines));
}

Article Encyclopedia::overview() const {
  const bool says_noun = lower_case(title_of(rules_)).ends_with("ruleset");
  Article article{title_of(rules_), says_noun ? "" : "ruleset", std::string(trim(rules_.help))};
  std::vector<ArticleLine> victories;
  for (const Effect& effect : rules_.effects) {
    if (effect.type == EffectType::victory && effect.value > 0) {
      victories.push_back({in_words(rules_, effect.condition)});
    }
  }
  article.add_lines("You win with", std::move(victories));
  std::vector<LinkedText> start{link_to(rules_, rules_.start.government)};
  std::ranges::move(links_to(rules_, rules_.start.techs), std::back_inserter(start));
  std::ranges::move(links_to(rules_, rules_.start.buildings), std::back_inserter(start));
  article.add_names("At the start", std::move(start));
  add_dependents({}, article);
  return article;
}

Article Encyclopedia::article_on(DefinitionRef thing) const {
  Article article{link_to(rules_, thing).plain(), info_of(thing.kind).noun,
                  std::string(trim(definition_of(rules_, thing).help))};
  add_own_facts(rules_, tables_, thing, article);
  add_dependents(thing, article);
  return article;
}

}  // namespace civrules::help
