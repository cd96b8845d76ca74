#pragma once

// Transitional: include the header below instead.
#include "game/game.hpp"
#include "mechanics/player/tech_tree.hpp"
