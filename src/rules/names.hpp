#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bit_set.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace civrules {

/// What rules files call an enum's values, in their order. Specialised beside each enum.
template <class Enum>
inline constexpr std::nullptr_t names_of = nullptr;

constexpr auto name_list(auto... names) {
  return std::array{std::string_view(names)...};
}

template <class Enum>
concept NamedEnum = requires { names_of<Enum>.size(); };

template <NamedEnum Enum>
inline constexpr std::size_t count_of = names_of<Enum>.size();

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of<Enum>[index_of(value)];
}

template <NamedEnum Enum>
constexpr std::array<Enum, count_of<Enum>> values_of() {
  std::array<Enum, count_of<Enum>> values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = static_cast<Enum>(i);
  }
  return values;
}

/// Ignores case.
template <NamedEnum Enum>
std::optional<Enum> parse_name(std::string_view name) {
  for (const Enum value : values_of<Enum>()) {
    if (same_name(name_of(value), name)) {
      return value;
    }
  }
  return std::nullopt;
}

/// Whether row i of a vocabulary table describes enumerator i.
constexpr bool in_enum_order(const auto& table, auto key) {
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (index_of(table[i].*key) != i) {
      return false;
    }
  }
  return true;
}

/// The key of the row of a vocabulary table that has this name, ignoring case.
template <class Row, class Key>
std::optional<Key> find_row(const auto& table, std::string_view name, Key Row::*key) {
  for (const Row& row : table) {
    if (same_name(row.name, name)) {
      return row.*key;
    }
  }
  return std::nullopt;
}

template <class Flag>
using Flags = BitSet<Flag, limits::flags>;

/// The names of one family of flags: first the enumerators, which the game acts on, then those
/// that a ruleset adds for its own requirements.
template <NamedEnum Flag>
class FlagNames {
 public:
  std::optional<Flag> find(std::string_view name) const {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (same_name(names_[i], name)) {
        return static_cast<Flag>(i);
      }
    }
    return std::nullopt;
  }
  /// Nothing if the family is full.
  std::optional<Flag> add(std::string_view name) {
    if (names_.size() == limits::flags) {
      return std::nullopt;
    }
    names_.emplace_back(name);
    return static_cast<Flag>(names_.size() - 1);
  }
  std::string_view operator[](Flag flag) const { return names_[index_of(flag)]; }
  std::vector<std::string_view> names() const { return {names_.begin(), names_.end()}; }

 private:
  std::vector<std::string> names_{names_of<Flag>.begin(), names_of<Flag>.end()};
};

}  // namespace civrules
