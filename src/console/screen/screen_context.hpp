#pragma once

#include <memory>
#include <vector>

#include "console/screen/map/map_symbols.hpp"
#include "console/screen/news_feed.hpp"
#include "console/screen/window.hpp"
#include "console/session/session.hpp"
#include "help/encyclopedia.hpp"

namespace civrules::console {

class MapWindow;

/// What every window of one full screen shares: the session, the news and the stack of windows.
class ScreenContext : public SessionOutput {
 public:
  ScreenContext(match::PlayerSeat& seat, Appearance terminal, const ConsoleOptions& options);

  const Appearance appearance;
  ScreenSize size;
  NewsFeed feed;
  ConsoleSession session;
  const MapSymbols symbols;
  const help::Encyclopedia encyclopedia;
  /// The lines that were typed after `:`, oldest first.
  std::vector<std::string> history;

  game::View view() const { return session.view(); }
  /// Returns false if the command was refused, or awaits confirmation.
  bool send(const game::Command& command) { return session.send_command(command); }

  template <class WindowType, class... Arguments>
  WindowType& open(Arguments&&... arguments) {
    auto window = std::make_unique<WindowType>(*this, std::forward<Arguments>(arguments)...);
    WindowType& opened = *window;
    windows_.push_back(std::move(window));
    return opened;
  }
  /// From the bottom up. The first is always the map.
  const std::vector<std::unique_ptr<Window>>& windows() const { return windows_; }
  MapWindow& map() const;
  /// Closes every window but the map.
  void return_to_map();
  /// Destroys the windows that have closed. No window's own code may be running.
  void remove_closed_windows();

  bool is_interactive() const override { return true; }
  ScreenSize room_for_report() const override;
  void add_news(const game::View& view, std::vector<game::Message> messages) override;
  void begin_turn(const game::View& view) override;
  void show(ReportWriter report, ReportLifetime lifetime) override;
  void close_report() override;
  void close_report_after_order() override;
  void show_map(const game::View& view, const ConsoleSelection& selection) override;

 private:
  void add_reply(std::string text, TextStyle style) override;

  std::vector<std::unique_ptr<Window>> windows_;
  /// The window of the line console's report, if one is open.
  Window* report_ = nullptr;
  ReportLifetime report_lifetime_ = ReportLifetime::until_an_order;
};

}  // namespace civrules::console
