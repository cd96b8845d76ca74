#pragma once

namespace civrules {

/// The initialiser of a member that every row of a `constexpr` table must give:
/// `int cost = no_default;`. The conversion is no constant expression, so a row that leaves the
/// member out does not compile, and the error points to the member.
struct NoDefault {
  template <class Column>
  operator Column() const;  // NOLINT(google-explicit-constructor)
};
inline constexpr NoDefault no_default;

}  // namespace civrules
