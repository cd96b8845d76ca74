#include "host/facts/facts_read.hpp"

#include <map>
#include <set>
#include <tuple>

#include "host/facts/rule_reader.hpp"
#include "rules/events/rule_parts.hpp"

namespace civrules::host {
namespace {

void read_effects_and_events(const Ruleset& rules, RuleReader& reader) {
  for (const Effect& effect : rules.effects) {
    reader.read(effect.condition);
    reader.note(effect.multiplier ? "player.multiplier" : "", effect.span);
  }
  for_each_event_condition(rules, [&](const Condition& condition) { reader.read(condition); });
  for_each_event_formula(rules, [&](const Formula& each, Span span) { reader.read(each, span); });
  for_each_event_text(rules,
                      [&](const MessageTemplate& text, Span span) { reader.read(text, span); });
  for (const Outcome& outcome : rules.outcomes) {
    reader.note(outcome.audience.contains(Audience::team) ? "player.team" : "", outcome.span);
    if (outcome.audience.contains(Audience::embassies)) {
      reader.note(facts_of(DiplomaticRelation::has_embassy), outcome.span);
    }
  }
}

void read_targets(const Ruleset& rules, RuleReader& reader) {
  for (const EventTarget& target : rules.targets) {
    if (target.kind == TargetKind::tile) {
      reader.note(target.owners != TargetOwners::any ? "tile.owner" : "", target.span);
    } else if (target.within) {
      reader.note(target.kind != TargetKind::unit ? "city.tile" : "", target.span);
      reader.note(target.kind != TargetKind::city ? "unit.tile" : "", target.span);
    }
  }
}

void read_definitions(const HostRules& host_rules, RuleReader& reader) {
  for (const HostNameKind kind : values_of<HostNameKind>()) {
    for (const HostDefinition& definition : host_rules.list(kind)) {
      if (definition.requirements) {
        reader.read(*definition.requirements);
      }
    }
  }
  const Ruleset& rules = host_rules.rules();
  for (const ActionEnabler& enabler : rules.enablers) {
    reader.read(enabler.actor);
    reader.read(enabler.target);
  }
  for (const ActionType& action : rules.actions) {
    reader.read(action.amendments);
  }
  for (const Discovery& discovery : rules.discoveries) {
    reader.read(discovery);
  }
}

std::vector<FactUse> all_uses(const HostRules& host_rules, bool with_map) {
  RuleReader reader(host_rules.rules(), with_map);
  read_effects_and_events(host_rules.rules(), reader);
  read_targets(host_rules.rules(), reader);
  read_definitions(host_rules, reader);
  return std::move(reader.uses);
}

}  // namespace

std::vector<FactRead> facts_read(const HostRules& host_rules, bool with_map) {
  std::map<std::pair<std::string_view, std::string>, Span> first_uses;
  for (const FactUse& use : all_uses(host_rules, with_map)) {
    const HostNameKind kind =
        use.fact == "world.setting" ? HostNameKind::setting : HostNameKind::quantity;
    first_uses.try_emplace({use.fact, use.named >= 0 ? host_rules.list(kind)[use.named].name : ""},
                           use.span);
  }
  std::vector<FactRead> all;
  for (const auto& [key, span] : first_uses) {
    all.push_back({key.first, key.second, span});
  }
  return all;
}

void check_kept_facts(const HostRules& host_rules, std::span<const std::string> kept,
                      Report& report) {
  // A setting that a host does not keep has the ruleset's value, which is right.
  std::set<std::string_view> known{"world.setting"};
  for (const std::string& fact : kept) {
    try {
      known.insert(
          host_rules.list(HostNameKind::fact)[host_rules.find(HostNameKind::fact, fact)].name);
    } catch (const HostError& unknown) {
      report.error(code::unknown_name, {}, "among the kept facts, {}", unknown.what());
    }
  }
  std::set<std::tuple<std::string_view, FileId, std::uint32_t>> reported;
  for (const FactUse& use : all_uses(host_rules, known.contains("tile.terrain"))) {
    if (!known.contains(use.fact) &&
        reported.emplace(use.fact, use.span.file, use.span.offset).second) {
      report.warning(code::unkept_fact, use.span, "{} rule reads {}, which the host does not keep",
                     use.span.file ? "this" : "a built-in", use.fact);
    }
  }
}

}  // namespace civrules::host
