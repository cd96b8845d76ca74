#include "author/export/book.hpp"

#include <algorithm>
#include <set>

#include "author/export/stock_lists.hpp"
#include "base/utf8.hpp"

namespace civrules::author {
namespace {

std::set<std::string_view> disabled_sections(const load::RulesWithPackages& contents,
                                             Refusals& refusals) {
  std::set<std::string_view> disabled;
  for (const load::Package& package : contents.packages) {
    for (const syntax::Token name : package.disabled) {
      disabled.insert(name.text);
      if (is_stock_plugin(name.text.substr(0, name.text.find(':')))) {
        refusals.refuse(fmt::format("disabling {}", name.text),
                        {name.span, "Freeciv's default script cannot be switched off in part"});
      }
    }
  }
  return disabled;
}

}  // namespace

std::string WrittenSection::title() const {
  return fmt::format("[{}{}]", is_of_plugin() ? package.name + ":" : "", syntax.name);
}

RuleBook::RuleBook(const load::RulesWithPackages& contents, Refusals& refused)
    : rules(*contents.rules),
      packages(contents.packages),
      refusals(refused),
      manuscript(rules.sources) {
  const std::set<std::string_view> disabled = disabled_sections(contents, refusals);
  for (const load::Package& package : contents.packages) {
    const bool is_ruleset = package.role == load::PackageRole::ruleset;
    if (is_ruleset) {
      package_ = &package;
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
          names_.emplace(section.name, 1);
        }
      }
    }
  }
}

FileId RuleBook::file_of(load::RulesetPart part) const {
  return std::ranges::find(package_->documents, part, &load::RulesDocument::part)->file;
}

std::string RuleBook::claim_name(std::string_view name) {
  // Freeciv tells paths apart by their first 255 bytes.
  constexpr std::size_t longest = 100;
  const auto [stem, is_free] = names_.emplace(name.substr(0, longest), 1);
  std::string claimed = stem->first;
  while (!is_free && !names_.emplace(claimed, 1).second) {
    claimed = fmt::format("{}_{}", stem->first, ++stem->second);
  }
  return claimed;
}

void RuleBook::append(load::RulesetPart part, std::string_view text, const WrittenSection& origin) {
  std::string title = printable(origin.title());
  std::ranges::replace(title, '\n', ' ');
  manuscript.append(file_of(part), fmt::format("; From {}\n{}", title, text), origin.syntax.span);
}

std::vector<std::string> keys_of_list(std::string_view table) {
  std::vector<std::string> keys{std::string(table)};
  if (table == "reqs" || table.ends_with("_reqs")) {
    const std::string prefix(table.substr(0, table.rfind("reqs")));
    keys.insert(keys.end(), {prefix + "nreqs", prefix + "condition"});
  }
  return keys;
}

bool reads_as_written(const WrittenSection& section, std::string_view table,
                      const Condition& condition) {
  const auto is_added = [&](const std::string& key) {
    return key != table &&
           (section.syntax.peek(key) != nullptr || section.syntax.table(key) != nullptr);
  };
  bool has_stock_rows = true;
  for_each_atom(condition, [&](const Condition& atom) {
    has_stock_rows = has_stock_rows && is_stock(atom.requirement);
  });
  const std::span<const syntax::Record> rows = section.syntax.rows(table);
  return !section.is_of_plugin() && has_stock_rows && rows.size() == condition.operands.size() &&
         std::ranges::none_of(keys_of_list(table), is_added) &&
         std::ranges::all_of(rows, [](auto& row) { return row.string("range").has_value(); });
}

}  // namespace civrules::author
