#pragma once

#include <nlohmann/json_fwd.hpp>

#include "base/report.hpp"

// The JSON form of diagnostics, which `--json` prints and the service sends. It is the schema
// `Diagnostic` of data/openrpc.json.

namespace civrules::wire {

/// An array with an object for each diagnostic.
nlohmann::ordered_json json_of(const Report& report);

/// Adds the members `file`, `line` and `column`.
void add_place(nlohmann::ordered_json& object, const SourceLocation& place);

}  // namespace civrules::wire
