#pragma once

#include "load/loader.hpp"

namespace civrules::load {

/// Reports the sections, keys, tables, columns and values that nothing has read, once all else is
/// loaded. In a strict section each is an error, as the rule would not do what it says.
void report_unread(RulesetLoader& loader);

}  // namespace civrules::load
