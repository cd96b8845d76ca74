#pragma once

#include <cstdint>

#include "rules/enum_names.hpp"

namespace civrules {

/// The version of Freeciv whose file format a ruleset is written in.
enum class Dialect : std::uint8_t {
  v2_1,
  v2_2,
  v2_3,
  v2_4,
  v2_5,
  v2_6,
  v3_0,
  v3_1,
  v3_2,
  v3_3,
  v3_4_dev,
  freeciv21,
  freeciv21_dev
};
template <>
inline constexpr auto names_of<Dialect> =
    name_list("2.1", "2.2", "2.3", "2.4", "2.5", "2.6", "3.0", "3.1", "3.2", "3.3", "3.4-dev",
              "freeciv21", "freeciv21-dev");

using Dialects = BitSet<Dialect>;

namespace dialects {

/// The versions of Freeciv itself from `first` to `last`, inclusive.
constexpr Dialects between(Dialect first, Dialect last) {
  Dialects set;
  for (auto i = index_of(first); i <= index_of(last); ++i) {
    set.insert(static_cast<Dialect>(i));
  }
  return set;
}

/// The versions of Freeciv itself from `first` on, without Freeciv21.
constexpr Dialects mainline(Dialect first) {
  return between(first, Dialect::v3_4_dev);
}

inline constexpr Dialects fork{Dialect::freeciv21, Dialect::freeciv21_dev};

/// From `first` on, and in Freeciv21 too, which forked during the work on 3.1.
constexpr Dialects since(Dialect first) {
  return mainline(first) | fork;
}

/// The releases whose servers civrules is compared with.
inline constexpr Dialects verified = between(Dialect::v3_0, Dialect::v3_2);
inline constexpr Dialects all = since(Dialect::v2_1);
/// The empty set marks an extension of civrules, which a ruleset of any dialect may use but no
/// Freeciv reads.
inline constexpr Dialects ours{};

}  // namespace dialects
}  // namespace civrules
