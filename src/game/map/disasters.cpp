#include "game/map/disasters.hpp"

#include <cstdint>
#include <vector>

#include "engine/conditions/evaluate.hpp"
#include "game/city/buildings.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/map/random_extras.hpp"
#include "game/messages/tell.hpp"

namespace civrules::game {
namespace {

/// Returns false if the disaster destroys the city.
bool apply_disaster(Game& game, CityId city, const Disaster& disaster) {
  const auto does = [&](DisasterEffect damage) { return disaster.damage.contains(damage); };
  if (does(DisasterEffect::pollution)) {
    pollute(game, city, ExtraCause::pollution);
  }
  if (does(DisasterEffect::fallout)) {
    pollute(game, city, ExtraCause::fallout);
  }
  const bool kills = does(DisasterEffect::reduce_to_destruction) ||
                     (does(DisasterEffect::reduce_population) && game.city(city).size > 1);
  if (kills && !shrink_city(game, city, 1)) {
    return false;
  }
  if (does(DisasterEffect::destroy_building)) {
    std::vector<BuildingId> exposed = improvements_of(game, city);
    std::erase_if(exposed, [&](BuildingId id) {
      return game.rules().buildings[id].flags.contains(BuildingFlag::disaster_proof);
    });
    if (!exposed.empty()) {
      const BuildingId lost = game.state.random.nature.pick(exposed);
      game.world.set_building(city, lost, false);
      tell_owner(game, news::building_lost, city, lost);
    }
  }
  if (does(DisasterEffect::empty_food_stock)) {
    game.data(city).food_stock = 0;
  }
  if (does(DisasterEffect::empty_shield_stock)) {
    set_shields(game, city, 0);
  }
  return true;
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
      context.city = apply_disaster(game, city, disaster) ? city : CityId();
      game.fire(Event::disaster, context);
    }
  }
}

}  // namespace civrules::game
