#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "engine/discoveries/discovery_turn.hpp"
#include "game/city/city_data.hpp"
#include "game/player/player_data.hpp"
#include "game/unit/unit_data.hpp"

namespace civrules::game {

/// A separate random generator for each subject, so that an extra fight does not change the next
/// disaster.
struct RandomStreams {
  RandomStream start;
  RandomStream order;
  RandomStream combat;
  RandomStream covert;
  RandomStream units;
  RandomStream cities;
  RandomStream research;
  RandomStream politics;
  RandomStream nature;
  RandomStream barbarians;

  static RandomStreams of(std::uint64_t seed);
  static void fields(auto& self, auto& visit) {
    visit("start", self.start);
    visit("order", self.order);
    visit("combat", self.combat);
    visit("covert", self.covert);
    visit("units", self.units);
    visit("cities", self.cities);
    visit("research", self.research);
    visit("politics", self.politics);
    visit("nature", self.nature);
    visit("barbarians", self.barbarians);
  }
};

/// The progress toward global warming or nuclear winter.
struct ClimateStress {
  int accumulated = 0;
  int tolerance = 0;

  static void fields(auto& self, auto& visit) {
    visit("accumulated", self.accumulated);
    visit("tolerance", self.tolerance);
  }
};

/// An extra that has been bought with infrastructure points, and has not yet appeared.
struct ExtraPlacement {
  TileId tile;
  ExtraId extra;
  int turns_left = 0;

  static void fields(auto& self, auto& visit) {
    visit("tile", self.tile);
    visit("extra", self.extra);
    visit("turns_left", self.turns_left);
  }
};

/// The name that a rule or a script has given to a place.
struct TileLabel {
  TileId tile;
  std::string text;

  static void fields(auto& self, auto& visit) {
    visit("tile", self.tile);
    visit("text", self.text);
  }
};

/// The units and cities with ids below these came from a Freeciv save, under its numbers.
struct ImportedIds {
  int units = 0;
  int cities = 0;

  static void fields(auto& self, auto& visit) {
    visit("units", self.units);
    visit("cities", self.cities);
  }
};

enum class GameEndReason : std::uint8_t {
  declared,
  draw,
  conquest,
  culture,
  last_turn,
  space_race
};

/// How a game ended, and who won.
struct GameEnding {
  GameEndReason reason = GameEndReason::draw;
  std::vector<PlayerId> winners;

  static void fields(auto& self, auto& visit) {
    visit("reason", self.reason);
    visit("winners", self.winners);
  }
};

/// The part of a game that no requirement can read; the rest is in the World. In the tables by id,
/// an unused id holds nullopt.
struct GameState {
  std::uint64_t seed = 0;
  RandomStreams random;
  DiscoveryClock discovery_clock;
  /// Whether conquest, culture, the space race, the last turn or a draw can end the game. False in
  /// a scenario test, where only a rule can make a winner.
  bool checks_standard_endings = true;
  bool new_cities_allowed = true;
  /// True while year 0 is shown as year 1. The next year is still counted from 0.
  bool skipped_year_0 = false;
  std::optional<GameEnding> ending;

  IdVector<PlayerId, std::optional<PlayerData>> players;
  IdVector<CityId, std::optional<CityData>> cities;
  IdVector<UnitId, std::optional<UnitData>> units;
  /// For each tile within borders, the tile of the city or base that claims it.
  IdVector<TileId, TileId> claims;
  /// One entry for each tile with an owned base that gives vision or claims borders, in tile order.
  std::vector<VisionSource> base_vision;
  std::vector<TreatyProposal> proposals;
  /// At most one for each tile, oldest first.
  std::vector<ExtraPlacement> placements;
  /// In tile order.
  std::vector<TileLabel> labels;

  /// How many revolutions have ended in each government.
  IdVector<GovernmentId, int> revolutions;
  ClimateStress warming;
  ClimateStress winter;
  ImportedIds imported_ids;

  static void fields(auto& self, auto& visit) {
    visit("seed", self.seed);
    visit("random", self.random);
    visit("discovery_clock", self.discovery_clock);
    visit("is_contest", self.checks_standard_endings);
    visit("new_cities_allowed", self.new_cities_allowed);
    visit("skipped_year_0", self.skipped_year_0);
    visit("ending", self.ending);
    visit("players", self.players);
    visit("cities", self.cities);
    visit("units", self.units);
    visit("claims", self.claims);
    visit("outposts", self.base_vision);
    visit("proposals", self.proposals);
    visit("revolutions", self.revolutions);
    visit("warming", self.warming);
    visit("winter", self.winter);
    visit("placements", self.placements);
    visit("imported_ids", self.imported_ids);
    visit("labels", self.labels);
  }
};

}  // namespace civrules::game
