#include "console/curses/curses_terminal.hpp"

#include <cerrno>
#include <clocale>
#include <map>
#include <stdexcept>

#include <fmt/core.h>
#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/environment.hpp"
#include "base/text_width.hpp"
#include "base/utf8.hpp"
#include "console/terminal/signals.hpp"

// Its macros would replace words such as `move` and `erase`.
#define NCURSES_NOMACROS
#include <curses.h>

// <term.h> declares these, along with macros named `columns`, `lines` and hundreds more.
extern "C" int setupterm(const char* name, int descriptor, int* error);
extern "C" int del_curterm(struct term* terminal);
extern "C" struct term* set_curterm(struct term* terminal);

namespace civrules::console {
namespace {

/// How long an Escape waits to see whether it begins the sequence of another key.
constexpr int escape_delay_ms = 5;

/// Key codes of our own, for the sequences that enclose pasted text.
constexpr int paste_start = KEY_MAX - 1;
constexpr int paste_end = KEY_MAX - 2;

void mark_pasted_text(bool is_wanted) {
  const std::string_view sequence = is_wanted ? "\x1b[?2004h" : "\x1b[?2004l";
  // Without it, pasted text is taken for keys, as on a terminal that lacks the mode.
  [[maybe_unused]] const ssize_t written = write(STDOUT_FILENO, sequence.data(), sequence.size());
}

void restore_terminal() {
  if (!isendwin()) {
    mark_pasted_text(false);
    endwin();
  }
}

std::string name_of_function_key(int code) {
  static const std::map<int, std::string> names{
      {KEY_UP, "Up"},        {KEY_DOWN, "Down"},
      {KEY_LEFT, "Left"},    {KEY_RIGHT, "Right"},
      {KEY_HOME, "Home"},    {KEY_END, "End"},
      {KEY_PPAGE, "PageUp"}, {KEY_NPAGE, "PageDown"},
      {KEY_A1, "Home"},      {KEY_C1, "End"},
      {KEY_A3, "PageUp"},    {KEY_C3, "PageDown"},
      {KEY_ENTER, "Enter"},  {KEY_BTAB, "BackTab"},
      {KEY_DC, "Delete"},    {KEY_BACKSPACE, "Backspace"}};
  constexpr int function_keys = 12;
  if (code >= KEY_F(1) && code <= KEY_F(function_keys)) {
    return fmt::format("F{}", code - KEY_F0);
  }
  const auto found = names.find(code);
  return found != names.end() ? found->second : "";
}

std::string name_of_character(char32_t character) {
  switch (character) {
    case '\r':
    case '\n': return "Enter";
    case '\t': return "Tab";
    case '\b':
    case '\x7f': return "Backspace";
    case '\x1b': return "Escape";
    default:
      return character < ' ' ? fmt::format("Ctrl-{}", static_cast<char>(character + '@'))
                             : printable(utf8_of(character));
  }
}

/// Terminal descriptions leave out the keypad, and disagree on Home and End.
void define_keypad() {
  for (char digit = '0'; digit <= '9'; ++digit) {
    define_key(fmt::format("\x1bO{}", static_cast<char>('p' + digit - '0')).c_str(), digit);
  }
  for (const auto& [sequence, code] : {std::pair<const char*, int>("\x1bOM", KEY_ENTER),
                                       {"\x1bOk", '+'},
                                       {"\x1bOm", '-'},
                                       {"\x1bOo", '/'},
                                       {"\x1b[H", KEY_HOME},
                                       {"\x1bOH", KEY_HOME},
                                       {"\x1b[1~", KEY_HOME},
                                       {"\x1b[F", KEY_END},
                                       {"\x1bOF", KEY_END},
                                       {"\x1b[4~", KEY_END},
                                       {"\x1b[A", KEY_UP},
                                       {"\x1b[B", KEY_DOWN},
                                       {"\x1b[C", KEY_RIGHT},
                                       {"\x1b[D", KEY_LEFT},
                                       {"\x1b[200~", paste_start},
                                       {"\x1b[201~", paste_end}}) {
    define_key(sequence, code);
  }
}

/// After an Escape, drops the rest of a sequence that is no key of ours, whose letters would
/// otherwise be orders. Returns false if no sequence follows.
bool skip_unknown_sequence() {
  wint_t next = 0;
  const int status = wget_wch(stdscr, &next);
  if (status == OK && (next == '[' || next == 'O')) {
    while (wget_wch(stdscr, &next) == OK && (next < '@' || next > '~')) {
    }
    return true;
  }
  if (status != ERR) {
    status == OK ? unget_wch(static_cast<wchar_t>(next)) : ungetch(static_cast<int>(next));
  }
  return false;
}

void paint(const Frame& frame) {
  werase(stdscr);
  int y = 0;
  for (const StyledLine& row : frame.rows) {
    int x = 0;
    for (const auto& [text, style] : row.runs()) {
      const bool has_colour = style.foreground >= 0 || style.background >= 0;
      int pair = has_colour ? std::max(alloc_pair(style.foreground, style.background), 0) : 0;
      wattr_set(stdscr,
                (style.bold ? A_BOLD : 0U) | (style.reverse ? A_REVERSE : 0U) |
                    (style.underline ? A_UNDERLINE : 0U) | (style.dim ? A_DIM : 0U),
                0, &pair);
      // A frame may be of the size that the window had a moment ago.
      const std::string_view part = start_within(text, COLS - x);
      mvwaddnstr(stdscr, y, x, part.data(), static_cast<int>(part.size()));
      x += width_of(text);
    }
    ++y;
  }
  wattr_set(stdscr, A_NORMAL, 0, nullptr);
  leaveok(stdscr, !frame.cursor);
  if (frame.cursor) {
    wmove(stdscr, frame.cursor->y, frame.cursor->x);
  }
  wrefresh(stdscr);
  curs_set(frame.cursor ? 1 : 0);
}

}  // namespace

class CursesTerminal::State {
 public:
  explicit State(ColourMode colour) : on_crash_(restore_terminal) {
    std::setlocale(LC_CTYPE, "");
    screen_ = newterm(nullptr, stdout, stdin);
    if (screen_ == nullptr) {
      throw std::runtime_error("the terminal cannot show a full screen; try --line");
    }
    raw();
    noecho();
    nonl();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    typeahead(-1);
    if (environment("ESCDELAY").empty()) {
      set_escdelay(escape_delay_ms);
    }
    define_keypad();
    mousemask(
        BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON3_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED,
        nullptr);
    mouseinterval(0);
    mark_pasted_text(true);
    appearance.has_unicode = std::string_view(nl_langinfo(CODESET)) == "UTF-8";
    if (colour == ColourMode::on && has_colors() && start_color() == OK &&
        use_default_colors() == OK) {
      // On a terminal of direct colour, the numbers above 7 are not those of the palette.
      appearance.colours =
          COLORS == Appearance::full_colours ? Appearance::full_colours : Appearance::basic_colours;
    }
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    restore_terminal();
    delscreen(screen_);
  }

