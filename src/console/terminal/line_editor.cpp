#include "console/terminal/line_editor.hpp"

#include <array>
#include <cerrno>
#include <clocale>
#include <cwchar>
#include <utility>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <histedit.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "console/terminal/signals.hpp"
#include "console/terminal/tab_completion.hpp"

namespace civrules::console {
namespace {

constexpr int history_length = 500;
constexpr const char* erase_line = "\r\x1b[K";

enum class ByteReadResult { byte, nothing_yet, ended };

/// Never blocks: Ctrl-C can discard the input that poll() has just reported.
ByteReadResult read_byte(int descriptor, char& byte) {
  const int flags = fcntl(descriptor, F_GETFL);
  fcntl(descriptor, F_SETFL, flags | O_NONBLOCK);
  const ssize_t count = ::read(descriptor, &byte, 1);
  const bool is_empty = count < 0 && errno == EAGAIN;
  fcntl(descriptor, F_SETFL, flags);
  if (is_empty) {
    return ByteReadResult::nothing_yet;
  }
  return count == 1 ? ByteReadResult::byte : ByteReadResult::ended;
}

class LineEditor : public Terminal {
 public:
  LineEditor(std::FILE* input, std::FILE* output) : input_(input), output_(output) {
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
    if (!text.empty() && std::exchange(must_erase_line_, false)) {
      std::fputs(erase_line, output_);
    }
    std::fwrite(text.data(), 1, text.size(), output_);
    std::fflush(output_);
  }

  void watch(int descriptor, const EditingCallback& on_readable) override {
    watched_ = descriptor;
    on_readable_ = on_readable;
  }
  void on_resize(const EditingCallback& redraw) override { redraw_ = redraw; }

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
  static LineEditor& owner_of(EditLine* editor) {
    void* owner = nullptr;
    el_get(editor, EL_CLIENTDATA, &owner);
    return *static_cast<LineEditor*>(owner);
  }

  /// Null at the end of the input. Ctrl-C starts the line again.
  const char* edit_line() {
    // The guard absorbs a SIGINT that is still blocked when the line ends.
    const InterruptGuard guard;
    signals_.emplace({SIGINT, SIGWINCH});
    const char* text = nullptr;
    for (bool again = true; again;) {
      // libedit would leave line mode only after the prompt, and so lose a quick Ctrl-D.
      el_set(editor_.get(), EL_PREP_TERM, 1);
      int count = 0;
      text = el_gets(editor_.get(), &count);
      again = std::exchange(line_was_dropped_, false);
      if (again) {
        write(fmt::format("{}(Ctrl-D or `quit` leaves the game.)\n", erase_line));
      }
    }
    signals_.reset();
    return text;
  }

  /// Runs a callback that may write above the line being edited, then redraws that line. Returns
  /// false if the callback ends the input.
  bool run_callback(const EditingCallback& callback) {
    must_erase_line_ = true;
    const auto prompt = callback();
    const bool has_written = !std::exchange(must_erase_line_, false);
    if (prompt && (has_written || printable(*prompt) != prompt_)) {
      prompt_ = printable(*prompt);
      write(erase_line);
      el_set(editor_.get(), EL_REFRESH);
      std::fflush(output_);
    }
    return prompt.has_value();
  }

  enum class KeyWaitResult { key, ctrl_c, end };

  /// While waiting, runs the callbacks for a resize and for the watched descriptor.
  KeyWaitResult wait_for_key() {
    std::array<pollfd, 3> sources{
        {{fileno(input_), POLLIN}, {watched_, POLLIN}, {signals_->descriptor(), POLLIN}}};
    while (true) {
      // Resuming after Ctrl-Z interrupts poll().
      const bool was_suspended = poll(sources.data(), sources.size(), -1) < 0;
      if (was_suspended && errno != EINTR) {
        return KeyWaitResult::end;
      }
      const int signal = signals_->take();
      if (signal == SIGINT) {
        return KeyWaitResult::ctrl_c;
      }
      if (was_suspended || signal == SIGWINCH) {
        el_resize(editor_.get());
        if (redraw_ && !run_callback(redraw_)) {
          return KeyWaitResult::end;
        }
      } else if (sources[0].revents != 0) {
        return KeyWaitResult::key;
      } else if (sources[1].revents != 0 && !run_callback(on_readable_)) {
        return KeyWaitResult::end;
      }
    }
  }

  /// libedit's input callback. Returns 1 for a character, 0 at the end of the input, -1 after
  /// Ctrl-C.
  int read_letter(wchar_t& letter) {
    std::mbstate_t state{};
    while (true) {
      if (const KeyWaitResult event = wait_for_key(); event != KeyWaitResult::key) {
        line_was_dropped_ = event == KeyWaitResult::ctrl_c;
        return line_was_dropped_ ? -1 : 0;
      }
      char byte = 0;
      const ByteReadResult result = read_byte(fileno(input_), byte);
      if (result == ByteReadResult::ended) {
        return 0;
      }
      if (result == ByteReadResult::nothing_yet) {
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

  /// libedit's callback for Tab. The result tells it what to redraw.
  unsigned char complete() {
    const LineInfo* info = el_line(editor_.get());
    const TabCompletion found = completion_of(std::string(info->buffer, info->cursor), completer_);
    if (found.names.empty()) {
      return CC_REFRESH_BEEP;
    }
    if (found.replacement.empty()) {
      TextPage page(size().columns);
      page.add_text(fmt::format("{}", fmt::join(found.names, ", ")));
      write("\n" + page.render(ColourMode::off));
      return CC_REDISPLAY;
    }
    el_deletestr(editor_.get(), static_cast<int>(character_count(found.typed)));
    el_insertstr(editor_.get(), found.replacement.c_str());
    return CC_REFRESH;
  }

  std::FILE* input_;
  std::FILE* output_;
  std::unique_ptr<History, decltype(&history_end)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{nullptr, el_end};
  std::string prompt_;
  Completer completer_;
  int watched_ = -1;
  EditingCallback on_readable_;
  EditingCallback redraw_;
  std::optional<BlockedSignals> signals_;
  bool must_erase_line_ = false;
  bool line_was_dropped_ = false;
};

}  // namespace

std::unique_ptr<Terminal> open_line_editor(std::FILE* input, std::FILE* output) {
  return std::make_unique<LineEditor>(input, output);
}

}  // namespace civrules::console
