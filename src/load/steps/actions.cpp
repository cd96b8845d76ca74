#include <algorithm>

#include "load/declarations.hpp"
#include "load/dialects/vocabulary.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"

namespace civrules::load {
namespace {

ActionId read_action(RulesetLoader& loader, const FieldReader& fields) {
  const auto name = fields.required_string("action");
  return ActionId(
      name ? declare_and_look_up(loader, RequirementValueKind::action, *name, fields.origin())
           : -1);
}

void read_enabler(RulesetLoader& loader, const FieldReader& fields) {
  const int errors = fields.report().error_count();
  ActionEnabler enabler{std::string(fields.origin().implied ? "" : fields.section_name()),
                        fields.span(),
                        fields.origin().plugin,
                        read_action(loader, fields),
                        read_requirements(loader, fields, ConditionUse::standing_rule, "actor_"),
                        read_requirements(loader, fields, ConditionUse::standing_rule, "target_")};
  if (const syntax::SectionTable* reqs = fields.table("reqs")) {
    warn_of_extension("\"reqs\" for \"actor_reqs\"", "ignores it", reqs->name.span, fields.mode(),
                      fields.report());
  }
  add_to(enabler.actor, read_requirements(loader, fields));
  if (enabler.action && fields.report().error_count() == errors) {
    loader.rules.enablers.add(std::move(enabler));
  }
}

void block(ActionType& action, ActionId blocker) {
  if (std::ranges::find(action.blocked_by, blocker) == action.blocked_by.end()) {
    action.blocked_by.push_back(blocker);
  }
}

/// Reads the `force_*` switches of 3.0. Each makes an action block those that follow it in `order`.
void read_switches(const FieldReader& fields, DefinitionCatalog<ActionType>& actions) {
  using enum Action;
  constexpr std::array order{capture_units, bombard, explode_nuclear, attack, conquer_city};
  constexpr auto keys = name_list("force_capture_units", "force_bombard", "force_explode_nuclear");
  const auto block_all = [&](Action blocked, Action blocker) {
    for (const ActionId id : actions.ids()) {
      if (actions[id].acts_as == blocked) {
        block(actions[id], id_of(blocker));
      }
    }
  };
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (fields.boolean(keys[i]) != true) {
      continue;
    }
    for (std::size_t later = i + 1; later < order.size(); ++later) {
      block_all(order[later], order[i]);
    }
  }
  if (fields.boolean("force_trade_route") == true) {
    block_all(enter_marketplace, establish_trade_route);
  }
}

void read_distance(const FieldReader& fields, const std::string& key, int& distance) {
  const syntax::EntryValue* value = fields.value(key);
  if (value != nullptr && same_name(value->text, "unlimited")) {
    distance = any_distance;
  } else {
    fields.read(key, distance, {0, any_distance});
  }
}

/// In `[actions]`, each key has the action's name as a `prefix`. In the action's own section it has
/// none.
void read_options(const FieldReader& fields, const std::string& prefix, ActionId id,
                  Ruleset& rules) {
  ActionType& action = rules.actions[id];
  read_distance(fields, prefix + "max_range", action.max_distance);
  if (!fields.mode().is_up_to(Dialect::v3_0)) {
    read_distance(fields, prefix + "min_range", action.min_distance);
    fields.read(prefix + "consuming_always", action.spends_actor);
    for (const Token name : fields.strings(prefix + "blocked_by")) {
      // An action that no rule names has no enabler, and so blocks nothing.
      const ActionId blocker(
          find_value(rules, RequirementValueKind::action, name.text).value_or(-1));
      if (blocker && blocker != id) {
        block(action, blocker);
      } else if (!blocker && !later_action(name.text) && fields.mode().is_strict()) {
        look_up(rules, RequirementValueKind::action, name, fields.report());
      }
    }
  }
  if (action.min_distance > action.max_distance && fields.has(prefix + "max_range")) {
    fields.report().error(code::bad_value, fields.span_of(prefix + "max_range"),
                          "the range of {} must be at least {}", action.name, action.min_distance);
  }
}

std::string key_prefix(std::string_view action) {
  std::string prefix = lower_case(action) + "_";
  std::ranges::replace(prefix, ' ', '_');
  return prefix;
}

void read_shared_options(const FieldReader& fields, Ruleset& rules) {
  constexpr std::array<std::pair<std::string_view, Action>, 3> other_prefixes{
      {{"airlift_", Action::airlift_unit},
       {"disband_unit_recover_", Action::recycle_unit},
       {"conquer_city_shrink_", Action::conquer_city}}};
  read_switches(fields, rules.actions);
  fields.read("poison_empties_food_stock", rules.covert.poison_empties_food_stock);
  if (fields.mode().is_up_to(Dialect::v3_0)) {
    read_options(fields, "bombard_", id_of(Action::bombard), rules);
    return;
  }
  for (const ActionId id : rules.actions.ids()) {
    read_options(fields, key_prefix(rules.actions[id].name), id, rules);
  }
  for (const auto& [prefix, action] : other_prefixes) {
    read_options(fields, std::string(prefix), id_of(action), rules);
  }
}

void read_auto_attack(RulesetLoader& loader, const FieldReader& fields) {
  Flags<UnitFlag>& never = loader.rules.combat.never_auto_attack;
  never |= read_flags<UnitFlag>(loader, fields, RequirementValueKind::unit_flag, "will_never");
  const Condition attacker = read_list(loader, fields, "if_attacker");
  for (const ConditionLiteral& row : literals(attacker)) {
    if (!row.present && row.requirement().kind == RequirementKind::unit_flag) {
      never.insert(row.requirement().as<UnitFlag>());
    } else if (fields.mode().is_strict()) {
      fields.report().error(code::bad_value, row.atom->span,
                            "\"if_attacker\" can only rule out unit flags");
    }
  }
}

}  // namespace

void read_enablers(RulesetLoader& loader) {
  for (const TopicSection& section : loader.sections(SectionTopic::enabler)) {
    read_enabler(loader, section);
  }
}

void read_action_options(RulesetLoader& loader) {
  const bool has_own_file = loader.ruleset_package().find(RulesetPart::actions) != nullptr;
  const RulesetPart part = has_own_file ? RulesetPart::actions : RulesetPart::game;
  for (const FieldReader& fields : loader.named_sections(part, "actions")) {
    read_shared_options(fields, loader.rules);
  }
  for (const TopicSection& section : loader.sections(SectionTopic::action)) {
    if (const ActionId action = read_action(loader, section)) {
      read_options(section, "", action, loader.rules);
    }
  }
  for (const FieldReader& fields : loader.named_sections(part, "auto_attack")) {
    read_auto_attack(loader, fields);
  }
}

}  // namespace civrules::load
