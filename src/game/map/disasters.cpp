#include "game/map/disasters.hpp"

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/conditions/evaluate.hpp"
#include "game/city/buildings.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/map/random_extras.hpp"
#include "game/messages/tell.hpp"
#include "game/scripts/signals.hpp"

namespace civrules::game {
namespace {

bool destroy_random_building(Game& game, CityId city) {
  std::vector<BuildingId> exposed = improvements_of(game, city);
  std::erase_if(exposed, [&](BuildingId id) {
    return game.rules().buildings[id].flags.contains(BuildingFlag::disaster_proof);
  });
  if (exposed.empty()) {
    return false;
  }
  const BuildingId lost = game.state.random.nature.pick(exposed);
  lose_building(game, city, lost, BuildingLossReason::disaster);
  tell_owner(game, news::building_lost, city, lost);
  return true;
}

/// Returns whether it did any harm. The city may be gone afterwards.
bool apply_disaster(Game& game, CityId city, const Disaster& disaster) {
  const auto does = [&](DisasterEffect damage) { return disaster.damage.contains(damage); };
  bool harmed = does(DisasterEffect::pollution) && pollute(game, city, ExtraCause::pollution);
  harmed |= does(DisasterEffect::fallout) && pollute(game, city, ExtraCause::fallout);
  const bool kills = does(DisasterEffect::reduce_to_destruction) ||
                     (does(DisasterEffect::reduce_population) && game.city(city).size > 1);
  if (kills && !shrink_city(game, city, 1, CitySizeReason::disaster)) {
    return true;
  }
  harmed |= does(DisasterEffect::destroy_building) && destroy_random_building(game, city);
  harmed |= does(DisasterEffect::empty_food_stock) &&
            std::exchange(game.world.details(city).food_stock, 0) > 0;
  if (does(DisasterEffect::empty_shield_stock)) {
    harmed |= game.city(city).shield_stock > 0;
    set_shields(game, city, 0);
  }
  return harmed || kills;
}

}  // namespace

void roll_disasters(Game& game) {
  const std::int64_t rate = game.settings()[Setting::disasters];
  for (const CityId city : copy_of(game.world.cities())) {
    for (const DisasterId id : game.rules().disasters.ids()) {
      const Disaster& disaster = game.rules().disasters[id];
      if (!game.world.has(city) ||
          game.state.random.nature.below(1'000'000) >= rate * disaster.frequency ||
          !may_hold(game.world, disaster.reqs, game.world.context(city))) {
        continue;
      }
      Context context = game.world.context(city);
      context.topic = EventTopic::of(RequirementKind::disaster, id);
      tell_owner(game, news::disaster, city, disaster);
      const bool harmed = apply_disaster(game, city, disaster);
      context.city = if_present(game, city);
      context.reason = harmed ? EventReason::harmful : EventReason::harmless;
      game.fire(Event::disaster, context);
      signal_between_steps(game, ScriptSignal::disaster_occurred, id, context.city, harmed);
      signal_between_steps(game, ScriptSignal::disaster, id, if_present(game, city));
    }
  }
}

}  // namespace civrules::game
