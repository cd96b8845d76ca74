#include "author/simulate/study_records.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace civrules::store {

std::int64_t GameRecord::Count::total() const {
  std::int64_t sum = 0;
  for (const auto& [turn, times] : by_turn) {
    sum += times;
  }
  return sum;
}

std::string Design::value(std::string_view name) const {
  const auto found = std::ranges::find(terms, name, &Term::name);
  return found == terms.end() ? "" : found->value;
}

std::optional<std::string> Design::difference_from(const Design& other) const {
  for (const Design* either : {this, &other}) {
    for (const Term& term : either->terms) {
      if (value(term.name) != other.value(term.name)) {
        return fmt::format(R"({}: "{}", not "{}")", term.name, value(term.name),
                           other.value(term.name));
      }
    }
  }
  return std::nullopt;
}

}  // namespace civrules::store
