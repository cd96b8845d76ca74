#pragma once

#include <variant>

#include "rules/ruleset.hpp"

namespace civrules {

/// What a city builds: a unit type, a building, or nothing.
struct Item {
  UnitTypeId unit;
  BuildingId building;

  Item() = default;
  Item(UnitTypeId type) : unit(type) {}
  Item(BuildingId id) : building(id) {}
  static Item of(const Product& product) {
    return std::visit([](auto id) { return Item(id); }, product);
  }

  explicit operator bool() const { return unit || building; }
  bool operator==(const Item&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("unit", self.unit);
    visit("building", self.building);
  }
};

}  // namespace civrules
