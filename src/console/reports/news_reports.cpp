#include "console/reports/news_reports.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/word_reader.hpp"

namespace civrules::console {

TextStyle style_of(NewsCategory category) {
  switch (category) {
    case NewsCategory::event:
    case NewsCategory::politics: return style::notice;
    case NewsCategory::discovery:
    case NewsCategory::research: return style::good;
    case NewsCategory::combat: return style::bad;
    case NewsCategory::chat: return style::heading;
    case NewsCategory::city:
    case NewsCategory::unit:
    case NewsCategory::world: break;
  }
  return style::plain;
}

void sort_by_importance(std::vector<game::Message>& messages) {
  using enum NewsCategory;
  static constexpr std::array order{city,      unit,   world,    event, research,
                                    discovery, combat, politics, chat};
  std::ranges::stable_sort(messages, std::less(), [](const game::Message& message) {
    return std::ranges::find(order, message.category) - order.begin();
  });
}

std::string text_with_place(const game::Message& message, const MapGrid& grid) {
  const bool is_about_unit =
      message.category == NewsCategory::combat || message.category == NewsCategory::unit;
  return message.tile && is_about_unit
             ? fmt::format("{} ({})", message.text, command::tile_text(grid, message.tile))
             : message.text;
}

void list_news(std::vector<game::Message> news, const MapGrid& grid, TextPage& page) {
  page.add_heading(news.empty() ? "Nothing has happened yet." : "Turn  News");
  // The latest turn comes first, so that it is on the first screenful.
  std::ranges::stable_sort(news, std::greater(), &game::Message::turn);
  for (const game::Message& message : news) {
    page.add_text(text_with_place(message, grid), style_of(message.category),
                  fmt::format("{:>4}  ", message.turn));
  }
}

}  // namespace civrules::console
