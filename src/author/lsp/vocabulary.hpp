#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "author/lsp/key_values.hpp"
#include "author/lsp/project_index.hpp"
#include "load/requirements/requirements.hpp"

namespace civrules::author::lsp {

/// The numbers are those of the protocol's CompletionItemKind.
enum class CandidateKind : std::uint8_t {
  function = 3,
  type = 7,
  key = 10,
  keyword = 14,
  name = 20
};

/// A word that may stand at some place.
struct Candidate {
  std::string word;
  CandidateKind kind = CandidateKind::name;
  std::string help;
};

using Candidates = std::vector<Candidate>;

Candidates candidates_of(const auto& words, CandidateKind kind = CandidateKind::name) {
  Candidates all;
  for (const auto& word : words) {
    if (!std::string_view(word).empty()) {
      all.push_back({std::string(word), kind});
    }
  }
  return all;
}

inline Candidates operator+(Candidates first, const Candidates& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

/// The words that one section of a project may use, in the ruleset's version of Freeciv.
class Vocabulary {
 public:
  /// The index must have rules. `use` says what the section's conditions are for.
  Vocabulary(ProjectIndex& index, const std::string& path, load::ConditionUse use);

  ProjectIndex& index() const { return index_; }
  /// How the file's own ruleset or plugin is read.
  const load::ReadMode& mode() const { return mode_; }
  /// Whether what only civrules understands is in place here.
  bool allows_extensions() const;

  Candidates requirement_types() const;
  Candidates requirement_names(std::string_view type) const;
  Candidates requirement_ranges(std::string_view type, std::string_view name) const;
  Candidates effect_types() const;
  Candidates outcome_types() const;
  Candidates names(RequirementValueKind kind) const;
  Candidates values(const KeyValues& values) const;
  /// Those of the file's own ruleset or plugin.
  Candidates sections(std::string_view prefix) const;

 private:
  enum class Column : std::uint8_t { type, name, range };
  /// Whether the loader finds no fault with one column of the row.
  bool accepts(Column column, std::string_view type, std::string_view name,
               std::string_view range) const;
  std::vector<std::string_view> flags(RequirementValueKind family) const;

  ProjectIndex& index_;
  const Ruleset& rules_;
  /// Null for a file that is not loaded.
  const load::RulesPackage* package_;
  load::ReadMode mode_;
  load::ConditionUse use_;
};

/// What the `value` of an outcome of this type holds.
KeyValues values_of_outcome(std::string_view type);

}  // namespace civrules::author::lsp
