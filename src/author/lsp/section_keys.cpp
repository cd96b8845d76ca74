#include "author/lsp/section_keys.hpp"

#include <algorithm>
#include <filesystem>

#include "load/checks/ignored_keys.hpp"
#include "load/dialects/dated_entries.hpp"
#include "load/dialects/later_keys.hpp"
#include "load/sections/outline.hpp"
#include "load/sections/section_topics.hpp"

namespace civrules::author::lsp {
namespace {

using enum Dialect;
using load::RulesetPart;

/// The keys of Freeciv's sections are those that the loader has looked for. But it also looks for
/// those of other versions and of other files, which these rows rule out.
struct KeyLimit {
  std::string_view sections;
  std::string_view keys;
  Dialects dialects = dialects::all;
  std::optional<RulesetPart> part;
};

constexpr Dialects before_3_0 = dialects::between(v2_1, v2_6);
constexpr Dialects up_to_3_0 = dialects::between(v2_1, v3_0);

constexpr auto key_limits = std::to_array<KeyLimit>({
    {"*", "*nreqs *condition", dialects::ours},
    {"actionenabler_* enabler_*", "reqs", dialects::ours},
    {"parameters",
     "*_size_limit angry_citizens vision_reveal_tiles chang* forced_* pop_report_zeroes",
     dialects::all, RulesetPart::cities},
    {"parameters",
     "*_requirement lake_max_size ocean_resources min_start_native_area move_fragments igter_cost "
     "pythagorean_diagonal",
     dialects::all, RulesetPart::terrain},
    {"control", "class_flags", dialects::all, RulesetPart::units},
    {"control", "extra_flags", dialects::all, RulesetPart::terrain},
    {"control", "building_flags", dialects::mainline(v3_2), RulesetPart::buildings},
    {"control", "unit_flags terrain_flags tech_flags", dialects::ours},
    {"parameters", "changeable_budget", dialects::since(v3_3)},
    {"auto_attack", "if_attacker", dialects::since(v3_1)},
    {"auto_attack unit_*", "will_never paratroopers_mr_*", up_to_3_0 | dialects::fork},
    {"governments nation*", "when_anarchy city_style is_barbarian leader", before_3_0},
    {"citystyle_*", "citizens_graphic_alt", up_to_3_0},
    {"terrain_*", "extra_settings", dialects::mainline(v3_2)},
    {"unit_*", "reqs", dialects::mainline(v3_2)},
    {"unit_* veteran_system", "veteran_raise_chance", up_to_3_0 | dialects::fork},
    {"unit_* veteran_system", "veteran_base_raise_chance", dialects::since(v3_1)},
});

/// The keys of our own sections, and the columns of the tables that hold no requirements.
constexpr auto fixed_keys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"target_*", "kind of within reqs nreqs condition pick by count chance keep_player"},
    {"choice_*", "title text options default"},
    {"option_*", "text help closed weight reqs nreqs condition"},
    {"units_*", "units"},
    {"cities_*", "cities"},
    {"amend_*", "unit building government action reqs nreqs condition"},
    {"event_*", "name parts helptext"},
    {"knowledge_*", "name drive formula drive_pct days initial limit helptext"},
    {"discovery_settings",
     "days_per_turn neighbor_distance contact_pct contact_share_pct polity_property"},
    {"discovery_cell_*",
     "terrain extra altitude temperature rainfall flowing_water arability_pct accessibility_pct "
     "hilliness_pct foraging_capacity_pct survivability_pct biomes layers"},
    {"plugin", "huts partisans"},
});

constexpr auto table_columns = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"bonuses", "flag type value quiet"},
    {"*flags", "name helptxt"},
    {"set", "name value lock"},
    {"settings", "type pct cancelling bonus"},
    {"leaders", "name sex"},
    {"ruler_titles", "government male_title female_title"},
    {"extra_settings", "extra removal_time"},
    {"colorlist", "r g b"},
    {"biomes", "name pct"},
    {"layers", "name value"},
    {"units u",
     "id type_by_name type_from_role type_from_flag pick x y veteran hp moves fuel homecity"},
    {"cities c", "id name x y size improvements food_stock shield_stock"},
});

/// The sections with fixed names that each of a ruleset's files has, besides `[datafile]`.
constexpr auto sections_of_parts = std::to_array<std::pair<RulesetPart, std::string_view>>({
    {RulesetPart::game,
     "about options tileset soundset musicset civstyle wonder_visibility illness incite_cost "
     "global_unit_options combat_rules borders research culture calendar playercolors teams trade "
     "settings"},
    {RulesetPart::techs, "control"},
    {RulesetPart::buildings, "control"},
    {RulesetPart::units, "control veteran_system"},
    {RulesetPart::terrain, "control parameters extraui"},
    {RulesetPart::governments, "governments"},
    {RulesetPart::cities, "parameters citizen missing_unit_upkeep"},
    {RulesetPart::nations, "compatibility default_traits"},
});

std::string_view words_for(std::string_view name, const auto& table) {
  const auto* found = std::ranges::find_if(
      table, [&](const auto& row) { return load::matches_any(name, row.first); });
  return found == table.end() ? "" : found->second;
}

Candidates keys_in(std::string_view words) {
  return candidates_of(split(words, ' '), CandidateKind::key);
}

/// Nothing unless the file has the name of one of a ruleset's own.
std::optional<RulesetPart> part_of_file(const std::string& path) {
  return parse_name<RulesetPart>(std::filesystem::path(path).stem().native());
}

Candidates outcome_keys(std::string_view type) {
  constexpr auto names = name_list("range", "turns", "amount", "pick");
  const auto kind = find_outcome_kind(type);
  Candidates keys = keys_in("type value message audience delay target then otherwise");
  for (const OutcomeKey key : kind ? info_of(*kind).keys : OutcomeKeys()) {
    keys.push_back({std::string(names[index_of(key)]), CandidateKind::key});
  }
  return keys;
}

