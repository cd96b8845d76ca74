#include <fmt/core.h>

#include "fuzz/support.hpp"

namespace civrules::fuzz {

/// The input is tried as a condition, as an amount and as the comparison of a Formula requirement.
void try_input(std::string_view input) {
  load_and_use_plugin("p.ruleset", fmt::format(R"([effect_x]
type = "Growth_Food"
condition = ${}$
)",
                                               input));
  load_and_use_plugin("p.ruleset", fmt::format(R"([effect_x]
type = "Gold"
value = ${}$
reqs = {{ "type", "name"
  "Event", "City_Turn"
}}
[target_x]
kind = "City"
)",
                                               input));
  load_and_use_plugin("p.ruleset", fmt::format(R"([effect_x]
type = "Gold"
reqs = {{ "type", "name"
  "Event", "City_Turn"
  "Formula", ${}$
}}
[target_x]
kind = "City"
)",
                                               input));
}

}  // namespace civrules::fuzz
