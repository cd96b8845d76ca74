#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "author/lint/checks/checks.hpp"
#include "author/lint/logic/constraints.hpp"
#include "author/lint/rule_uses.hpp"
#include "rules/events/rule_parts.hpp"
#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

/// Something that a player lacks at first and can obtain, such as a tech or a building.
using ObtainableItem = std::pair<RequirementValueKind, std::int32_t>;

template <class Tag>
ObtainableItem thing(RequirementValueKind kind, Id<Tag> id) {
  return {kind, id.value()};
}

/// Something that a rule asks for, and where it does so.
struct Prerequisite {
  ObtainableItem thing;
  Span span;
};

/// A rule that gives some things to whoever has some others.
struct UnlockRule {
  std::vector<Prerequisite> needs;
  std::vector<ObtainableItem> gives;
  /// The consequence if nobody can meet the needs, such as `"Walls" can never be built`.
  std::string consequence;
};

bool requires_obtainable(const Requirement& test) {
  switch (info_of(test.kind).value) {
    case RequirementValueKind::tech:
    case RequirementValueKind::building:
    case RequirementValueKind::government:
    case RequirementValueKind::extra:
    case RequirementValueKind::discovery:
    case RequirementValueKind::trait: return test.range != Range::local;
    case RequirementValueKind::knowledge: return !compare(0, test.comparison, test.threshold);
    default: return false;
  }
}

/// Whether no tile has the extra until somebody meets its requirements.
bool must_be_built(const Extra& extra) {
  using enum ExtraCause;
  const bool is_river = extra.road && extra.road->flags.contains(RoadFlag::river);
  return extra.buildable && BitSet{irrigation, mine, road, base}.includes(extra.causes) &&
         !(is_river && extra.generated) && !extra.flags.contains(ExtraFlag::always_on_city_center);
}

std::vector<Prerequisite> needs_of(const Condition& condition) {
  std::vector<Prerequisite> needs;
  for (const RequirementConstraint& row : rows_of(condition)) {
    const Requirement& test = row.test;
    if (row.present && requires_obtainable(test)) {
      needs.push_back({{info_of(test.kind).value, test.value}, row.span});
    }
  }
  return needs;
}

/// Works out all that a player could ever obtain, by applying the rules until nothing more is
/// unlocked.
class ReachabilityAnalysis {
 public:
  ReachabilityAnalysis(const Ruleset& rules, const SectionOutline& outline)
      : rules_(rules), outline_(outline) {}

  /// Adds what a player has from the start, or may get from an event or a script.
  void add_initial_things(std::string_view scripts) {
    give_all(RequirementValueKind::tech, std::array{tech_none});
    give_all(RequirementValueKind::tech, rules_.start.techs);
    give_all(RequirementValueKind::building, rules_.start.buildings);
    give_all(RequirementValueKind::government,
             std::array{rules_.start.government, rules_.revolution_government});
    for (const Nation& nation : rules_.nations) {
      give_all(RequirementValueKind::tech, nation.init_techs);
      give_all(RequirementValueKind::building, nation.init_buildings);
      give(RequirementValueKind::government, nation.init_government);
    }
    for (const ExtraId id : rules_.extras.ids()) {
      if (!must_be_built(rules_.extras[id])) {
        give(RequirementValueKind::extra, id);
      }
    }
    for (const CityKnowledgeId id : rules_.knowledges.ids()) {
      if (rules_.knowledges[id].initial_value > 0) {
        give(RequirementValueKind::knowledge, id);
      }
    }
    std::ranges::for_each(rules_.outcomes,
                          [&](const Outcome& outcome) { add_outcome_rewards(outcome); });
    const auto add_named = [&](RequirementValueKind kind, const auto& catalog) {
      for (const auto id : catalog.ids()) {
        if (scripts.find(fmt::format("\"{}\"", catalog[id].name)) != std::string_view::npos) {
          give(kind, id);
        }
      }
    };
    add_named(RequirementValueKind::tech, rules_.techs);
    add_named(RequirementValueKind::building, rules_.buildings);
    add_named(RequirementValueKind::government, rules_.governments);
    add_named(RequirementValueKind::extra, rules_.extras);
  }

  void add_unlock_rules(std::span<const ConditionInContext> uses) {
    for (const TechId id : rules_.techs.ids()) {
      add_tech(id);
    }
    std::map<const Condition*, std::vector<ObtainableItem>> rewards = rewards_of_conditions();
    for (const ConditionInContext& use : uses) {
      const auto reward = rewards.extract(use.condition);
      unlocks_.push_back({needs_of(*use.condition),
                          reward ? reward.mapped() : std::vector<ObtainableItem>(),
                          use.consequence});
    }
    // These have no requirements.
    for (const auto& [condition, things] : rewards) {
      obtainable_.insert(things.begin(), things.end());
    }
    for (const UnitType& type : rules_.unit_types) {
      add_unit_type(type);
    }
  }

