#include "console/text/layout.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/text_width.hpp"
#include "base/utf8.hpp"

namespace civrules::console {
namespace {

constexpr std::string_view ellipsis = "..";

std::string spaces(int count) {
  return std::string(static_cast<std::size_t>(std::max(count, 0)), ' ');
}

/// Scripts of wide letters put no spaces between words, so a run of them is broken to fit the room.
std::vector<std::string_view> words_to_wrap(std::string_view text, int room) {
  constexpr int widest_letter = 2;
  std::vector<std::string_view> words;
  for (std::string_view word : split(text, ' ')) {
    const bool is_wide = std::cmp_greater(width_of(word), character_count(word));
    while (!word.empty()) {
      words.push_back(is_wide ? start_within(word, std::max(room, widest_letter)) : word);
      word.remove_prefix(words.back().size());
    }
  }
  return words;
}

std::string escape_for(TextStyle style) {
  return fmt::format("\x1b[0{}{}{}m", style.bold ? ";1" : "",
                     style.foreground < 0 ? "" : fmt::format(";38;5;{}", style.foreground),
                     style.background < 0 ? "" : fmt::format(";48;5;{}", style.background));
}

/// `typing` says whether a backquote is open, before the word and after.
StyledLine styled_word(std::string_view word, TextStyle style, std::string_view backquote,
                       bool& typing) {
  StyledLine line;
  bool first = true;
  for (const std::string_view piece : split(word, '`')) {
    if (!std::exchange(first, false)) {
      typing = !typing;
      line.add(backquote, style::faint);
    }
    line.add(piece, typing ? style::typed : style);
  }
  return line;
}

}  // namespace

int terminal_colour(std::uint32_t rgb) {
  // The six levels of each primary are 0, 95, 135, 175, 215 and 255.
  const auto level = [&](unsigned shift) {
    const int value = static_cast<int>(rgb >> shift & 0xFFU);
    return value < 48 ? 0 : std::max(1, (value - 35) / 40);
  };
  return 16 + 36 * level(16) + 6 * level(8) + level(0);
}

StyledLine& StyledLine::add(std::string_view text, TextStyle style) {
  std::string clean = printable(text);
  std::ranges::replace_if(
      clean, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  if (!runs_.empty() && runs_.back().style == style) {
    runs_.back().text += clean;
  } else if (!clean.empty()) {
    runs_.push_back({std::move(clean), style});
  }
  return *this;
}

StyledLine& StyledLine::append(const StyledLine& other) {
  for (const Run& run : other.runs_) {
    add(run.text, run.style);
  }
  choice_ = choice_ ? choice_ : other.choice_;
  return *this;
}

StyledLine& StyledLine::fit(int width, TextStyle padding) {
  int room = width;
  for (Run& run : runs_) {
    const int wanted = width_of(run.text);
    run.text.resize(start_within(run.text, room).size());
    room -= wanted;
  }
  // A wide letter that is cut off may leave a column over.
  return add(spaces(width - this->width()), padding);
}

int StyledLine::width() const {
  int total = 0;
  for (const Run& run : runs_) {
    total += width_of(run.text);
  }
  return total;
}

StyledLine StyledLine::restyled(TextStyle style) const {
  StyledLine line;
  for (const Run& run : runs_) {
    line.add(run.text, style);
  }
  return line;
}

std::string StyledLine::render(ColourMode colour) const {
  std::string text;
  TextStyle current;
  for (const Run& run : runs_) {
    if (colour == ColourMode::on && run.style != current) {
      current = run.style;
      text += escape_for(current);
    }
    text += run.text;
  }
  if (current != style::plain) {
    return text + escape_for(style::plain);
  }
  return text.erase(text.find_last_not_of(' ') + 1);
}

void TextPage::add(StyledLine line) {
  if (line.choice_ && *line.choice_ < menu_.choices.size()) {
    menu_.choices[*line.choice_].row = height();
  }
  lines_.push_back(std::move(line));
}

void TextPage::append(const TextPage& other) {
  lines_.insert(lines_.end(), other.lines_.begin(), other.lines_.end());
}

void TextPage::prepend(const TextPage& other) {
  lines_.insert(lines_.begin(), other.lines_.begin(), other.lines_.end());
}

void TextPage::add_heading(std::string_view text) {
  if (!lines_.empty()) {
    add({});
  }
  add_text(text, style::heading);
}

void TextPage::add_text(std::string_view text, TextStyle style, std::string_view lead) {
  const std::string indent = spaces(width_of(lead));
  for (const std::string_view paragraph : split(text, '\n')) {
    add_paragraph(paragraph, style, std::exchange(lead, indent));
  }
}

void TextPage::add_paragraph(std::string_view text, TextStyle style, std::string_view lead) {
  const int indent = width_of(lead);
  StyledLine line(lead);
  bool typing = false;
  for (const std::string_view word : words_to_wrap(text, width_ - indent)) {
    const StyledLine piece = styled_word(word, style, hides_backquotes_ ? "" : "`", typing);
    if (line.width() > indent && line.width() + 1 + piece.width() > width_) {
      add(std::exchange(line, StyledLine(spaces(indent))));
    }
    line.add(line.width() > indent ? " " : "", style).append(piece);
  }
  add(std::move(line));
}

StyledLine TextPage::offer(std::string name, std::string line, bool is_advised) {
  if (is_advised) {
    menu_.advised = menu_.choices.size();
  }
  StyledLine label(fmt::format("{:>2}", menu_.choices.size() + 1), style::typed);
  label.add((is_advised ? "*" : " ") + name, is_advised ? style::heading : style::plain);
  label.choice_ = menu_.choices.size();
  menu_.choices.push_back({std::move(name), std::move(line), height()});
  return label;
}

std::string TextPage::render(ColourMode colour) const {
  std::string text;
  for (const StyledLine& line : lines_) {
    text += line.render(colour) + "\n";
  }
  return text;
}

std::vector<StyledLine> TextTable::heading_cells() const {
  std::vector<StyledLine> cells;
  for (const std::string_view heading : headings_) {
    cells.emplace_back(heading.substr(heading.starts_with('>') ? 1 : 0), style::heading);
  }
  return cells;
}

std::vector<int> TextTable::widths_within(int room) const {
  std::vector<int> widths(headings_.size());
  const auto widen_for = [&](const std::vector<StyledLine>& row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], std::min(row[column].width(), room));
    }
  };
  widen_for(heading_cells());
  std::ranges::for_each(rows_, widen_for);
  const int gaps = column_gap * (static_cast<int>(widths.size()) - 1);
  for (int excess = std::accumulate(widths.begin(), widths.end(), gaps) - room; excess > 0;
       --excess) {
    int& widest = *std::ranges::max_element(widths);
    widest = std::max(widest - 1, 1);
  }
  return widths;
}

StyledLine TextTable::line_of(std::vector<StyledLine> cells, const std::vector<int>& widths) const {
  StyledLine line;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    StyledLine& cell = cells[column];
    const int shift = headings_[column].starts_with('>') ? widths[column] - cell.width() : 0;
    if (const int room = widths[column] - width_of(ellipsis);
        cell.width() > widths[column] && room > 0) {
      cell.fit(room).add(ellipsis, style::faint);
    }
    line.add(spaces(column > 0 ? column_gap : 0));
    line.append(StyledLine(spaces(shift)).append(cell).fit(widths[column]));
  }
  return line;
}

void TextTable::write_to(TextPage& page) const {
  const std::vector<int> widths = widths_within(page.width());
  page.add(line_of(heading_cells(), widths));
  for (const std::vector<StyledLine>& row : rows_) {
    page.add(line_of(row, widths));
  }
}

}  // namespace civrules::console
