#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "author/export/left_out_rules.hpp"
#include "author/export/sections/markers.hpp"
#include "author/export/sections/source_editor.hpp"
#include "author/export/sections/source_section.hpp"
#include "author/export/unsupported_rules.hpp"
#include "load/packages/stock_plugins.hpp"
#include "load/with_syntax.hpp"

namespace civrules::author {

using load::is_stock_plugin;

/// An export in progress: the loaded rules, their source sections, and the edits made so far. Each
/// step of the export reads it and adds its own edits.
class ExportDraft {
 public:
  /// The contents must hold a ruleset in the format of Freeciv 3.0, 3.1 or 3.2.
  ExportDraft(const load::RulesWithPackages& contents, UnsupportedRules& unsupported_rules);

  const load::RulesPackage& ruleset_package() const { return *ruleset_package_; }
  FileId file_of(load::RulesetPart part) const;
  /// The sections of the ruleset and of its plugins, except the stock plugins, in load order.
  const std::vector<SourceSection>& sections() const { return sections_; }

  /// Returns an unused section name, which is `name` with a number added if need be.
  std::string reserve_section_name(std::string_view name);
  /// Adds sections to the end of a ruleset file, under a comment that names their `origin`.
  void append(load::RulesetPart part, std::string_view text, const SourceSection& origin);

  /// Adds a problem for each part of a standing rule's condition that Freeciv's lists cannot have.
  void find_problems(const Condition& condition, ExportProblems& problems) const;

  const Ruleset& rules;
  std::span<const load::RulesPackage> packages;
  UnsupportedRules& unsupported;
  SourceEditor editor;
  Markers markers{rules};
  LeftOutRules left_out{rules};

 private:
  const load::RulesPackage* ruleset_package_ = nullptr;
  std::vector<SourceSection> sections_;
  /// The section names in use, each with the last number that was tried as its suffix.
  std::map<std::string, int, std::less<>> section_names_;
};

}  // namespace civrules::author