  void run(FrameSource& source) {
    source.send({}, {COLS, LINES});
    while (true) {
      std::optional<Frame> frame = source.take_frame();
      if (frame && frame->state == ConsoleState::finished) {
        return;
      }
      if (frame) {
        paint(*frame);
        source.on_shown();
      }
      const bool is_busy = frame && frame->state == ConsoleState::busy;
      std::array<pollfd, 3> sources{
          {{STDIN_FILENO, POLLIN}, {signals_.descriptor(), POLLIN}, {source.descriptor(), POLLIN}}};
      if (poll(sources.data(), sources.size(), is_busy ? 0 : -1) < 0 && errno != EINTR) {
        return;
      }
      if (!take_signals() || (sources[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0) {
        return;
      }
      std::vector<Key> keys = read_keys();
      if (std::exchange(must_redraw_, false) || is_busy || !keys.empty()) {
        source.send(std::move(keys), {COLS, LINES});
      }
    }
  }

  Appearance appearance;

 private:
  /// The next frame is painted whole, at the window's present size.
  void start_afresh() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 && window.ws_row > 0) {
      resize_term(window.ws_row, window.ws_col);
    }
    clearok(curscr, true);
    must_redraw_ = true;
  }

  /// Returns false if the program should end.
  bool take_signals() {
    bool has_any = false;
    while (const int signal = signals_.take()) {
      if (signal == SIGTSTP) {
        restore_terminal();
        stop_until_continued();
      } else if (signal != SIGWINCH && signal != SIGCONT) {
        return false;
      }
      has_any = true;
    }
    // Only now, since a job that was continued in order to be killed may not touch the terminal.
    if (has_any) {
      reset_prog_mode();
      mark_pasted_text(true);
      wrefresh(stdscr);
      start_afresh();
    }
    return true;
  }

