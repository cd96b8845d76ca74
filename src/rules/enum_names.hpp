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

/// The names that rules files use for an enum's values, in order. It is specialised beside each
/// enum.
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

/// The index of the first of `names` that equals `name`, ignoring case.
std::optional<std::size_t> index_of_name(const auto& names, std::string_view name) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (same_name(names[i], name)) {
      return i;
    }
  }
  return std::nullopt;
}

/// The enumerator that has this name, ignoring case.
template <NamedEnum Enum>
std::optional<Enum> parse_name(std::string_view name) {
  const auto index = index_of_name(names_of<Enum>, name);
  return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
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
    const auto index = index_of_name(names_, name);
    return index ? std::optional(static_cast<Flag>(*index)) : std::nullopt;
  }
  /// Whether `flags` has the flag of this name, which the family need not have at all.
  bool is_set(std::string_view name, const Flags<Flag>& flags) const {
    const auto flag = find(name);
    return flag && flags.contains(*flag);
  }
  /// Returns nothing if the family has reached its limit.
  std::optional<Flag> add(std::string_view name) {
    if (names_.size() == limits::flags) {
      return std::nullopt;
    }
    names_.emplace_back(name);
    return static_cast<Flag>(names_.size() - 1);
  }
  std::string_view operator[](Flag flag) const { return names_[index_of(flag)]; }
  std::vector<std::string_view> names() const { return {names_.begin(), names_.end()}; }

  /// What the ruleset says of a flag of its own. It may be empty.
  std::string_view help(Flag flag) const {
    return index_of(flag) < helps_.size() ? helps_[index_of(flag)] : std::string_view();
  }
  void set_help(Flag flag, std::string_view text) {
    helps_.resize(names_.size());
    helps_[index_of(flag)] = text;
  }

 private:
  std::vector<std::string> names_{names_of<Flag>.begin(), names_of<Flag>.end()};
  std::vector<std::string> helps_;
};

}  // namespace civrules
