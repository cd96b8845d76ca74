#include "author/lsp/document_outline.hpp"

#include <nlohmann/json.hpp>

#include "author/lsp/completion.hpp"
#include "author/lsp/json_text.hpp"
#include "author/lsp/section_keys.hpp"
#include "author/scenario/scenario_file.hpp"
#include "load/name_lookup.hpp"

namespace civrules::author::lsp {
namespace {

/// The numbers are those of the protocol's SymbolKind.
enum class OutlineKind : std::uint8_t { function = 12, object = 19, section = 23, event = 24 };

struct OutlineItem {
  std::string name;
  std::string detail;
  OutlineKind kind;
  TextRange whole;
  TextRange selection;
};

std::vector<OutlineItem> sections_in(std::string_view text) {
  std::vector<OutlineItem> items;
  for (const TypedSection& section : typed_sections(text)) {
    std::string_view detail;
    for (const std::string_view key : {"name", "type", "action", "extra", "title", "text"}) {
      detail = detail.empty() ? load::without_qualifier(section.value(key)) : detail;
    }
    items.push_back(
        {std::string(section.name.text), std::string(detail),
         effect_form_of(section) == EffectForm::event ? OutlineKind::event : OutlineKind::section,
         section.range, section.name.range});
  }
  return items;
}

std::vector<OutlineItem> discoveries_in(std::string_view text) {
  std::vector<OutlineItem> items;
  for (const TypedJsonString& string : typed_json_strings(text)) {
    if (!string.is_key && same_name(string.key, "id")) {
      items.push_back({std::string(string.word.text), "", OutlineKind::object, string.object,
                       string.word.range});
    }
  }
  return items;
}

std::vector<OutlineItem> tests_in(std::string_view text) {
  Report ignored;
  std::vector<OutlineItem> items;
  for (const ScenarioTest& test :
       parse_scenario(ignored.sources().add("", std::string(text)), ignored).tests) {
    const Span last = test.lines.empty() ? test.span : test.lines.back().span;
    items.push_back({test.title,
                     "",
                     OutlineKind::function,
                     {test.span.offset, last.offset + last.length},
                     {test.span.offset, test.span.offset + test.span.length}});
  }
  return items;
}

/// Those that start a line, so that it works in a script that does not parse.
std::vector<OutlineItem> functions_in(std::string_view text) {
  std::vector<OutlineItem> items;
  bool is_open = false;
  for (const std::string_view line : split(text, '\n')) {
    const auto start = static_cast<std::size_t>(line.data() - text.data());
    if (line.starts_with("function ") || line.starts_with("local function ")) {
      const std::size_t name = line.find("function ") + std::string_view("function ").size();
      const TextRange selection{start + name,
                                start + std::min(line.find_first_of("(\r", name), line.size())};
      items.push_back({std::string(trim(selection.of(text))),
                       "",
                       OutlineKind::function,
                       {start, selection.end},
                       selection});
      is_open = true;
    } else if (line.starts_with("end") && std::exchange(is_open, false)) {
      items.back().whole.end = identifier_at(text, start).end;
    }
  }
  return items;
}

std::vector<OutlineItem> items_in(const Document& document) {
  switch (language_of(document.path)) {
    case FileLanguage::discoveries: return discoveries_in(*document.text);
    case FileLanguage::scenario: return tests_in(*document.text);
    case FileLanguage::script: return functions_in(*document.text);
    default: return sections_in(*document.text);
  }
}

}  // namespace

Json document_outline(const Document& document, OutlineForm form) {
  const LineIndex lines(*document.text);
  Json symbols = Json::array();
  for (const OutlineItem& item : items_in(document)) {
    // The protocol forbids a blank name.
    Json& symbol = symbols.emplace_back(Json{{"name", trim(item.name).empty() ? "?" : item.name},
                                             {"kind", static_cast<int>(item.kind)}});
    if (form == OutlineForm::flat) {
      symbol["location"] = {{"uri", document.uri}, {"range", lines.json_of(item.whole)}};
    } else {
      symbol["detail"] = item.detail;
      symbol["range"] = lines.json_of(item.whole);
      symbol["selectionRange"] = lines.json_of(item.selection);
    }
  }
  return symbols;
}

}  // namespace civrules::author::lsp
