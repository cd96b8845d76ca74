#include "console/screen/full_screen.hpp"

#include <chrono>
#include <deque>

#include <fmt/core.h>

#include "console/screen/bars.hpp"
#include "console/screen/map/map_window.hpp"
#include "console/screen/widgets/confirm_dialog.hpp"
#include "console/screen/widgets/text_prompt.hpp"
#include "console/screen/windows/help_windows.hpp"
#include "console/screen/windows/question_dialogs.hpp"
#include "console/screen/windows/screen_tabs.hpp"

namespace civrules::console {
namespace {

constexpr ScreenSize smallest_screen{40, 12};
constexpr ScreenSize largest_screen{400, 200};
constexpr std::size_t most_waiting_keys = 4096;
/// Digits both move units and answer dialogs, so a dialog that comes unexpectedly ignores them for
/// this long.
constexpr std::chrono::milliseconds reaction_time{600};

bool is_digit(const Key& key) {
  return key.name.size() == 1 && parse_integer(key.name);
}

}  // namespace

/// Passes each key to a window, and draws the windows between the bars.
class FullScreen::State {
 public:
  State(match::PlayerSeat& seat, Appearance appearance, ScreenSize size,
        const ConsoleOptions& options)
      : screen(seat, appearance, options), session_(screen.session) {
    resize(size);
    session_.greet("`?` lists the keys.", options.notices);
    session_.catch_up(true);
    update_windows(true);
  }

  Frame advance(std::span<const Key> keys, ScreenSize size) {
    resize(size);
    for (const Key& key : keys) {
      // One turn is over before a key could be meant to stop it.
      if (session_.turns_to_end > 1 && (key.name == "Escape" || key.name == "Ctrl-C")) {
        session_.stop();
        waiting_keys_.clear();
      } else if (waiting_keys_.size() < most_waiting_keys) {
        waiting_keys_.push_back(key);
      }
    }
    // Unless the player is ending turns, whatever has changed is somebody else's doing.
    const bool is_expected = session_.state() == ConsoleState::busy;
    if (!session_.has_quit) {
      session_.proceed();
    }
    update_windows(is_expected);
    while (!waiting_keys_.empty() && takes_keys()) {
      const Key key = std::move(waiting_keys_.front());
      waiting_keys_.pop_front();
      session_.stop();
      screen.feed.begin_key();
      press(key);
      update_windows(!is_digit(key));
    }
    return draw();
  }

  ScreenContext screen;
  std::function<std::string()> waiting_text = [] { return "Waiting"; };

 private:
  using Clock = std::chrono::steady_clock;

  void resize(ScreenSize size) {
    screen.size = {std::clamp(size.columns, 1, largest_screen.columns),
                   std::clamp(size.rows, 1, largest_screen.rows)};
  }

  bool takes_keys() const {
    return session_.state() == ConsoleState::ready || session_.state() == ConsoleState::waiting;
  }

  Window& top() const { return *screen.windows().back(); }
  bool shows_only_map() const { return screen.windows().size() == 1; }

  /// Removes the windows that have closed, and opens a dialog if something is to be asked.
  void update_windows(bool is_expected) {
    screen.remove_closed_windows();
    screen.map().update();
    tab_ = shows_only_map() ? 0 : tab_;
    if (!session_.confirmation) {
      is_confirming_ = false;
    } else if (!std::exchange(is_confirming_, true)) {
      open_confirmation(screen);
    }
    if (shows_only_map() && takes_keys() && !session_.question_tracker.questions().empty()) {
      open_question(screen, *session_.question_tracker.questions().begin());
      digits_count_from_ = Clock::now() + (is_expected ? Clock::duration() : reaction_time);
    }
  }

  void open_tab(std::size_t index) {
    screen.return_to_map();
    tab_ = index % screen_tabs().size();
    screen_tabs()[tab_].open(screen);
  }

  void ask_to_leave() {
    confirm(screen, "Leave the game?", [this] { session_.has_quit = true; },
            {session_.save_reply(), {"Enter", "Ctrl-C"}});
  }

  /// The top window's bindings, and then those of the whole screen.
  std::vector<KeyBinding> bindings() {
    std::vector<KeyBinding> all = top().bindings();
    const Window::Kind kind = top().kind();
    if (kind == Window::Kind::screen) {
      for (std::size_t i = 0; i < screen_tabs().size(); ++i) {
        for (const std::string_view key : {screen_tabs()[i].key, screen_tabs()[i].function_key}) {
          all.push_back({std::string(key), "", [this, i] { open_tab(i); }});
        }
      }
      all.push_back(
          {"Tab", shows_only_map() ? "screens" : "next screen", [this] { open_tab(tab_ + 1); }});
      all.push_back({"BackTab", "", [this] { open_tab(tab_ + screen_tabs().size() - 1); }});
      all.push_back({"/", "", [this] { open_help_index(screen); }});
      all.push_back({"'", "", [this] { open_chat(screen); }});
      all.push_back({"Q", "", [this] { ask_to_leave(); }});
      all.push_back({"q", "", [this] { shows_only_map() ? ask_to_leave() : top().close(); }});
    }
    if (kind == Window::Kind::screen || kind == Window::Kind::dialog) {
      all.push_back({":", "", [this] { open_command_line(screen); }});
    }
    all.push_back({"Ctrl-D", "", [this] { session_.has_quit = true; }});
    all.push_back({"Ctrl-C", "", [this] { shows_only_map() ? ask_to_leave() : top().close(); }});
    if (kind == Window::Kind::screen) {
      all.push_back({"?", shows_only_map() ? "keys" : "", [this] { open_key_list(screen); }});
    }
    if (!shows_only_map()) {
      all.push_back({"Escape", "close", [this] { top().close(); }});
    }
    return all;
  }

