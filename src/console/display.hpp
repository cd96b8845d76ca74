#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "console/layout.hpp"
#include "console/terminal.hpp"
#include "game/messages/outbox.hpp"

namespace civrules::console {

/// What stands on the screen, around the notes, while no report does.
struct Scene {
  Line status;
  /// The map or a question, for the room that is left.
  std::function<Page(ScreenSize)> body;
  /// What to say if the body is too long for it.
  std::string overflow;
  Page guidance;
  Line advice;
};

/// Decides what is on the screen. At a terminal it is drawn afresh after each command: a scene or a
/// report, with the latest notes beneath. A pipe gets each thing once, in order.
class Display {
 public:
  /// It is called for each drawing, so a report keeps up with the game and with the window's size.
  using Report = std::function<void(Page& page)>;
  /// How long a report stays.
  enum class Stay : bool { until_an_order, until_dismissed };

  Display(Window& window, Colour colour) : window_(window), colour_(colour) {}

  bool is_interactive() const { return window_.is_interactive(); }
  ScreenSize size() const { return window_.size(); }
  ScreenSize room_for_report() const;
  Page new_page() const { return Page(size().columns); }

  /// An answer to the player, which lasts until their next line.
  void note(std::string text, Look look = {});
  /// News from the game, which lasts for the turn.
  void tell(std::vector<game::Message> messages);
  /// The choices that are on the screen.
  const Menu& menu() const { return menu_; }
  /// Clears the answers to the last line away, and gives the choices that this one may pick from.
  Menu begin_line();
  /// Clears the notes of the last turn away. A pipe gets the status.
  void begin_turn(const Line& status);

  void show(Report report, Stay stay);
  bool shows_report() const { return bool(report_); }
  /// Goes on to the report's next screenful, or after the last one closes it.
  void turn_page();
  void close_report() { report_ = nullptr; }
  /// The same, if it was only to stay until an order.
  void close_menu();

  /// Writes the page to a pipe, at once.
  void print(const Page& page) { window_.write(page.render(colour_)); }
  /// Writes a pipe's new notes.
  void print_notes();
  /// Draws a terminal's screen; with `if_changed`, only if it would not look the same.
  void draw(const Scene& scene, bool if_changed);

 private:
  struct Note {
    std::string text;
    Look look;
    bool is_news = false;
    bool was_shown = false;
    /// It was on the screen before the player's last line.
    bool is_old = false;
  };

  /// Notes that repeat each other share a line.
  Page notes_page(bool with_old) const;
  void lay_out_scene(const Scene& scene, int rows, Page& screen);
  void lay_out_report(int rows, Page& screen);

  Window& window_;
  Colour colour_;
  Report report_;
  Stay stay_ = Stay::until_an_order;
  /// The report's first row on the screen; and on the next screenful, if there is one.
  int first_row_ = 0;
  std::optional<int> next_row_;
  Menu menu_;
  std::string last_drawing_;
  std::deque<Note> notes_;
};

void list_news(std::vector<game::Message> news, Page& page);

}  // namespace civrules::console
