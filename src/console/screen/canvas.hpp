#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "console/screen/frame.hpp"

namespace civrules::console {

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  bool contains(Point at) const {
    return at.x >= x && at.x < right() && at.y >= y && at.y < bottom();
  }
  Rect inset(int columns, int rows) const {
    return {x + columns, y + rows, std::max(width - 2 * columns, 0),
            std::max(height - 2 * rows, 0)};
  }
  /// A rectangle of that size, or as much of it as fits, in the middle of this one.
  Rect centred(int columns, int rows) const;

  // Each of these takes a strip off one side, and returns it.
  Rect take_top(int rows);
  Rect take_bottom(int rows);
  Rect take_left(int columns);
  Rect take_right(int columns);
};

/// A grid of characters to draw a frame on. Whatever falls outside it is dropped.
class Canvas {
 public:
  Canvas(ScreenSize size, Appearance appearance);

  Rect area() const { return {0, 0, size_.columns, size_.rows}; }

  /// `glyph` must be one column wide.
  void set(Point at, std::string_view glyph, TextStyle style);
  /// The point must be on the canvas.
  TextStyle& style_at(Point at) { return cell(at).style; }
  void fill(Rect area, TextStyle style = {});
  /// Writes the line on the first row of the area, cut to its width. Returns the column after it.
  int write(Rect area, const StyledLine& line);
  /// Writes as many rows of the page as fit, starting with `first_row`.
  void write(Rect area, const TextPage& page, int first_row = 0);
  /// Clears the area and draws a border with a title. Returns the room inside.
  Rect draw_box(Rect area, std::string_view title);
  /// Draws a line across the first row of the area.
  void draw_rule(Rect area, std::string_view title = {});
  /// Draws a scroll bar down the last column of the area, unless all `total` rows fit in it.
  void draw_scroll_bar(Rect area, int first_row, int total);
  void place_cursor(Point at) { cursor_ = at; }

  Frame to_frame() const;

 private:
  struct Cell {
    /// Empty for the right half of a wide character.
    std::string glyph = " ";
    TextStyle style;
  };

  Cell& cell(Point at) { return cells_[static_cast<std::size_t>(at.y * size_.columns + at.x)]; }

  ScreenSize size_;
  Appearance appearance_;
  std::vector<Cell> cells_;
  std::optional<Point> cursor_;
};

/// The first row to show, of `total`, so that `wanted` is among the `visible` ones. It is as near
/// to `first` as that allows.
int scrolled_to(int wanted, int first, int visible, int total);

}  // namespace civrules::console
