#include "console/session/confirmation.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {

std::string question_before(const game::View& view, const game::Command& command, int count) {
  if (std::holds_alternative<game::Surrender>(command)) {
    return "Surrender, and be out of the game?";
  }
  if (const auto* cancel = std::get_if<game::CancelTreaty>(&command)) {
    return fmt::format("{} the {}?",
                       view.is_ally(cancel->with) ? "Leave the alliance with" : "Declare war on",
                       view.name(cancel->with));
  }
  const auto* act = std::get_if<game::Act>(&command);
  if (act == nullptr) {
    return "";
  }
  const ActionResult result = view.rules().actions[act->action].result;
  if (result != ActionResult::disband_unit && result != ActionResult::recycle_unit) {
    return "";
  }
  if (count > 1) {
    return fmt::format("Disband {}, and put any that they carry at risk?", counted(count, "unit"));
  }
  const auto aboard = std::ssize(view.unit(act->unit).cargo);
  return fmt::format("Disband {}{}?", unit_title(view, act->unit),
                     aboard > 0 ? fmt::format(", with {} aboard", counted(aboard, "unit")) : "");
}

}  // namespace civrules::console
