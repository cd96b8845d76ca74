#include "console/display.hpp"

#include <algorithm>

#include "console/screen.hpp"

namespace civrules::console {
namespace {

constexpr std::size_t news_kept = 200;
/// The status line, the advice and the prompt.
constexpr int fixed_rows = 3;
constexpr int usual_note_rows = 5;
constexpr int fewest_map_rows = 10;
constexpr std::string_view clear_screen = "\x1b[H\x1b[2J";

Look look_of(game::News news) {
  switch (news) {
    case game::News::event:
    case game::News::politics: return look::notice;
    case game::News::discovery:
    case game::News::research: return look::good;
    case game::News::combat: return look::bad;
    case game::News::city:
    case game::News::unit:
    case game::News::world: break;
  }
  return look::plain;
}

}  // namespace

void Display::note(std::string text, Look look) {
  if (!text.empty()) {
    notes_.push_back({std::move(text), look});
  }
}

void Display::tell(const game::Message& message) {
  notes_.push_back({message.text, look_of(message.news), true});
  news_.push_back(message);
  if (news_.size() > news_kept) {
    news_.pop_front();
  }
}

void Display::list_news(Page& page) const {
  if (news_.empty()) {
    page.add_text("Nothing has happened yet.");
  }
  // The latest turn comes first, so that it is on the first screenful.
  std::vector<game::Message> news(news_.begin(), news_.end());
  std::ranges::stable_sort(news, std::greater(), &game::Message::turn);
  for (const game::Message& message : news) {
    page.add_text(message.text, look_of(message.news), fmt::format("{:>4}  ", message.turn));
  }
}

Page Display::take_unshown() {
  Page page = new_page();
  for (Note& note : notes_) {
    if (!std::exchange(note.was_shown, true)) {
      page.add_text(note.text, note.look);
    }
  }
  std::erase_if(notes_, [](const Note& note) { return !note.is_news; });
  return page;
}

void Display::show(const Page& report) {
  if (!window_.is_interactive()) {
    write(report);
    return;
  }
  on_map_ = false;
  unread_.assign(report.lines().begin(), report.lines().end());
  show_screenful();
}

void Display::show_screenful() {
  Page page = new_page();
  while (has_more() && page.height() < std::max(window_.size().rows - 2, 1)) {
    page.add(std::move(unread_.front()));
    unread_.pop_front();
  }
  if (!has_more()) {
    page.add(Line("(Enter brings the map back.)", look::faint));
  }
  write(page);
}

void Display::answer_more(bool wanted) {
  if (wanted) {
    window_.write("\x1b[A\x1b[K");
    show_screenful();
  } else {
    unread_.clear();
  }
}

void Display::begin_turn(const game::View& view) {
  if (!window_.is_interactive()) {
    Page page = take_unshown();
    page.add(status_line(view));
    write(page);
  }
  std::erase_if(notes_, [](const Note& note) { return note.was_shown; });
  return_to_map();
}

std::string Display::picture(const game::View& view, const Attention& attention) const {
  return status_line(view).render(colour_) +
         map_with_panel(view, attention, window_.size()).render(colour_);
}

bool Display::is_behind(const game::View& view, const Attention& attention) const {
  return !std::ranges::all_of(notes_, &Note::was_shown) ||
         (window_.is_interactive() && on_map_ && picture(view, attention) != last_picture_);
}

void Display::refresh(const game::View& view, const Attention& attention) {
  if (has_more()) {
    return;
  }
  if (window_.is_interactive() && on_map_) {
    draw_main_screen(view, attention);
    return;
  }
  if (std::exchange(map_requested_, false) && !window_.is_interactive()) {
    const ScreenSize size = window_.size();
    write(
        map_with_panel(view, attention, {size.columns, size.rows - fixed_rows - usual_note_rows}));
  }
  write(take_unshown());
}

void Display::draw_main_screen(const game::View& view, const Attention& attention) {
  const ScreenSize size = window_.size();
  Page notes = new_page();
  for (const Note& note : notes_) {
    if (note.was_shown) {
      notes.add_text(note.text, look::faint);
    }
  }
  const Page fresh = take_unshown();
  notes.append(fresh);

  // The map gives way to what is new, down to a limit.
  const int rows = std::max(size.rows - fixed_rows, 4);
  const int note_rows =
      std::max(std::min(std::max(fresh.height(), usual_note_rows), rows - fewest_map_rows), 2);
  Page page = new_page();
  page.add(status_line(view).fit(size.columns));
  page.append(map_with_panel(view, attention, {size.columns, rows - note_rows}));
  for (int row = notes.height() - note_rows; row < notes.height(); ++row) {
    if (row == notes.height() - note_rows && fresh.height() > note_rows) {
      page.add_text("There is more news than fits here: `messages` lists it.", look::faint);
    } else {
      page.add(row >= 0 ? notes.lines()[static_cast<std::size_t>(row)] : Line());
    }
  }
  page.add(advice_line(view, attention, size.columns));
  window_.write(std::string(clear_screen) + page.render(colour_));
  last_picture_ = picture(view, attention);
}

}  // namespace civrules::console
