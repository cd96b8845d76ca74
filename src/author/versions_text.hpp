#pragma once

#include <string>

#include "rules/dialect.hpp"

namespace civrules::author {

/// The versions of Freeciv in the set, such as "2.6 to 3.1", followed by a fork if it has one.
std::string versions_text(Dialects set);
/// Such as "Freeciv 3.2" or "Freeciv21".
std::string server_name(Dialect dialect);

}  // namespace civrules::author
