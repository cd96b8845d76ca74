#pragma once

#include "messages/statement.hpp"
#include "wire/rpc.hpp"

namespace civrules::wire {

/// An object with the statement's `kind`, `parts` and `text`.
Json json_of(const Statement& statement);

}  // namespace civrules::wire
