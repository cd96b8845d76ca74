#include "console/terminal/signals.hpp"

#include <fcntl.h>
#include <sys/signalfd.h>
#include <unistd.h>

namespace civrules::console {
namespace {

volatile std::sig_atomic_t had_ctrl_c = 0;
volatile std::sig_atomic_t had_hang_up = 0;

constexpr std::array hang_up_signals{SIGHUP, SIGTERM};

void end_input(int /*signal*/) {
  had_hang_up = 1;
  // A flag alone would be missed by a read that is just about to begin.
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
}

constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
std::array<struct sigaction, crash_signals.size()> usual_crash_actions{};
void (*act_on_crash)() = nullptr;

void restore_crash_actions() {
  for (std::size_t i = 0; i < crash_signals.size(); ++i) {
    sigaction(crash_signals[i], &usual_crash_actions[i], nullptr);
  }
}

}  // namespace

CrashHandler::CrashHandler(void (*last_act)()) {
  act_on_crash = last_act;
  struct sigaction action {};
  action.sa_handler = [](int signal) {
    restore_crash_actions();
    act_on_crash();
    raise(signal);
  };
  for (std::size_t i = 0; i < crash_signals.size(); ++i) {
    sigaction(crash_signals[i], &action, &usual_crash_actions[i]);
  }
}

CrashHandler::~CrashHandler() {
  restore_crash_actions();
}

void stop_until_continued() {
  struct sigaction stop {};
  struct sigaction previous {};
  stop.sa_handler = SIG_DFL;
  sigset_t only;
  sigset_t blocked;
  sigemptyset(&only);
  sigaddset(&only, SIGTSTP);
  sigaction(SIGTSTP, &stop, &previous);
  sigprocmask(SIG_UNBLOCK, &only, &blocked);
  kill(0, SIGTSTP);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  sigaction(SIGTSTP, &previous, nullptr);
}

InterruptGuard::InterruptGuard(bool is_wanted) {
  had_ctrl_c = 0;
  if (is_wanted) {
    struct sigaction action {};
    action.sa_handler = [](int) { had_ctrl_c = 1; };
    sigaction(SIGINT, &action, &previous_.emplace());
  }
}

InterruptGuard::~InterruptGuard() {
  if (previous_) {
    sigaction(SIGINT, &*previous_, nullptr);
  }
}

bool InterruptGuard::was_interrupted() const {
  return previous_ && had_ctrl_c != 0;
}

EndInputOnTermination::EndInputOnTermination() {
  struct sigaction action {};
  action.sa_handler = end_input;
  for (std::size_t i = 0; i < hang_up_signals.size(); ++i) {
    sigaction(hang_up_signals[i], nullptr, &previous_[i]);
    // Leave an ignored signal ignored, as under nohup.
    if (previous_[i].sa_handler != SIG_IGN) {
      sigaction(hang_up_signals[i], &action, nullptr);
    }
  }
}

EndInputOnTermination::~EndInputOnTermination() {
  for (std::size_t i = 0; i < hang_up_signals.size(); ++i) {
    sigaction(hang_up_signals[i], &previous_[i], nullptr);
  }
}

bool EndInputOnTermination::has_hung_up() {
  return had_hang_up != 0;
}

BlockedSignals::BlockedSignals(std::initializer_list<int> signals) {
  sigset_t held;
  sigemptyset(&held);
  for (const int signal : signals) {
    struct sigaction present {};
    sigaction(signal, nullptr, &present);
    if (present.sa_handler != SIG_IGN) {
      sigaddset(&held, signal);
    }
  }
  descriptor_ = signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK);
  sigprocmask(SIG_BLOCK, &held, &previous_);
}

BlockedSignals::~BlockedSignals() {
  sigprocmask(SIG_SETMASK, &previous_, nullptr);
  close(descriptor_);
}

int BlockedSignals::take() const {
  signalfd_siginfo info{};
  return ::read(descriptor_, &info, sizeof info) > 0 ? static_cast<int>(info.ssi_signo) : 0;
}

}  // namespace civrules::console
