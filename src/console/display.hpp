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
  Display(Window& window, Colour colour) : window_(window), colour_(colour) {}

  Page new_page() const { return Page(window_.size().columns); }

  /// An answer to the player, which is soon forgotten.
  void note(std::string text, Look look = {});
  /// News from the game, which list_news() keeps.
  void tell(const game::Message& message);
  void list_news(Page& page) const;

  /// Shows it at once; or, at a terminal, its first screenful.
  void show(const Page& report);
  bool has_more() const { return !unread_.empty(); }
  /// Shows the report's next screenful, or drops the rest.
  void answer_more(bool wanted);
  /// Goes back to the main screen at the next refresh().
  void return_to_map() { on_map_ = true; }
  /// The same, and a pipe gets the map too.
  void request_map() { on_map_ = map_requested_ = true; }
  /// Announces a turn, and clears the notes of the last one away.
  void begin_turn(const game::View& view);

  /// Shows what is new. Call it before each prompt.
  void refresh(const game::View& view, const Attention& attention);
  /// Whether refresh() would show something that the player has not seen.
  bool is_behind(const game::View& view, const Attention& attention) const;

 private:
  struct Note {
    std::string text;
    Look look;
    bool is_news = false;
    bool was_shown = false;
  };

  void write(const Page& page) { window_.write(page.render(colour_)); }
  void show_screenful();
  Page take_unshown();
  std::string picture(const game::View& view, const Attention& attention) const;
  void draw_main_screen(const game::View& view, const Attention& attention);

  Window& window_;
  Colour colour_;
  bool on_map_ = true;
  bool map_requested_ = true;
  /// What picture() gave when the main screen was last drawn.
  std::string last_picture_;
  std::deque<Line> unread_;
  std::deque<Note> notes_;
  std::deque<game::Message> news_;
};

}  // namespace civrules::console
