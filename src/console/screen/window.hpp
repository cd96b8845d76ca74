#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "console/screen/canvas.hpp"

namespace civrules::console {

struct KeyBinding {
  /// As in Key::name.
  std::string key;
  /// A word or two for the bottom row. Empty to leave the key out of it.
  std::string label;
  /// Empty for a row that only describes keys, such as "Arrows".
  std::function<void()> run;
};

/// The map, a screen or a dialog. The topmost window gets the keys.
class Window {
 public:
  enum class Kind : std::uint8_t {
    /// It fills the terminal, and the keys that change screens work in it.
    screen,
    /// It is drawn over the windows beneath it.
    dialog,
    /// A dialog that takes every character as text.
    text_dialog,
    /// It takes text on the bottom row, in place of the list of keys.
    prompt,
  };

  explicit Window(Kind kind) : kind_(kind) {}
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  virtual ~Window() = default;

  virtual void draw(Canvas& canvas, Rect area) = 0;
  /// What the keys do just now.
  virtual std::vector<KeyBinding> bindings() = 0;
  /// Takes a key that has no binding, or the mouse.
  virtual void press(const Key& /*key*/) {}

  Kind kind() const { return kind_; }
  bool is_open() const {
    return !is_closed_ &&
           std::ranges::all_of(conditions_, [](const auto& holds) { return holds(); });
  }
  /// The window is destroyed once the present key has been dealt with.
  void close() {
    if (!std::exchange(is_closed_, true) && on_close_) {
      on_close_();
    }
  }

  /// Closes the window when what it shows is gone, as a city may be in a served game. It is then
  /// neither drawn nor given a key.
  Window& lasts_while(std::function<bool()> condition) {
    conditions_.push_back(std::move(condition));
    return *this;
  }
  Window& on_close(std::function<void()> callback) {
    on_close_ = std::move(callback);
    return *this;
  }

 private:
  Kind kind_;
  bool is_closed_ = false;
  std::vector<std::function<bool()>> conditions_;
  std::function<void()> on_close_;
};

}  // namespace civrules::console
