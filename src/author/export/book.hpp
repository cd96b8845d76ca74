#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "author/export/manuscript.hpp"
#include "author/export/refusals.hpp"
#include "load/loader.hpp"
#include "load/packages/stock_plugins.hpp"
#include "load/with_syntax.hpp"

namespace civrules::author {

/// A section of the ruleset or of a plugin.
struct WrittenSection {
  const syntax::Section& syntax;
  const load::Package& package;
  /// Which of a ruleset's files it stands in, if any.
  std::optional<load::RulesetPart> part;
  std::optional<load::SectionTopic> topic;
  /// Switched off by a plugin.
  bool disabled = false;

  bool is_of_plugin() const { return package.role != load::PackageRole::ruleset; }
  /// Such as `[tidings:effect_comet]`.
  std::string title() const;
};

using load::is_stock_plugin;

/// The ruleset's section files on their way to stock Freeciv, and all that they are made from.
class RuleBook {
 public:
  /// The contents must hold a ruleset in the format of Freeciv 3.0.
  RuleBook(const load::RulesWithPackages& contents, Refusals& refused);

  const load::Package& ruleset_package() const { return *package_; }
  FileId file_of(load::RulesetPart part) const;
  /// Those that take part in the export, in load order.
  const std::vector<WrittenSection>& sections() const { return sections_; }

  /// A section name that is still free, and starts as the given one does.
  std::string claim_name(std::string_view name);
  /// Adds sections to the end of a file, with a note of where they come from.
  void append(load::RulesetPart part, std::string_view text, const WrittenSection& origin);

  const Ruleset& rules;
  std::span<const load::Package> packages;
  Refusals& refusals;
  Manuscript manuscript;

 private:
  const load::Package* package_ = nullptr;
  std::vector<WrittenSection> sections_;
  /// With the last number that was tried after each.
  std::map<std::string, int, std::less<>> names_;
};

/// Finds definitions by the section that they were read from.
template <class Value>
using BySection = std::map<std::pair<FileId, std::uint32_t>, Value>;
inline std::pair<FileId, std::uint32_t> key_of(Span header) {
  return {header.file, header.offset};
}

/// Whether Freeciv would make the same of a section's table as we have made of all its keys.
bool reads_as_written(const WrittenSection& section, std::string_view table,
                      const Condition& condition);
/// The table's name, and for one such as `actor_reqs`, also `actor_nreqs` and `actor_condition`.
std::vector<std::string> keys_of_list(std::string_view table);

}  // namespace civrules::author
