#pragma once

#include <memory>

#include "console/screen/frame.hpp"

namespace civrules::console {

/// The terminal on standard input and output, in full-screen mode. It is restored when this is
/// destroyed, while the program is suspended, and if the program crashes.
class CursesTerminal {
 public:
  /// Whether both streams are a terminal that can move its cursor.
  static bool is_available();

  explicit CursesTerminal(ColourMode colour);
  ~CursesTerminal();

  Appearance appearance() const;
  ScreenSize size() const;

  /// Passes keys to the source and shows its frames, until the player leaves, the terminal goes
  /// away, or a signal asks the program to end.
  void run(FrameSource& source);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace civrules::console
