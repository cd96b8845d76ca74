#pragma once

namespace civrules {

/// How a player's trade is split among science, gold and luxury, in percent.
struct TaxRates {
  int science = 100;
  int tax = 0;
  int luxury = 0;

  bool operator==(const TaxRates&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("science", self.science);
    visit("tax", self.tax);
    visit("luxury", self.luxury);
  }
};

}  // namespace civrules
