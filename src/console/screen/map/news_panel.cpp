#include "console/screen/map/news_panel.hpp"

#include "console/reports/warnings.hpp"

namespace civrules::console {

void NewsPanel::draw(const ScreenContext& screen, const std::string& hint, Canvas& canvas,
                     Rect area) {
  TextPage page(area.width - 2);
  std::vector<TileId> places;
  std::optional<int> first_unread;
  const auto add = [&](const std::string& text, TextStyle style, TileId place, bool is_unread) {
    first_unread = is_unread && !first_unread ? page.height() : first_unread;
    page.add_text(text, style);
    places.resize(static_cast<std::size_t>(page.height()), place);
  };
  const auto add_items = [&](bool are_replies) {
    for (const NewsFeed::Item& item : screen.feed.items()) {
      if (item.is_reply == are_replies) {
        add(item.counted_text(), item.is_old ? style::faint : item.style, item.tile, !item.is_old);
      }
    }
  };
  add_items(false);
  page.hide_backquotes(true);
  for (const Warning& warning : warnings_for(screen.view())) {
    add(warning.text + ".", style::bad, warning.tile, true);
  }
  if (!screen.view().choices().empty() && screen.session.question_tracker.questions().empty()) {
    add("A choice awaits you: `!` opens it.", style::notice, {}, true);
  }
  add_items(true);
  if (!hint.empty()) {
    add(hint, style::plain, {}, true);
  }

  const int unread = page.height() - first_unread.value_or(page.height());
  const int rows = std::max(area.height - 1, std::min(unread, screen.size.rows / 4));
  area = {area.x, area.bottom() - rows - 1, area.width, rows + 1};
  const int first = std::max(page.height() - rows, 0);
  canvas.fill(area);
  canvas.draw_rule(area.take_top(1), unread > rows ? "More news: L" : "");
  canvas.write(area.inset(1, 0), page, first);
  places_by_row_.clear();
  for (int row = first; row < page.height(); ++row) {
    places_by_row_[area.y + row - first] = places[static_cast<std::size_t>(row)];
  }
}

TileId NewsPanel::place_at(Point at) const {
  const auto found = places_by_row_.find(at.y);
  return found != places_by_row_.end() ? found->second : TileId();
}

std::vector<std::pair<TileId, std::string>> places_in_news(const ScreenContext& screen) {
  std::vector<std::pair<TileId, std::string>> places;
  for (const NewsFeed::Item& item : screen.feed.items()) {
    places.emplace_back(item.tile, item.text);
  }
  for (const Warning& warning : warnings_for(screen.view())) {
    places.emplace_back(warning.tile, warning.text + ".");
  }
  std::erase_if(places, [](const auto& place) { return !place.first; });
  std::ranges::reverse(places);
  return places;
}

}  // namespace civrules::console
