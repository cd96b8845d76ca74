#include "console/session.hpp"

#include <algorithm>

#include "command/reader.hpp"
#include "console/acknowledgement.hpp"
#include "console/diplomacy_reports.hpp"
#include "console/guidance.hpp"
#include "console/prose.hpp"
#include "console/reports.hpp"
#include "console/screen.hpp"
#include "console/sentences.hpp"
#include "game/messages/tell.hpp"

namespace civrules::console {
namespace {

/// Nothing unless the command is for a unit, or a city, of the player's.
game::Subject addressee(const game::Command& command) {
  return std::visit(
      []<class Kind>(const Kind& order) -> game::Subject {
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

std::vector<game::Message> with_places(std::vector<game::Message> messages, const Grid& grid) {
  for (game::Message& message : messages) {
    // A city's name says where; a unit's type does not.
    if (message.tile &&
        (message.category == NewsCategory::combat || message.category == NewsCategory::unit)) {
      message.text += fmt::format(" ({})", command::tile_text(grid, message.tile));
    }
  }
  return messages;
}

void take_news(Session& session) {
  std::vector<game::Message> messages = session.seat.take_messages();
  for (const game::Message& message : messages) {
    session.is_alarmed |= message.category == NewsCategory::combat ||
                          message.category == NewsCategory::politics ||
                          message.category == NewsCategory::discovery;
  }
  session.display.tell(with_places(std::move(messages), session.view().grid()));
}

void announce_governments(Session& session, bool is_first_look) {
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

void show_ending(Session& session) {
  if (!session.display.is_interactive()) {
    session.display.print_notes();
  }
  session.display.show(
      [&session](Page& page) {
        const game::View view = session.view();
        page.add_heading(view.ending() ? ending_text(view) : "Your people are no more.");
        page.add({});
        list_standings(view, page);
      },
      Display::Stay::until_dismissed);
}

}  // namespace

std::optional<Question> Session::question() const {
  const bool is_asking = display.is_interactive() && !prefers_map && !agenda.questions().empty();
  return is_asking ? std::optional(*agenda.questions().begin()) : std::nullopt;
}

bool Session::needs_player() const {
  return is_alarmed || attention.unit() || !agenda.questions().empty();
}

std::vector<game::Message> Session::all_news() const {
  return with_places(seat.record().news, view().grid());
}

bool Session::save_delegation() {
  const std::optional<game::Refusal> failure = steward.save(seat);
  if (failure) {
    display.note(sentence(failure->text), look::bad);
  }
  return !failure;
}

bool Session::give(const game::Command& command) {
  if (const std::optional<game::Refusal> refusal = seat.send(command)) {
    display.note(sentence(refusal->text), look::bad);
    return false;
  }
  display.note(acknowledge(view(), command));
  agenda.heed(command);
  display.close_menu();

  const game::Subject subject = addressee(command);
  if (subject.unit) {
    if (!std::holds_alternative<game::NameUnit>(command)) {
      steward.release(subject.unit);
    }
    return_to_map();
  }
  if (subject.city) {
    attention.select(subject.city);
  }
  catch_up(subject.unit == attention.unit());
  // With the last unit seen to, the questions come back.
  prefers_map = prefers_map && attention.unit();
  return true;
}

void Session::catch_up(bool move_on) {
  const std::optional<int> last_turn = std::exchange(turn, view().date().turn);
  if (last_turn != turn) {
    display.begin_turn(status_line(view()));
    prefers_map = false;
    const std::size_t before = std::exchange(threats_seen, threats(view()).size());
    is_alarmed |= threats_seen > before || is_going_broke(view());
  }
  steward.found_cities(seat);
  agenda.update(view());
  steward.answer(seat, agenda);
  save_delegation();
  announce_governments(*this, !last_turn);
  take_news(*this);
  attention.update(view(), move_on);
  if (!knows_the_end && (view().ending() || !view().player().alive)) {
    knows_the_end = true;
    show_ending(*this);
  }
}

void Session::return_to_map() {
  display.close_report();
  prefers_map = !agenda.questions().empty();
}

void Session::end_turns(int count) {
  if (view().data().ended_turn && !knows_the_end) {
    display.note("You have ended this turn already.", look::bad);
    return;
  }
  agenda.clear();
  turns_to_end = count;
}

}  // namespace civrules::console
