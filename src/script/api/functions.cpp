#include "script/api/functions.hpp"

#include "game/scripts/signals.hpp"

namespace civrules::script {

bool ApiCall::must_wait() {
  is_postponed = is_script_mid_step(game);
  return is_postponed;
}

std::int64_t draw(Game& game, std::int64_t count) {
  if (count <= 1) {
    return 0;
  }
  if (const std::optional<int> hundredths = game.events.fixed_roll()) {
    return count / 100 * *hundredths + count % 100 * *hundredths / 100;
  }
  game::ScriptObserver* observer = game.scripts.observer;
  if (const auto chosen = observer != nullptr ? observer->choose(count) : std::nullopt) {
    return *chosen;
  }
  return static_cast<std::int64_t>(game.scripts.state->random.next() %
                                   static_cast<std::uint64_t>(count));
}

const ApiFunctions& ApiFunctions::all() {
  static const ApiFunctions functions = [] {
    ApiFunctions api;
    for (const auto add_some : {add_general_functions, add_signal_functions, add_message_functions,
                                add_find_functions, add_definition_functions, add_rule_functions,
                                add_player_functions, add_research_functions, add_city_functions,
                                add_tile_functions, add_unit_functions, add_unit_move_functions}) {
      add_some(api);
    }
    return api;
  }();
  return functions;
}

const ApiFunction* ApiFunctions::find(std::string_view name) const {
  const auto found = functions_.find(std::string(name));
  return found != functions_.end() ? &found->second : nullptr;
}

}  // namespace civrules::script
