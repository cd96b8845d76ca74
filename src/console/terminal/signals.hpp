#pragma once

#include <array>
#include <csignal>
#include <initializer_list>
#include <optional>

// Scoped handling of signals that would otherwise end the program.

namespace civrules::console {

/// While it exists, Ctrl-C sets a flag and interrupts system calls, instead of ending the program.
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

/// While it exists, SIGHUP and SIGTERM cause end of file on standard input instead of ending the
/// program, which can then close its game properly.
class EndInputOnTermination {
 public:
  EndInputOnTermination();
  EndInputOnTermination(const EndInputOnTermination&) = delete;
  EndInputOnTermination& operator=(const EndInputOnTermination&) = delete;
  ~EndInputOnTermination();

  static bool has_hung_up();

 private:
  std::array<struct sigaction, 2> previous_{};
};

/// While it exists, the signals are blocked and queued on a signalfd. A handler would miss those
/// that arrive between two calls of poll(). One that is ignored, as SIGHUP is under nohup, stays
/// so.
class BlockedSignals {
 public:
  BlockedSignals(std::initializer_list<int> signals);
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals();

  int descriptor() const { return descriptor_; }
  /// Dequeues a pending signal and returns its number, or 0 if there is none.
  int take() const;

 private:
  int descriptor_;
  sigset_t previous_{};
};

/// While it exists, a crash calls a function before it takes its usual course.
class CrashHandler {
 public:
  explicit CrashHandler(void (*last_act)());
  CrashHandler(const CrashHandler&) = delete;
  CrashHandler& operator=(const CrashHandler&) = delete;
  ~CrashHandler();
};

/// Suspends the process group as Ctrl-Z would, even if SIGTSTP is blocked or handled.
void stop_until_continued();

}  // namespace civrules::console
