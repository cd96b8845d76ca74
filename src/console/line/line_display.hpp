#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "console/session/session_output.hpp"
#include "console/terminal/terminal.hpp"

namespace civrules::console {

/// The parts of the main screen, apart from the notes. A report replaces all but the status line.
struct MainScreen {
  StyledLine status;
  /// Draws the map or a question in the given space.
  std::function<TextPage(ScreenSize)> body;
  /// Replaces the last row of a body that is too tall.
  std::string overflow;
  /// Warnings and hints, shown below the notes.
  TextPage hints;
  /// The bottom line, which lists commands to type.
  StyledLine suggestions;
};

/// Owns what is on the screen. An interactive window is redrawn after each command with the main
/// screen or a report, and the latest notes beneath. A pipe gets each item once, in order.
class LineDisplay : public SessionOutput {
 public:
  LineDisplay(OutputWindow& window, ColourMode colour) : window_(window), colour_(colour) {}

  bool is_interactive() const override { return window_.is_interactive(); }
  ScreenSize room_for_report() const override;
  void add_news(const game::View& view, std::vector<game::Message> messages) override;
  /// Also writes the status line to a pipe.
  void begin_turn(const game::View& view) override;
  void show(ReportWriter report, ReportLifetime lifetime) override;
  void close_report() override { report_ = nullptr; }
  void close_report_after_order() override;
  /// Prints the map to a pipe. An interactive window always shows it.
  void show_map(const game::View& view, const ConsoleSelection& selection) override;

  ScreenSize size() const { return window_.size(); }
  TextPage new_page() const { return TextPage(size().columns); }
  /// The choices that are on the screen.
  const Menu& menu() const { return menu_; }
  /// Removes the replies to the previous line. Returns the menu that the new line may pick from.
  Menu begin_line();
  bool shows_report() const { return bool(report_); }
  /// Advances to the report's next screenful, or closes the report after the last.
  void next_page();

  /// Writes the pending notes to a pipe.
  void print_notes();
  /// Redraws an interactive window. With `if_changed`, skips a drawing that equals the last.
  void draw(const MainScreen& main_screen, bool if_changed);

 private:
  struct DisplayedNote {
    std::string text;
    TextStyle style;
    bool is_news = false;
    bool was_shown = false;
    /// The note was on the screen before the player's last line.
    bool is_old = false;
  };

  void add_reply(std::string text, TextStyle style) override;
  void print(const TextPage& page) { window_.write(page.render(colour_)); }
  /// Consecutive equal notes are merged into one line with a count.
  TextPage notes_page(bool with_old) const;
  void lay_out_main_screen(const MainScreen& main_screen, int rows, TextPage& screen);
  void lay_out_report(int rows, TextPage& screen);

  OutputWindow& window_;
  ColourMode colour_;
  ReportWriter report_;
  ReportLifetime lifetime_ = ReportLifetime::until_an_order;
  /// The report's first row on this screenful, and on the next if there is one.
  int first_row_ = 0;
  std::optional<int> next_row_;
  Menu menu_;
  std::string last_drawing_;
  std::deque<DisplayedNote> notes_;
};

}  // namespace civrules::console
