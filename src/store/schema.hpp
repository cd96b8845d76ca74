#pragma once

#include <span>
#include <string_view>

namespace civrules::store {

/// The SQL of data/migrations, built in. Entry n takes a saved game from format n to format n + 1.
extern const std::span<const std::string_view> migrations;

}  // namespace civrules::store
