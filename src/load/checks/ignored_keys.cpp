#include "load/checks/ignored_keys.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace civrules::load {
namespace {

using enum Dialect;

/// Each list is separated by spaces, and a `*` at either end of a name is a wildcard.
struct IgnoredKeysRow {
  std::string_view sections;
  std::string_view keys;
  Dialects dialects = dialects::all;
  /// Whether the keys change a game of Freeciv, and not only its look, its sound or the mind of its
  /// computer players.
  bool bears_on_play = false;
};

constexpr Dialects before_3_0 = dialects::between(v2_1, v2_6);
constexpr Dialects after_3_0 = dialects::since(v3_1);
constexpr Dialects unverified = dialects::since(v3_3);

constexpr bool on_play = true;

constexpr auto ignored = std::to_array<IgnoredKeysRow>({
    // The complete list for 3.0.
    {"datafile", "description options format_version ruledit"},
    {"ruledit", "description_file nationlist embedded_nations"},
    {"about", "name summary description version capabilities"},
    {"tileset soundset musicset", "preferred prefered"},
    {"playercolors", "background.r background.g background.b colorlist"},
    {"teams", "names"},
    {"default_traits", "*_min *_max *_default"},
    {"compatibility", "allowed_govs allowed_terrains allowed_styles"},
    {"extraui", "ui_name_base_fortress ui_name_base_airbase"},
    {"options", "popup_tech_help"},
    {"actions", "ui_name_* quiet_actions"},

    {"specialist_*", "short_name"},
    {"parameters", "pop_report_zeroes"},
    {"advance_* building_* unit_* terrain_* extra_* government_* specialist_* citystyle_*",
     "graphic graphic_alt"},
    {"advance_* building_* unit_* unitclass_* terrain_* extra_* government_* specialist_* "
     "multiplier_* goods_*",
     "helptext"},
    {"advance_*", "bonus_message"},
    {"techclass_*", "name rule_name cost_pct"},
    {"building_*", "sound sound_alt"},
    {"unit_*", "sound_move sound_move_alt sound_fight sound_fight_alt"},
    {"extra_*", "category hidden_by activity_gfx act_gfx_alt act_gfx_alt2 rmact_gfx rmact_gfx_alt"},
    {"base_*", "gui_type"},
    {"road_*", "compat_special"},
    {"government_*", "ruler_male_title ruler_female_title ai_better"},
    {"citystyle_*", "name rule_name citizens_graphic citizens_graphic_alt"},
    {"musicstyle_*", "music_peaceful music_combat"},
    {"nation*",
     "translation_domain legend flag flag_alt ruler_titles color.r "
     "color.g color.b trait_* leaders"},
    {"nset*", "name rule_name description"},
    {"ngroup*", "hidden"},

    // The other versions, for which the list is less exact.
    {"ruledit extraui compatibility default_traits nset*", "*", before_3_0 | after_3_0},
    {"*", "graphic* sound* *_gfx *_gfx_alt *_gfx_alt2 helptext", before_3_0 | after_3_0},
    {"base_* road_*", "gui_type hidden_by", before_3_0 | after_3_0},
    {"options", "may_*", before_3_0},
    {"civstyle", "hut_overflight nuke_contamination tech_cost_double_year min_dist_bw_cities",
     before_3_0},
    {"combat_rules", "killstack", before_3_0},
    {"parameters", "river_* rail_* road_superhighway_trade_bonus fortress_defense_bonus",
     before_3_0},
    {"building_* citystyle_*", "replaced_by", before_3_0},
    {"government_*", "ruler_*", before_3_0},
    {"nation*", "leader_sex", before_3_0},
    {"unit_*", "vision_range", before_3_0},
    {"unitclass_*", "move_type", before_3_0},
    {"veteran_system", "veteran_highseas_loss_pct", before_3_0},
    {"terrain_*", "rail_time airbase_time fortress_time", before_3_0},

    {"ueff_*", "*", after_3_0},
    {"*", "comment*", after_3_0},
    {"about", "alt_dir", after_3_0},
    {"action_*", "ui_name", after_3_0},
    // The wildcards above cover these, which are named so that they can be suggested.
    {"building_* unit_* terrain_*", "graphic_alt2", dialects::mainline(v3_2)},
    {"building_* government_*", "sound sound_alt sound_alt2", dialects::mainline(v3_2)},
    {"extra_*", "rmact_gfx_alt2", dialects::mainline(v3_2)},

    // What later versions act on. A key that a step reads is not ignored, though it is listed here.
    {"world_peace action_*", "*", unverified, on_play},
    {"combat_rules", "nuke_* low_firepower_*", unverified, on_play},
    {"actions", "*_blocked_by *_range *_forced_actions *_consuming_always *_target_kind",
     unverified, on_play},
    {"research", "tech_upkeep_free", unverified, on_play},
    {"goods_*", "replace_priority", unverified, on_play},
});

// The ignored keys whose type we know.
constexpr std::string_view ignored_numbers =
    "format_version pop_report_zeroes cost_pct "
    "background.* color.* *_min *_max *_default";
constexpr std::string_view ignored_strings =
    "graphic graphic_alt sound* music_* helptext flag flag_alt *_gfx *_gfx_alt *_gfx_alt2";

using Patterns = IgnoredKeys::Patterns;

bool matches(std::string_view name, const Patterns& patterns) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    if (pattern.ends_with('*')) {
      return name.starts_with(pattern.substr(0, pattern.size() - 1));
    }
    return pattern.starts_with('*') ? name.ends_with(pattern.substr(1)) : name == pattern;
  });
}

