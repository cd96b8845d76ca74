#pragma once

#include <optional>
#include <string_view>

#include "load/dialects/read_mode.hpp"

// The keys, and the choices for a key, that only some versions read.

namespace civrules::load {

/// A key that civrules reads for other versions, and that the server of these versions ignores.
struct VersionIgnoredKey {
  std::string_view section_prefix;
  std::string_view key;
  Dialects ignored_by;
  /// What to write instead.
  std::string_view advice;
};

/// Null if a section that is read in this mode may have the key or table.
const VersionIgnoredKey* find_ignored_key(std::string_view section, std::string_view key,
                                          ReadMode mode);

/// The dialects in which `key` may have the value `name`. Nothing if that does not depend on the
/// dialect.
std::optional<Dialects> dialects_with_choice(std::string_view key, std::string_view name);

}  // namespace civrules::load
