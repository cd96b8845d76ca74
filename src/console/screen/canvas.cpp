#include "console/screen/canvas.hpp"

#include "base/ascii.hpp"
#include "base/text_width.hpp"
#include "base/utf8.hpp"

namespace civrules::console {
namespace {

/// The one of the eight basic colours that has the hue of a colour of the 256. Greys become the
/// terminal's own colour, which is readable on its background.
int basic_colour(int index) {
  constexpr int first_of_cube = 16;
  constexpr int first_grey = 232;
  constexpr int white = 7;
  if (index < Appearance::basic_colours) {
    return index;
  }
  if (index <= first_of_cube || index >= first_grey) {
    return -1;
  }
  const int cube = index - first_of_cube;
  const std::array levels{cube / 36, cube / 6 % 6, cube % 6};
  const auto [least, most] = std::ranges::minmax(levels);
  int bits = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    bits |= 2 * levels[i] >= least + most ? 1 << i : 0;
  }
  return bits == white ? -1 : bits;
}

TextStyle within(Appearance appearance, TextStyle wanted) {
  if (appearance.has_backgrounds()) {
    // The basic red is too dark to read on black.
    constexpr int light_red = 203;
    wanted.foreground = wanted.foreground == style::bad.foreground ? light_red : wanted.foreground;
    return wanted;
  }
  wanted.dim |= wanted.foreground == style::faint.foreground;
  wanted.bold |= appearance.colours == 0 && (wanted == style::typed || wanted == style::bad);
  wanted.foreground = appearance.colours == 0 ? -1 : basic_colour(wanted.foreground);
  wanted.background = -1;
  return wanted;
}

/// Such characters can reverse the text that follows them.
bool is_format_character(char32_t code_point) {
  return code_point >= U'\u2000' && code_point <= U'\u206F';
}

}  // namespace

Rect Rect::centred(int columns, int rows) const {
  columns = std::min(columns, width);
  rows = std::min(rows, height);
  return {x + (width - columns) / 2, y + (height - rows) / 2, columns, rows};
}

Rect Rect::take_top(int rows) {
  const Rect strip{x, y, width, std::clamp(rows, 0, height)};
  y += strip.height;
  height -= strip.height;
  return strip;
}

Rect Rect::take_bottom(int rows) {
  rows = std::clamp(rows, 0, height);
  height -= rows;
  return {x, bottom(), width, rows};
}

Rect Rect::take_left(int columns) {
  const Rect strip{x, y, std::clamp(columns, 0, width), height};
  x += strip.width;
  width -= strip.width;
  return strip;
}

Rect Rect::take_right(int columns) {
  columns = std::clamp(columns, 0, width);
  width -= columns;
  return {right(), y, columns, height};
}

Canvas::Canvas(ScreenSize size, Appearance appearance)
    : size_(size),
      appearance_(appearance),
      cells_(static_cast<std::size_t>(size.columns * size.rows)) {}

void Canvas::set(Point at, std::string_view glyph, TextStyle style) {
  if (!area().contains(at)) {
    return;
  }
  // Half of a wide character cannot be shown.
  if (at.x > 0 && cell(at).glyph.empty()) {
    cell(at + Point{-1, 0}).glyph = " ";
  }
  if (const Point next = at + Point{1, 0}; area().contains(next) && cell(next).glyph.empty()) {
    cell(next).glyph = " ";
  }
  cell(at).glyph = glyph;
  cell(at).style = style;
}

void Canvas::fill(Rect area, TextStyle style) {
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      set({x, y}, " ", style);
    }
  }
}

int Canvas::write(Rect area, const StyledLine& line) {
  constexpr std::size_t longest_glyph = 16;
  const int end = std::min(area.right(), size_.columns);
  Point at{area.x, area.y};
  if (area.height <= 0 || !this->area().contains(at)) {
    return at.x;
  }
  Cell* last = nullptr;
  for (const auto& [whole, style] : line.runs()) {
    for (std::string_view text = whole; !text.empty();) {
      const auto [code_point, bytes] = first_character(text);
      const std::string_view glyph = text.substr(0, bytes);
      const int width = width_of(glyph);
      text.remove_prefix(bytes);
      if (at.x + width > end) {
        return at.x;
      }
      if (width > 0) {
        fill({at.x, at.y, width, 1}, style);
        last = &cell(at);
        cell(at + Point{width - 1, 0}).glyph.clear();
        last->glyph = glyph;
        at.x += width;
      } else if (last != nullptr && last->glyph.size() < longest_glyph &&
                 !is_format_character(code_point.value_or(0))) {
        last->glyph += glyph;
      }
    }
  }
  return at.x;
}

void Canvas::write(Rect area, const TextPage& page, int first_row) {
  for (int row = first_row; row < page.height() && area.height > 0; ++row) {
    write(area.take_top(1), page.lines()[static_cast<std::size_t>(row)]);
  }
}

void Canvas::draw_rule(Rect area, std::string_view title) {
  for (int x = area.x; x < area.right() && area.height > 0; ++x) {
    set({x, area.y}, appearance_.pick("─", "-"), style::faint);
  }
  if (!title.empty()) {
    write(area.inset(1, 0), StyledLine(" ").add(title, style::heading).add(" "));
  }
}

Rect Canvas::draw_box(Rect area, std::string_view title) {
  const int right = area.right() - 1;
  const int bottom = area.bottom() - 1;
  fill(area);
  draw_rule(area.inset(1, 0), title);
  draw_rule({area.x, bottom, area.width, 1});
  for (int y = area.y; y <= bottom; ++y) {
    const bool is_corner = y == area.y || y == bottom;
    const std::string_view plain = is_corner ? "+" : "|";
    set({area.x, y}, appearance_.pick(is_corner ? (y == bottom ? "└" : "┌") : "│", plain),
        style::faint);
    set({right, y}, appearance_.pick(is_corner ? (y == bottom ? "┘" : "┐") : "│", plain),
        style::faint);
  }
  return area.inset(2, 1);
}

void Canvas::draw_scroll_bar(Rect area, int first_row, int total) {
  if (total <= area.height) {
    return;
  }
  const int length = std::max(area.height * area.height / total, 1);
  const int start = (area.height - length) * first_row / (total - area.height);
  for (int row = 0; row < area.height; ++row) {
    const bool is_thumb = row >= start && row < start + length;
    set({area.right() - 1, area.y + row},
        is_thumb ? appearance_.pick("█", "#") : appearance_.pick("│", "|"), style::faint);
  }
}

Frame Canvas::to_frame() const {
  Frame frame{.cursor = cursor_};
  for (auto next = cells_.begin(); next != cells_.end();) {
    StyledLine& row = frame.rows.emplace_back();
    for (const auto end = next + size_.columns; next != end;) {
      const TextStyle style = next->style;
      std::string text;
      for (; next != end && (next->style == style || next->glyph.empty()); ++next) {
        text += next->glyph;
      }
      row.add(appearance_.has_unicode ? text : in_ascii(text), within(appearance_, style));
    }
  }
  return frame;
}

int scrolled_to(int wanted, int first, int visible, int total) {
  first = std::min(std::max(first, wanted - visible + 1), wanted);
  return std::max(std::min(first, total - visible), 0);
}

}  // namespace civrules::console
