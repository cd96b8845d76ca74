#include "engine/discoveries/knowledge.hpp"

#include <algorithm>
#include <cmath>

#include "engine/discoveries/cells.hpp"

namespace civrules {
namespace {

/// The centre's quantity, raised toward 1 by the city's modifier.
double modified_measure(const World& world, CityId city, CellMeasure measure,
                        DiscoveryModifier modifier) {
  const double base = factor_value(world, {.quantity = id_of(measure)}, cell_of(world, city));
  const int raised = world.city(city).group.modifiers[modifier];
  return base + (1 - base) * std::clamp(raised / double{knowledge_unit}, 0.0, 1.0);
}

double farmland_drive(const World& world, CityId city) {
  const double arable =
      modified_measure(world, city, CellMeasure::arability, DiscoveryModifier::arability);
  const double accessible =
      modified_measure(world, city, CellMeasure::accessibility, DiscoveryModifier::accessibility);
  return std::clamp(arable * accessible * (accessible - 0.2) / 0.8, 0.0, 1.0);
}

double population_drive(const World& world, const City& city, int limit) {
  if (city.group.has(world.rules().discovery.polity)) {
    return 1;
  }
  const auto people = static_cast<double>(city.population());
  return 0.1 + 0.9 * people / (people + 10'000.0 * limit / knowledge_unit);
}

/// How strongly the city's surroundings support the knowledge. The higher it is, the likelier the
/// value is to rise.
double drive_of(const World& world, CityId city, const CityKnowledge& knowledge, int limit) {
  // Worlds takes this one mean over the cells that exist.
  const MissingCells missing = knowledge.drive == CityKnowledge::Drive::water
                                   ? MissingCells::are_left_out
                                   : MissingCells::count_as_empty;
  double drive = knowledge.drive_pct / 100.0;
  for (const DiscoveryFactor& factor : knowledge.factors) {
    drive *= factor_value(world, factor, cell_of(world, city), missing);
  }
  switch (knowledge.drive) {
    case CityKnowledge::Drive::water:
    case CityKnowledge::Drive::factors: return drive;
    case CityKnowledge::Drive::farmland: return drive * farmland_drive(world, city);
    case CityKnowledge::Drive::population:
      return drive * population_drive(world, world.city(city), limit);
  }
  return drive;
}

}  // namespace

int drifted_value(const World& world, CityId city, CityKnowledgeId knowledge, std::int64_t days,
                  RandomStream& random) {
  const CityKnowledge& definition = world.rules().knowledges[knowledge];
  const auto [value, limit] = *world.city(city).group.knowledges[knowledge];
  const double draw = random.fraction();
  const double pull = std::clamp(drive_of(world, city, definition, limit) - draw * draw, -1.0, 1.0);
  const double gap = std::trunc(pull > 0 ? (limit - value) * pull : value * pull);

  const auto time = static_cast<double>(days);
  const double exact = value + gap * time / (time + static_cast<double>(definition.days));
  // Rounds up or down at random, so that small steps are not lost.
  return static_cast<int>(std::floor(exact + random.fraction()));
}

}  // namespace civrules
