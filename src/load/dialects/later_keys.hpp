#pragma once

#include <string_view>

#include "load/sections/field_reader.hpp"

// The keys about cities, players and the map that versions after 3.0 added.

namespace civrules::load {

/// The dialects that read the key. All of them, if it is not one of these keys.
Dialects dialects_of_key(std::string_view key);

/// Whether the key counts in this section. A stock ruleset has only the keys of its own version.
inline bool knows_key(const FieldReader& fields, std::string_view key) {
  return !fields.mode().stock || fields.mode().is(dialects_of_key(key));
}

/// As FieldReader::read(), but leaves the key unread where it does not count.
void read_later_key(const FieldReader& fields, std::string_view key, auto& target, auto... bounds) {
  if (knows_key(fields, key)) {
    fields.read(key, target, bounds...);
  }
}

}  // namespace civrules::load
