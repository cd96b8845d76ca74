#include <algorithm>

#include "author/lsp/completion.hpp"
#include "author/lsp/json_text.hpp"
#include "load/discoveries/worlds_json.hpp"

namespace civrules::author::lsp {
namespace {

Candidates missing_keys(std::span<const TypedJsonString> strings, const TypedJsonString& own) {
  Candidates keys = own.depth == 1 ? candidates_of(name_list("discoveries"), CandidateKind::key)
                                   : candidates_of(load::discovery_keys, CandidateKind::key);
  std::erase_if(keys, [&](const Candidate& key) {
    return std::ranges::any_of(strings, [&](const TypedJsonString& other) {
      return &other != &own && other.is_key && other.object.start == own.object.start &&
             same_name(other.key, key.word);
    });
  });
  return keys;
}

}  // namespace

Completion complete_in_discoveries(const RequestPlace& place, ProjectIndex& index) {
  constexpr auto languages = std::to_array<std::pair<std::string_view, StringLanguage>>(
      {{"conditions", StringLanguage::condition},
       {"effects", StringLanguage::discovery_effect},
       {"factors", StringLanguage::factor},
       {"text", StringLanguage::message}});
  const std::vector<TypedJsonString> strings = typed_json_strings(place.text);
  const auto own = std::ranges::find_if(
      strings, [&](const TypedJsonString& each) { return each.word.range.touches(place.offset); });
  if (own == strings.end()) {
    return {};
  }
  const Vocabulary vocabulary(index, place.document.path, load::ConditionUse::occasional);
  const TypedWord& word = own->word;
  const std::string key = lower_case(own->key);
  Completion whole{word.range, {}, "", word.is_closed ? "" : "\""};
  if (own->is_key) {
    whole.candidates = missing_keys(strings, *own);
  } else if (key == "drivesout" || key == "keptoutby") {
    whole.candidates = vocabulary.names(RequirementValueKind::discovery);
  }
  for (const auto& [ending, language] : languages) {
    if (!own->is_key && key.ends_with(ending)) {
      return complete_in_string(place, word.range, language, vocabulary);
    }
  }
  return whole;
}

}  // namespace civrules::author::lsp
