#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "console/layout.hpp"

namespace civrules::console {

/// Where the console writes. It cannot read, so a console never waits for its player.
class Window {
 public:
  virtual ~Window() = default;

  /// Whether somebody is typing at a screen that can be redrawn.
  virtual bool is_interactive() const = 0;
  virtual ScreenSize size() const = 0;
  virtual void write(std::string_view text) = 0;
};

/// A window with a keyboard.
class Terminal : public Window {
 public:
  /// Gives the words that may follow the finished words of a line.
  using Completer = std::function<std::vector<std::string>(std::string_view line)>;
  /// May write, and gives the prompt from then on; or nothing, to end the input.
  using Interruption = std::function<std::optional<std::string>()>;

  /// Nothing at the end of the input.
  virtual std::optional<std::string> read_line(const std::string& prompt,
                                               const Completer& complete) = 0;
  /// While a line is being edited, calls `attend` whenever the descriptor can be read.
  virtual void watch(int /*descriptor*/, const Interruption& /*attend*/) {}
  /// Likewise calls `redraw` when the window's size changes, or the program comes back to it.
  virtual void on_resize(const Interruption& /*redraw*/) {}
};

/// With line editing if both streams are terminals; otherwise it reads plain lines and echoes them.
std::unique_ptr<Terminal> open_terminal(std::FILE* input, std::FILE* output);

}  // namespace civrules::console
