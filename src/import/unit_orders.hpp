#pragma once

#include "import/save_reader.hpp"

namespace civrules::import {

/// Gives a unit the standing order that comes nearest to its row's automation or queued orders.
void read_unit_orders(SaveReader& save, const syntax::EntrySet& row, UnitId unit);

}  // namespace civrules::import
