#include "ai/duel_fixture.hpp"

#include <cstdlib>
#include <stdexcept>

#include "base/report.hpp"
#include "game/execute.hpp"
#include "game/setup.hpp"

namespace civrules::test {
namespace {

constexpr int width = 20;
constexpr int height = 9;

std::shared_ptr<const Ruleset> hearth() {
  static const std::shared_ptr<const Ruleset> rules = ruleset_named("hearth");
  return rules;
}

}  // namespace

std::shared_ptr<const Ruleset> ruleset_named(const std::string& name,
                                             std::vector<std::string> data_path) {
  const char* source = std::getenv("CIVRULES_SOURCE");
  Report report;
  return load::load_ruleset({.ruleset = name,
                             .data_path = std::move(data_path),
                             .own_folders = {std::string(source ? source : "..") + "/rulesets"},
                             .stock_plugins = true},
                            report);
}

void play_round(game::Game& game, ai::ComputerPlayer& computer) {
  for (const PlayerId player : copy_of(game.world.players())) {
    if (game.player(player).ai && game.player(player).alive && !game.is_over()) {
      computer.play_turn(game::View(game, player), [&](const game::Command& command) {
        return !execute(game, player, command);
      });
    }
  }
  if (!game.is_over() && execute(game, game::the_operator, game::AdvanceTurn())) {
    throw std::logic_error("the turn did not end");
  }
}

DuelFixture::DuelFixture() : DuelFixture(hearth(), "Meadow", "Shallows") {}

DuelFixture::DuelFixture(std::shared_ptr<const Ruleset> rules, std::string_view land,
                         std::string_view sea)
    : game(*game::empty_game(std::move(rules), 1)), sea_(game.rules().terrains.find(sea)) {
  run(game::MakeMap{width, height, game.rules().terrains.find(land)});
  run(game::AddPlayer{.name = "Computer", .ai = AiLevel::hard});
  run(game::AddPlayer{.name = "Person"});
}

void DuelFixture::run(const game::Command& command, PlayerId actor) {
  if (const std::optional<game::Refusal> refusal = execute(game, actor, command)) {
    throw std::logic_error(refusal->text);
  }
}

CityId DuelFixture::city(PlayerId owner, TileId tile, int size) {
  run(game::AddCity{"City " + std::to_string(tile.value()), owner, tile, size});
  return game.tile(tile).city;
}

UnitId DuelFixture::unit(PlayerId owner, std::string_view type, TileId tile) {
  run(game::AddUnit{"", owner, game.rules().unit_types.find(type), tile});
  return game.player(owner).units.front();
}

void DuelFixture::give(game::CommandSubject subject, std::string_view kind, std::string_view name) {
  run(game::Give{subject, *load::resolve_requirement(game.rules(), kind, name)});
}

void DuelFixture::flood(int first_x, int last_x) {
  for (int y = 0; y < height; ++y) {
    for (int x = first_x; x <= last_x; ++x) {
      run(game::EditTile{at(x, y), sea_});
    }
  }
}

void DuelFixture::reveal_map() {
  for (const TileId tile : game.grid().tiles()) {
    game::reveal(game, computer, tile);
  }
}

void DuelFixture::play(int turns) {
  for (int turn = 0; turn < turns; ++turn) {
    play_round(game, player_);
  }
}

}  // namespace civrules::test