  /// Applies every rule whose needs can be met, and keeps only the others.
  void apply_unlock_rules() {
    std::vector<const UnlockRule*> pending;
    for (const UnlockRule& unlock : unlocks_) {
      pending.push_back(&unlock);
    }
    // A rule is tried again only when the thing that it lacked becomes obtainable.
    std::map<ObtainableItem, std::vector<const UnlockRule*>> waiting;
    while (!pending.empty()) {
      const UnlockRule* unlock = pending.back();
      pending.pop_back();
      if (const Prerequisite* unmet = first_unmet_need(*unlock)) {
        waiting[unmet->thing].push_back(unlock);
        continue;
      }
      for (const ObtainableItem& reward : unlock->gives) {
        obtainable_.insert(reward);
        if (const auto woken = waiting.extract(reward)) {
          pending.insert(pending.end(), woken.mapped().begin(), woken.mapped().end());
        }
      }
    }
    std::erase_if(unlocks_,
                  [&](const UnlockRule& unlock) { return first_unmet_need(unlock) == nullptr; });
    for (const UnlockRule& unlock : unlocks_) {
      for (const ObtainableItem& reward : unlock.gives) {
        providers_.try_emplace(reward, &unlock);
      }
    }
  }

  /// Reports each root cause, a disabled tech or a cycle, and not everything that depends on it.
  void report(LintFindings& findings) const {
    std::set<const UnlockRule*> in_reported_cycles;
    for (const UnlockRule& unlock : unlocks_) {
      const Prerequisite& unmet = *first_unmet_need(unlock);
      if (!providers_.contains(unmet.thing)) {
        // check_variables() reports the knowledges and traits that no discovery adds.
        if (unmet.thing.first == RequirementValueKind::tech &&
            !findings.has_finding_in(unmet.span)) {
          findings.warn(code::unreachable, unmet.span, "{} is disabled, so {}", name(unmet.thing),
                        unlock.consequence);
        }
      } else if (const auto cycle = cycle_from(unlock);
                 !cycle.empty() && !in_reported_cycles.contains(&unlock)) {
        in_reported_cycles.insert(cycle.begin(), cycle.end());
        report_cycle(cycle, findings);
      }
    }
  }

 private:
  void give(RequirementValueKind kind, auto id) { obtainable_.insert(thing(kind, id)); }

  void give_all(RequirementValueKind kind, const auto& ids) {
    for (const auto id : ids) {
      give(kind, id);
    }
  }

  void add_outcome_rewards(const Outcome& outcome) {
    const OutcomePostcondition& after = info_of(outcome.kind).postcondition;
    const bool gives = after.present && outcome.named >= 0;
    if (gives && after.kind == RequirementKind::discovery) {
      const auto things = rewards_of(outcome.as<DiscoveryId>());
      obtainable_.insert(things.begin(), things.end());
    } else if (gives) {
      obtainable_.emplace(info_of(after.kind).value, outcome.named);
    }
    for (const CityRecord& city : outcome.cities) {
      give_all(RequirementValueKind::building, city.buildings.value_or(BuildingSet()));
    }
  }

  std::vector<ObtainableItem> rewards_of(DiscoveryId id) const {
    const Discovery& discovery = rules_.discoveries[id];
    std::vector<ObtainableItem> things{thing(RequirementValueKind::discovery, id)};
    for_each_effect(discovery, [&](const DiscoveryEffect& effect) {
      if (effect.kind == DiscoveryEffect::Kind::add_knowledge) {
        things.push_back(thing(RequirementValueKind::knowledge, effect.knowledge));
      } else if (effect.kind == DiscoveryEffect::Kind::add_trait) {
        things.push_back(thing(RequirementValueKind::trait, effect.trait));
      }
    });
    return things;
  }

  /// For each condition, what a player obtains by meeting it.
  std::map<const Condition*, std::vector<ObtainableItem>> rewards_of_conditions() const {
    std::map<const Condition*, std::vector<ObtainableItem>> rewards;
    for (const DiscoveryId id : rules_.discoveries.ids()) {
      rewards[&rules_.discoveries[id].gain] = rewards_of(id);
    }
    const auto add_each = [&](RequirementValueKind kind, const auto& catalog) {
      for (const auto id : catalog.ids()) {
        rewards[&catalog[id].reqs] = {thing(kind, id)};
      }
    };
    add_each(RequirementValueKind::building, rules_.buildings);
    add_each(RequirementValueKind::government, rules_.governments);
    add_each(RequirementValueKind::extra, rules_.extras);
    return rewards;
  }

