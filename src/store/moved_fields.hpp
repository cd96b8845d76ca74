#pragma once

#include <string_view>

#include "game/game.hpp"
#include "store/definition_names.hpp"

namespace civrules::store {

/// Completes a snapshot that was unpacked from `bytes` with the fields that formats 1 to 3 kept in
/// other places. A state without those stays as it is. Throws `CorruptDataError`.
void read_moved_fields(std::string_view bytes, const DefinitionNames& definitions,
                       game::GameSnapshot& snapshot);

}  // namespace civrules::store
