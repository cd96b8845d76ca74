#include "console/session/session.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "console/input/console_verbs.hpp"
#include "console/reports/choice_reports.hpp"
#include "console/reports/diplomacy_reports.hpp"
#include "console/reports/empire_reports.hpp"
#include "console/reports/warnings.hpp"
#include "console/text/acknowledgement.hpp"
#include "console/text/labels.hpp"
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

bool places_citizens(const game::Command& command) {
  return std::holds_alternative<game::SetWorker>(command) ||
         std::holds_alternative<game::ChangeSpecialist>(command) ||
         std::holds_alternative<game::ArrangeWorkers>(command);
}

void take_news(ConsoleSession& session, bool is_first_look) {
  std::vector<game::Message> messages = session.seat.take_messages();
  for (const game::Message& message : messages) {
    session.has_alert |=
        message.category == NewsCategory::combat || message.category == NewsCategory::politics ||
        message.category == NewsCategory::discovery || message.is(news::story_message);
  }
  // A choice is shown whole, as a question, and not as a line of news.
  const bool has_new_choice = std::erase_if(messages, [](const game::Message& message) {
                                return message.is(news::choice_offered);
                              }) > 0;
  session.display.add_news(session.view(), std::move(messages));
  if (!session.display.is_interactive() &&
      (has_new_choice || (is_first_look && !session.view().choices().empty()))) {
    session.display.show([&session](TextPage& page) { list_choices(session.view(), page); },
                         ReportLifetime::until_an_order);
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
  session.display.show(
      [&session](TextPage& page) {
        const game::View view = session.view();
        page.add_heading(view.ending() ? ending_text(view) : "Your people are no more.");
        page.add({});
        list_standings(view, page);
      },
      ReportLifetime::until_dismissed);
}

std::vector<CommandUsage> console_usages() {
  std::vector<CommandUsage> usages;
  for (const ConsoleVerb& verb : console_verbs()) {
    usages.push_back({verb.name, std::string(verb.operands), verb.help, verb.topic});
  }
  return usages;
}

}  // namespace

ConsoleSession::ConsoleSession(match::PlayerSeat& own_seat, SessionOutput& output,
                               const ConsoleOptions& options)
    : seat(own_seat),
      display(output),
      help(options.help_folder, console_usages()),
      automation(own_seat),
      save_reply(options.save_reply),
      asks_first(options.asks_first) {
  selection.update(view(), true);
}

ConsoleState ConsoleSession::state() const {
  if (has_quit) {
    return ConsoleState::finished;
  }
  if (view().data().ended_turn && !has_shown_ending) {
    return ConsoleState::waiting;
  }
  return turns_to_end > 0 ? ConsoleState::busy : ConsoleState::ready;
}

std::optional<PlayerQuestion> ConsoleSession::question() const {
  const bool is_asking =
      display.is_interactive() && !prefers_map && !question_tracker.questions().empty();
  return is_asking ? std::optional(*question_tracker.questions().begin()) : std::nullopt;
}

bool ConsoleSession::needs_player() const {
  return has_alert || selection.unit() || !question_tracker.questions().empty();
}

void ConsoleSession::greet(std::string_view how_to_begin,
                           const std::vector<std::string>& notices) const {
  display.note(fmt::format("You play {} under the rules of {}. {}", view().name(view().me()),
                           title_of(view().rules()), how_to_begin));
  if (!view().rules().scripts.not_run.empty()) {
    display.note("This ruleset's Lua scripts are not run.", style::notice);
  }
  for (const std::string& notice : notices) {
    display.note(notice, style::faint);
  }
}

bool ConsoleSession::save_delegation() {
  const std::optional<game::Refusal> failure = automation.save(seat);
  if (failure) {
    display.note(as_sentence(failure->text), style::bad);
  }
  return !failure;
}

bool ConsoleSession::send_command(const game::Command& command) {
  // The player answered what was shown before.
  if (const auto* answer = std::get_if<game::Answer>(&command);
      answer != nullptr && answer->accept &&
      question_tracker.has_just_changed_terms(answer->from)) {
    display.note("They have just changed the terms, so nothing is signed. Read them again.",
                 style::bad);
    return false;
  }
  const int count = confirmation ? static_cast<int>(confirmation->commands.size()) + 1 : 1;
  const bool may_ask = asks_first && display.is_interactive() && !view().check(command);
  std::string asked = may_ask ? question_before(view(), command, count) : "";
  if (asked.empty()) {
    return send_without_asking(command);
  }
  Confirmation& held = confirmation ? *confirmation : confirmation.emplace();
  held.question = std::move(asked);
  held.commands.push_back(command);
  return false;
}

void ConsoleSession::answer_confirmation(bool is_yes) {
  const std::optional<Confirmation> held = std::exchange(confirmation, std::nullopt);
  if (held && is_yes) {
    for (const game::Command& command : held->commands) {
      send_without_asking(command);
    }
  }
}

void ConsoleSession::say(std::string_view text) {
  if (const std::optional<game::Refusal> refusal = seat.say(text)) {
    display.note(as_sentence(refusal->text), style::bad);
  }
  catch_up(false);
}

bool ConsoleSession::send_without_asking(const game::Command& command) {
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
    if (places_citizens(command) &&
        automation.focus_of(subject.city) != store::GovernorFocus::off) {
      automation.govern(subject.city, store::GovernorFocus::off);
      display.note("You place its citizens now, so its governor is dismissed.", style::notice);
    }
  }
  catch_up(subject.unit == selection.unit());
  // Once no unit needs orders, the questions are shown again.
  prefers_map = prefers_map && selection.unit();
  return true;
}

void ConsoleSession::catch_up(bool move_on) {
  const std::optional<int> last_turn = std::exchange(turn, view().date().turn);
  if (last_turn != turn) {
    display.begin_turn(view());
    // What was agreed to last turn may mean something else now.
    confirmation.reset();
    prefers_map = false;
    const std::size_t before = std::exchange(threats_seen, threats(view()).size());
    const std::size_t near_before =
        std::exchange(near_victories_seen, victory_warnings(view()).size());
    has_alert |= threats_seen > before || near_victories_seen > near_before ||
                 is_running_out_of_gold(view());
  }
  automation.found_cities(seat);
  automation.place_citizens(seat);
  question_tracker.update(view());
  automation.answer_questions(seat, question_tracker);
  save_delegation();
  announce_governments(*this, !last_turn);
  take_news(*this, !last_turn);
  selection.update(view(), move_on);
  if (!has_shown_ending && is_game_over(view())) {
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

void ConsoleSession::go_onward() {
  constexpr int most_turns_onward = 20;
  onward_from = turn;
  end_turns(most_turns_onward);
}

void ConsoleSession::proceed() {
  catch_up(false);
  const bool has_gone_onward = onward_from && onward_from != turn;
  if (state() == ConsoleState::busy && has_gone_onward && needs_player()) {
    stop();
  }
  if (state() == ConsoleState::busy) {
    const bool goes_on = send_command(game::EndTurn()) && !has_shown_ending;
    turns_to_end = goes_on ? turns_to_end - 1 : 0;
  }
}

void ConsoleSession::stop() {
  turns_to_end = 0;
  onward_from.reset();
  has_alert = false;
}

}  // namespace civrules::console
