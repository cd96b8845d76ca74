#include "console/screen/widgets/list_window.hpp"

#include <cstdlib>
#include <numeric>

#include "base/text_width.hpp"
#include "base/utf8.hpp"
#include "console/screen/widgets/scrolling.hpp"
#include "console/text/string_helpers.hpp"

namespace civrules::console {
namespace {

constexpr int widest_menu = 96;
constexpr int narrowest_menu = 36;
/// For the mark of the highlighted row, which shows where there is no reverse video.
constexpr int mark_width = 2;

std::string plain_text(const ListRow& row, std::size_t column) {
  return column < row.cells.size() ? lower_case(trim(row.cells[column].render(ColourMode::off)))
                                   : "";
}

/// Cells that begin with a number come first, by that number; then words; then empty cells.
std::tuple<int, long, std::string> sort_key(const ListRow& row, std::size_t column,
                                            bool is_greatest_first) {
  std::string text = plain_text(row, column);
  char* end = nullptr;
  const long number = std::strtol(text.c_str(), &end, 10);
  const int rank = text.empty() ? 2 : (end == text.c_str() ? 1 : 0);
  return {rank, is_greatest_first ? -number : number, std::move(text)};
}

void sort_rows(ListContents& list, std::size_t column, bool is_reversed) {
  std::vector<std::pair<std::tuple<int, long, std::string>, std::size_t>> order;
  for (const ListRow& row : list.rows) {
    order.emplace_back(sort_key(row, column, list.headings[column].starts_with('>')), order.size());
  }
  std::ranges::sort(order);
  if (is_reversed) {
    std::ranges::reverse(order);
  }
  std::vector<ListRow> sorted;
  for (const auto& [key, index] : order) {
    sorted.push_back(std::move(list.rows[index]));
  }
  list.rows = std::move(sorted);
}

/// Keeps the rows whose name has the text, with those that begin with it first.
void filter_rows(ListContents& list, const std::string& text) {
  std::erase_if(list.rows, [&](const ListRow& row) {
    return plain_text(row, 0).find(text) == std::string::npos;
  });
  std::ranges::stable_partition(
      list.rows, [&](const ListRow& row) { return plain_text(row, 0).starts_with(text); });
}

bool has_headings(const ListContents& list) {
  return std::ranges::any_of(list.headings,
                             [](const std::string& text) { return text.size() > 1; });
}

TextPage page_by(const ReportWriter& write, int width) {
  TextPage page(width);
  if (write) {
    write(page);
  }
  return page;
}

}  // namespace

ListContents ListWindow::contents() {
  ListContents list = source_();
  for (std::size_t i = 0; i < list.rows.size(); ++i) {
    list.rows[i].id = list.rows[i].id.value_or(static_cast<int>(i));
  }
  if (!chosen_id_ && !list.is_sortable && filter_.empty() && list.first_choice < list.rows.size()) {
    chosen_id_ = list.rows[list.first_choice].id;
  }
  if (!filter_.empty()) {
    filter_rows(list, lower_case(filter_));
  }
  if (list.is_sortable) {
    // A narrower window has fewer columns.
    sort_column_ = sort_column_ < list.headings.size() ? sort_column_ : 0;
    sort_rows(list, sort_column_, is_reversed_);
  }
  const auto same = std::ranges::find(list.rows, chosen_id_, &ListRow::id);
  choose(list, same != list.rows.end() ? static_cast<int>(same - list.rows.begin()) : chosen_);
  return list;
}

void ListWindow::choose(const ListContents& list, int index) {
  chosen_ = std::max(std::min(index, static_cast<int>(list.rows.size()) - 1), 0);
  chosen_id_ = list.rows.empty() ? std::nullopt : list.rows[static_cast<std::size_t>(chosen_)].id;
}

void ListWindow::pick(const ListRow& row) {
  if (!row.pick) {
    return;
  }
  if (kind() == Kind::text_dialog) {
    close();
  }
  row.pick();
}

void ListWindow::search_for(std::string text) {
  ListContents list = source_();
  filter_rows(list, lower_case(text));
  // A stray key should not leave an empty list.
  if (!list.rows.empty()) {
    filter_ = std::move(text);
    chosen_id_.reset();
    chosen_ = 0;
  }
}

void ListWindow::sort_by(std::size_t column) {
  is_reversed_ = column == sort_column_ && !is_reversed_;
  sort_column_ = column;
  chosen_id_.reset();
  chosen_ = 0;
}

std::vector<KeyBinding> ListWindow::bindings() {
  ListContents list = contents();
  std::vector<KeyBinding> keys;
  if (!list.rows.empty()) {
    const ListRow& row = list.rows[static_cast<std::size_t>(chosen_)];
    keys = row.bindings ? row.bindings() : keys;
    keys.insert(keys.begin(),
                {"Enter", row.pick ? list.pick_label : "", [this, row] { pick(row); }});
  }
  std::ranges::move(list.bindings, std::back_inserter(keys));
  if (list.is_sortable) {
    const std::size_t columns = list.headings.size();
    keys.push_back({std::string(screen_.appearance.pick("←→", "Left/Right")), "sort"});
    keys.push_back({"Right", "", [this, columns] { sort_by((sort_column_ + 1) % columns); }});
    keys.push_back(
        {"Left", "", [this, columns] { sort_by((sort_column_ + columns - 1) % columns); }});
    keys.push_back({"r", "reverse", [this] { sort_by(sort_column_); }});
  }
  if (kind() == Kind::text_dialog) {
    keys.insert(keys.end(), {{"Arrows", "move"}, {"Letters", "search"}});
  }
  return keys;
}

void ListWindow::click(const ListContents& list, Point at) {
  if (list.is_sortable && at.y == rows_area_.y - 1) {
    int right = rows_area_.x + mark_width;
    for (std::size_t column = 0; column < widths_.size(); ++column) {
      right += widths_[column] + TextTable::column_gap;
      if (at.x < right) {
        sort_by(column);
        return;
      }
    }
  }
  const int index = first_row_ + at.y - rows_area_.y;
  if (rows_area_.contains(at) && index < std::ssize(list.rows)) {
    // The first click shows the row's description.
    const bool was_chosen = index == chosen_;
    choose(list, index);
    if (was_chosen) {
      pick(list.rows[static_cast<std::size_t>(index)]);
    }
  }
}

void ListWindow::press(const Key& key) {
  constexpr std::size_t longest_filter = 40;
  const ListContents list = contents();
  const bool is_typing = character_count(key.name) == 1 && filter_.size() < longest_filter;
  if (const std::optional<int> rows = rows_moved_by(key.name, rows_area_.height)) {
    choose(list, chosen_ + *rows);
  } else if (key.name == "Click") {
    click(list, key.at);
  } else if (kind() == Kind::text_dialog && (is_typing || key.name == "Backspace")) {
    search_for(is_typing ? filter_ + key.name : std::string(without_last_character(filter_)));
  }
}

TextTable ListWindow::table_of(const ListContents& list) const {
  std::vector<std::string> headings = list.headings;
  if (list.is_sortable) {
    const bool is_falling = headings[sort_column_].starts_with('>') != is_reversed_;
    headings[sort_column_] +=
        is_falling ? screen_.appearance.pick("▾", " v") : screen_.appearance.pick("▴", " ^");
  }
  TextTable table(std::move(headings));
  for (const ListRow& row : list.rows) {
    table.add(row.cells);
  }
  return table;
}

void ListWindow::draw_rows(const ListContents& list, const TextTable& table, Canvas& canvas,
                           Rect area) {
  const int count = static_cast<int>(list.rows.size());
  widths_ = table.widths_within(area.width - mark_width);
  if (has_headings(list)) {
    canvas.write(area.take_top(1),
                 StyledLine("  ").append(table.line_of(table.heading_cells(), widths_)));
  }
  rows_area_ = area;
  first_row_ = scrolled_to(chosen_, first_row_, area.height, count);
  for (int index = first_row_; index < count && area.height > 0; ++index) {
    StyledLine line(index == chosen_ ? "> " : "  ");
    line.append(table.line_of(list.rows[static_cast<std::size_t>(index)].cells, widths_));
    canvas.write(area.take_top(1),
                 index == chosen_ ? line.fit(rows_area_.width).restyled(style::selected) : line);
  }
  if (count == 0) {
    canvas.write(area, StyledLine("  None.", style::faint));
  }
  Rect with_bar = rows_area_;
  with_bar.width += kind() == Kind::screen ? 1 : 2;
  canvas.draw_scroll_bar(with_bar, first_row_, count);
}

void ListWindow::draw(Canvas& canvas, Rect area) {
  const ListContents list = contents();
  const TextTable table = table_of(list);
  if (kind() == Kind::screen) {
    area = area.inset(1, 0);
    canvas.draw_rule(area.take_top(1), list.title);
  } else {
    // Its size is that of the whole list, so that it stays still while the player types.
    const ListContents whole = filter_.empty() ? list : source_();
    const std::vector<int> widths = table_of(whole).widths_within(widest_menu);
    const int needed = std::accumulate(widths.begin(), widths.end(),
                                       TextTable::column_gap * static_cast<int>(widths.size()));
    const int width =
        std::min(area.width - 4,
                 std::max({needed, width_of(list.title) + 4,
                           list.description_rows > 0 ? 2 * narrowest_menu : narrowest_menu}));
    const int height = page_by(list.introduce, width).height() + (has_headings(list) ? 1 : 0) +
                       std::max(static_cast<int>(whole.rows.size()), 1) +
                       (list.description_rows > 0 ? list.description_rows + 1 : 0);
    const Rect box = area.centred(width + 4, height + 2);
    area = canvas.draw_box(box, list.title);
    if (!filter_.empty()) {
      canvas.write({area.x, area.bottom(), area.width, 1},
                   StyledLine(" Search: ").add(filter_ + " ", style::typed));
    }
  }
  const TextPage introduction = page_by(list.introduce, area.width);
  canvas.write(area.take_top(std::min(introduction.height(), area.height / 2)), introduction);
  const int wanted_rows = static_cast<int>(list.rows.size()) + 1;
  const int description_rows =
      std::min(list.description_rows + 1, std::max(area.height - wanted_rows, area.height * 2 / 5));
  if (list.description_rows > 0 && !list.rows.empty()) {
    Rect below = area.take_bottom(description_rows);
    canvas.draw_rule(below.take_top(1));
    canvas.write(below,
                 page_by(list.rows[static_cast<std::size_t>(chosen_)].describe, below.width));
  }
  draw_rows(list, table, canvas, area);
}

Window& open_menu(ScreenContext& screen, std::function<ListContents()> source) {
  return screen.open<ListWindow>(Window::Kind::text_dialog, std::move(source));
}

}  // namespace civrules::console
