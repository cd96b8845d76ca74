#pragma once

#include <cstdint>
#include <string_view>

#include "base/source.hpp"

namespace civrules {

enum class NameRole : std::uint8_t { reference, definition };

/// A place where a name is written, and what it names. Editors navigate and rename by these.
struct NameUse {
  /// What messages call this kind of thing, such as "unit type".
  std::string_view kind;
  /// Its number among the things of that kind.
  int id = -1;
  /// The name alone, without quotes or a translation qualifier.
  Span span;
  NameRole role = NameRole::reference;
};

}  // namespace civrules
