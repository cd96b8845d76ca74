#include "console/signals.hpp"

#include <sys/signalfd.h>
#include <unistd.h>

namespace civrules::console {
namespace {

volatile std::sig_atomic_t had_ctrl_c = 0;

}  // namespace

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

HeldSignals::HeldSignals() {
  sigset_t held;
  sigemptyset(&held);
  sigaddset(&held, SIGINT);
  sigaddset(&held, SIGWINCH);
  descriptor_ = signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK);
  sigprocmask(SIG_BLOCK, &held, &previous_);
}

HeldSignals::~HeldSignals() {
  sigprocmask(SIG_SETMASK, &previous_, nullptr);
  close(descriptor_);
}

int HeldSignals::take() const {
  signalfd_siginfo info{};
  return ::read(descriptor_, &info, sizeof info) > 0 ? static_cast<int>(info.ssi_signo) : 0;
}

}  // namespace civrules::console
