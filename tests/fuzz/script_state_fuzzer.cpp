#include "fuzz/support.hpp"
#include "game/execute.hpp"
#include "script/interpreter.hpp"

namespace civrules::fuzz {
namespace {

/// Walks what was restored, and calls what it finds.
constexpr std::string_view use_globals = R"lua(
for _, global in pairs(saved or {}) do
  for _, value in pairs(type(global) == "table" and global or {global}) do
    pcall(value, 1)
    pcall(tostring, value)
    for _, key in ipairs{"id", "name", "owner", "tile", "exists", "rule_name"} do
      pcall(function() return value[key](value) end)
    end
  end
end)lua";

}  // namespace

/// The scripts' variables as a saved game stores them: see data/script/variables.lua.
void try_input(std::string_view input) {
  game::Game game = small_game();
  game.scripts.state = {.variables = std::string(input)};
  script::start(game);
  insist(!execute(game, game::the_operator, game::RunScript{std::string(use_globals)}),
         "the script is refused");
  game.scripts.saved_state(game);
  insist_on_invariants(game);
}

}  // namespace civrules::fuzz