/// Whether an unread section is of a kind that would be read in some other file.
bool is_misplaced(const syntax::Section& section, const ExpectedNames& expected_names) {
  return expected_names.prefixes.contains(section.name.substr(0, section.name.find('_') + 1));
}

void add_whole_names(ExpectedNames::NameSet& words, const Patterns& patterns) {
  for (const std::string_view pattern : patterns) {
    if (pattern.find('*') == std::string_view::npos) {
      ExpectedNames::add(words, pattern);
    }
  }
}

}  // namespace

bool IgnoredKeys::OfSection::has(std::string_view key) const {
  return matches(key, keys);
}

IgnoredKeys::IgnoredKeys(Dialect dialect, ExpectedNames& expected_names)
    : expected_names_(expected_names) {
  for (const IgnoredKeysRow& row : ignored) {
    if (!row.dialects.contains(dialect)) {
      continue;
    }
    rules_.push_back({split(row.sections, ' '), split(row.keys, ' ')});
    const KeyPatterns& rule = rules_.back();
    add_whole_names(expected_names.sections, rule.sections);
    for (const std::string_view pattern : rule.sections) {
      add_whole_names(expected_names.family_of(pattern.substr(0, pattern.find('*'))).keys,
                      rule.keys);
    }
  }
}

IgnoredKeys::OfSection IgnoredKeys::of(const syntax::Section& section, bool is_strict) const {
  OfSection found{section.read, is_strict ? Patterns{"comment*", "helptext"} : Patterns()};
  for (const KeyPatterns& rule : rules_) {
    if (matches(section.name, rule.sections) &&
        (found.is_known || !is_misplaced(section, expected_names_))) {
      found.is_known = found.is_known || rule.sections.front() != "*";
      found.keys.insert(found.keys.end(), rule.keys.begin(), rule.keys.end());
    }
  }
  return found;
}

bool matches_any(std::string_view name, std::string_view patterns) {
  return matches(name, split(patterns, ' '));
}

std::string_view cosmetic_pattern_of(Dialect dialect, std::string_view section,
                                     std::string_view key) {
  for (const IgnoredKeysRow& row : ignored) {
    if (row.bears_on_play || !row.dialects.contains(dialect) ||
        !matches_any(section, row.sections)) {
      continue;
    }
    for (const std::string_view pattern : split(row.keys, ' ')) {
      if (matches(key, {pattern})) {
        return pattern;
      }
    }
  }
  return {};
}

std::string_view expected_type_if_wrong(const syntax::SectionEntry& entry) {
  using enum syntax::EntryValue::Kind;
  static const Patterns numbers = split(ignored_numbers, ' ');
  static const Patterns strings = split(ignored_strings, ' ');
  const syntax::EntryValue::Kind kind = entry.value().kind;
  if (matches(entry.key.text, numbers)) {
    return kind == integer ? "" : "an integer";
  }
  return kind != string && matches(entry.key.text, strings) ? "a string in quotes" : "";
}

}  // namespace civrules::load
