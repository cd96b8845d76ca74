#include "ai/computer_player.hpp"

namespace civrules::ai {

struct ComputerPlayer::Workspace {};

ComputerPlayer::ComputerPlayer() = default;
ComputerPlayer::ComputerPlayer(ComputerPlayer&& other) noexcept = default;
ComputerPlayer& ComputerPlayer::operator=(ComputerPlayer&& other) noexcept = default;
ComputerPlayer::~ComputerPlayer() = default;

void ComputerPlayer::play_turn(const game::View& view, const Submit& submit) {
  for (const UnitId unit : game::copy_of(view.player().units)) {
    if (!view.owns(unit) || !view.needs_orders(unit)) {
      continue;
    }
    if (view.can_act(unit, Action::found_city)) {
      submit(game::Act{.unit = unit, .action = id_of(Action::found_city)});
    } else if (view.type_of(unit).flags.contains(UnitFlag::settlers)) {
      submit(game::AutoWork{unit});
    } else {
      submit(game::Explore{unit});
    }
  }
}

}  // namespace civrules::ai
