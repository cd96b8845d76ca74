#include <algorithm>

#include "load/checks/server_checks.hpp"
#include "load/dialects/later_actions.hpp"

// Reports the names and options of actions over which a server refuses a ruleset. It does so even
// for an action that no enabler allows.

namespace civrules::load {
namespace {

/// The largest range that Freeciv takes. It stands for "unlimited", so a minimum must be below it.
constexpr int longest_action_range = 128'017;

bool is_action_list(std::string_view key) {
  return key.ends_with("_blocked_by") || key.ends_with("_forced_actions") ||
         key.ends_with("_unit_act") ||
         index_of_name(name_list("escape_city", "unit_stack_death", "diplchance_initial_odds",
                                 "attack_actions"),
                       key);
}

bool allows_target(ActionResult result, ActionTarget target) {
  switch (result) {
    case ActionResult::nuke: return target == ActionTarget::tile || target == ActionTarget::city;
    case ActionResult::activity:
      return target == ActionTarget::tile || target == ActionTarget::extras;
    default: return true;
  }
}

class StockActionChecker {
 public:
  explicit StockActionChecker(RulesetLoader& loader)
      : loader_(loader),
        rules_(loader.rules),
        report_(loader.report),
        options_(own_sections(loader, actions_part(rules_.dialect), "actions")) {}

  void check() {
    const RulesetPart part = actions_part(rules_.dialect);
    for (const auto& sections :
         {options_, own_sections(loader_, part, "auto_attack"),
          own_sections(loader_, RulesetPart::cities, "missing_unit_upkeep")}) {
      for (const FieldReader& fields : sections) {
        for (const syntax::SectionEntry& entry : fields.record().entries) {
          check_entry(fields, entry);
        }
      }
    }
    for (const TopicSection& enabler : loader_.sections(SectionTopic::enabler)) {
      const auto name = enabler.string("action");
      if (name && enabler.mode().stock) {
        check_spelling(*name);
      }
    }
    for (const auto& [kind, name] : own_requirement_names(loader_)) {
      if (kind == RequirementKind::action) {
        check_spelling(name);
      }
    }
  }

 private:
  /// The ruleset holds a later action only if some rule names it.
  std::optional<ActionType> find_action(std::string_view name) const {
    const auto id = find_value(rules_, RequirementValueKind::action, name);
    return id ? rules_.actions[ActionId(*id)] : later_action(name, rules_.dialect);
  }

  /// The action that a key such as `nuke_city_min_range` is about.
  std::optional<ActionType> action_of_key(std::string_view key, std::string_view suffix) const {
    return find_action(underscores_to_spaces(key.substr(0, key.size() - suffix.size())));
  }

  const syntax::EntryValue* option(const ActionType& action, std::string_view suffix) const {
    const std::string key = option_key_of(action, suffix);
    const syntax::SectionEntry* entry = options_.empty() ? nullptr : options_[0].record().peek(key);
    return entry != nullptr && entry->value().read ? &entry->value() : nullptr;
  }

  ActionTarget target_of(const ActionType& action) const {
    const syntax::EntryValue* kind = option(action, "_target_kind");
    return parse_name<ActionTarget>(kind != nullptr ? kind->text : "").value_or(action.target);
  }

  /// The loader takes the name that any version has for an action, and a server only its own.
  void check_spelling(Token name) {
    const auto action = loader_.mode().is_stock_only() ? find_action(name.text) : std::nullopt;
    if (action && !same_name(action->name, without_qualifier(name.text))) {
      report_
          .error(code::unknown_name, name.span, "Freeciv {} has no action \"{}\"",
                 name_of(rules_.dialect), name.text)
          .hint("this version calls it \"{}\"", action->name);
    }
  }

  /// The loader has read just the keys that the server reads, but for `quiet_actions`.
  void check_entry(const FieldReader& fields, const syntax::SectionEntry& entry) {
    const std::string_view key = entry.key.text;
    const bool is_quiet_list = key == "quiet_actions" && fields.section_name() == "actions";
    if (!entry.value().read && !is_quiet_list) {
      return;
    }
    if (is_quiet_list || is_action_list(key)) {
      for (const syntax::EntryValue& value : entry.values) {
        check_listed(key, value);
      }
    } else if (key.ends_with("_min_range")) {
      check_min_range(key, entry.value());
    } else if (key.ends_with("_max_range")) {
      check_max_range(key, entry.value());
    } else if (key.ends_with("_target_kind")) {
      const auto action = action_of_key(key, "_target_kind");
      if (action && !allows_target(action->result, target_of(*action))) {
        report_.error(code::bad_value, entry.value().span, "the target of {} cannot be \"{}\"",
                      action->name, entry.value().text);
      }
    }
  }

  void check_listed(std::string_view key, const syntax::EntryValue& value) {
    if (value.text.empty()) {
      report_.error(code::unknown_name, value.span, "\"{}\" cannot hold an empty name", key)
          .hint("for an empty list, leave the key out");
      return;
    }
    const auto action = find_action(value.text);
    if (!action) {
      look_up(rules_, RequirementValueKind::action, value.token(), report_);
      return;
    }
    check_spelling(value.token());
    using enum ActionResult;
    constexpr BitSet<ActionResult> strikes{capture_units, bombard, attack, collect_ransom};
    if (key == "diplchance_initial_odds" && !rolls_for_success(action->result)) {
      report_.error(code::bad_value, value.span, "{} has no chance of failure to start from",
                    action->name);
    } else if (key == "attack_actions" && !strikes.contains(action->result)) {
      report_.error(code::bad_value, value.span, "{} cannot be an automatic attack", action->name)
          .hint("only an action that attacks, bombards, captures or collects a ransom can");
    } else if (key.ends_with("_blocked_by") && target_of(*action) == ActionTarget::unit) {
      report_.error(code::bad_value, value.span,
                    "{} is done to a single unit, so it cannot block an action that is not",
                    action->name);
    }
  }

  /// The loader has compared the two ranges if both are given.
  void check_min_range(std::string_view key, const syntax::EntryValue& value) {
    const auto action = action_of_key(key, "_min_range");
    if (!action || value.kind != syntax::EntryValue::Kind::integer) {
      return;
    }
    const int most = option(*action, "_max_range") != nullptr
                         ? longest_action_range - 1
                         : std::min(action->max_distance, longest_action_range - 1);
    if (value.number < 0 || value.number > most) {
      report_.error(code::bad_value, value.span, "\"{}\" must be from 0 to {}", key, most);
    }
  }

  void check_max_range(std::string_view key, const syntax::EntryValue& value) {
    const bool fits = value.kind == syntax::EntryValue::Kind::integer
                          ? value.number >= 0 && value.number <= longest_action_range
                          : same_name(value.text, "unlimited");
    if (!fits) {
      report_.error(code::bad_value, value.span, "\"{}\" must be from 0 to {}, or \"unlimited\"",
                    key, longest_action_range);
    }
  }

  RulesetLoader& loader_;
  const Ruleset& rules_;
  Report& report_;
  std::vector<FieldReader> options_;
};

}  // namespace

void check_stock_actions(RulesetLoader& loader) {
  StockActionChecker(loader).check();
}

}  // namespace civrules::load
