// Reads `[actions]`, `[auto_attack]` and an action's own section.

#include <algorithm>

#include "load/declarations.hpp"
#include "load/dialects/later_actions.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"

namespace civrules::load {
namespace {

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

/// The actions of a list that the ruleset has named elsewhere. Any other has no enabler, and so can
/// neither block nor follow anything.
std::vector<ActionId> read_action_list(const FieldReader& fields, const std::string& key,
                                       const Ruleset& rules) {
  std::vector<ActionId> actions;
  for (const Token name : fields.strings(key)) {
    if (const auto found = find_value(rules, RequirementValueKind::action, name.text)) {
      actions.emplace_back(*found);
    } else if (!name.text.empty() && !later_action(name.text, rules.dialect) &&
               (fields.mode().has_known_server() || !fields.mode().may_have_unlisted_names())) {
      look_up(rules, RequirementValueKind::action, name, fields.report());
    }
  }
  return actions;
}

/// An option that a ruleset can set for an action.
enum class ActionOption : std::uint8_t {
  min_range,
  max_range,
  target_kind,
  consuming,
  blocked_by,
  follow_ups
};
using ActionOptions = BitSet<ActionOption>;

/// The options that Freeciv 3.1 and 3.2 read for the action.
ActionOptions options_of(const ActionType& action) {
  using enum ActionOption;
  using enum ActionResult;
  switch (action.result) {
    case nothing: return {min_range, max_range, target_kind, consuming};
    case nuke: return {min_range, max_range, target_kind, consuming, blocked_by};
    case nuke_units: return {min_range, max_range, consuming, blocked_by};
    case teleport: return {min_range, max_range, blocked_by};
    case bombard: return {max_range, blocked_by};
    case help_wonder:
    case recycle_unit:
    case airlift: return {max_range};
    case found_city:
    case spread_plague: return {consuming};
    case attack:
      return action.spends_actor ? ActionOptions{blocked_by}
                                 : ActionOptions{blocked_by, follow_ups};
    case collect_ransom:
    case wipe_units: return {blocked_by, follow_ups};
    case bribe_unit:
    case bribe_stack: return {follow_ups};
    case marketplace:
    case conquer_city:
    case move: return {blocked_by};
    case activity:
      return action.activities.contains(Activity::pillage) ? ActionOptions{target_kind}
                                                           : ActionOptions();
    default: return {};
  }
}

/// Sets what Freeciv 3.1 and 3.2 take for the keys that a ruleset leaves out.
void apply_option_defaults(ActionType& action) {
  const ActionOptions options = options_of(action);
  action.spends_actor = action.spends_actor && !options.contains(ActionOption::consuming);
  if (action.result == ActionResult::nuke || action.result == ActionResult::nuke_units) {
    action.min_distance = 0;
    action.max_distance = action.result == ActionResult::nuke ? 0 : 1;
    action.target = action.result == ActionResult::nuke ? ActionTarget::tile : action.target;
  }
  if (options.contains(ActionOption::blocked_by)) {
    action.blocked_by.clear();
  }
}

void read_target_kind(const FieldReader& fields, const std::string& key, ActionType& action) {
  constexpr auto in_the_fork = name_list("individual cities", "individual units", "unit stacks",
                                         "tiles", "tile extras", "itself");
  const auto name = fields.string(key);
  const auto& names = fields.mode().is(dialects::fork) ? in_the_fork : names_of<ActionTarget>;
  if (const auto kind = name ? index_of_name(names, name->text) : std::nullopt) {
    action.target = static_cast<ActionTarget>(*kind);
  } else if (name) {
    fields.report().warning(code::unknown_name, name->span,
                            "\"{}\" is no kind of target, so Freeciv takes \"{}\"", name->text,
                            name_of(action.target));
  }
}

/// In `[actions]`, each key has the action's name as a `prefix`. In the action's own section it has
/// none.
void read_options(const FieldReader& fields, const std::string& prefix, ActionOptions options,
                  ActionType& action, const Ruleset& rules) {
  if (options.contains(ActionOption::min_range)) {
    read_distance(fields, prefix + "min_range", action.min_distance);
  }
  if (options.contains(ActionOption::max_range)) {
    read_distance(fields, prefix + "max_range", action.max_distance);
  }
  if (options.contains(ActionOption::target_kind)) {
    read_target_kind(fields, prefix + "target_kind", action);
  }
  if (options.contains(ActionOption::consuming)) {
    const bool says_actor = !prefix.empty() && (action.result == ActionResult::nothing ||
                                                action.result == ActionResult::spread_plague);
    fields.read(prefix + (says_actor ? "actor_consuming_always" : "consuming_always"),
                action.spends_actor);
  }
  if (options.contains(ActionOption::blocked_by)) {
    for (const ActionId blocker : read_action_list(fields, prefix + "blocked_by", rules)) {
      if (rules.actions[blocker].name != action.name) {
        block(action, blocker);
      }
    }
  }
  if (const std::string key = prefix + "post_success_forced_actions";
      options.contains(ActionOption::follow_ups) && fields.has(key)) {
    action.follow_ups = read_action_list(fields, key, rules);
  }
  if (action.min_distance > action.max_distance && fields.has(prefix + "max_range")) {
    fields.report().error(code::bad_value, fields.span_of(prefix + "max_range"),
                          "the range of {} must be at least {}", action.name, action.min_distance);
  }
}

/// What the keys of an action in `[actions]` begin with.
std::vector<std::string> key_prefixes(const ActionType& action, Dialect dialect) {
  const std::string prefix = option_key_of(action, "_");
  if (action.result == ActionResult::move) {
    return {prefix.substr(std::string_view("unit_").size())};
  }
  if (action.result == ActionResult::airlift) {
    return {"airlift_"};
  }
  if (action.result == ActionResult::recycle_unit && !dialects::fork.contains(dialect)) {
    return {"disband_unit_recover_"};
  }
  if (action.acts_as == Action::conquer_city &&
      dialects::mainline(Dialect::v3_3).contains(dialect)) {
    return {prefix, "conquer_city_shrink_"};
  }
  return {prefix};
}

void read_options_of_each(const FieldReader& fields, Ruleset& rules) {
  const auto read = [&](ActionType& action) {
    for (const std::string& prefix : key_prefixes(action, rules.dialect)) {
      read_options(fields, prefix, options_of(action), action, rules);
    }
  };
  for (const ActionId id : rules.actions.ids()) {
    read(rules.actions[id]);
  }
  // The keys of an action that no rule names are checked all the same.
  for (const std::string& name : later_action_names(rules.dialect)) {
    if (!rules.actions.find(name)) {
      ActionType unused = *later_action(name, rules.dialect);
      read(unused);
    }
  }
}

void read_shared_options(const FieldReader& fields, Ruleset& rules) {
  fields.read("poison_empties_food_stock", rules.covert.poison_empties_food_stock);
  if (!fields.mode().is(dialects::mainline(Dialect::v3_1))) {
    read_switches(fields, rules.actions);
  }
  if (fields.mode().is_up_to(Dialect::v3_0)) {
    read_options(fields, "bombard_", {ActionOption::max_range},
                 rules.actions[id_of(Action::bombard)], rules);
    return;
  }
  read_options_of_each(fields, rules);
  fields.read("steal_maps_reveals_all_cities", rules.action_rules.stolen_maps_show_all_cities);
  if (fields.has("escape_city")) {
    rules.action_rules.city_escapes = read_action_list(fields, "escape_city", rules);
  }
  if (fields.has("unit_stack_death")) {
    rules.action_rules.stack_escapes = read_action_list(fields, "unit_stack_death", rules);
  }
  for (const ActionId id : read_action_list(fields, "diplchance_initial_odds", rules)) {
    BaseOdds& odds = rules.actions[id].base_odds;
    odds = odds == BaseOdds::no_roll ? odds : BaseOdds::diplchance;
  }
}

void read_auto_attack(RulesetLoader& loader, const FieldReader& fields) {
  ActionRules& rules = loader.rules.action_rules;
  for (const UnitFlag flag :
       read_flags<UnitFlag>(loader, fields, RequirementValueKind::unit_flag, "will_never")) {
    add_to(rules.auto_attacker,
           Condition::negation(implied_row(RequirementKind::unit_flag, flag, Range::local)));
  }
  add_to(rules.auto_attacker, read_list(loader, fields, "if_attacker"));
  if (!fields.mode().is_up_to(Dialect::v3_0) && fields.has("attack_actions")) {
    rules.auto_attacks = read_action_list(fields, "attack_actions", loader.rules);
  }
}

/// Sets what holds of each action in this version until the ruleset's options say otherwise.
void apply_version_defaults(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  const bool has_lists = loader.mode().is(dialects::mainline(Dialect::v3_1));
  for (const ActionId id : rules.actions.ids()) {
    ActionType& action = rules.actions[id];
    if (loader.mode().is(dialects::between(Dialect::v3_1, Dialect::v3_2))) {
      apply_option_defaults(action);
    }
    if (has_lists && action.base_odds == BaseOdds::diplchance) {
      action.base_odds = BaseOdds::certain;
    } else if (action.result == ActionResult::poison_city) {
      action.base_odds = BaseOdds::no_roll;
    }
  }
  for (const std::string_view name : {"Capture Units", "Bombard", "Attack", "Suicide Attack"}) {
    if (const ActionId action = rules.actions.find(name); action && !has_lists) {
      rules.action_rules.auto_attacks.push_back(action);
    }
  }
}

}  // namespace

void read_action_options(RulesetLoader& loader) {
  std::vector<std::pair<const TopicSection*, ActionId>> own_sections;
  for (const TopicSection& section : loader.sections(SectionTopic::action)) {
    own_sections.emplace_back(&section, read_action(loader, section));
  }
  apply_version_defaults(loader);
  const bool has_own_file = loader.ruleset_package().find(RulesetPart::actions) != nullptr;
  const RulesetPart part = has_own_file ? RulesetPart::actions : RulesetPart::game;
  for (const FieldReader& fields : loader.named_sections(part, "actions")) {
    read_shared_options(fields, loader.rules);
  }
  for (const auto& [section, action] : own_sections) {
    using enum ActionOption;
    if (action) {
      read_options(*section, "",
                   {min_range, max_range, target_kind, consuming, blocked_by, follow_ups},
                   loader.rules.actions[action], loader.rules);
    }
  }
  for (const FieldReader& fields : loader.named_sections(part, "auto_attack")) {
    read_auto_attack(loader, fields);
  }
}

}  // namespace civrules::load
