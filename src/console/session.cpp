#include "console/session.hpp"

#include "console/acknowledgement.hpp"
#include "console/prose.hpp"
#include "console/reports.hpp"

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

}  // namespace

bool Session::give(const game::Command& command) {
  const std::size_t cities = view().player().cities.size();
  if (const game::Verdict refusal = seat.send(command)) {
    display.note(sentence(refusal->reason), look::bad);
    return false;
  }
  display.note(acknowledge(view(), command));

  const game::Subject subject = addressee(command);
  if (subject.unit) {
    display.return_to_map();
  }
  if (subject.city) {
    attention.select(subject.city);
  } else if (subject.unit && view().player().cities.size() > cities) {
    attention.select(view().player().cities.front());
  }
  catch_up(subject.unit == attention.unit());
  if (cities == 0 && attention.city()) {
    display.note("`build` lists what the city can make, and `research` what you can learn.");
  }
  return true;
}

void Session::catch_up(bool move_on) {
  if (std::exchange(turn, view().date().turn) != view().date().turn) {
    display.begin_turn(view());
  }
  for (const game::Message& message : seat.take_messages()) {
    display.tell(message);
  }
  attention.update(view(), move_on);
  if (!knows_the_end && (view().ending() || !view().player().alive)) {
    knows_the_end = true;
    display.note(view().ending() ? ending_text(view()) : "Your people are no more.", look::heading);
  }
}

}  // namespace civrules::console
