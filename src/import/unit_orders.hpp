#pragma once

#include "import/save_reader.hpp"

namespace civrules::import {

/// A save writes a direction as its key on a numeric keypad. These are in the order of Direction.
inline constexpr std::string_view direction_keys = "78946123";

/// Gives a unit the standing order that comes nearest to its row's automation or queued orders.
void read_unit_orders(SaveReader& save, const syntax::EntrySet& row, UnitId unit);

}  // namespace civrules::import
