#include "author/lint/scripts/naming_parameters.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/copy_of.hpp"
#include "game/scripts/reasons.hpp"
#include "load/name_lookup.hpp"
#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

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

std::multimap<std::string_view, const NamingParameter*> parameters_by_entry() {
  std::multimap<std::string_view, const NamingParameter*> rows;
  for (const NamingParameter& row : naming_parameters) {
    for (const std::string_view entry : split(row.entries, ' ')) {
      rows.emplace(entry, &row);
    }
  }
  return rows;
}

}  // namespace

const NamingParameter* naming_parameter(const ScriptEntry& entry, std::size_t position) {
  static const auto by_entry = parameters_by_entry();
  const auto [first, last] =
      by_entry.equal_range(entry.forwards_to.empty() ? entry.name : entry.forwards_to);
  for (auto row = first; row != last; ++row) {
    for (const ScriptCallForm& form : call_forms(entry)) {
      if (position < form.parameters.size() &&
          form.parameters[position].name == row->second->parameter) {
        return row->second;
      }
    }
  }
  return nullptr;
}

std::optional<RequirementValueKind> kind_named_by(const InferredValue& value) {
  const auto* row =
      std::ranges::find(naming_results, value.entry != nullptr ? value.entry->name : "",
                        &std::pair<std::string_view, Named>::first);
  return value.is(ScriptType::string) && row != naming_results.end() ? std::optional(row->second)
                                                                     : std::nullopt;
}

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

}  // namespace civrules::author::lint
