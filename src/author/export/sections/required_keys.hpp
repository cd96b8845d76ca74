#pragma once

#include <span>
#include <string_view>

#include "load/loader.hpp"

namespace civrules::author {

/// A key that Freeciv requires, although a plugin may leave it out.
struct RequiredKey {
  load::SectionTopic topic;
  std::string_view key;
  /// The default of civrules, in Freeciv's syntax. Empty if there is none or only the client uses
  /// the key. The value is then copied from the ruleset's first section of the same kind.
  std::string_view value;
  Dialects dialects = dialects::all;
};

std::span<const RequiredKey> required_keys();

}  // namespace civrules::author
