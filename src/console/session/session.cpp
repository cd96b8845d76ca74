#include "console/session/session.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/word_reader.hpp"
#include "console/reports/choice_reports.hpp"
#include "console/reports/diplomacy_reports.hpp"
#include "console/reports/empire_reports.hpp"
#include "console/screen/hints.hpp"
#include "console/screen/main_screen.hpp"
#include "console/text/acknowledgement.hpp"
#include "console/text/string_helpers.hpp"
#include "game/messages/tell.hpp"

namespace civrules::console {
namespace {

/// The unit or the city that the command is for. Empty if it is for neither.
game::CommandSubject addressee(const game::Command& command) {
  return std::visit(
      []<class Kind>(const Kind& order) -> game::CommandSubject {
        if constexpr (requires { order.unit; }) {
          return {.unit = order.unit};
        } else if constexpr (requires { order.city; }) {
          return {.city = order.city};
        } else {
          return {};
        }
      },
      command);
}

std::vector<game::Message> with_places(std::vector<game::Message> messages, const MapGrid& grid) {
  for (game::Message& message : messages) {
    // Messages about cities name the city, but those about units need coordinates.
    if (message.tile &&
        (message.category == NewsCategory::combat || message.category == NewsCategory::unit)) {
      message.text += fmt::format(" ({})", command::tile_text(grid, message.tile));
    }
  }
  return messages;
}

void take_news(ConsoleSession& session, bool is_first_look) {
  std::vector<game::Message> messages = session.seat.take_messages();
  for (const game::Message& message : messages) {
    session.has_alert |=
        message.category == NewsCategory::combat || message.category == NewsCategory::politics ||
        message.category == NewsCategory::discovery || message.kind == news::story_message.name;
  }
  // A choice is shown whole, as a question, and not as a line of news.
  const bool has_new_choice = std::erase_if(messages, [](const game::Message& message) {
                                return message.kind == news::choice_offered.name;
                              }) > 0;
  session.display.add_news(with_places(std::move(messages), session.view().grid()));
  if (!session.display.is_interactive() &&
      (has_new_choice || (is_first_look && !session.view().choices().empty()))) {
    session.display.print_notes();
    session.display.show([&session](TextPage& page) { list_choices(session.view(), page); },
                         ConsoleDisplay::ReportLifetime::until_an_order);
  }
}

void announce_governments(ConsoleSession& session, bool is_first_look) {
  const game::View view = session.view();
  for (const GovernmentId id : view.rules().governments.ids()) {
    if (view.can_adopt(id) && std::ranges::count(session.open_governments, id) == 0) {
      session.open_governments.push_back(id);
      if (!is_first_look && id != view.player().government) {
        session.seat.tell(game::message_of(view.date().turn, news::government_available,
                                           view.rules().governments[id]));
      }
    }
  }
}

void show_ending(ConsoleSession& session) {
  if (!session.display.is_interactive()) {
    session.display.print_notes();
  }
  session.display.show(
      [&session](TextPage& page) {
        const game::View view = session.view();
        page.add_heading(view.ending() ? ending_text(view) : "Your people are no more.");
        page.add({});
        list_standings(view, page);
      },
      ConsoleDisplay::ReportLifetime::until_dismissed);
}

}  // namespace

std::optional<PlayerQuestion> ConsoleSession::question() const {
  const bool is_asking =
      display.is_interactive() && !prefers_map && !question_tracker.questions().empty();
  return is_asking ? std::optional(*question_tracker.questions().begin()) : std::nullopt;
}

bool ConsoleSession::needs_player() const {
  return has_alert || selection.unit() || !question_tracker.questions().empty();
}

std::vector<game::Message> ConsoleSession::all_news() const {
  return with_places(seat.record().news, view().grid());
}

bool ConsoleSession::save_delegation() {
  const std::optional<game::Refusal> failure = automation.save(seat);
  if (failure) {
    display.note(as_sentence(failure->text), style::bad);
  }
  return !failure;
}

bool ConsoleSession::send_command(const game::Command& command) {
  if (const std::optional<game::Refusal> refusal = seat.send(command)) {
    display.note(as_sentence(refusal->text), style::bad);
    return false;
  }
  display.note(acknowledge(view(), command));
  question_tracker.drop_answered_by(command);
  display.close_report_after_order();

  const game::CommandSubject subject = addressee(command);
  if (subject.unit) {
    if (!std::holds_alternative<game::NameUnit>(command)) {
      automation.release(subject.unit);
    }
    return_to_map();
  }
  if (subject.city) {
    selection.select(subject.city);
  }
  catch_up(subject.unit == selection.unit());
  // Once no unit needs orders, the questions are shown again.
  prefers_map = prefers_map && selection.unit();
  return true;
}

void ConsoleSession::catch_up(bool move_on) {
  const std::optional<int> last_turn = std::exchange(turn, view().date().turn);
  if (last_turn != turn) {
    display.begin_turn(status_line(view()));
    prefers_map = false;
    const std::size_t before = std::exchange(threats_seen, threats(view()).size());
    has_alert |= threats_seen > before || is_running_out_of_gold(view());
  }
  automation.found_cities(seat);
  question_tracker.update(view());
  automation.answer_questions(seat, question_tracker);
  save_delegation();
  announce_governments(*this, !last_turn);
  take_news(*this, !last_turn);
  selection.update(view(), move_on);
  if (!has_shown_ending && (view().ending() || !view().player().alive)) {
    has_shown_ending = true;
    show_ending(*this);
  }
}

void ConsoleSession::return_to_map() {
  display.close_report();
  prefers_map = !question_tracker.questions().empty();
}

void ConsoleSession::end_turns(int count) {
  if (view().data().ended_turn && !has_shown_ending) {
    display.note("You have ended this turn already.", style::bad);
    return;
  }
  question_tracker.clear();
  turns_to_end = count;
}

}  // namespace civrules::console
