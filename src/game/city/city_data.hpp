#pragma once

#include <string>
#include <variant>
#include <vector>

#include "game/map/vision_source.hpp"
#include "mechanics/game_facts.hpp"

namespace civrules::game {

/// Where a city's shields came from. This decides how many survive a change of production.
struct ShieldStockOrigin {
  /// The item in production, the shield stock and the surplus as of the city's last turn.
  BuildItem original;
  int stock = 0;
  int last_surplus = 0;
  /// Shields added since then: by Help Wonder, and by Recycle Unit or buying.
  int from_caravans = 0;
  int from_disbanding = 0;

  static void fields(auto& self, auto& visit) {
    visit("original", self.original);
    visit("stock", self.stock);
    visit("last_surplus", self.last_surplus);
    visit("from_caravans", self.from_caravans);
    visit("from_disbanding", self.from_disbanding);
  }
};

/// The part of a city's state that is not in the World. The tiles that it works are in the World.
struct CityData {
  std::string name;
  SpecialistCounts specialists;

  BuildItem production;
  std::vector<BuildItem> worklist;
  ShieldStockOrigin shield_origin;
  /// Whether a unit that costs all of its citizens may be built, which ends the city.
  bool may_disband = false;

  bool was_happy = false;
  int rapture_turns = 0;
  int disorder_turns = 0;
  int turn_last_built = 0;
  /// The turn of the last plague. Negative if there has been none.
  int turn_plague = -1;
  int airlifts = 0;
  int tech_thefts = 0;
  bool did_buy = false;
  bool did_sell = false;
  VisionSource sight;

  static void fields(auto& self, auto& visit) {
    visit("name", self.name);
    visit("specialists", self.specialists);
    visit("production", self.production);
    visit("worklist", self.worklist);
    visit("ledger", self.shield_origin);
    visit("may_disband", self.may_disband);
    visit("was_happy", self.was_happy);
    visit("rapture_turns", self.rapture_turns);
    visit("disorder_turns", self.disorder_turns);
    visit("turn_last_built", self.turn_last_built);
    visit("turn_plague", self.turn_plague);
    visit("airlifts", self.airlifts);
    visit("tech_thefts", self.tech_thefts);
    visit("did_buy", self.did_buy);
    visit("did_sell", self.did_sell);
    visit("sight", self.sight);
  }
};

}  // namespace civrules::game
