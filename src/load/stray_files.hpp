#pragma once

#include <span>

#include "load/shelf.hpp"

namespace civrules::load {

/// Names the files in the folders of plugins that the load has not read, but for those that are
/// plainly no rules, such as a README, a picture or a scenario.
void report_stray_files(std::span<const Package> packages, Shelf& shelf);

}  // namespace civrules::load
