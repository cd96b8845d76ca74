#pragma once

#include <optional>
#include <string>
#include <vector>

#include "console/console_options.hpp"
#include "console/text/layout.hpp"

// What passes between the full screen and a terminal: keys one way, and frames the other.

namespace civrules::console {

/// A character cell, from 0,0 at the top left.
struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
};

struct Key {
  /// A character, or a name such as "Enter", "Up", "F2", "Ctrl-C", "Click" or "WheelUp".
  std::string name;
  /// For the mouse: where the button was let go, and where it was pressed.
  Point at;
  Point from;
  /// Pasted characters are only ever text, and never orders.
  bool is_pasted = false;
};

/// What a terminal can show.
struct Appearance {
  static constexpr int basic_colours = 8;
  static constexpr int full_colours = 256;

  bool has_unicode = false;
  /// 0, `basic_colours` or `full_colours`.
  int colours = 0;

  /// With fewer colours, backgrounds would not leave the text readable.
  bool has_backgrounds() const { return colours >= full_colours; }
  std::string_view pick(std::string_view unicode, std::string_view ascii) const {
    return has_unicode ? unicode : ascii;
  }
};

/// A whole screen, in only the characters and colours that its Appearance allows.
struct Frame {
  std::vector<StyledLine> rows;
  /// Nothing to hide the terminal's cursor.
  std::optional<Point> cursor;
  ConsoleState state = ConsoleState::ready;
};

/// The full screen of a local game or of a served one, as a terminal drives it.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// Passes on the keys, of which there may be none, and asks for a frame of that size.
  virtual void send(std::vector<Key> keys, ScreenSize size) = 0;
  /// A new frame, if there is one. It waits for nothing but the game's own work.
  virtual std::optional<Frame> take_frame() = 0;
  /// A descriptor that is readable when there may be a new frame, or -1.
  virtual int descriptor() const = 0;
  /// Called when the frame is on the terminal.
  virtual void on_shown() {}
};

}  // namespace civrules::console
