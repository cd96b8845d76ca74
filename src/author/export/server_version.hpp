#pragma once

#include <string>

#include "rules/ruleset.hpp"

namespace civrules::author {

/// The versions for which a ruleset can be exported. It is always exported for its own.
inline constexpr Dialects export_versions{Dialect::v3_0, Dialect::v3_1, Dialect::v3_2};

/// Such as "Freeciv 3.2".
inline std::string server_name(const Ruleset& rules) {
  return "Freeciv " + std::string(name_of(rules.dialect));
}

}  // namespace civrules::author
