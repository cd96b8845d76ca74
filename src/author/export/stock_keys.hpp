#pragma once

#include <span>
#include <string_view>

#include "load/loader.hpp"

namespace civrules::author {

/// A key that Freeciv 3.0 insists on, although a plugin may leave it out.
struct StockKey {
  load::SectionTopic topic;
  std::string_view key;
  /// What civrules takes it to be, as Freeciv would have it written. Empty for what concerns only
  /// the client or has no default: the ruleset's first section of the kind then lends its value.
  std::string_view value;
};

std::span<const StockKey> stock_keys();

}  // namespace civrules::author