  const syntax::EntryValue* value_in(const NamedDefinition& definition,
                                     std::string_view key) const {
    const syntax::Section* section = outline_.section_at(definition.span);
    const syntax::SectionEntry* entry = section != nullptr ? section->peek(key) : nullptr;
    return entry != nullptr ? &entry->value() : nullptr;
  }

  Span span_of(const NamedDefinition& definition, std::string_view key) const {
    const syntax::EntryValue* value = value_in(definition, key);
    return value != nullptr ? value->span : definition.span;
  }

  void add_tech(TechId id) {
    const Tech& tech = rules_.techs[id];
    UnlockRule unlock{.gives = {thing(RequirementValueKind::tech, id)},
                      .consequence = fmt::format("\"{}\" can never be researched", tech.name)};
    for (const auto& [key, req] : {std::pair("req1", tech.req1), std::pair("req2", tech.req2),
                                   std::pair("root_req", tech.root_req)}) {
      if (req && req != tech_none) {
        unlock.needs.push_back({thing(RequirementValueKind::tech, req), span_of(tech, key)});
      }
    }
    const auto is_never = [&](std::string_view key) {
      const syntax::EntryValue* value = value_in(tech, key);
      return value != nullptr && value->text == "Never";
    };
    if (!is_never("req1") && !is_never("req2")) {
      unlocks_.push_back(std::move(unlock));
    }
  }

  void add_unit_type(const UnitType& type) {
    // The type may be one that only huts or barbarians bring.
    if (type.tech_req) {
      UnlockRule unlock{
          .needs = {{thing(RequirementValueKind::tech, type.tech_req), span_of(type, "tech_req")}},
          .consequence = fmt::format("\"{}\" can never be built", type.name)};
      if (type.building_req) {
        unlock.needs.push_back(
            {thing(RequirementValueKind::building, type.building_req), span_of(type, "impr_req")});
      }
      unlocks_.push_back(std::move(unlock));
    }
  }

  /// The rule's first need that is not yet obtainable, or null.
  const Prerequisite* first_unmet_need(const UnlockRule& unlock) const {
    const auto unmet = std::ranges::find_if(
        unlock.needs, [&](const Prerequisite& need) { return !obtainable_.contains(need.thing); });
    return unmet != unlock.needs.end() ? &*unmet : nullptr;
  }

  /// The rules that wait for one another, starting with this one. Empty if it is not part of a
  /// cycle.
  std::vector<const UnlockRule*> cycle_from(const UnlockRule& start) const {
    constexpr std::size_t longest = 100;
    std::vector<const UnlockRule*> cycle{&start};
    while (cycle.size() <= longest) {
      const auto provider = providers_.find(first_unmet_need(*cycle.back())->thing);
      if (provider == providers_.end()) {
        break;
      }
      if (provider->second == &start) {
        return cycle;
      }
      cycle.push_back(provider->second);
    }
    return {};
  }

  void report_cycle(std::span<const UnlockRule* const> cycle, LintFindings& findings) const {
    const Prerequisite& unmet = *first_unmet_need(*cycle.front());
    Diagnostic& fault =
        findings.warn(code::unreachable, unmet.span, "{} can be had only by way of itself, so {}",
                      name(unmet.thing), cycle.front()->consequence);
    const auto lacks_a_government = [&](const UnlockRule* unlock) {
      return first_unmet_need(*unlock)->thing.first == RequirementValueKind::government;
    };
    if (std::ranges::any_of(cycle, lacks_a_government) &&
        std::ranges::count(rules_.effects, EffectType::any_government, &Effect::type) > 0) {
      fault.hint("only the effect Any_Government gets round this");
    }
    for (const UnlockRule* unlock : cycle.subspan(1)) {
      fault.also(first_unmet_need(*unlock)->span, "the circle goes through this");
    }
  }

  std::string name(ObtainableItem what) const {
    return fmt::format("\"{}\"", value_names(rules_, what.first).at(what.second));
  }

  const Ruleset& rules_;
  const SectionOutline& outline_;
  std::set<ObtainableItem> obtainable_;
  std::vector<UnlockRule> unlocks_;
  /// For each thing that is not obtainable, a rule that would give it.
  std::map<ObtainableItem, const UnlockRule*> providers_;
};

}  // namespace

void check_reachability(const Ruleset& rules, std::span<const ConditionInContext> uses,
                        const SectionOutline& outline, std::string_view scripts,
                        LintFindings& findings) {
  ReachabilityAnalysis reachability(rules, outline);
  reachability.add_initial_things(scripts);
  reachability.add_unlock_rules(uses);
  reachability.apply_unlock_rules();
  reachability.report(findings);
}

}  // namespace civrules::author::lint
