#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

struct PageOptions {
  Window::Kind kind = Window::Kind::dialog;
  /// The widest that a dialog's text gets. 0 for all the room there is.
  int width = 0;
};

/// A page of text that scrolls. If the page has a menu, the arrows and the digits pick from it.
class PageWindow : public Window {
 public:
  PageWindow(ScreenContext& screen, PageOptions options, ReportWriter write)
      : Window(options.kind), screen_(screen), width_(options.width), write_(std::move(write)) {}

  void draw(Canvas& canvas, Rect area) override;
  std::vector<KeyBinding> bindings() override;
  void press(const Key& key) override;

 private:
  /// For the width that it was last drawn at.
  TextPage page() const;
  /// Nothing if no choice is advised and the player has not moved, so that the Enter which ends a
  /// turn cannot also sign a treaty.
  std::optional<std::size_t> chosen_in(const Menu& menu) const;
  void run_choice(const Menu& menu, std::size_t index);

  ScreenContext& screen_;
  int width_;
  ReportWriter write_;
  /// Where the text was last drawn.
  Rect text_area_{0, 0, ScreenSize().columns, ScreenSize().rows};
  int first_row_ = 0;
  /// Nothing until the player moves the highlight.
  std::optional<std::size_t> chosen_;
};

}  // namespace civrules::console
