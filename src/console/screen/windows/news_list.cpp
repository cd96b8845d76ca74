#include "console/screen/windows/news_list.hpp"

#include "console/reports/news_reports.hpp"
#include "console/screen/map/map_window.hpp"
#include "console/screen/widgets/list_window.hpp"

namespace civrules::console {
namespace {

ListContents news_contents(ScreenContext& screen) {
  constexpr std::size_t most_listed = 500;
  const std::vector<game::Message>& news = screen.session.seat.record().news;
  ListContents list{
      .title = news.size() > most_listed ? "The latest news (:messages has it all)" : "News",
      .headings = {">Turn", ""},
      .pick_label = "go there",
      .description_rows = 4};
  for (std::size_t i = news.size(); i-- > 0 && list.rows.size() < most_listed;) {
    const game::Message& message = news[i];
    ListRow row{.cells = {std::to_string(message.turn), {message.text, style_of(message.category)}},
                .describe = [&news, i](TextPage& page) { page.add_text(news[i].text); },
                .id = static_cast<int>(i)};
    if (message.tile) {
      row.pick = [&screen, &news, i] {
        screen.return_to_map();
        screen.map().look_at(news[i].tile);
        screen.note("Here: " + news[i].text, style::notice);
      };
    }
    list.rows.push_back(std::move(row));
  }
  return list;
}

}  // namespace

void open_news_list(ScreenContext& screen) {
  screen.open<ListWindow>(Window::Kind::screen, [&screen] { return news_contents(screen); });
}

}  // namespace civrules::console
