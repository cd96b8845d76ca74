#pragma once

#include "rules/ruleset.hpp"

namespace civrules {

/// An activity, with the extra that it builds or removes, if any.
struct UnitTask {
  Activity activity = Activity::idle;
  ExtraId extra;

  bool operator==(const UnitTask&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("activity", self.activity);
    visit("extra", self.extra);
  }
};

}  // namespace civrules
