#include "console/terminal.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <cwchar>
#include <utility>

#include <fcntl.h>
#include <histedit.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/text.hpp"
#include "command/words.hpp"
#include "console/layout.hpp"

namespace civrules::console {
namespace {

constexpr int history_length = 500;
constexpr std::size_t longest_line = 4096;

void write_now(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

class PlainTerminal : public Terminal {
 public:
  PlainTerminal(std::FILE* input, std::FILE* output) : input_(input), output_(output) {}

  bool is_interactive() const override { return false; }
  ScreenSize size() const override { return {}; }
  void write(std::string_view text) override { write_now(output_, text); }

  std::optional<std::string> read_line(const std::string& prompt,
                                       const Completer& /*complete*/) override {
    const bool typed = isatty(fileno(input_)) != 0;
    if (typed) {
      write(printable(prompt));
    }
    int letter = std::getc(input_);
    if (letter == EOF) {
      return std::nullopt;
    }
    std::string line;
    for (; letter != EOF && letter != '\n'; letter = std::getc(input_)) {
      if (line.size() < longest_line && letter != '\r') {
        line += static_cast<char>(letter);
      }
    }
    if (!typed) {
      write(printable(prompt + line) + "\n");
    }
    return line;
  }

 private:
  std::FILE* input_;
  std::FILE* output_;
};

volatile std::sig_atomic_t had_ctrl_c = 0;

/// While it lives, Ctrl-C and a resized window wait in a descriptor. A handler would lose those
/// that come between two waits for a key.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGWINCH);
    descriptor_ = signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK);
    sigprocmask(SIG_BLOCK, &held, &previous_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() {
    sigprocmask(SIG_SETMASK, &previous_, nullptr);
    close(descriptor_);
  }

  int descriptor() const { return descriptor_; }

  /// The number of the signal that waits, or 0.
  int take() const {
    signalfd_siginfo info{};
    return ::read(descriptor_, &info, sizeof info) > 0 ? static_cast<int>(info.ssi_signo) : 0;
  }

 private:
  int descriptor_;
  sigset_t previous_{};
};

enum class Reading { byte, nothing_yet, ended };

/// Never waits: Ctrl-C can discard the keys that a poll has just announced.
Reading read_byte(int descriptor, char& byte) {
  const int flags = fcntl(descriptor, F_GETFL);
  fcntl(descriptor, F_SETFL, flags | O_NONBLOCK);
  const ssize_t count = ::read(descriptor, &byte, 1);
  const bool is_empty = count < 0 && errno == EAGAIN;
  fcntl(descriptor, F_SETFL, flags);
  if (is_empty) {
    return Reading::nothing_yet;
  }
  return count == 1 ? Reading::byte : Reading::ended;
}

/// Where the word that is being typed begins.
std::size_t start_of_last_word(std::string_view line) {
  if (std::ranges::count(line, '"') % 2 == 1) {
    return line.rfind('"');
  }
  return line.rfind(' ') + 1;
}

std::string_view common_start(const std::vector<std::string>& words) {
  std::string_view common = words.front();
  for (const std::string_view word : words) {
    while (!same_name(word.substr(0, common.size()), common) || !is_utf8(common)) {
      common.remove_suffix(1);
    }
  }
  return common;
}

class EditingTerminal : public Terminal {
 public:
  EditingTerminal(std::FILE* input, std::FILE* output) : input_(input), output_(output) {
    // libedit reads characters beyond ASCII only in the user's locale.
    std::setlocale(LC_CTYPE, "");
    editor_.reset(el_init("civrules", input, output, stderr));
    HistEvent event;
    history(history_.get(), &event, H_SETSIZE, history_length);
    history(history_.get(), &event, H_SETUNIQUE, 1);

    EditLine* editor = editor_.get();
    el_set(editor, EL_CLIENTDATA, this);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, history, history_.get());
    el_set(
        editor, EL_PROMPT, +[](EditLine* line) { return owner_of(line).prompt_.c_str(); });
    el_set(
        editor, EL_ADDFN, "complete", "Complete a word",
        +[](EditLine* line, int) { return owner_of(line).complete(); });
    el_set(editor, EL_BIND, "^I", "complete", nullptr);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_wset(
        editor, EL_GETCFN,
        +[](EditLine* line, wchar_t* letter) { return owner_of(line).read_letter(*letter); });
    el_source(editor, nullptr);
  }

  bool is_interactive() const override { return true; }
  void write(std::string_view text) override {
    if (!text.empty() && std::exchange(line_is_in_the_way_, false)) {
      write_now(output_, "\r\x1b[K");
    }
    write_now(output_, text);
  }

  void watch(int descriptor, const Interruption& attend) override {
    watched_ = descriptor;
    attend_ = attend;
  }
  void on_resize(const Interruption& redraw) override { redraw_ = redraw; }

