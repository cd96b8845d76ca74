#include "messages/statement.hpp"

#include <utility>

#include <fmt/args.h>
#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "base/text.hpp"

namespace civrules {
namespace {

std::string english_of(const StatementPart& part);

std::string english_of(const StatementPart::List& list) {
  if (list.empty()) {
    return "none";
  }
  std::vector<std::string> items;
  for (const StatementPart& item : list) {
    items.push_back(english_of(item));
  }
  // A phrase may hold commas of its own.
  return std::holds_alternative<Statement>(list.front().value)
             ? fmt::to_string(fmt::join(items, "; "))
             : join_list(items, "and");
}

std::string english_of(const StatementPart& part) {
  return std::visit(Overloaded{[](std::int64_t number) { return std::to_string(number); },
                               [](const std::string& text) { return text; },
                               [](const Statement& phrase) { return phrase.text; },
                               [](const StatementPart::List& list) { return english_of(list); },
                               [](const auto& mention) { return mention.name; }},
                    part.value);
}

}  // namespace

Statement make_statement(std::string_view kind, std::string_view english,
                         std::vector<StatementPart> parts) {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const StatementPart& part : parts) {
    arguments.push_back(fmt::arg(part.name.c_str(), english_of(part)));
  }
  return {std::string(kind), std::move(parts), fmt::vformat(english, arguments)};
}

}  // namespace civrules
