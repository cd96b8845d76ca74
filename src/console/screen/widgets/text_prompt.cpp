#include "console/screen/widgets/text_prompt.hpp"

#include <limits>

#include <fmt/ranges.h>

#include "base/text_width.hpp"
#include "base/utf8.hpp"
#include "console/input/interpreter.hpp"
#include "console/terminal/tab_completion.hpp"
#include "console/text/string_helpers.hpp"

namespace civrules::console {
namespace {

constexpr std::size_t longest_text = 4096;

class TextPrompt : public Window {
 public:
  TextPrompt(ScreenContext& /*screen*/, std::string prompt,
             std::function<void(const std::string&)> take)
      : Window(Kind::prompt), prompt_(std::move(prompt)), take_(std::move(take)) {}

  void draw(Canvas& canvas, Rect area) override {
    canvas.fill(area);
    area.take_left(canvas.write(area, StyledLine(prompt_, style::typed)) - area.x);
    std::string_view shown = before_;
    for (int excess = width_of(shown) - area.width + 1; excess > 0 && !shown.empty();) {
      const std::size_t bytes = first_character(shown).bytes;
      excess -= width_of(shown.substr(0, bytes));
      shown.remove_prefix(bytes);
    }
    canvas.write(area, StyledLine(shown).add(after_));
    canvas.place_cursor({area.x + width_of(shown), area.y});
  }

  std::vector<KeyBinding> bindings() override {
    const auto home = [this] { after_.insert(0, std::exchange(before_, "")); };
    const auto end = [this] { before_ += std::exchange(after_, ""); };
    return {{"Enter", "", [this] { finish(); }},
            {"Backspace", "",
             [this] { before_.empty() && after_.empty() ? close() : void(take_before()); }},
            {"Delete", "", [this] { take_after(); }},
            {"Ctrl-D", "", [this] { take_after(); }},
            {"Left", "", [this] { after_.insert(0, take_before()); }},
            {"Right", "", [this] { before_ += take_after(); }},
            {"Home", "", home},
            {"Ctrl-A", "", home},
            {"End", "", end},
            {"Ctrl-E", "", end},
            {"Ctrl-U", "", [this] { before_.clear(); }},
            {"Ctrl-W", "",
             [this] { before_.erase(before_.rfind(' ', before_.find_last_not_of(' ')) + 1); }}};
  }

  void press(const Key& key) override {
    if (character_count(key.name) == 1 && before_.size() + after_.size() < longest_text) {
      before_ += key.name;
    }
  }

 protected:
  /// The text on each side of the cursor.
  std::string before_;
  std::string after_;

 private:
  std::string take_before() {
    std::string last = before_.substr(without_last_character(before_).size());
    before_.resize(before_.size() - last.size());
    return last;
  }

  std::string take_after() {
    std::string first = after_.substr(0, after_.empty() ? 0 : first_character(after_).bytes);
    after_.erase(0, first.size());
    return first;
  }

  void finish() {
    close();
    if (const std::string text(trim(before_ + after_)); !text.empty()) {
      take_(text);
    }
  }

  std::string prompt_;
  std::function<void(const std::string&)> take_;
};

class CommandLine : public TextPrompt {
 public:
  explicit CommandLine(ScreenContext& screen)
      : TextPrompt(screen, ":", [this](const std::string& line) { run(line); }),
        screen_(screen),
        recalled_(screen.history.size()) {}

  std::vector<KeyBinding> bindings() override {
    std::vector<KeyBinding> keys = TextPrompt::bindings();
    keys.insert(keys.end(), {{"Tab", "", [this] { complete(); }},
                             {"Up", "", [this] { recall(recalled_ - 1); }},
                             {"Down", "", [this] { recall(recalled_ + 1); }}});
    return keys;
  }

 private:
  void run(const std::string& line) {
    constexpr std::size_t history_length = 500;
    std::vector<std::string>& history = screen_.history;
    std::erase(history, line);
    history.push_back(line);
    if (history.size() > history_length) {
      history.erase(history.begin());
    }
    interpret(line, {}, screen_.session);
  }

  void recall(std::size_t index) {
    if (index <= screen_.history.size()) {
      recalled_ = index;
      before_ = index < screen_.history.size() ? screen_.history[index] : "";
      after_.clear();
    }
  }

  void complete() {
    const TabCompletion found = completion_of(
        before_, [&](std::string_view start) { return completions_after(start, screen_.session); });
    if (found.replacement.empty()) {
      screen_.note(fmt::format("{}", fmt::join(found.names, ", ")));
    } else {
      before_.replace(before_.size() - found.typed.size(), std::string::npos, found.replacement);
    }
  }

  ScreenContext& screen_;
  std::size_t recalled_;
};

}  // namespace

Window& open_prompt(ScreenContext& screen, std::string prompt,
                    std::function<void(const std::string&)> take) {
  return screen.open<TextPrompt>(std::move(prompt), std::move(take));
}

void ask_for_gold(ScreenContext& screen, std::string prompt, std::function<void(int)> take) {
  open_prompt(screen, std::move(prompt),
              [&screen, on_amount = std::move(take)](const std::string& text) {
                const std::optional<std::int64_t> amount = parse_integer(text);
                if (amount && *amount > 0 && *amount <= std::numeric_limits<int>::max()) {
                  on_amount(static_cast<int>(*amount));
                } else {
                  screen.note(fmt::format("\"{}\" is not an amount of gold.", text), style::bad);
                }
              });
}

void open_command_line(ScreenContext& screen) {
  screen.open<CommandLine>();
}

void open_chat(ScreenContext& screen) {
  open_prompt(screen, "Say: ", [&screen](const std::string& text) { screen.session.say(text); });
}

}  // namespace civrules::console
