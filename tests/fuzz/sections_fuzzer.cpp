#include <array>

#include <fmt/core.h>

#include "fuzz/support.hpp"
#include "rules/dialect.hpp"

namespace civrules::fuzz {

/// Text with a header is the whole of a Freeciv ruleset, in the dialect that its length picks.
/// Any other is a plugin.
void try_input(std::string_view input) {
  if (!input.starts_with("[datafile]")) {
    return load_and_use_plugin("p.ruleset", input);
  }
  load::RecordedFiles disk;
  for (const std::string_view part :
       {"game", "techs", "buildings", "governments", "units", "terrain", "cities", "styles",
        "nations", "effects", "actions"}) {
    disk.files[fmt::format("data/r/{}.ruleset", part)] = input;
  }
  const std::array dialects{Dialect::v2_1, Dialect::v2_5, Dialect::v3_0, Dialect::v3_3};
  load_and_use(
      {.ruleset = "r", .data_path = {"data"}, .dialect = dialects[input.size() % dialects.size()]},
      disk);
}

}  // namespace civrules::fuzz
