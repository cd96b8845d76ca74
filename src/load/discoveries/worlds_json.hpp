#pragma once

#include <optional>

#include "load/packages/package.hpp"
#include "syntax/json.hpp"

namespace civrules::load {

inline constexpr auto discovery_keys =
    name_list("id", "name", "gainConditions", "holdConditions", "gainEffects", "lossEffects",
              "eventTimeToTrigger", "eventTimeToTriggerFactors", "spreadChance", "spreadConditions",
              "drivesOut", "keptOutBy", "gainText", "lossText");

/// Parses one of the JSON files of a Worlds mod, and gives each known key its usual letter case.
std::optional<syntax::JsonNode> read_worlds_json(FileId file, ReadMode mode, Report& report);

}  // namespace civrules::load
