#include "author/lsp/completion.hpp"

#include <set>

#include <nlohmann/json.hpp>

#include "command/words.hpp"

namespace civrules::author::lsp {
namespace {

Completion complete_in_manifest(const RequestPlace& place, const ProjectIndex& index) {
  const std::string_view before = place.text.substr(0, place.offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const std::string key = lower_case(trim(line.substr(0, line.find('='))));
  Completion completion{identifier_at(place.text, place.offset)};
  if (line.find_first_of("=[;# ") == std::string_view::npos) {
    completion.candidates = candidates_of(load::manifest_keys, CandidateKind::key);
  } else if (parse_name<load::StockScriptRule>(key)) {
    completion.candidates = candidates_of(names_of<load::StockScriptRuleChoice>);
  } else if (key == "disable") {
    for (const load::RulesDocument& document : index.analysis().loaded.packages.front().documents) {
      for (const syntax::Section& section : document.syntax.sections) {
        completion.candidates.push_back({std::string(section.name)});
      }
    }
  }
  return completion;
}

/// As the inside of a string has it, in all of the languages.
std::string with_escapes(std::string_view word) {
  std::string text;
  for (const char letter : word) {
    text += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
  }
  return text;
}

}  // namespace

TextRange identifier_at(std::string_view text, std::size_t offset) {
  const auto is_letter = [&](std::size_t at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    return byte >= 0x80 || byte == '_' || std::isalnum(byte) != 0;
  };
  TextRange range{offset, offset};
  while (range.start > 0 && is_letter(range.start - 1)) {
    --range.start;
  }
  while (range.end < text.size() && is_letter(range.end)) {
    ++range.end;
  }
  return range;
}

Completion completion_at(const RequestPlace& place, ProjectIndex& index) {
  switch (language_of(place.document.path)) {
    case FileLanguage::sections: return complete_in_sections(place, index);
    case FileLanguage::discoveries: return complete_in_discoveries(place, index);
    case FileLanguage::script: return complete_in_script(place, index);
    case FileLanguage::scenario: return complete_in_scenario(place, index);
    case FileLanguage::manifest: break;
  }
  return complete_in_manifest(place, index);
}

Json complete(const RequestPlace& place) {
  const auto index = place.workspace.recent(place.document.project);
  const Completion completion = index ? completion_at(place, *index) : Completion();
  const Json range = LineIndex(place.text).json_of(completion.range);
  Json items = Json::array();
  std::set<std::string_view> seen;
  for (const Candidate& candidate : completion.candidates) {
    // The protocol has no completion over several lines.
    if (!seen.insert(candidate.word).second || range["start"]["line"] != range["end"]["line"]) {
      continue;
    }
    Json& item = items.emplace_back(Json::object());
    item["label"] = candidate.word;
    item["kind"] = static_cast<int>(candidate.kind);
    if (!candidate.help.empty()) {
      item["documentation"] = candidate.help;
    }
    item["textEdit"]["range"] = range;
    item["textEdit"]["newText"] = completion.quotes_phrases
                                      ? command::as_word(candidate.word)
                                      : fmt::format("{}{}{}", completion.before,
                                                    with_escapes(candidate.word), completion.after);
  }
  Json list{{"isIncomplete", false}};
  list["items"] = std::move(items);
  return list;
}

}  // namespace civrules::author::lsp
