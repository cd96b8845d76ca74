#include "load/dialects/dated_entries.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace civrules::load {
namespace {

using enum Dialect;

constexpr std::string_view as_requirement = "write it as a row of \"reqs\"";
constexpr std::string_view as_removal_time =
    "write it as a \"removal_time\" in the table \"extra_settings\"";

constexpr auto version_ignored_keys = std::to_array<VersionIgnoredKey>({
    {"unit_", "reqs", {v3_1}, R"(write "tech_req", "impr_req" or "gov_req")"},
    {"unit_", "tech_req", {v3_2}, as_requirement},
    {"unit_", "impr_req", {v3_2}, as_requirement},
    {"unit_", "gov_req", {v3_2}, as_requirement},
    {"unitclass_", "hut_behavior", {v3_1, v3_2}, "write enablers of Enter Hut or Frighten Hut"},
    {"terrain_", "irrigation_result", {v3_1, v3_2}, "write \"cultivate_result\""},
    {"terrain_", "mining_result", {v3_1, v3_2}, "write \"plant_result\""},
    {"terrain_", "clean_pollution_time", {v3_2}, as_removal_time},
    {"terrain_", "clean_fallout_time", {v3_2}, as_removal_time},
    {"base_", "flags", {v3_1, v3_2}, "give the flags to its extra"},
});

struct DatedChoice {
  std::string_view key;
  std::string_view name;
  Dialects dialects;
};

constexpr auto dated_choices = std::to_array<DatedChoice>({
    {"genus", "Convert", dialects::mainline(v3_2)},
    {"type", "Killer", dialects::mainline(v3_2)},
    {"type", "Rich", dialects::mainline(v3_2)},
    {"type", "SharedTiles", dialects::mainline(v3_2)},
    {"flags", "Self-Provided", dialects::mainline(v3_2)},
    {"rmcauses", "CleanPollution", dialects::between(v2_6, v3_1) | dialects::fork},
    {"rmcauses", "CleanFallout", dialects::between(v2_6, v3_1) | dialects::fork},
    {"rmcauses", "Clean", dialects::mainline(v3_2)},
    {"rmcauses", "Enter", dialects::since(v3_1)},
});

}  // namespace

const VersionIgnoredKey* find_ignored_key(std::string_view section, std::string_view key,
                                          ReadMode mode) {
  if (mode.dialect == v3_0 || !mode.has_known_server() || !mode.is_stock_only()) {
    return nullptr;
  }
  const auto* found = std::ranges::find_if(version_ignored_keys, [&](const VersionIgnoredKey& row) {
    return row.key == key && row.ignored_by.contains(mode.dialect) &&
           section.starts_with(row.section_prefix);
  });
  return found == version_ignored_keys.end() ? nullptr : found;
}

std::optional<Dialects> dialects_with_choice(std::string_view key, std::string_view name) {
  const auto* found = std::ranges::find_if(dated_choices, [&](const DatedChoice& row) {
    return row.key == key && same_name(row.name, name);
  });
  return found == dated_choices.end() ? std::nullopt : std::optional(found->dialects);
}

}  // namespace civrules::load
