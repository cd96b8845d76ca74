#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "console/text/layout.hpp"

namespace civrules::console {

/// The console's output. It has no input side, so a console never blocks on its player.
class OutputWindow {
 public:
  virtual ~OutputWindow() = default;

  /// Whether somebody is typing at a screen that can be redrawn.
  virtual bool is_interactive() const = 0;
  virtual ScreenSize size() const = 0;
  virtual void write(std::string_view text) = 0;
};

/// A window that can also read lines from the player.
class Terminal : public OutputWindow {
 public:
  /// Returns the words that may follow the finished words of a line.
  using Completer = std::function<std::vector<std::string>(std::string_view line)>;
  /// Called while a line is being edited, and may write to the terminal. Returns the new prompt, or
  /// nothing to end the input.
  using EditingCallback = std::function<std::optional<std::string>()>;

  /// Returns nothing at the end of the input.
  virtual std::optional<std::string> read_line(const std::string& prompt,
                                               const Completer& complete) = 0;
  /// While a line is being edited, calls `on_readable` whenever the descriptor is readable.
  virtual void watch(int /*descriptor*/, const EditingCallback& /*on_readable*/) {}
  /// While a line is being edited, calls `redraw` after a resize or on resuming from Ctrl-Z.
  virtual void on_resize(const EditingCallback& /*redraw*/) {}
};

/// Uses the line editor if both streams are ttys. Otherwise it reads plain lines and echoes them.
std::unique_ptr<Terminal> open_terminal(std::FILE* input, std::FILE* output);

}  // namespace civrules::console
