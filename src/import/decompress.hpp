#pragma once

#include <optional>
#include <string>

#include "base/report.hpp"

namespace civrules::import {

/// The text of a file that is plain, or compressed with gzip, xz, bzip2 or zstd, whatever its name
/// says.
std::optional<std::string> read_decompressed(const std::string& path, Report& report);

}  // namespace civrules::import
