#include "author/export/draft.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "author/export/sections/stock_lists.hpp"
#include "base/utf8.hpp"

namespace civrules::author {
namespace {

std::set<std::string_view> disabled_sections(const load::RulesWithPackages& contents,
                                             UnsupportedRules& unsupported) {
  std::set<std::string_view> disabled;
  for (const load::RulesPackage& package : contents.packages) {
    for (const syntax::Token name : package.disabled) {
      disabled.insert(name.text);
      if (is_stock_plugin(name.text.substr(0, name.text.find(':')))) {
        unsupported.refuse(fmt::format("disabling {}", name.text),
                           {name.span, "Freeciv's default script cannot be switched off in part"});
      }
    }
  }
  return disabled;
}

}  // namespace

ExportDraft::ExportDraft(const load::RulesWithPackages& contents,
                         UnsupportedRules& unsupported_rules)
    : rules(*contents.rules),
      packages(contents.packages),
      unsupported(unsupported_rules),
      editor(rules.sources) {
  const std::set<std::string_view> disabled = disabled_sections(contents, unsupported);
  for (const load::RulesPackage& package : contents.packages) {
    const bool is_ruleset = package.role == load::PackageRole::ruleset;
    if (is_ruleset) {
      ruleset_package_ = &package;
    } else if (package.role != load::PackageRole::plugin || is_stock_plugin(package.name)) {
      continue;
    }
    const std::string prefix = is_ruleset ? "" : package.name + ":";
    for (const load::RulesDocument& document : package.documents) {
      for (const syntax::Section& section : document.syntax.sections) {
        if (!is_ruleset && section.name == "plugin") {
          continue;
        }
        sections_.push_back({section, package, document.part,
                             load::topic_of(section.name, document.part, package.mode),
                             disabled.contains(prefix + std::string(section.name))});
        if (is_ruleset) {
          section_names_.emplace(section.name, 1);
        }
      }
    }
  }
}

FileId ExportDraft::file_of(load::RulesetPart part) const {
  return std::ranges::find(ruleset_package_->documents, part, &load::RulesDocument::part)->file;
}

void ExportDraft::find_problems(const Condition& condition, ExportProblems& problems) const {
  const std::size_t before = problems.size();
  find_non_stock_parts(rules, condition, problems);
  if (problems.size() == before) {
    left_out.check(condition, problems);
  }
}

std::string ExportDraft::reserve_section_name(std::string_view name) {
  // Freeciv compares only the first 255 bytes of an entry's path, which includes the section's
  // name.
  constexpr std::size_t max_length = 100;
  const auto [stem, is_free] = section_names_.emplace(name.substr(0, max_length), 1);
  std::string reserved = stem->first;
  while (!is_free && !section_names_.emplace(reserved, 1).second) {
    reserved = fmt::format("{}_{}", stem->first, ++stem->second);
  }
  return reserved;
}

void ExportDraft::append(load::RulesetPart part, std::string_view text,
                         const SourceSection& origin) {
  std::string title = printable(origin.title());
  std::ranges::replace(title, '\n', ' ');
  editor.append(file_of(part), fmt::format("; From {}\n{}", title, text), origin.syntax.span);
}

}  // namespace civrules::author
