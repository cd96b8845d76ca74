#include "mechanics/player/spaceship.hpp"

#include <algorithm>

namespace civrules {
namespace {

/// How many groups of such parts are both built and held by the structurals.
int groups_of(const ShipParts& parts, ShipPart kind) {
  const int held =
      parts[ShipPart::structural] * complete_ship[kind] / complete_ship[ShipPart::structural];
  return std::min(parts[kind], held) / smallest_ship[kind];
}

int engines(const ShipParts& parts) {
  return groups_of(parts, ShipPart::component);
}

int habitats(const ShipParts& parts) {
  return groups_of(parts, ShipPart::module);
}

}  // namespace

bool can_fly(const ShipParts& parts) {
  return engines(parts) > 0 && habitats(parts) > 0;
}

int flight_years(const ShipParts& parts, int travel_pct) {
  // The first six structurals weigh double.
  const int structurals = parts[ShipPart::structural];
  const int tons = 100 * (structurals + std::min(structurals, 6)) + 800 * engines(parts) +
                   3600 * habitats(parts);
  return tons * travel_pct / 100 / (200 * engines(parts) + 20);
}

int landing_score(const ShipParts& parts) {
  return 100 * habitats(parts);
}

}  // namespace civrules
