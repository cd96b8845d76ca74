#pragma once

// Transitional: include the header below instead.
#include "mechanics/player/spaceship.hpp"
