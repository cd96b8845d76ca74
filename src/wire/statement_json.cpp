#include "wire/statement_json.hpp"

#include <nlohmann/json.hpp>

#include "base/overloaded.hpp"
#include "base/utf8.hpp"

namespace civrules::wire {
namespace {

Json part_json(const StatementPart& part);

Json list_json(const StatementPart::List& list) {
  Json items = Json::array();
  for (const StatementPart& item : list) {
    items.push_back(part_json(item));
  }
  return items;
}

Json part_json(const StatementPart& part) {
  return std::visit(
      Overloaded{[](std::int64_t number) { return Json(number); },
                 [](const std::string& text) { return Json(printable(text)); },
                 [](const Statement& phrase) { return json_of(phrase); },
                 [](const StatementPart::List& list) { return list_json(list); },
                 [](const DefinitionMention& definition) {
                   return Json{{"rule_name", printable(definition.rule_name)},
                               {"name", printable(definition.name)}};
                 },
                 []<class IdType>(const Mention<IdType>& mention) {
                   return Json{{"id", mention.id.value()}, {"name", printable(mention.name)}};
                 }},
      part.value);
}

}  // namespace

Json json_of(const Statement& statement) {
  Json parts = Json::object();
  for (const StatementPart& part : statement.parts) {
    parts[printable(part.name)] = part_json(part);
  }
  return {{"kind", printable(statement.kind)},
          {"parts", std::move(parts)},
          {"text", printable(statement.text)}};
}

}  // namespace civrules::wire
