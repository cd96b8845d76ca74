#pragma once

#include <functional>
#include <string>
#include <vector>

#include "console/session/selection.hpp"
#include "console/text/layout.hpp"
#include "game/messages/outbox.hpp"

namespace civrules::console {

/// Called on every redraw, so that a report follows the game and the window's size.
using ReportWriter = std::function<void(TextPage& page)>;
/// Whether a report closes by itself when the player gives an order.
enum class ReportLifetime : bool { until_an_order, until_dismissed };

/// Where a session's replies, news and reports go: to the line console or to the full screen.
class SessionOutput {
 public:
  virtual ~SessionOutput() = default;

  /// Whether somebody is there to be asked questions.
  virtual bool is_interactive() const = 0;
  virtual ScreenSize room_for_report() const = 0;

  /// Adds a reply to the player, which is shown until their next input.
  void note(std::string text, TextStyle style = {}) {
    if (!text.empty()) {
      add_reply(std::move(text), style);
    }
  }
  /// Adds messages from the game, which are shown for the rest of the turn.
  virtual void add_news(const game::View& view, std::vector<game::Message> messages) = 0;
  /// Removes the previous turn's notes, and closes any report.
  virtual void begin_turn(const game::View& view) = 0;

  virtual void show(ReportWriter report, ReportLifetime lifetime) = 0;
  virtual void close_report() = 0;
  /// Closes the report if its lifetime is `until_an_order`.
  virtual void close_report_after_order() = 0;
  /// Shows the map around the selection's centre.
  virtual void show_map(const game::View& view, const ConsoleSelection& selection) = 0;

 private:
  virtual void add_reply(std::string text, TextStyle style) = 0;
};

}  // namespace civrules::console
