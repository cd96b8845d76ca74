#pragma once

#include <cstdint>

namespace civrules::game {

/// How a legal action turned out. Only success uses up the actor and costs the action's moves.
enum class ActionEnd : std::uint8_t { succeeded, failed, caught };

}  // namespace civrules::game
