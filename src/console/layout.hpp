#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "base/text.hpp"

// Text for a terminal. It is kept apart from its colours until it is rendered, so that it can be
// measured, and so that nobody's text can bring control characters with it.

namespace civrules::console {

struct ScreenSize {
  int columns = 80;
  int rows = 24;
};

/// Colours are those of a 256-colour terminal; -1 leaves the terminal's own.
struct Look {
  int ink = -1;
  int paper = -1;
  bool bold = false;

  bool operator==(const Look&) const = default;
};

namespace look {
inline constexpr Look plain{};
inline constexpr Look heading{.bold = true};
inline constexpr Look typed{.ink = 6};
inline constexpr Look faint{.ink = 245};
inline constexpr Look good{.ink = 2};
inline constexpr Look notice{.ink = 3};
inline constexpr Look bad{.ink = 1};
}  // namespace look

/// The nearest of the terminal's colours to 0xRRGGBB.
int terminal_colour(std::uint32_t rgb);

class Line {
 public:
  Line() = default;
  Line(std::string_view text, Look look = {}) { add(text, look); }
  Line(const std::string& text) : Line(std::string_view(text)) {}
  Line(const char* text) : Line(std::string_view(text)) {}

  Line& add(std::string_view text, Look look = {});
  Line& append(const Line& other);
  /// Adds spaces, or cuts off the end.
  Line& fit(int width, Look padding = {});

  /// In a terminal's columns.
  int width() const;
  std::string render(Colour colour) const;

 private:
  struct Run {
    std::string text;
    Look look;
  };

  std::vector<Run> runs_;
};

/// What a page lets the player pick, by number from 1 or by name.
struct Menu {
  struct Choice {
    std::string name;
    /// The command that it stands for.
    std::string line;
  };

  std::vector<Choice> choices;
  /// The position of the one that an adviser would take.
  std::optional<std::size_t> advised;
};

/// Lines to be shown together.
class Page {
 public:
  explicit Page(int width) : width_(width) {}

  void add(Line line) { lines_.push_back(std::move(line)); }
  /// These take the other's lines, but not its menu.
  void append(const Page& other);
  void prepend(const Page& other);
  /// After a blank line, unless it is the first.
  void add_heading(std::string_view text);
  /// Breaks the text between words. `lead` starts the first line, and the others are indented as
  /// far. Words in `backquotes` are shown as something to type.
  void add_text(std::string_view text, Look look = {}, std::string_view lead = {});

  /// Adds a choice to the menu, and gives its number and name for the caller to place.
  Line offer(std::string name, std::string line, bool is_advised = false);

  const Menu& menu() const { return menu_; }
  int width() const { return width_; }
  int height() const { return static_cast<int>(lines_.size()); }
  const std::vector<Line>& lines() const { return lines_; }
  std::string render(Colour colour) const;

 private:
  void add_paragraph(std::string_view text, Look look, std::string_view lead);

  int width_;
  std::vector<Line> lines_;
  Menu menu_;
};

/// Rows in aligned columns. A heading that starts with `>` marks a column of numbers.
class Table {
 public:
  explicit Table(std::vector<std::string> headings) : headings_(std::move(headings)) {}

  void add(std::vector<Line> cells) { rows_.push_back(std::move(cells)); }
  bool empty() const { return rows_.empty(); }
  /// Narrows the widest columns if it must, and marks what that cuts short.
  void write_to(Page& page) const;

 private:
  std::vector<std::string> headings_;
  std::vector<std::vector<Line>> rows_;
};

}  // namespace civrules::console