  void read_mouse(std::vector<Key>& keys) {
    // Events that came together are given latest first.
    std::vector<MEVENT> events;
    for (MEVENT event{}; getmouse(&event) == OK;) {
      events.insert(events.begin(), event);
    }
    for (const MEVENT& event : events) {
      const Point at{event.x, event.y};
      if ((event.bstate & BUTTON1_PRESSED) != 0) {
        pressed_at_ = at;
      } else if ((event.bstate & BUTTON1_RELEASED) != 0) {
        keys.push_back({"Click", at, std::exchange(pressed_at_, std::nullopt).value_or(at)});
      } else if ((event.bstate & BUTTON3_PRESSED) != 0) {
        keys.push_back({"RightClick", at, at});
      } else if ((event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED)) != 0) {
        keys.push_back({(event.bstate & BUTTON4_PRESSED) != 0 ? "WheelUp" : "WheelDown", at, at});
      }
    }
  }

  std::vector<Key> read_keys() {
    std::vector<Key> keys;
    wint_t code = 0;
    for (int status = OK; (status = wget_wch(stdscr, &code)) != ERR;) {
      const std::string name =
          status == OK ? name_of_character(code) : name_of_function_key(static_cast<int>(code));
      if (status != OK && code == KEY_MOUSE) {
        read_mouse(keys);
      } else if (status != OK && (code == paste_start || code == paste_end)) {
        is_pasting_ = code == paste_start;
      } else if (is_pasting_ && name != "Ctrl-C") {
        keys.push_back({.name = character_count(name) == 1 ? name : " ", .is_pasted = true});
      } else if (name == "Ctrl-Z") {
        raise(SIGTSTP);
      } else if (name == "Ctrl-L") {
        start_afresh();
      } else if (!name.empty() && !(name == "Escape" && skip_unknown_sequence())) {
        is_pasting_ = false;
        keys.push_back({name});
      }
    }
    return keys;
  }

  BlockedSignals signals_{SIGWINCH, SIGTSTP, SIGCONT, SIGINT,  SIGTERM, SIGHUP,
                          SIGQUIT,  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGPIPE};
  CrashHandler on_crash_;
  SCREEN* screen_ = nullptr;
  std::optional<Point> pressed_at_;
  bool is_pasting_ = false;
  bool must_redraw_ = false;
};

bool CursesTerminal::is_available() {
  int error = 0;
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0 ||
      setupterm(nullptr, STDOUT_FILENO, &error) != OK) {
    return false;
  }
  const bool moves_cursor = tigetstr("cup") != nullptr;
  del_curterm(set_curterm(nullptr));
  return moves_cursor;
}

CursesTerminal::CursesTerminal(ColourMode colour) : state_(std::make_unique<State>(colour)) {}

CursesTerminal::~CursesTerminal() = default;

Appearance CursesTerminal::appearance() const {
  return state_->appearance;
}

ScreenSize CursesTerminal::size() const {
  return {COLS, LINES};
}

void CursesTerminal::run(FrameSource& source) {
  state_->run(source);
}

}  // namespace civrules::console
