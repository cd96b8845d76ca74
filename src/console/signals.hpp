#pragma once

#include <array>
#include <csignal>
#include <optional>

// Ways to hear of a signal without being ended by it.

namespace civrules::console {

/// While it lives, Ctrl-C interrupts a wait and is noted, instead of ending the program.
class InterruptGuard {
 public:
  explicit InterruptGuard(bool is_wanted = true);
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  bool was_interrupted() const;

 private:
  std::optional<struct sigaction> previous_;
};

/// While it lives, SIGHUP and SIGTERM end standard input and not the program, which can then close
/// its game properly.
class HangUpGuard {
 public:
  HangUpGuard();
  HangUpGuard(const HangUpGuard&) = delete;
  HangUpGuard& operator=(const HangUpGuard&) = delete;
  ~HangUpGuard();

  static bool has_hung_up();

 private:
  std::array<struct sigaction, 2> previous_{};
};

/// While it lives, Ctrl-C and a resized window wait in a descriptor. A handler would lose those
/// that come between two waits for a key.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  int descriptor() const { return descriptor_; }
  /// The number of the signal that waits, or 0.
  int take() const;

 private:
  int descriptor_;
  sigset_t previous_{};
};

}  // namespace civrules::console
