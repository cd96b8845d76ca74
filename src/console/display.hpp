#pragma once

#include <deque>
#include <string>

#include "console/attention.hpp"
#include "console/layout.hpp"
#include "console/terminal.hpp"

namespace civrules::console {

/// Decides what is on the screen. At a terminal, the main screen is drawn afresh after each
/// command, with the latest notes under the map, until a report takes its place. A pipe gets each
/// thing once, in order, and the map only on request.
class Display {
 public:
  Display(Terminal& terminal, Colour colour) : terminal_(terminal), colour_(colour) {}

  Page new_page() const { return Page(terminal_.size().columns); }

  /// An answer to the player, which is soon forgotten.
  void note(std::string text, Look look = {});
  /// News from the game, which list_news() keeps.
  void tell(const game::Message& message);
  void list_news(Page& page) const;

  /// Shows it at once, a screenful at a time.
  void show(const Page& report);
  /// Goes back to the main screen at the next refresh().
  void return_to_map() { on_map_ = true; }
  /// The same, and a pipe gets the map too.
  void request_map() { on_map_ = map_requested_ = true; }
  /// Announces a turn, and clears the notes of the last one away.
  void begin_turn(const game::View& view);

  /// Shows what is new. Call it before each prompt.
  void refresh(const game::View& view, const Attention& attention);

 private:
  struct Note {
    std::string text;
    Look look;
    bool is_news = false;
    bool was_shown = false;
  };

  void write(const Page& page) { terminal_.write(page.render(colour_)); }
  Page take_unshown();
  void draw_main_screen(const game::View& view, const Attention& attention);

  Terminal& terminal_;
  Colour colour_;
  bool on_map_ = true;
  bool map_requested_ = true;
  std::deque<Note> notes_;
  std::deque<game::Message> news_;
};

}  // namespace civrules::console
