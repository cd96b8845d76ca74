#pragma once

#include <string>

namespace civrules::cli {

/// civrules(1) in roff, made from the same tables as `--help`.
std::string man_page();

}  // namespace civrules::cli
