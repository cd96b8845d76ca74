#pragma once

#include "console/terminal/terminal.hpp"

namespace civrules::console {

/// A terminal with libedit's editing keys, history and completion. Both streams must be ttys.
std::unique_ptr<Terminal> open_line_editor(std::FILE* input, std::FILE* output);

}  // namespace civrules::console
