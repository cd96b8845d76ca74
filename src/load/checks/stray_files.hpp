#pragma once

#include <span>

#include "load/files/file_finder.hpp"

namespace civrules::load {

/// Warns of the files in plugin folders that the load has not read, except those that are plainly
/// not rules, such as a README, a picture or a scenario.
void report_stray_files(std::span<const RulesPackage> packages, FileFinder& finder);

}  // namespace civrules::load
