#include "author/simulate/study_records.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace civrules::author {

std::int64_t SimulatedGameRecord::OccurrenceCount::total() const {
  std::int64_t sum = 0;
  for (const auto& [turn, times] : by_turn) {
    sum += times;
  }
  return sum;
}

std::string StudyParameters::value(std::string_view name) const {
  const auto found = std::ranges::find(terms, name, &Parameter::name);
  return found == terms.end() ? "" : found->value;
}

std::optional<std::string> StudyParameters::difference_from(const StudyParameters& other) const {
  for (const StudyParameters* either : {this, &other}) {
    for (const Parameter& term : either->terms) {
      if (value(term.name) != other.value(term.name)) {
        return fmt::format(R"({}: "{}", not "{}")", term.name, value(term.name),
                           other.value(term.name));
      }
    }
  }
  return std::nullopt;
}

}  // namespace civrules::author
