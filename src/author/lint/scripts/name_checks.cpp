#include <algorithm>
#include <array>

#include "author/lint/scripts/script_checks.hpp"
#include "base/copy_of.hpp"
#include "game/scripts/reasons.hpp"
#include "load/dialects/vocabulary.hpp"
#include "load/name_lookup.hpp"
#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

/// What a string must name, where no kind of requirement has such a value.
enum class ScriptWord : std::uint8_t {
  of_requirement,
  role,
  role_or_flag,
  setting,
  loss_reason,
  trait
};

/// A parameter that takes a name. Entries that forward to these are checked as well.
struct NamingParameter {
  /// Separated by spaces.
  std::string_view entries;
  std::string_view parameter;
  RequirementValueKind kind = RequirementValueKind::nothing;
  ScriptWord word = ScriptWord::of_requirement;
};

using Named = RequirementValueKind;

constexpr auto naming_parameters = std::to_array<NamingParameter>({
    {"find.achievement", "name", Named::achievement},
    {"find.action", "name", Named::action},
    {"find.building_type", "name", Named::building},
    {"find.counter", "name", Named::counter},
    {"find.disaster", "name", Named::disaster},
    {"find.government", "name", Named::government},
    {"find.nation_type", "name", Named::nation},
    {"find.tech_type", "name", Named::tech},
    {"find.terrain", "name", Named::terrain},
    {"find.unit_class", "name", Named::unit_class},
    {"find.unit_type", "name", Named::unit_type},
    {"edit.create_base edit.create_extra edit.create_owned_extra edit.create_road "
     "edit.remove_extra edit.tile_primary_resource_set Tile:has_base Tile:has_extra Tile:has_road",
     "name", Named::extra},
    {"Tile:extra_owner", "extra_name", Named::extra},
    {"effects.city_bonus effects.player_bonus effects.tile_bonus effects.unit_bonus "
     "effects.unit_vs_tile_bonus effects.world_bonus",
     "effect_type", Named::effect_type},
    {"effects.tile_bonus", "output_id", Named::output},
    {"Unit_Type:has_flag", "flag", Named::unit_flag},
    {"Unit_Class:has_flag", "flag", Named::unit_class_flag},
    {"civrules.set_variable civrules.variable", "name", Named::variable},
    {"civrules.fire_event", "name", Named::event},
    {"Unit_Type:has_role", "role", {}, ScriptWord::role},
    {"find.role_unit_type", "role_name", {}, ScriptWord::role_or_flag},
    {"server.setting.get", "setting_name", {}, ScriptWord::setting},
    {"edit.unit_add_hitpoints edit.unit_damage_hp edit.unit_kill Unit:damage_hp_pct",
     "reason",
     {},
     ScriptWord::loss_reason},
    {"edit.trait_mod Nation_Type:trait_default Nation_Type:trait_max Nation_Type:trait_min "
     "Player:trait Player:trait_base Player:trait_current_mod",
     "trait",
     {},
     ScriptWord::trait},
});

/// The methods whose result is the name of a definition.
constexpr auto naming_results = std::to_array<std::pair<std::string_view, Named>>(
    {{"Achievement:rule_name", Named::achievement},
     {"Action:rule_name", Named::action},
     {"Building_Type:rule_name", Named::building},
     {"Disaster:rule_name", Named::disaster},
     {"Government:rule_name", Named::government},
     {"Nation_Type:rule_name", Named::nation},
     {"Tech_Type:rule_name", Named::tech},
     {"Terrain:rule_name", Named::terrain},
     {"Unit_Type:rule_name", Named::unit_type}});

/// The settings of Freeciv's servers that `setting_table` lacks.
constexpr std::string_view other_server_settings =
    "ailevel aitype allowtake autosaves citynames compress compresstype demography ec_chat ec_info "
    "ec_max_size ec_turns first_timeout gameseed generator globalwarming_percent iphide "
    "kicktime luatimeout mapseed maxconnectionsperhost metamessage minplayers nationset "
    "nettimeout netwait nuclearwinter_percent persistentready phasemode pingtime pingtimeout "
    "plrcolormode savefrequency savename saveturns scorefile scorelog scoreloglevel "
    "spaceship_travel_time startunits threaded_save timeaddenemymove "
    "timeout top_cities traitdistribution unitwaittime wrap";

/// The names that a string may be, and what one of them is called.
struct NameChoices {
  std::string_view noun;
  std::vector<std::string_view> names;
};

NameChoices choices_for(const Ruleset& rules, const NamingParameter& wanted) {
  const auto with = [](std::vector<std::string_view> names, const auto& more) {
    names.insert(names.end(), more.begin(), more.end());
    return names;
  };
  switch (wanted.word) {
    case ScriptWord::role: return {"role", rules.unit_roles.names()};
    case ScriptWord::role_or_flag:
      return {"role or flag", with(rules.unit_roles.names(), rules.unit_flags.names())};
    case ScriptWord::setting:
      return {"setting",
              with(value_names(rules, Named::setting), split(other_server_settings, ' '))};
    case ScriptWord::loss_reason:
      return {"reason for a unit's loss", copy_of(names_of<game::UnitLossReason>)};
    case ScriptWord::trait: return {"trait", copy_of(names_of<LeaderTrait>)};
    case ScriptWord::of_requirement: break;
  }
  return {load::noun_of(wanted.kind), value_names(rules, wanted.kind)};
}

