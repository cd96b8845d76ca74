#include "console/line/line_display.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "console/line/main_screen.hpp"
#include "console/reports/news_reports.hpp"

namespace civrules::console {
namespace {

constexpr std::size_t notes_kept = 1000;
/// The status line, the suggestions and the prompt.
constexpr int fixed_rows = 3;
constexpr int usual_note_rows = 5;
constexpr int fewest_body_rows = 12;
constexpr std::string_view clear_screen = "\x1b[H\x1b[2J";

/// Copies exactly `rows` rows, starting at `first`. Rows outside the page are blank.
void add_rows(const TextPage& from, int first, int rows, TextPage& to) {
  for (int row = first; row < first + rows; ++row) {
    to.add(row >= 0 && row < from.height() ? from.lines()[static_cast<std::size_t>(row)]
                                           : StyledLine());
  }
}

StyledLine suggestions_for(const Menu& menu) {
  StyledLine line("Type a number or a name. ", style::faint);
  if (menu.advised) {
    // An option of an event's choice is a whole sentence.
    const std::string& name = menu.choices[*menu.advised].name;
    line.add("Enter", style::typed)
        .add(fmt::format(" takes {}.",
                         name.ends_with('.') ? std::to_string(*menu.advised + 1) : name));
  }
  return line.add("  skip  map  help", style::typed);
}

}  // namespace

ScreenSize LineDisplay::room_for_report() const {
  return {size().columns, std::max(size().rows - fixed_rows, 2)};
}

void LineDisplay::add_reply(std::string text, TextStyle style) {
  notes_.push_back({std::move(text), style});
}

void LineDisplay::add_news(const game::View& view, std::vector<game::Message> messages) {
  if (is_interactive() && std::ssize(messages) > usual_note_rows) {
    sort_by_importance(messages);
  }
  for (const game::Message& message : messages) {
    notes_.push_back({text_with_place(message, view.grid()), style_of(message.category), true});
  }
  while (is_interactive() && notes_.size() > notes_kept) {
    notes_.pop_front();
  }
}

Menu LineDisplay::begin_line() {
  std::erase_if(notes_, [](const DisplayedNote& note) { return note.was_shown && !note.is_news; });
  for (DisplayedNote& note : notes_) {
    note.is_old = note.was_shown;
  }
  return std::exchange(menu_, {});
}

void LineDisplay::begin_turn(const game::View& view) {
  if (!is_interactive()) {
    print_notes();
    window_.write(status_line(view).render(colour_) + "\n");
  }
  std::erase_if(notes_, [](const DisplayedNote& note) { return note.was_shown; });
  close_report();
}

void LineDisplay::show(ReportWriter report, ReportLifetime lifetime) {
  if (is_interactive()) {
    report_ = std::move(report);
    lifetime_ = lifetime;
    first_row_ = 0;
    return;
  }
  print_notes();
  TextPage page = new_page();
  report(page);
  print(page);
  menu_ = page.menu();
}

void LineDisplay::show_map(const game::View& view, const ConsoleSelection& selection) {
  constexpr int rows_of_piped_map = 16;
  if (!is_interactive()) {
    print(map_with_panel(view, selection, {size().columns, rows_of_piped_map}));
  }
}

void LineDisplay::next_page() {
  if (next_row_) {
    first_row_ = *next_row_;
  } else {
    close_report();
  }
}

void LineDisplay::close_report_after_order() {
  if (lifetime_ == ReportLifetime::until_an_order) {
    close_report();
  }
}

void LineDisplay::print_notes() {
  TextPage page = new_page();
  for (const DisplayedNote& note : std::exchange(notes_, {})) {
    page.add_text(note.text, note.style);
  }
  print(page);
}

void LineDisplay::draw(const MainScreen& main_screen, bool if_changed) {
  TextPage screen = new_page();
  screen.add(main_screen.status);
  const int rows = room_for_report().rows;
  if (report_) {
    lay_out_report(rows, screen);
  } else {
    lay_out_main_screen(main_screen, rows, screen);
  }
  std::string drawing(clear_screen);
  for (StyledLine line : screen.lines()) {
    drawing += (line.width() > screen.width() ? line.fit(screen.width()) : line).render(colour_);
    drawing += '\n';
  }
  if (!if_changed || drawing != last_drawing_) {
    window_.write(drawing);
  }
  last_drawing_ = std::move(drawing);
  for (DisplayedNote& note : notes_) {
    note.was_shown = true;
  }
}

TextPage LineDisplay::notes_page(bool with_old) const {
  TextPage page = new_page();
  int times = 0;
  for (auto note = notes_.begin(); note != notes_.end(); ++note) {
    times += with_old || !note->is_old ? 1 : 0;
    const auto next = std::next(note);
    if (times > 0 && (next == notes_.end() || next->text != note->text)) {
      page.add_text(times > 1 ? fmt::format("{} x{}", note->text, times) : note->text,
                    note->is_old && note->style == style::plain ? style::faint : note->style);
      times = 0;
    }
  }
  return page;
}

void LineDisplay::lay_out_main_screen(const MainScreen& main_screen, int rows, TextPage& screen) {
  // The body shrinks to make room for new notes, down to a minimum.
  TextPage notes = notes_page(true);
  notes.append(main_screen.hints);
  const int wanted = notes_page(false).height() + main_screen.hints.height();
  const int note_rows =
      std::max(std::min(std::max(wanted, usual_note_rows), rows - fewest_body_rows), rows / 4 + 1);

  const TextPage body = main_screen.body({screen.width(), rows - note_rows});
  menu_ = body.menu();
  // A long question may have the rows that no new note needs.
  const int body_rows =
      std::clamp(body.height(), rows - note_rows, rows - std::min(wanted, note_rows));
  const bool is_cut = body.height() > body_rows && body_rows > 0;
  add_rows(body, 0, body_rows - (is_cut ? 1 : 0), screen);
  if (is_cut) {
    screen.add(StyledLine(main_screen.overflow, style::faint));
  }

  int room = rows - body_rows;
  if (wanted > room && room > 1) {
    screen.add(StyledLine("(There is more news: `messages` lists it.)", style::faint));
    --room;
  }
  add_rows(notes, notes.height() - room, room, screen);
  screen.add(menu_.choices.empty() ? main_screen.suggestions : suggestions_for(menu_));
}

void LineDisplay::lay_out_report(int rows, TextPage& screen) {
  TextPage report = new_page();
  report_(report);
  menu_ = report.menu();
  const TextPage notes = notes_page(false);
  const int note_rows = std::min(notes.height(), rows / 2);
  const int report_rows = rows - note_rows;
  const bool goes_on = first_row_ + report_rows < report.height();
  next_row_ = goes_on ? std::optional(first_row_ + report_rows) : std::nullopt;
  add_rows(report, first_row_, report_rows, screen);
  add_rows(notes, notes.height() - note_rows, note_rows, screen);
  screen.add(
      StyledLine(menu_.choices.empty() ? "" : "Type a number or a name to choose. ", style::faint)
          .add(goes_on ? "Enter shows more." : "Enter goes back.", style::faint));
}

}  // namespace civrules::console
