#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "load/loader.hpp"
#include "load/sections/outline.hpp"

namespace civrules::author {

/// A section of the ruleset or of a plugin, as it stands in the source files.
struct SourceSection {
  const syntax::Section& syntax;
  const load::RulesPackage& package;
  /// Which of the standard ruleset files it is in, if any.
  std::optional<load::RulesetPart> part;
  /// The kind of rule that it defines. Nothing for a section of parameters, such as `[civstyle]`.
  std::optional<load::SectionTopic> topic;
  /// Switched off by a plugin.
  bool disabled = false;

  bool is_from_plugin() const { return package.role != load::PackageRole::ruleset; }
  /// Whether it has an entry or a table of this name.
  bool has_key(std::string_view key) const;
  /// Its name for messages, such as `[tidings:effect_comet]`.
  std::string title() const;
};

/// Maps a section, by the position of its header, to what was loaded from it.
template <class Value>
using LoadedBySection = std::map<load::SourceSortKey, Value>;

/// Whether the requirement table can stay as it is: stock Freeciv would read from it the same
/// `condition` that the loader built from all of the section's keys.
bool is_stock_as_written(const Ruleset& rules, const SourceSection& section, std::string_view table,
                         const Condition& condition);
/// The keys that make up one requirement list: the table's name, and for a table such as
/// `actor_reqs` also `actor_nreqs` and `actor_condition`.
std::vector<std::string> keys_of_list(std::string_view table);

}  // namespace civrules::author
