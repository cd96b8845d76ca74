#pragma once

#include <string>

#include "rules/dialect.hpp"

namespace civrules::author {

/// The versions of Freeciv in the set, such as "2.6 to 3.1", followed by a fork if it has one.
std::string versions_text(Dialects set);

}  // namespace civrules::author
