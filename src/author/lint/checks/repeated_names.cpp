#include <map>

#include <fmt/core.h>

#include "author/lint/checks/checks.hpp"
#include "base/text.hpp"

namespace civrules::author::lint {
namespace {

void report_twice(const syntax::EntryValue& first, const syntax::EntryValue& second,
                  std::string_view where, LintFindings& findings) {
  findings.warn(code::redundant, second.span, "\"{}\" is in {} twice", second.text, where)
      .also(first.span, "the other is here");
}

void check_list(const syntax::SectionEntry& list, LintFindings& findings) {
  std::map<std::string, const syntax::EntryValue*> seen;
  for (const syntax::EntryValue& value : list.values) {
    const auto [at, is_new] = seen.try_emplace(lower_case(value.text), &value);
    if (!is_new && value.is_string() && value.read && !value.text.empty()) {
      report_twice(*at->second, value, fmt::format("\"{}\"", list.key.text), findings);
    }
  }
}

}  // namespace

void check_repeated_names(const SectionOutline& outline, LintFindings& findings) {
  // The lists that are sets, so that a repeated name has no meaning.
  constexpr auto sets = name_list("flags", "roles", "cargo", "targets", "embarks", "disembarks",
                                  "native_to", "conflicts", "hidden_by", "causes", "rmcauses");
  for (const syntax::Section* section : outline.sections()) {
    for (const std::string_view key : sets) {
      if (const syntax::SectionEntry* list = section->peek(key)) {
        check_list(*list, findings);
      }
    }
    const syntax::SectionEntry* first = section->peek("req1");
    const syntax::SectionEntry* second = section->peek("req2");
    if (first != nullptr && second != nullptr &&
        same_name(first->value().text, second->value().text) &&
        !same_name(first->value().text, "None") && first->value().text != "Never") {
      report_twice(first->value(), second->value(), "the prerequisites", findings);
    }
  }
}

}  // namespace civrules::author::lint
