#pragma once

#include <span>

#include "base/failure.hpp"
#include "game/game.hpp"

// The last steps in setting up a game that is already under way. No step fires an event.
//
//  1. Check unfit_for_play(), construct a Game, and set `world`'s settings and date.
//  2. make_map() (game/setup.hpp). Write terrains, extras, each tile's `owner`, `extras_owner` and
//     `worked_by` straight into `world`, and `state.claims`.
//  3. add_player() (game/player/players.hpp) for each, under its own number. Write the rest
//     straight into `world`, `data(player)` and `research(player)`. Techs and the target go to
//     every member of a team; the target may be `future_tech`.
//  4. reveal() (game/map/vision.hpp) what each player knows.
//  5. add_cities_and_units(), and write what their records do not hold.
//  6. derive_the_rest().

namespace civrules::import {

/// The highest number that an imported city or unit may have.
inline constexpr int max_imported_number = 250'000;

/// A city's or a unit's record from a save, with the player whose section it is in.
template <class Record>
struct OwnedRecord {
  PlayerId owner;
  Record record;
};

/// Makes the cities and units, whose numbers become their ids. After a failure the game must be
/// discarded.
std::optional<Failure> add_cities_and_units(game::Game& game,
                                            std::span<const OwnedRecord<CityRecord>> cities,
                                            std::span<const OwnedRecord<UnitRecord>> units);

/// Derives all that a save leaves out, and repairs inconsistencies as Freeciv does.
void derive_the_rest(game::Game& game);

}  // namespace civrules::import
