#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

struct ConfirmOptions {
  std::string detail;
  /// The keys that mean yes, beside `y`.
  std::vector<std::string> other_keys{"Enter"};
};

/// Opens a dialog that runs the action on a yes.
Window& confirm(ScreenContext& screen, const std::string& question, std::function<void()> action,
                const ConfirmOptions& options = {});

}  // namespace civrules::console
