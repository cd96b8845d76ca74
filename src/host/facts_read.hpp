#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/rulebook.hpp"

namespace civrules::host {

/// A fact that some rule reads, and that only a host can supply.
struct FactRead {
  std::string_view fact;
  /// Which setting or quantity. Empty for all other facts.
  std::string name;
  /// One of the rules that read it.
  Span span;
  bool was_set = false;
};

/// In order of fact and name. Cells come from tiles on a map, and from cities without one.
std::vector<FactRead> facts_read(const Rulebook& book, bool with_map);

}  // namespace civrules::host
