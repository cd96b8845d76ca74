#include "wire/diagnostic_json.hpp"

#include <nlohmann/json.hpp>

#include "base/utf8.hpp"

namespace civrules::wire {

using nlohmann::ordered_json;

ordered_json json_of(const Report& report) {
  const SourceFiles& sources = report.sources();
  ordered_json list = ordered_json::array();
  for (const Diagnostic& diagnostic : report.diagnostics()) {
    ordered_json& object = list.emplace_back();
    object["severity"] = name_of(diagnostic.severity);
    object["code"] = diagnostic.code.name;
    object["message"] = printable(diagnostic.message);
    object["hint"] = printable(diagnostic.advice);
    add_place(object, sources.place(diagnostic.span));
    object["related"] = ordered_json::array();
    for (const Diagnostic::RelatedPlace& related : diagnostic.related) {
      ordered_json& other = object["related"].emplace_back();
      add_place(other, sources.place(related.span));
      other["message"] = printable(related.note);
    }
    object["text"] = render(diagnostic, sources);
  }
  return list;
}

void add_place(ordered_json& object, const SourceLocation& place) {
  object["file"] = printable(place.file);
  object["line"] = place.line;
  object["column"] = place.column;
}

}  // namespace civrules::wire
