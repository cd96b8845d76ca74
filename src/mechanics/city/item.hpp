#pragma once

#include <variant>

#include "rules/ruleset.hpp"

namespace civrules {

/// What a city builds: a unit type, a building, or nothing.
struct BuildItem {
  UnitTypeId unit;
  BuildingId building;

  BuildItem() = default;
  BuildItem(UnitTypeId type) : unit(type) {}
  BuildItem(BuildingId id) : building(id) {}
  static BuildItem of(const ProductionTarget& product) {
    return std::visit([](auto id) { return BuildItem(id); }, product);
  }

  explicit operator bool() const { return unit || building; }
  bool operator==(const BuildItem&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("unit", self.unit);
    visit("building", self.building);
  }
};

}  // namespace civrules
