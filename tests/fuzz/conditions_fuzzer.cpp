#include <fmt/core.h>

#include "fuzz/support.hpp"

namespace civrules::fuzz {

/// The input is tried both as a condition and as a formula.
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
)",
                                               input));
}

}  // namespace civrules::fuzz
