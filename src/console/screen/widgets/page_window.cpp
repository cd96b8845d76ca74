#include "console/screen/widgets/page_window.hpp"

#include <fmt/core.h>

#include "console/input/interpreter.hpp"
#include "console/screen/widgets/scrolling.hpp"

namespace civrules::console {

TextPage PageWindow::page() const {
  TextPage written(text_area_.width);
  write_(written);
  return written;
}

std::optional<std::size_t> PageWindow::chosen_in(const Menu& menu) const {
  return chosen_ && *chosen_ < menu.choices.size() ? chosen_ : menu.advised;
}

void PageWindow::draw(Canvas& canvas, Rect area) {
  constexpr int border = 2;
  text_area_.width = std::min(area.width - 2 * border, width_ > 0 ? width_ : area.width);
  const TextPage text = page();
  text_area_ =
      kind() == Kind::screen
          ? area.inset(border, 1)
          : canvas.draw_box(area.centred(text_area_.width + 2 * border, text.height() + 2), "");
  first_row_ = scrolled_to(first_row_, first_row_, text_area_.height, text.height());
  canvas.write(text_area_, text, first_row_);
  if (const std::optional<std::size_t> chosen = chosen_in(text.menu())) {
    const int row = text.menu().choices[*chosen].row;
    const Rect line{text_area_.x, text_area_.y + row - first_row_, text_area_.width, 1};
    if (text_area_.contains({line.x, line.y}) && row < text.height()) {
      canvas.fill(line, style::selected);
      canvas.write(line, text.lines()[static_cast<std::size_t>(row)].restyled(style::selected));
    }
  }
  Rect with_bar = text_area_;
  with_bar.width += border;
  canvas.draw_scroll_bar(with_bar, first_row_, text.height());
}

void PageWindow::run_choice(const Menu& menu, std::size_t index) {
  chosen_ = index;
  interpret(menu.choices[index].line, {}, screen_.session);
}

std::vector<KeyBinding> PageWindow::bindings() {
  const TextPage text = page();
  const Menu& menu = text.menu();
  if (menu.choices.empty()) {
    const bool has_more = first_row_ + text_area_.height < text.height();
    const auto go_on = [this, has_more] { has_more ? press({"PageDown"}) : close(); };
    return {{"Arrows", text.height() > text_area_.height ? "scroll" : ""},
            {" ", has_more ? "more" : "", go_on},
            {"Enter", "", go_on}};
  }
  constexpr std::size_t digits = 9;
  std::vector<KeyBinding> keys{{"Arrows", "move"}};
  if (const std::optional<std::size_t> chosen = chosen_in(menu)) {
    keys.push_back({"Enter", "choose", [this, menu, chosen] { run_choice(menu, *chosen); }});
  }
  keys.push_back({fmt::format("1-{}", menu.choices.size()),
                  menu.choices.size() <= digits ? "choose at once" : ""});
  for (std::size_t i = 0; i < menu.choices.size() && menu.choices.size() <= digits; ++i) {
    keys.push_back({std::to_string(i + 1), "", [this, menu, i] { run_choice(menu, i); }});
  }
  return keys;
}

void PageWindow::press(const Key& key) {
  const TextPage text = page();
  const std::vector<MenuChoice>& choices = text.menu().choices;
  const std::optional<int> rows = rows_moved_by(key.name, text_area_.height);
  if (rows && std::abs(*rows) == 1 && !choices.empty()) {
    const std::optional<std::size_t> before = chosen_in(text.menu());
    const int wanted = before ? static_cast<int>(*before) + *rows : 0;
    const int index = std::clamp(wanted, 0, static_cast<int>(choices.size()) - 1);
    chosen_ = index;
    // Past the first or the last choice, it scrolls on to the text around them.
    first_row_ = index == wanted ? scrolled_to(choices[*chosen_].row, first_row_, text_area_.height,
                                               text.height())
                                 : first_row_ + *rows;
  } else if (rows) {
    first_row_ += *rows;
  } else if (key.name == "Click" && text_area_.contains(key.at)) {
    const auto clicked =
        std::ranges::find(choices, first_row_ + key.at.y - text_area_.y, &MenuChoice::row);
    if (clicked != choices.end()) {
      run_choice(text.menu(), static_cast<std::size_t>(clicked - choices.begin()));
    }
  }
  first_row_ = scrolled_to(first_row_, first_row_, text_area_.height, text.height());
}

}  // namespace civrules::console
