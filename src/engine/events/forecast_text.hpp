#pragma once

#include <functional>
#include <string>

#include "engine/events/forecast.hpp"
#include "engine/events/message.hpp"

namespace civrules {

/// Gives the names of a context's players and city.
using ContextNames = std::function<PlaceholderValues(const Context&)>;

/// Such as "-25 gold" or "+25% science in Rome for 10 turns". Empty if a player would notice
/// nothing.
std::string in_words(const World& world, const OutcomeForecast& forecast,
                     const ContextNames& names);

}  // namespace civrules
