#pragma once

#include <map>
#include <stdexcept>
#include <string>

#include "engine/world.hpp"
#include "load/files/file_system.hpp"
#include "load/load.hpp"

namespace civrules::testing {

/// A world of 40x20 tiles of grassland under a ruleset of names only, with one player. Each key of
/// `plugins` is the name of a file, which is a plugin by itself.
inline World tiny_world(const std::map<std::string, std::string>& plugins) {
  load::RecordedFiles recording{.files = plugins, .working_folder = "/"};
  recording.files["rules/tiny/techs.ruleset"] = "[advance_fire]\nname = \"Fire\"\n";
  recording.files["rules/tiny/units.ruleset"] = "[unit_scout]\nname = \"Scout\"\n";
  recording.files["rules/tiny/terrain.ruleset"] = R"(
[terrain_grassland]
name = "Grassland"
[terrain_ocean]
name = "Ocean"
class = "Oceanic"
[terrain_hills]
name = "Hills"
[terrain_forest]
name = "Forest"
[extra_river]
name = "River"
)";
  load::RulesetRequest request{.ruleset = "tiny", .data_path = {"rules"}};
  for (const auto& [path, text] : plugins) {
    request.plugins.push_back(path);
  }
  load::FileSystem files(std::move(recording));
  Report report;
  auto rules = load::load_ruleset(request, files, report);
  if (!rules) {
    throw std::runtime_error(render(report));
  }
  World world(std::move(rules));
  world.make_map(MapGrid(40, 20, {}), TerrainId(0));
  world.add_player({});
  return world;
}

inline constexpr PlayerId first_player{0};

}  // namespace civrules::testing
