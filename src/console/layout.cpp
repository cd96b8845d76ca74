#include "console/layout.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "base/text_width.hpp"
#include "base/utf8.hpp"

namespace civrules::console {
namespace {

constexpr int column_gap = 2;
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

std::string escape_for(Look look) {
  return fmt::format("\x1b[0{}{}{}m", look.bold ? ";1" : "",
                     look.ink < 0 ? "" : fmt::format(";38;5;{}", look.ink),
                     look.paper < 0 ? "" : fmt::format(";48;5;{}", look.paper));
}

/// `typing` says whether a backquote is open, before the word and after.
Line styled_word(std::string_view word, Look look, bool& typing) {
  Line line;
  bool first = true;
  for (const std::string_view piece : split(word, '`')) {
    if (!std::exchange(first, false)) {
      typing = !typing;
      line.add("`", look::faint);
    }
    line.add(piece, typing ? look::typed : look);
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

Line& Line::add(std::string_view text, Look look) {
  std::string clean = printable(text);
  std::ranges::replace_if(
      clean, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  if (!runs_.empty() && runs_.back().look == look) {
    runs_.back().text += clean;
  } else if (!clean.empty()) {
    runs_.push_back({std::move(clean), look});
  }
  return *this;
}

Line& Line::append(const Line& other) {
  for (const Run& run : other.runs_) {
    add(run.text, run.look);
  }
  return *this;
}

Line& Line::fit(int width, Look padding) {
  int room = width;
  for (Run& run : runs_) {
    const int wanted = width_of(run.text);
    run.text.resize(start_within(run.text, room).size());
    room -= wanted;
  }
  // A wide letter that is cut off may leave a column over.
  return add(spaces(width - this->width()), padding);
}

int Line::width() const {
  int total = 0;
  for (const Run& run : runs_) {
    total += width_of(run.text);
  }
  return total;
}

std::string Line::render(Colour colour) const {
  std::string text;
  Look current;
  for (const Run& run : runs_) {
    if (colour == Colour::on && run.look != current) {
      current = run.look;
      text += escape_for(current);
    }
    text += run.text;
  }
  if (current != look::plain) {
    return text + escape_for(look::plain);
  }
  return text.erase(text.find_last_not_of(' ') + 1);
}

void Page::append(const Page& other) {
  lines_.insert(lines_.end(), other.lines_.begin(), other.lines_.end());
}

void Page::prepend(const Page& other) {
  lines_.insert(lines_.begin(), other.lines_.begin(), other.lines_.end());
}

void Page::add_heading(std::string_view text) {
  if (!lines_.empty()) {
    add({});
  }
  add_text(text, look::heading);
}

void Page::add_text(std::string_view text, Look look, std::string_view lead) {
  const std::string indent = spaces(width_of(lead));
  for (const std::string_view paragraph : split(text, '\n')) {
    add_paragraph(paragraph, look, std::exchange(lead, indent));
  }
}

void Page::add_paragraph(std::string_view text, Look look, std::string_view lead) {
  const int indent = width_of(lead);
  Line line(lead);
  bool typing = false;
  for (const std::string_view word : words_to_wrap(text, width_ - indent)) {
    const Line piece = styled_word(word, look, typing);
    if (line.width() > indent && line.width() + 1 + piece.width() > width_) {
      add(std::exchange(line, Line(spaces(indent))));
    }
    line.add(line.width() > indent ? " " : "", look).append(piece);
  }
  add(std::move(line));
}

Line Page::offer(std::string name, std::string line, bool is_advised) {
  if (is_advised) {
    menu_.advised = menu_.choices.size();
  }
  Line label(fmt::format("{:>2}", menu_.choices.size() + 1), look::typed);
  label.add((is_advised ? "*" : " ") + name, is_advised ? look::heading : look::plain);
  menu_.choices.push_back({std::move(name), std::move(line)});
  return label;
}

std::string Page::render(Colour colour) const {
  std::string text;
  for (const Line& line : lines_) {
    text += line.render(colour) + "\n";
  }
  return text;
}

void Table::write_to(Page& page) const {
  std::vector<std::vector<Line>> rows(1);
  for (const std::string_view heading : headings_) {
    rows.front().emplace_back(heading.substr(heading.starts_with('>') ? 1 : 0), look::heading);
  }
  rows.insert(rows.end(), rows_.begin(), rows_.end());

  std::vector<int> widths(headings_.size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].width());
    }
  }
  const int gaps = column_gap * (static_cast<int>(widths.size()) - 1);
  for (int excess = std::accumulate(widths.begin(), widths.end(), gaps) - page.width(); excess > 0;
       --excess) {
    int& widest = *std::ranges::max_element(widths);
    widest = std::max(widest - 1, 1);
  }

  for (auto& row : rows) {
    Line line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const int shift =
          headings_[column].starts_with('>') ? widths[column] - row[column].width() : 0;
      if (const int room = widths[column] - width_of(ellipsis);
          row[column].width() > widths[column] && room > 0) {
        row[column].fit(room).add(ellipsis, look::faint);
      }
      line.add(spaces(column > 0 ? column_gap : 0));
      line.append(Line(spaces(shift)).append(row[column]).fit(widths[column]));
    }
    page.add(std::move(line));
  }
}

}  // namespace civrules::console
