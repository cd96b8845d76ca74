#include "author/export/sections/markers.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/export/sections/section_text.hpp"
#include "author/export/sections/steps.hpp"
#include "base/utf8.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

constexpr std::ptrdiff_t most_counters = 20;
/// Leaves room for a note and a number in the 47 bytes of a name.
constexpr std::size_t longest_title = 32;

/// No city can meet its requirement. That is at the range City, since Freeciv bars a player from a
/// unit that needs a building which the player could never build.
constexpr std::string_view building_keys = R"(reqs =
    { "type",       "name",       "range", "quiet"
      "MinCulture", "2000000000", "City",  TRUE
    }
build_cost = 1
upkeep = 0
sabotage = 0
helptext = "Nobody can build this. It comes and goes with the events of the game."
)";

}  // namespace

bool can_be_marked(const Ruleset& rules, const Requirement& test) {
  constexpr BitSet kept_by_script{RequirementValueKind::variable, RequirementValueKind::discovery,
                                  RequirementValueKind::knowledge, RequirementValueKind::trait};
  return rules.dialect >= Dialect::v3_1 && kept_by_script.contains(info_of(test.kind).value) &&
         (test.range == Range::city || test.range >= Range::player);
}

void refuse_world_markers(const Ruleset& rules, const Condition& condition, std::string_view asker,
                          ExportProblems& problems) {
  for_each_atom(condition, [&](const Condition& atom) {
    if (atom.requirement.range == Range::world && can_be_marked(rules, atom.requirement)) {
      problems.push_back(
          {atom.span, fmt::format("a marker belongs to a player, and {} has none", asker)});
    }
  });
}

Marker Markers::for_test(const Requirement& test) {
  const auto [entry, is_new] = of_test_.try_emplace(test, all_.size());
  if (is_new) {
    const bool has_free_counter =
        rules_.dialect >= Dialect::v3_2 &&
        std::ssize(rules_.counters) +
                std::ranges::count(all_, Marker::Kind::counter, &Marker::kind) <
            most_counters;
    const std::string title = test.kind == RequirementKind::discovery
                                  ? rules_.discoveries[test.as<DiscoveryId>()].display_name
                                  : value_text(rules_, test);
    all_.push_back({test.range != Range::city ? Marker::Kind::wonder
                    : has_free_counter        ? Marker::Kind::counter
                                              : Marker::Kind::building,
                    unused_name(title, lower_case(name_of(test.range))), Condition::atom(test)});
  }
  return all_[entry->second];
}

std::string Markers::add_building(std::string_view title, Condition condition) {
  all_.push_back({Marker::Kind::building, unused_name(title, "site"), std::move(condition)});
  return all_.back().name;
}

std::string Markers::unused_name(std::string_view title, std::string_view note) const {
  // Freeciv saves names between quotes that it does not escape.
  std::string plain(cut_to(printable(title), longest_title));
  std::erase_if(plain, [](char c) {
    return std::string_view("\"'\\$?\n").find(c) != std::string_view::npos;
  });
  std::string name = fmt::format("{} ({})", plain, note);
  const auto is_taken = [&](const Marker& other) { return same_name(other.name, name); };
  for (int number = 2; rules_.buildings.find(name) || std::ranges::any_of(all_, is_taken);
       ++number) {
    name = fmt::format("{} ({} {})", plain, note, number);
  }
  return name;
}

void write_markers(ExportDraft& draft) {
  for (const Marker& marker : draft.markers.all()) {
    const bool is_counter = marker.kind == Marker::Kind::counter;
    std::string text =
        fmt::format("; A marker, which script.lua sets.\n[{}]\n{}",
                    draft.reserve_section_name(is_counter ? "counter_marker" : "building_marker"),
                    entry_line("name", section_string(marker.name)));
    if (is_counter) {
      text += entry_line("rule_name", section_string(marker.name)) +
              "type = \"User\"\ncheckpoint = 1\ndef = 0\n";
    } else {
      text += marker.kind == Marker::Kind::wonder
                  ? "genus = \"SmallWonder\"\n"
                  : "genus = \"Improvement\"\nflags = \"DisasterProof\"\n";
      text += building_keys;
    }
    draft.editor.append(
        draft.file_of(is_counter ? load::RulesetPart::game : load::RulesetPart::buildings), text,
        {});
  }
}

}  // namespace civrules::author
