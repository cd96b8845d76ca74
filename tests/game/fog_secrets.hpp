#pragma once

#include "game/game.hpp"

/// A copy of the game after many random changes, none of which the viewer can perceive.
civrules::game::Game with_other_secrets(const civrules::game::Game& game,
                                        civrules::RandomStream& random);
