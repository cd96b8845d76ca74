#pragma once

#include "author/lsp/vocabulary.hpp"
#include "author/lsp/workspace.hpp"

namespace civrules::author::lsp {

/// The words that fit at a place. Hover reads their help too.
struct Completion {
  /// The word that is there, which a candidate replaces.
  TextRange range;
  Candidates candidates;
  /// The quotes that have to be added.
  std::string_view before;
  std::string_view after;
  /// Whether a word with spaces needs quotes, as in a scenario.
  bool quotes_phrases = false;
};

/// The index must have rules.
Completion completion_at(const RequestPlace& place, ProjectIndex& index);
/// The reply to `textDocument/completion`.
Json complete(const RequestPlace& place);

// Each of these is for one language, and is in a file of its own.

Completion complete_in_sections(const RequestPlace& place, ProjectIndex& index);
Completion complete_in_discoveries(const RequestPlace& place, ProjectIndex& index);
Completion complete_in_script(const RequestPlace& place, ProjectIndex& index);
Completion complete_in_scenario(const RequestPlace& place, ProjectIndex& index);

/// The small languages that are written inside a string.
enum class StringLanguage : std::uint8_t { formula, message, condition, factor, discovery_effect };

/// `string` is what stands between the quotes.
Completion complete_in_string(const RequestPlace& place, TextRange string, StringLanguage language,
                              const Vocabulary& vocabulary);

/// The letters, digits and underscores around the offset.
TextRange identifier_at(std::string_view text, std::size_t offset);

}  // namespace civrules::author::lsp
