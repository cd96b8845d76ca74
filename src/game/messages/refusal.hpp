#pragma once

#include "messages/statement.hpp"

namespace civrules::game {

/// Why a command cannot be carried out: a statement of a kind in messages/refusals.hpp. One that
/// comes from validate() tells the command's actor nothing that is hidden from that player.
struct Refusal : Statement {};

}  // namespace civrules::game
