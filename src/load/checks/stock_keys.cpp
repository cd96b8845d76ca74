#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "load/checks/server_checks.hpp"
#include "load/dialects/dated_entries.hpp"
#include "load/dialects/vocabulary.hpp"

// Reports the keys over which a server refuses a ruleset that civrules could play.

namespace civrules::load {
namespace {

using enum Dialect;
using ValueKind = syntax::EntryValue::Kind;

constexpr Dialects from_3_0 = dialects::verified;
constexpr Dialects from_3_1{v3_1, v3_2};

const syntax::EntryValue* peek_value(const FieldReader& fields, std::string_view key) {
  const syntax::SectionEntry* entry = fields.record().peek(key);
  const bool counts =
      entry != nullptr && find_ignored_key(fields.section_name(), key, fields.mode()) == nullptr;
  return counts ? &entry->value() : nullptr;
}

std::span<const syntax::EntryValue> peek_values(const FieldReader& fields, std::string_view key) {
  const syntax::SectionEntry* entry = fields.record().peek(key);
  return entry != nullptr ? entry->values : std::span<const syntax::EntryValue>();
}

// Each of these checks one key of one section.

void require_string(const FieldReader& fields, std::string_view key) {
  fields.expect_key(key, ValueKind::string);
}

void require_integer(const FieldReader& fields, std::string_view key) {
  fields.expect_key(key, ValueKind::integer);
}

template <int Most>
void limit_number(const FieldReader& fields, std::string_view key) {
  const syntax::EntryValue* value = peek_value(fields, key);
  if (value != nullptr && value->kind == ValueKind::integer && value->number > Most) {
    fields.report().error(code::bad_value, value->span, "\"{}\" cannot be above {}", key, Most);
  }
}

constexpr auto limit_turns = limit_number<6553>;

template <std::size_t Most>
void limit_length(const FieldReader& fields, std::string_view key) {
  if (const auto values = peek_values(fields, key); values.size() > Most) {
    fields.report().error(code::limit_exceeded, values[Most].span,
                          "\"{}\" cannot have more than {} values", key, Most);
  }
}

/// Freeciv skips an empty string in some lists of names, and looks it up in the rest.
void forbid_empty_names(const FieldReader& fields, std::string_view key) {
  for (const syntax::EntryValue& value : peek_values(fields, key)) {
    if (value.is_string() && value.text.empty()) {
      fields.report()
          .error(code::unknown_name, value.span, "\"{}\" cannot hold an empty name", key)
          .hint("for an empty list, leave the key out");
    }
  }
}

void check_choice(const FieldReader& fields, std::string_view key,
                  std::span<const std::string_view> names) {
  if (const syntax::EntryValue* value = peek_value(fields, key);
      value != nullptr && value->is_string()) {
    fields.choice(key, value->token(), names);
  }
}

void check_road_gui_type(const FieldReader& fields, std::string_view key) {
  require_string(fields, key);
  check_choice(fields, key, name_list("Road", "Railroad", "Maglev", "Other"));
}

/// The loader takes an empty name for the default.
template <class Enum>
void check_term(const FieldReader& fields, std::string_view key) {
  check_choice(fields, key, names_of<Enum>);
}

/// The loader takes "Clean" in every version after 3.0.
void check_removal_causes(const FieldReader& fields, std::string_view key) {
  for (const Token name : fields.strings(key)) {
    if (const auto known_to = dialects_with_choice(key, name.text)) {
      check_dialect(fmt::format("\"{}\" for \"{}\"", name.text, key), name.span, *known_to,
                    fields.mode(), Severity::error, fields.report());
    }
  }
}

void check_veteran_names(const FieldReader& fields, std::string_view key) {
  for (const std::string_view column : veteran_columns(fields.mode().dialect)) {
    if (!fields.has(key) && fields.has(column)) {
      fields.report().error(code::missing_key, fields.span_of(column),
                            "\"{}\" needs \"{}\" and the other veteran lists in the same section",
                            column, key);
      return;
    }
  }
}

void check_second_prerequisite(const FieldReader& fields, std::string_view key) {
  const auto is_none = [&](std::string_view one) {
    return same_name(fields.record().string(one).value_or(""), "None");
  };
  if (is_none("req1") && !is_none(key)) {
    fields.report().error(code::bad_value, fields.span_of(key),
                          "a tech's only prerequisite must be \"req1\"");
  }
}

/// `work` is the start of two keys, such as `plant_result` and `plant_time`.
void check_terrain_change(const FieldReader& fields, std::string_view work) {
  const std::string result_key = fmt::format("{}_result", work);
  const std::string time_key = fmt::format("{}_time", work);
  const bool is_transform = work == "transform";
  if (!is_transform && !(fields.expect_key(result_key, ValueKind::string) &&
                         fields.expect_key(time_key, ValueKind::integer))) {
    return;
  }
  const std::string_view result = fields.record().string(result_key).value_or("");
  const std::optional<int> time = fields.record().integer(time_key);
  const bool changes = !result.empty() && result != "no" && result != "none";
  const std::string_view own_name =
      fields.record()
          .string("rule_name")
          .value_or(without_qualifier(fields.record().string("name").value_or("")));
  if (!is_transform && (result == "yes" || same_name(result, own_name))) {
    fields.report().error(code::bad_value, fields.span_of(result_key),
                          "\"{}\" cannot be the terrain itself", result_key);
  } else if (time && changes != (*time > 0)) {
    fields.report()
        .error(code::contradiction, fields.span_of(time_key), "\"{}\" must be {} \"{}\" names {}",
               time_key, changes ? "above 0, as" : "0, as", result_key,
               changes ? "a terrain" : "no terrain")
        .also(fields.span_of(result_key), "the result is here");
  }
}

void check_removal_times(const FieldReader& fields, std::string_view table) {
  for (const FieldReader& row : fields.rows(table)) {
    limit_turns(row, "removal_time");
  }
}

void check_resource_frequencies(const FieldReader& fields, std::string_view key) {
  constexpr int most = 255;
  const auto values = peek_values(fields, key);
  if (!values.empty() && values.size() != peek_values(fields, "resources").size()) {
    fields.report().error(code::bad_value, fields.span_of(key),
                          "\"{}\" needs one number for each of the \"resources\"", key);
  }
  for (const syntax::EntryValue& value : values) {
    if (value.number < 0 || value.number > most) {
      fields.report().error(code::bad_value, value.span, "\"{}\" must be from 0 to {}", key, most);
    }
  }
}

/// Saved games use `Reserved` for a tile that is unknown, or has no resource.
template <char Reserved>
void check_identifier(const FieldReader& fields, std::string_view key) {
  const auto identifier = fields.record().string(key);
  if (identifier && (identifier->empty() || identifier->front() == Reserved)) {
    fields.report().error(code::bad_value, fields.span_of(key), "\"{}\" cannot be empty or \"{}\"",
                          key, Reserved);
  }
}

void check_free_tech_method(const FieldReader& fields, std::string_view key) {
  if (same_name(fields.record().string(key).value_or(""), "Cheapest") &&
      same_name(fields.record().string("tech_cost_style").value_or("Civ I|II"), "Civ I|II")) {
    fields.report().error(
        code::contradiction, fields.span_of(key),
        "no tech is the cheapest when all cost the same, as in the style \"Civ I|II\"");
  }
}

void check_nation_names(const FieldReader& fields, std::string_view key) {
  for (const syntax::EntryValue& value : peek_values(fields, key)) {
    look_up(*fields.origin().rules, RequirementValueKind::nation, value.token(), fields.report());
  }
}

struct KeyRule {
  RulesetPart part;
  /// As `own_sections` takes it.
  std::string_view section;
  /// Separated by spaces.
  std::string_view keys;
  void (*check)(const FieldReader&, std::string_view key);
  Dialects dialects = from_3_0;
};

constexpr auto key_rules = std::to_array<KeyRule>({
    {RulesetPart::game, "options", "global_init_techs global_init_buildings", limit_length<10>},
    {RulesetPart::game, "civstyle", "granary_food_ini", limit_length<24>},
    {RulesetPart::game, "research", "free_tech_method", check_free_tech_method, from_3_1},
    {RulesetPart::game, "calendar", "fragments", limit_number<52>},
    {RulesetPart::game, "wonder_visibility", "small_wonders", check_term<WonderVisibility>,
     from_3_1},
    {RulesetPart::game, "counter_", "type", require_string},
    {RulesetPart::game, "counter_", "checkpoint", require_integer},
    {RulesetPart::game, "disaster_", "effects", forbid_empty_names},
    {RulesetPart::game, "goods_", "flags", forbid_empty_names},

    {RulesetPart::techs, "advance_", "req2", check_second_prerequisite},
    {RulesetPart::cities, "specialist_", "graphic", require_string},
    {RulesetPart::styles, "citystyle_", "name", require_string},
    {RulesetPart::nations, "ruledit", "embedded_nations", check_nation_names},
    {RulesetPart::nations, "ngroup_", "match", require_integer},
    {RulesetPart::nations, "nation_", "init_techs init_buildings init_units", limit_length<10>},

    {RulesetPart::units, "veteran_system", "veteran_names", require_string},
    {RulesetPart::units, "veteran_system", "veteran_names", limit_length<20>},
    {RulesetPart::units, "unit_", "veteran_names", check_veteran_names},
    {RulesetPart::units, "unit_", "veteran_names", limit_length<20>},
    {RulesetPart::units, "unit_", "tech_req", require_string, {v3_1}},
    {RulesetPart::units, "unit_", "convert_time", limit_turns},
    {RulesetPart::units, "unit_", "cargo targets embarks disembarks", forbid_empty_names},
    {RulesetPart::units, "unit_", "tp_defense", check_term<TransportedDefence>, from_3_1},

    {RulesetPart::terrain, "terrain_", "identifier", check_identifier<'u'>},
    {RulesetPart::terrain, "terrain_",
     "base_time road_time irrigation_time mining_time transform_time pillage_time "
     "clean_pollution_time clean_fallout_time",
     limit_turns},
    {RulesetPart::terrain, "terrain_", "cultivate_time plant_time placing_time", limit_turns,
     from_3_1},
    {RulesetPart::terrain, "terrain_", "cultivate plant transform", check_terrain_change, from_3_1},
    {RulesetPart::terrain, "terrain_", "extra_settings", check_removal_times, {v3_2}},
    {RulesetPart::terrain, "terrain_", "resource_freq", check_resource_frequencies, {v3_2}},
    {RulesetPart::terrain, "terrain_", "resources flags native_to", forbid_empty_names},
    {RulesetPart::terrain, "extra_", "build_time removal_time", limit_turns},
    {RulesetPart::terrain, "extra_", "rmcauses", check_removal_causes},
    {RulesetPart::terrain, "extra_", "causes rmcauses flags native_to conflicts hidden_by",
     forbid_empty_names},
    {RulesetPart::terrain, "extra_", "bridged_over", forbid_empty_names, from_3_1},
    {RulesetPart::terrain, "base_", "extra", require_string},
    {RulesetPart::terrain, "road_", "extra", require_string},
    {RulesetPart::terrain, "road_", "gui_type", check_road_gui_type, from_3_1},
    {RulesetPart::terrain, "road_", "flags integrates", forbid_empty_names},
    {RulesetPart::terrain, "resource_", "identifier", require_string, {v3_1}},
    {RulesetPart::terrain, "resource_", "identifier", check_identifier<' '>},
});

/// Reports two sections of a kind that give `key` the same value. `simplify` gives the part of a
/// value that counts, which is empty if it may be shared.
void check_distinct(const std::vector<FieldReader>& sections, std::string_view key,
                    std::string (*simplify)(std::string_view)) {
  std::map<std::string, Span> seen;
  for (const FieldReader& fields : sections) {
    const syntax::EntryValue* value = peek_value(fields, key);
    const std::string text = value != nullptr ? simplify(value->text) : "";
    if (!text.empty() && !seen.try_emplace(text, value->span).second) {
      fields.report()
          .error(code::duplicate, value->span, "another section has this \"{}\" too", key)
          .also(seen.at(text), "it is here");
    }
  }
}

}  // namespace

void check_stock_keys(RulesetLoader& loader) {
  for (const KeyRule& rule : key_rules) {
    if (!rule.dialects.contains(loader.rules.dialect)) {
      continue;
    }
    const std::vector<std::string_view> keys = split(rule.keys, ' ');
    for (const FieldReader& fields : own_sections(loader, rule.part, rule.section)) {
      std::ranges::for_each(keys, [&](std::string_view key) { rule.check(fields, key); });
    }
  }
  check_distinct(own_sections(loader, RulesetPart::game, "clause_"), "type", lower_case);
  check_distinct(own_sections(loader, RulesetPart::terrain, "road_"), "compat_special",
                 [](std::string_view name) {
                   return same_name(name, "None") ? std::string() : lower_case(name);
                 });
  check_distinct(own_sections(loader, RulesetPart::terrain, "resource_"), "identifier",
                 [](std::string_view identifier) { return std::string(identifier.substr(0, 1)); });
}

}  // namespace civrules::load
