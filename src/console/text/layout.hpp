#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "base/text.hpp"

// Styled text for a terminal. Styles become escape sequences only on rendering, so that text can be
// measured and its control characters can be filtered out.

namespace civrules::console {

/// In characters.
struct ScreenSize {
  int columns = 80;
  int rows = 24;

  bool operator==(const ScreenSize&) const = default;
};

/// Colours are indexes into the 256-colour palette; -1 is the terminal's default.
struct TextStyle {
  int foreground = -1;
  int background = -1;
  bool bold = false;
  /// Only the full screen shows these three. They stand in for colours where there are none.
  bool reverse = false;
  bool underline = false;
  bool dim = false;

  bool operator==(const TextStyle&) const = default;
};

namespace style {
inline constexpr TextStyle plain{};
inline constexpr TextStyle heading{.bold = true};
inline constexpr TextStyle typed{.foreground = 6};
inline constexpr TextStyle faint{.foreground = 245};
inline constexpr TextStyle good{.foreground = 2};
inline constexpr TextStyle notice{.foreground = 3};
inline constexpr TextStyle bad{.foreground = 1};
inline constexpr TextStyle selected{.reverse = true};
}  // namespace style

/// The palette index nearest to 0xRRGGBB.
int terminal_colour(std::uint32_t rgb);

/// One line of text, made of runs that each have a style.
class StyledLine {
 public:
  struct Run {
    std::string text;
    TextStyle style;

    bool operator==(const Run&) const = default;
  };

  StyledLine() = default;
  StyledLine(std::string_view text, TextStyle style = {}) { add(text, style); }
  StyledLine(const std::string& text) : StyledLine(std::string_view(text)) {}
  StyledLine(const char* text) : StyledLine(std::string_view(text)) {}

  StyledLine& add(std::string_view text, TextStyle style = {});
  StyledLine& append(const StyledLine& other);
  /// Pads with spaces or truncates, to exactly `width` columns.
  StyledLine& fit(int width, TextStyle padding = {});

  /// The same text, all in one style.
  StyledLine restyled(TextStyle style) const;
  /// The width in terminal columns.
  int width() const;
  std::string render(ColourMode colour) const;
  /// Their text is free of control characters.
  const std::vector<Run>& runs() const { return runs_; }
  bool operator==(const StyledLine&) const = default;

 private:
  friend class TextPage;

  std::vector<Run> runs_;
  /// The index of the menu's choice whose label is in this line.
  std::optional<std::size_t> choice_;
};

struct MenuChoice {
  std::string name;
  /// The command line that runs when it is picked.
  std::string line;
  /// The row of the page on which it begins.
  int row = 0;
};

/// What a page lets the player pick, by number from 1 or by name.
struct Menu {
  std::vector<MenuChoice> choices;
  /// The index of the recommended choice.
  std::optional<std::size_t> advised;
};

/// Lines to be shown together, and the menu of the choices among them.
class TextPage {
 public:
  explicit TextPage(int width) : width_(width) {}

  /// Whether add_text() leaves out the backquotes, where the style alone marks what to type.
  void hide_backquotes(bool hides) { hides_backquotes_ = hides; }
  void add(StyledLine line);
  /// These copy the other page's lines, but not its menu.
  void append(const TextPage& other);
  void prepend(const TextPage& other);
  /// Puts a blank line before the heading, unless the page is empty.
  void add_heading(std::string_view text);
  /// Wraps the text between words. `lead` starts the first line, and the others are indented by its
  /// width. Words in `backquotes` are styled as something to type.
  void add_text(std::string_view text, TextStyle style = {}, std::string_view lead = {});

  /// Adds a choice to the menu, and returns its numbered label for the caller to place.
  StyledLine offer(std::string name, std::string line, bool is_advised = false);

  const Menu& menu() const { return menu_; }
  int width() const { return width_; }
  int height() const { return static_cast<int>(lines_.size()); }
  const std::vector<StyledLine>& lines() const { return lines_; }
  std::string render(ColourMode colour) const;

 private:
  void add_paragraph(std::string_view text, TextStyle style, std::string_view lead);

  int width_;
  bool hides_backquotes_ = false;
  std::vector<StyledLine> lines_;
  Menu menu_;
};

/// Rows in aligned columns. A heading that starts with `>` marks a right-aligned column.
class TextTable {
 public:
  static constexpr int column_gap = 2;

  explicit TextTable(std::vector<std::string> headings) : headings_(std::move(headings)) {}

  void add(std::vector<StyledLine> cells) { rows_.push_back(std::move(cells)); }
  bool empty() const { return rows_.empty(); }
  /// Narrows the widest columns to fit the page, and ends each truncated cell with "..".
  void write_to(TextPage& page) const;

  // The steps of write_to(), for showing only some of the rows.

  std::vector<StyledLine> heading_cells() const;
  std::vector<int> widths_within(int room) const;
  StyledLine line_of(std::vector<StyledLine> cells, const std::vector<int>& widths) const;

 private:
  std::vector<std::string> headings_;
  std::vector<std::vector<StyledLine>> rows_;
};

}  // namespace civrules::console
