#pragma once

// Transitional: include the header below instead.
#include "game/game.hpp"
#include "mechanics/unit/movement.hpp"
