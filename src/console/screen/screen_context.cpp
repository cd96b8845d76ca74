#include "console/screen/screen_context.hpp"

#include "console/screen/map/map_window.hpp"
#include "console/screen/widgets/page_window.hpp"
#include "messages/news.hpp"

namespace civrules::console {

ScreenContext::ScreenContext(match::PlayerSeat& seat, Appearance terminal,
                             const ConsoleOptions& options)
    : appearance(terminal),
      session(seat, *this, options),
      symbols(seat.view().rules(), terminal),
      encyclopedia(seat.view().rules()) {
  session.asks_first = true;
  open<MapWindow>();
}

MapWindow& ScreenContext::map() const {
  return static_cast<MapWindow&>(*windows_.front());
}

void ScreenContext::return_to_map() {
  for (std::size_t i = 1; i < windows_.size(); ++i) {
    windows_[i]->close();
  }
}

void ScreenContext::remove_closed_windows() {
  std::erase_if(windows_, [&](const std::unique_ptr<Window>& window) {
    const bool is_closed = !window->is_open();
    report_ = is_closed && window.get() == report_ ? nullptr : report_;
    return is_closed;
  });
}

ScreenSize ScreenContext::room_for_report() const {
  // The status line, the list of keys and the report's border take the rest.
  return {std::max(size.columns - 4, 1), std::max(size.rows - 4, 2)};
}

void ScreenContext::add_reply(std::string text, TextStyle style) {
  feed.add_reply(std::move(text), style);
}

void ScreenContext::add_news(const game::View& /*view*/, std::vector<game::Message> messages) {
  if (std::ranges::count(messages, news::government_available.name, &game::Message::kind) > 0) {
    note("`$` shows the governments.");
  }
  feed.add_news(std::move(messages));
}

void ScreenContext::begin_turn(const game::View& /*view*/) {
  feed.begin_turn();
  close_report();
}

void ScreenContext::show(ReportWriter report, ReportLifetime lifetime) {
  close_report();
  report_ = &open<PageWindow>(PageOptions{}, std::move(report));
  report_lifetime_ = lifetime;
}

void ScreenContext::close_report() {
  if (report_ != nullptr) {
    report_->close();
  }
}

void ScreenContext::close_report_after_order() {
  if (report_lifetime_ == ReportLifetime::until_an_order) {
    close_report();
  }
}

void ScreenContext::show_map(const game::View& /*view*/, const ConsoleSelection& selection) {
  return_to_map();
  map().centre_on(selection.centre());
}

}  // namespace civrules::console
