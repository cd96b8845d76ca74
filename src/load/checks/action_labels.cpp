#include <algorithm>

#include <fmt/core.h>

#include "load/checks/server_checks.hpp"

// An action's label is the text of its button in Freeciv's client. The server loads a faulty one
// without a word.

namespace civrules::load {
namespace {

using enum Dialect;

constexpr std::string_view label_prefix = "ui_name_";

struct LabelKeys {
  /// Without the prefix, and separated by spaces.
  std::string_view names;
  Dialects dialects;
};

constexpr auto label_keys = std::to_array<LabelKeys>({
    {"airlift_unit attack bombard bribe_unit capture_units conquer_city destroy_city "
     "disband_unit enter_marketplace establish_embassy establish_embassy_stay "
     "establish_trade_route expel_unit explode_nuclear found_city heal_unit help_wonder "
     "home_city incite_city incite_city_escape investigate_city investigate_city_spend_unit "
     "join_city paradrop_unit poison_city poison_city_escape sabotage_city "
     "sabotage_city_escape sabotage_unit sabotage_unit_escape steal_gold steal_gold_escape "
     "steal_maps steal_maps_escape steal_tech steal_tech_escape suitcase_nuke "
     "suitcase_nuke_escape targeted_sabotage_city targeted_sabotage_city_escape "
     "targeted_steal_tech targeted_steal_tech_escape upgrade_unit",
     {v3_0, v3_1, v3_2}},
    {"recycle_unit", {v3_0}},
    {"bombard_2 bombard_3 build_base build_mine conquer_city_2 conquer_city_3 conquer_city_4 "
     "conquer_extras conquer_extras_2 conquer_extras_3 conquer_extras_4 convert_unit cultivate"
     " disband_unit_recover enter_hut enter_hut_2 enter_hut_3 enter_hut_4 fortify frighten_hut"
     " frighten_hut_2 frighten_hut_3 frighten_hut_4 heal_unit_2 homeless irrigate nuke_city "
     "nuke_units paradrop_unit_conquer paradrop_unit_enter paradrop_unit_enter_conquer "
     "paradrop_unit_frighten paradrop_unit_frighten_conquer pillage plant "
     "sabotage_city_production sabotage_city_production_escape spread_plague spy_attack "
     "suicide_attack surgical_strike_building surgical_strike_production transform_terrain "
     "transport_board transport_disembark transport_disembark_2 transport_disembark_3 "
     "transport_disembark_4 transport_embark transport_embark_2 transport_embark_3 "
     "transport_unload unit_move unit_move_2 unit_move_3 user_action_1 user_action_2 "
     "user_action_3 user_action_4",
     {v3_1, v3_2}},
    {"clean_fallout clean_pollution road transport_alight", {v3_1}},
    {"attack_2 bombard_4 bombard_lethal bombard_lethal_2 build_road clean collect_ransom "
     "escape suicide_attack_2 teleport teleport_conquer teleport_enter teleport_enter_conquer "
     "teleport_frighten teleport_frighten_conquer transport_board_2 transport_board_3 "
     "transport_deboard transport_embark_4 transport_load transport_load_2 transport_load_3 "
     "wipe_units",
     {v3_2}},
});

std::vector<std::string> label_keys_of(Dialect version) {
  std::vector<std::string> keys;
  for (const LabelKeys& row : label_keys) {
    if (row.dialects.contains(version)) {
      for (const std::string_view name : split(row.names, ' ')) {
        keys.push_back(fmt::format("{}{}", label_prefix, name));
      }
    }
  }
  return keys;
}

/// The letter after each `%`, leaving out the escape `%%`.
std::string conversions_in(std::string_view format) {
  std::string letters;
  for (std::size_t at = format.find('%'); at != std::string_view::npos;
       at = format.find('%', at + 2)) {
    const char letter = at + 1 < format.size() ? format[at + 1] : ' ';
    if (letter != '%') {
      letters += letter;
    }
  }
  return letters;
}

}  // namespace

void check_action_labels(RulesetLoader& loader) {
  const Dialect version = loader.rules.dialect;
  const std::vector<std::string> keys = label_keys_of(version);
  const std::vector<std::string_view> known(keys.begin(), keys.end());
  for (const FieldReader& fields : own_sections(loader, actions_part(version), "actions")) {
    for (const syntax::SectionEntry& entry : fields.record().entries) {
      if (!entry.key.text.starts_with(label_prefix)) {
        continue;
      }
      if (std::ranges::count(known, entry.key.text) == 0) {
        loader.report
            .warning(code::unknown_key, entry.key.span,
                     "Freeciv {} has no action with the label \"{}\"", name_of(version),
                     entry.key.text)
            .advice = suggestion(entry.key.text, known);
      } else if (entry.value().is_string() && conversions_in(entry.value().text) != "ss") {
        loader.report
            .warning(code::wrong_type, entry.value().span,
                     "an action's label needs %s twice, and no other conversion")
            .hint(
                "the first stands before the letter of the shortcut, and the second for the chance "
                "of success");
      }
    }
  }
}

}  // namespace civrules::load
