#include "author/export/sections/source_section.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/export/sections/stock_lists.hpp"

namespace civrules::author {

bool SourceSection::has_key(std::string_view key) const {
  return syntax.peek(key) != nullptr || syntax.table(key) != nullptr;
}

std::string SourceSection::title() const {
  return fmt::format("[{}{}]", is_from_plugin() ? package.name + ":" : "", syntax.name);
}

std::vector<std::string> keys_of_list(std::string_view table) {
  std::vector<std::string> keys{std::string(table)};
  if (table == "reqs" || table.ends_with("_reqs")) {
    const std::string prefix(table.substr(0, table.rfind("reqs")));
    keys.insert(keys.end(), {prefix + "nreqs", prefix + "condition"});
  }
  return keys;
}

bool is_stock_as_written(const Ruleset& rules, const SourceSection& section, std::string_view table,
                         const Condition& condition) {
  const auto is_added = [&](const std::string& key) {
    return key != table && section.has_key(key);
  };
  bool has_stock_rows = true;
  for_each_atom(condition, [&](const Condition& atom) {
    has_stock_rows = has_stock_rows && is_stock(rules, atom.requirement);
  });
  const std::span<const syntax::EntrySet> rows = section.syntax.rows(table);
  return !section.is_from_plugin() && has_stock_rows && rows.size() == condition.operands.size() &&
         std::ranges::none_of(keys_of_list(table), is_added) &&
         std::ranges::all_of(rows, [](auto& row) { return row.string("range").has_value(); });
}

}  // namespace civrules::author