  void press(Key key) {
    if (key.is_pasted) {
      top().kind() == Window::Kind::prompt
          ? top().press(key)
          : screen.note("Pasted text is taken only after `:` or `'`.");
      return;
    }
    if (is_digit(key) && top().kind() == Window::Kind::dialog &&
        Clock::now() < digits_count_from_) {
      return;
    }
    const auto button = std::ranges::find_if(
        buttons_, [&](const KeyButton& each) { return each.area.contains(key.at); });
    if (key.name == "Click" && button != buttons_.end()) {
      key = {button->key};
    }
    for (const KeyBinding& binding : bindings()) {
      if (binding.key == key.name && binding.run) {
        binding.run();
        return;
      }
    }
    top().press(key);
  }

  /// Under a screen other than the map, which has the news.
  void draw_replies(Canvas& canvas, Rect& area) const {
    constexpr int most_rows = 3;
    TextPage page(area.width - 2);
    for (const NewsFeed::Item& item : screen.feed.items()) {
      if (!item.is_old) {
        page.add_text(item.counted_text(), item.style);
      }
    }
    const int rows = std::clamp(page.height(), 1, most_rows);
    canvas.write(area.take_bottom(rows).inset(1, 0), page, std::max(page.height() - rows, 0));
  }

  void draw_windows(Canvas& canvas, Rect area, Rect last_row) {
    const auto& windows = screen.windows();
    std::size_t base = windows.size() - 1;
    while (windows[base]->kind() != Window::Kind::screen) {
      --base;
    }
    Rect body = area;
    if (base > 0) {
      buttons_ =
          draw_tab_bar(tab_ > 0 ? std::optional(tab_) : std::nullopt, canvas, body.take_top(1));
      draw_replies(canvas, body);
    }
    windows[base]->draw(canvas, body);
    for (std::size_t i = base + 1; i < windows.size(); ++i) {
      windows[i]->draw(canvas, windows[i]->kind() == Window::Kind::prompt ? last_row : area);
    }
  }

  Frame draw() {
    Canvas canvas(screen.size, screen.appearance);
    Rect area = canvas.area();
    const ConsoleState state = session_.state();
    buttons_.clear();
    if (area.width < smallest_screen.columns || area.height < smallest_screen.rows) {
      TextPage page(area.width);
      page.add_text(fmt::format("The window must be at least {}x{}.", smallest_screen.columns,
                                smallest_screen.rows));
      canvas.write(area, page);
    } else {
      const std::string_view busy_text =
          session_.turns_to_end > 1 ? "Esc stops" : "Ending the turn";
      draw_status_bar(screen,
                      state == ConsoleState::waiting
                          ? waiting_text()
                          : std::string(state == ConsoleState::busy ? busy_text : ""),
                      canvas, area.take_top(1));
      const Rect last_row = area.take_bottom(1);
      draw_windows(canvas, area, last_row);
      if (top().kind() != Window::Kind::prompt) {
        std::ranges::copy(draw_key_bar(bindings(), canvas, last_row), std::back_inserter(buttons_));
      }
      if (state != ConsoleState::busy) {
        screen.feed.mark_as_shown();
      }
    }
    Frame frame = canvas.to_frame();
    frame.state = state;
    return frame;
  }

  ConsoleSession& session_;
  std::deque<Key> waiting_keys_;
  std::vector<KeyButton> buttons_;
  /// The index of the screen that is open, in screen_tabs().
  std::size_t tab_ = 0;
  bool is_confirming_ = false;
  Clock::time_point digits_count_from_;
};

FullScreen::FullScreen(match::PlayerSeat& seat, Appearance appearance, ScreenSize size,
                       const ConsoleOptions& options)
    : state_(std::make_unique<State>(seat, appearance, size, options)) {}

FullScreen::~FullScreen() = default;

Frame FullScreen::advance(std::span<const Key> keys, ScreenSize size) {
  return state_->advance(keys, size);
}

void FullScreen::note(std::string text) {
  state_->screen.note(std::move(text), style::notice);
}

void FullScreen::set_waiting_text(std::function<std::string()> text) {
  state_->waiting_text = std::move(text);
}

}  // namespace civrules::console