  ScreenSize size() const override {
    winsize window{};
    const bool known = ioctl(fileno(output_), TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    return known ? ScreenSize{window.ws_col, window.ws_row} : ScreenSize();
  }

  std::optional<std::string> read_line(const std::string& prompt,
                                       const Completer& complete) override {
    prompt_ = printable(prompt);
    completer_ = complete;
    const char* text = edit_line();
    if (text == nullptr) {
      write("\n");
      return std::nullopt;
    }
    const std::string line(trim(text));
    if (!line.empty()) {
      HistEvent event;
      history(history_.get(), &event, H_ENTER, line.c_str());
    }
    return line;
  }

 private:
  static EditingTerminal& owner_of(EditLine* editor) {
    void* owner = nullptr;
    el_get(editor, EL_CLIENTDATA, &owner);
    return *static_cast<EditingTerminal*>(owner);
  }

  /// Null at the end of the input. Ctrl-C starts the line again.
  const char* edit_line() {
    // The guard absorbs a Ctrl-C that is still held when the line ends.
    const InterruptGuard guard;
    signals_.emplace();
    const char* text = nullptr;
    for (bool again = true; again;) {
      // libedit would leave line mode only after the prompt, and so lose a quick Ctrl-D.
      el_set(editor_.get(), EL_PREP_TERM, 1);
      int count = 0;
      text = el_gets(editor_.get(), &count);
      again = std::exchange(line_was_dropped_, false);
      if (again) {
        write("\r\x1b[K(Ctrl-D or `quit` leaves the game.)\n");
      }
    }
    signals_.reset();
    return text;
  }

  /// Lets the watcher write above the line that is being edited. False if it ends the input.
  bool give_way(const Interruption& attend) {
    line_is_in_the_way_ = true;
    const auto prompt = attend();
    const bool has_written = !std::exchange(line_is_in_the_way_, false);
    if (prompt && (has_written || printable(*prompt) != prompt_)) {
      prompt_ = printable(*prompt);
      write("\r\x1b[K");
      el_set(editor_.get(), EL_REFRESH);
      std::fflush(output_);
    }
    return prompt.has_value();
  }

  enum class Waking { key, ctrl_c, end };

  /// Meanwhile it redraws the screen and lets the watcher write.
  Waking wait_for_key() {
    std::array<pollfd, 3> sources{
        {{fileno(input_), POLLIN}, {watched_, POLLIN}, {signals_->descriptor(), POLLIN}}};
    while (true) {
      // Going on after Ctrl-Z interrupts the wait.
      const bool was_suspended = poll(sources.data(), sources.size(), -1) < 0;
      if (was_suspended && errno != EINTR) {
        return Waking::end;
      }
      const int signal = signals_->take();
      if (signal == SIGINT) {
        return Waking::ctrl_c;
      }
      if (was_suspended || signal == SIGWINCH) {
        el_resize(editor_.get());
        if (redraw_ && !give_way(redraw_)) {
          return Waking::end;
        }
      } else if (sources[0].revents != 0) {
        return Waking::key;
      } else if (sources[1].revents != 0 && !give_way(attend_)) {
        return Waking::end;
      }
    }
  }

  /// As libedit wants it: 1 for a letter, 0 at the end of the input, -1 after Ctrl-C.
  int read_letter(wchar_t& letter) {
    std::mbstate_t state{};
    while (true) {
      if (const Waking waking = wait_for_key(); waking != Waking::key) {
        line_was_dropped_ = waking == Waking::ctrl_c;
        return line_was_dropped_ ? -1 : 0;
      }
      char byte = 0;
      const Reading reading = read_byte(fileno(input_), byte);
      if (reading == Reading::ended) {
        return 0;
      }
      if (reading == Reading::nothing_yet) {
        continue;
      }
      const std::size_t length = std::mbrtowc(&letter, &byte, 1, &state);
      if (length <= 1) {
        return 1;
      }
      if (length == static_cast<std::size_t>(-1)) {
        state = {};
      }
    }
  }

  std::vector<std::string> fitting_names(std::string_view before, std::string_view start) const {
    std::vector<std::string> names = completer_ ? completer_(before) : std::vector<std::string>();
    std::erase_if(names, [&](std::string_view name) {
      return !same_name(name.substr(0, start.size()), start) || printable(name) != name;
    });
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
  }

  unsigned char complete() {
    const LineInfo* info = el_line(editor_.get());
    const std::string line(info->buffer, info->cursor);
    std::string typed;
    std::string start;
    std::vector<std::string> names;
    // A name of several words needs no quotes, so its start may lie further back.
    for (std::size_t from = start_of_last_word(line);;
         from = start_of_last_word(line.substr(0, from - 1))) {
      typed = line.substr(from);
      start = typed.substr(typed.starts_with('"') ? 1 : 0);
      names = fitting_names(line.substr(0, from), start);
      if (!names.empty() || from == 0) {
        break;
      }
    }
    if (names.empty()) {
      return CC_REFRESH_BEEP;
    }
    const std::string_view common = common_start(names);
    if (names.size() > 1 && common.size() <= start.size()) {
      list(names);
      return CC_REDISPLAY;
    }
    std::string word = command::as_word(common);
    if (names.size() == 1) {
      word += ' ';
    } else if (word.ends_with('"')) {
      word.pop_back();
    }
    el_deletestr(editor_.get(), static_cast<int>(character_count(typed)));
    el_insertstr(editor_.get(), word.c_str());
    return CC_REFRESH;
  }

  void list(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
      text += (text.empty() ? "" : ", ") + name;
    }
    Page page(size().columns);
    page.add_text(text);
    write("\n" + page.render(Colour::off));
  }

  std::FILE* input_;
  std::FILE* output_;
  std::unique_ptr<History, decltype(&history_end)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{nullptr, el_end};
  std::string prompt_;
  Completer completer_;
  int watched_ = -1;
  Interruption attend_;
  Interruption redraw_;
  std::optional<HeldSignals> signals_;
  bool line_is_in_the_way_ = false;
  bool line_was_dropped_ = false;
};

bool can_edit_lines(std::FILE* input, std::FILE* output) {
  const char* kind = std::getenv("TERM");
  return isatty(fileno(input)) != 0 && isatty(fileno(output)) != 0 && kind != nullptr &&
         std::string_view(kind) != "dumb";
}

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

std::unique_ptr<Terminal> open_terminal(std::FILE* input, std::FILE* output) {
  if (can_edit_lines(input, output)) {
    return std::make_unique<EditingTerminal>(input, output);
  }
  return std::make_unique<PlainTerminal>(input, output);
}

}  // namespace civrules::console