Candidates effect_keys(const TypedSection& section, const Vocabulary& vocabulary) {
  const EffectForm form = effect_form_of(section);
  Candidates keys = keys_in("type value reqs");
  if (form != EffectForm::event) {
    keys = keys + keys_in("multiplier");
  }
  if (vocabulary.allows_extensions()) {
    keys = keys + keys_in("nreqs condition");
  }
  if (form != EffectForm::standing && vocabulary.allows_extensions()) {
    keys = keys + keys_in("req_random_range req_random_die once cooldown") +
           outcome_keys(section.value("type"));
  }
  return keys;
}

Candidates loaded_keys(std::string_view section, const std::string& path,
                       const Vocabulary& vocabulary) {
  const Dialect dialect = vocabulary.index().rules().dialect;
  const auto part = vocabulary.mode().stock ? part_of_file(path) : std::nullopt;
  const auto is_unfit = [&](const Candidate& key) {
    const auto rules_out = [&](const KeyLimit& limit) {
      return load::matches_any(key.word, limit.keys) &&
             load::matches_any(section, limit.sections) &&
             (!(limit.dialects == dialects::ours ? vocabulary.allows_extensions()
                                                 : limit.dialects.contains(dialect)) ||
              (part && limit.part && part != limit.part));
    };
    return !load::dialects_of_key(key.word).contains(dialect) ||
           load::find_ignored_key(section, key.word, {dialect, true}) != nullptr ||
           std::ranges::any_of(key_limits, rules_out);
  };
  const auto* family = vocabulary.index().analysis().loaded.expected_names.find_family(section);
  Candidates keys = family == nullptr ? Candidates()
                                      : candidates_of(family->keys, CandidateKind::key) +
                                            candidates_of(family->tables, CandidateKind::key);
  std::erase_if(keys, is_unfit);
  // The loader reads no further in the first section of a kind until it has its name.
  return keys.empty() && load::topic_of(section, {}, {}) ? keys_in("name") : keys;
}

}  // namespace

EffectForm effect_form_of(const TypedSection& section) {
  bool has_rows = false;
  for (const TypedEntry& entry : section.entries) {
    for (std::size_t row = 1; row < entry.rows.size() && same_name(entry.key.text, "reqs"); ++row) {
      const auto kind = find_requirement_kind(entry.cell(row, "type"));
      if (kind == RequirementKind::event) {
        return EffectForm::event;
      }
      has_rows = has_rows || kind;
    }
  }
  const std::string_view type = section.value("type");
  if (find_effect_type(type).has_value() != find_outcome_kind(type).has_value()) {
    return find_effect_type(type) ? EffectForm::standing : EffectForm::undecided;
  }
  return has_rows ? EffectForm::standing : EffectForm::undecided;
}

bool is_requirement_table(std::string_view name) {
  return load::holds_requirements({.name = {name}});
}

Candidates headers_for(const std::string& path, const Vocabulary& vocabulary) {
  const load::ReadMode& mode = vocabulary.mode();
  const auto part = mode.stock ? part_of_file(path) : std::nullopt;
  Candidates headers;
  for (const std::string_view prefix : load::topic_prefixes()) {
    const auto topic = load::topic_of(prefix, part, part ? mode : load::ReadMode());
    if (topic && (vocabulary.allows_extensions() || *topic < load::SectionTopic::effect ||
                  (*topic == load::SectionTopic::effect && part == RulesetPart::effects))) {
      headers.push_back(
          {fmt::format("{}{}", prefix, prefix.ends_with('_') ? "" : "_"), CandidateKind::type});
    }
  }
  for (const auto& [its_part, names] : sections_of_parts) {
    if (!part || part == its_part) {
      headers = headers + keys_in(names);
    }
  }
  const bool has_own_file = dialects::mainline(v3_2).contains(mode.dialect);
  if (!part || part == (has_own_file ? RulesetPart::actions : RulesetPart::game)) {
    headers = headers + keys_in("actions auto_attack");
  }
  return headers + keys_in(mode.stock ? "datafile" : "discovery_settings plugin");
}

Candidates keys_for(const SectionCursor& cursor, const std::string& path,
                    const Vocabulary& vocabulary) {
  const TypedSection& section = cursor.section;
  const std::string name = load::usual_section_name(section.name.text);
  Candidates keys = keys_in(words_for(name, fixed_keys));
  if (name.starts_with("effect_")) {
    keys = effect_keys(section, vocabulary);
  } else if (name.starts_with("outcome_") || name.starts_with("option_")) {
    keys = keys + outcome_keys(section.value("type"));
  } else if (keys.empty()) {
    keys = loaded_keys(name, path, vocabulary);
  }
  std::erase_if(keys, [&](const Candidate& key) {
    return std::ranges::any_of(section.entries, [&](const TypedEntry& entry) {
      return &entry != &cursor.own_entry() && same_name(entry.key.text, key.word);
    });
  });
  return keys;
}

Candidates columns_for(const SectionCursor& cursor, const Vocabulary& vocabulary) {
  const TypedEntry& table = cursor.own_entry();
  const bool is_early = vocabulary.mode().is_up_to(v2_5);
  Candidates columns =
      keys_in(!is_requirement_table(table.key.text) ? words_for(table.key.text, table_columns)
              : is_early                            ? "type name range negated survives"
                                                    : "type name range present survives quiet");
  std::erase_if(columns, [&](const Candidate& column) {
    return column.word != cursor.word.text &&
           std::ranges::count(table.rows.front(), column.word, &TypedWord::text) > 0;
  });
  return columns;
}

}  // namespace civrules::author::lsp
