#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

struct ListRow {
  std::vector<StyledLine> cells;
  /// What Enter or a click does. A menu closes first.
  std::function<void()> pick;
  /// Writes what is shown under the list while the row is highlighted.
  ReportWriter describe;
  /// The keys that work while it is highlighted. They override the list's own.
  std::function<std::vector<KeyBinding>()> bindings;
  /// Keeps the highlight on this row as the list changes. If it is unset, the row's place does.
  std::optional<int> id;
};

struct ListContents {
  std::string title;
  /// Writes what is shown above the list.
  ReportWriter introduce;
  /// As for a TextTable. If all are empty, they take no row.
  std::vector<std::string> headings{""};
  std::vector<ListRow> rows;
  /// The row that is highlighted at first.
  std::size_t first_choice = 0;
  /// What the bottom row says of Enter.
  std::string pick_label = "choose";
  bool is_sortable = false;
  /// The most rows that the descriptions need.
  int description_rows = 0;
  std::vector<KeyBinding> bindings;
};

/// Rows of which one is highlighted. As a text dialog it is a menu, which typing narrows down.
class ListWindow : public Window {
 public:
  /// `source` is called again after every change, so that the list follows the game.
  ListWindow(ScreenContext& screen, Kind kind, std::function<ListContents()> source)
      : Window(kind), screen_(screen), source_(std::move(source)) {}

  void draw(Canvas& canvas, Rect area) override;
  std::vector<KeyBinding> bindings() override;
  void press(const Key& key) override;

  /// Moves the highlight to the row with this id, or else in this place.
  void highlight(int id) { chosen_id_ = id; }

 private:
  /// The rows filtered and sorted, each with an id. It also brings `chosen_` up to date.
  ListContents contents();
  void choose(const ListContents& list, int index);
  void pick(const ListRow& row);
  void search_for(std::string text);
  void sort_by(std::size_t column);
  void click(const ListContents& list, Point at);
  TextTable table_of(const ListContents& list) const;
  void draw_rows(const ListContents& list, const TextTable& table, Canvas& canvas, Rect area);

  ScreenContext& screen_;
  std::function<ListContents()> source_;
  std::string filter_;
  std::size_t sort_column_ = 0;
  bool is_reversed_ = false;
  std::optional<int> chosen_id_;
  int chosen_ = 0;

  // As last drawn.
  int first_row_ = 0;
  Rect rows_area_;
  std::vector<int> widths_;
};

/// Opens a menu that follows the game.
Window& open_menu(ScreenContext& screen, std::function<ListContents()> source);

}  // namespace civrules::console
