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
  // Another release explains any other difference, such as that of the rules' hash.
  std::vector<std::string_view> names{release};
  for (const StudyParameters* either : {this, &other}) {
    for (const Parameter& term : either->terms) {
      names.emplace_back(term.name);
    }
  }
  for (const std::string_view name : names) {
    if (value(name) != other.value(name)) {
      return fmt::format(R"({}: "{}", not "{}")", name, value(name), other.value(name));
    }
  }
  return std::nullopt;
}

}  // namespace civrules::author