/// Whether some version has the name built in, although the ruleset's lists may lack it.
bool is_built_in_name(const NamingParameter& wanted, std::string_view name) {
  const bool takes_roles =
      wanted.word == ScriptWord::role || wanted.word == ScriptWord::role_or_flag;
  const Named flags = wanted.word == ScriptWord::role_or_flag ? Named::unit_flag : wanted.kind;
  return (takes_roles && load::is_role_of_another_dialect(name)) ||
         load::is_flag_of_another_dialect(flags, name) ||
         load::find_dialect_specific_name(flags, name) != nullptr ||
         (wanted.word == ScriptWord::setting && find_setting(name)) ||
         (wanted.kind == Named::effect_type && find_effect_type(name));
}

class ScriptNameChecker {
 public:
  ScriptNameChecker(const ScriptCheck& check, std::string_view unloaded)
      : check_(check), unloaded_(lower_case(unloaded)) {
    for (const NamingParameter& row : naming_parameters) {
      for (const std::string_view entry : split(row.entries, ' ')) {
        by_entry_.emplace(entry, &row);
      }
    }
  }

  void check_call(LuaNodeId call, const ScriptEntry& entry) const {
    // `if find.unit_type("Leader") then` asks whether the ruleset has it.
    const bool is_question =
        entry.name.starts_with("find.") && check_.scripts.position(call).is_tested;
    const std::vector<LuaNodeId> arguments = check_.scripts.arguments_of(check_.tree[call]);
    const auto [first, last] =
        by_entry_.equal_range(entry.forwards_to.empty() ? entry.name : entry.forwards_to);
    for (auto row = first; row != last; ++row) {
      for (const ScriptCallForm& form : call_forms(entry)) {
        const auto position = static_cast<std::size_t>(
            std::ranges::find(form.parameters, row->second->parameter, &ScriptParameter::name) -
            form.parameters.begin());
        if (position < std::min(form.parameters.size(), arguments.size())) {
          check_name(arguments[position], *row->second, is_question);
        }
      }
    }
  }

  /// As in `terrain:rule_name() == "Dessert"`.
  void check_comparison(LuaNodeId result, LuaNodeId other) const {
    const InferredValue& value = check_.values[result];
    const auto* row =
        std::ranges::find(naming_results, value.entry != nullptr ? value.entry->name : "",
                          &std::pair<std::string_view, Named>::first);
    if (value.is(ScriptType::string) && row != naming_results.end()) {
      check_name(other, {.kind = row->second}, true, true);
    }
  }

 private:
  /// One script may serve several rulesets. So where it `may_be_absent`, a name is reported only if
  /// it looks like a slip.
  void check_name(LuaNodeId argument, const NamingParameter& wanted, bool may_be_absent,
                  bool is_exact = false) const {
    const LuaNode* literal = check_.values.literal_of(argument);
    if (literal == nullptr || is_shared(*literal) || parse_integer(literal->text) ||
        (!unloaded_.empty() && unloaded_.find(lower_case(literal->text)) != std::string::npos)) {
      return;
    }
    const std::string_view name = literal->text;
    const NameChoices choices = choices_for(check_.rules, wanted);
    if (const auto found = index_of_name(choices.names, name)) {
      if ((is_exact || wanted.word == ScriptWord::setting) &&
          std::ranges::count(choices.names, name) == 0) {
        report(*literal, choices).hint("write \"{}\", as case matters here", choices.names[*found]);
      }
      return;
    }
    // Only the settings of 3.0 to 3.2 are all known.
    const bool is_unsure = may_be_absent || (wanted.word == ScriptWord::setting &&
                                             check_.rules.dialect > Dialect::v3_2);
    if (!is_built_in_name(wanted, name) && !load::find_value(check_.rules, wanted.kind, name) &&
        (!is_unsure || !check_.findings.closest_spelling(name, choices.names).empty())) {
      check_.findings.suggest(report(*literal, choices), name, choices.names);
    }
  }

  /// Freeciv's default.lua is written for every ruleset, and is not the author's to change.
  bool is_shared(const LuaNode& node) const {
    return check_.findings.sources().path(node.span.file).ends_with("/default/default.lua");
  }

  Diagnostic& report(const LuaNode& literal, const NameChoices& choices) const {
    return check_.findings.warn(code::unknown_name, literal.span, "no {} is named \"{}\"",
                                choices.noun, literal.text);
  }

  const ScriptCheck& check_;
  std::string unloaded_;
  std::multimap<std::string_view, const NamingParameter*> by_entry_;
};

}  // namespace

void check_script_names(const ScriptCheck& check, std::string_view unloaded) {
  const ScriptNameChecker checker(check, unloaded);
  for (const LuaNodeId id : check.tree.nodes.ids()) {
    const LuaNode& node = check.tree[id];
    if (const ScriptEntry* entry = check.values.entry_called(node)) {
      checker.check_call(id, *entry);
    } else if (node.kind == LuaKind::binary && (node.text == "==" || node.text == "~=")) {
      checker.check_comparison(node.children[0], node.children[1]);
      checker.check_comparison(node.children[1], node.children[0]);
    }
  }
}

}  // namespace civrules::author::lint
