#include "import/unit_orders.hpp"

#include <algorithm>

#include "game/unit/orders.hpp"

namespace civrules::import {
namespace {

/// Before 3.1 one column, `ai`, marks an automated worker, and the activity marks an explorer.
game::StandingOrder automation_of(SaveReader& save, const syntax::EntrySet& row, UnitId unit) {
  const std::string_view agent =
      save.listed_word(row, "server_side_agent", "server_side_agent_list");
  if (same_name(agent, "Autoexplore")) {
    return game::StandingOrder::explore;
  }
  const bool works = same_name(agent, "Autosettlers") || SaveReader::flag(row, "ai");
  return works && save.world.type_of(unit).flags.contains(UnitFlag::settlers)
             ? game::StandingOrder::work
             : game::StandingOrder::none;
}

/// The tiles of the moves with which `orders` begin. "m" is a move, and "x" one that may be an
/// action.
std::vector<TileId> leading_moves(const MapGrid& grid, TileId from, std::string_view orders,
                                  std::string_view directions) {
  std::vector<TileId> steps;
  for (std::size_t i = 0; i < std::min(orders.size(), directions.size()); ++i) {
    const std::size_t direction = direction_keys.find(directions[i]);
    if ((orders[i] != 'm' && orders[i] != 'x') || direction == std::string_view::npos) {
      break;
    }
    from = grid.step(from, static_cast<Direction>(direction));
    if (!from) {
      break;
    }
    steps.push_back(from);
  }
  return steps;
}

void read_queued_orders(SaveReader& save, const syntax::EntrySet& row, UnitId unit) {
  const auto length = static_cast<std::size_t>(std::max(save.number(row, "orders_length", 0), 0));
  const auto done = static_cast<std::size_t>(std::max(save.number(row, "orders_index", 0), 0));
  const auto remaining = [&](std::string_view key) {
    const std::string_view all = row.string(key).value_or("").substr(0, length);
    return all.substr(std::min(done, all.size()));
  };
  const std::string_view orders = remaining("orders_list");
  // A unit at work goes on with its orders only when it has finished.
  const std::vector<TileId> steps =
      save.world.unit(unit).activity == Activity::idle
          ? leading_moves(save.world.grid(), save.world.unit(unit).tile, orders,
                          remaining("dir_list"))
          : std::vector<TileId>();
  if (!steps.empty()) {
    game::set_path(save.game, unit, steps);
    save.game.data(unit).order = game::StandingOrder::go_to;
  }
  if (steps.size() < orders.size() || (length > 0 && SaveReader::flag(row, "orders_repeat"))) {
    save.note_loss("queued orders end after their first run of moves", "units");
  }
}

}  // namespace

void read_unit_orders(SaveReader& save, const syntax::EntrySet& row, UnitId unit) {
  // Our computer players make plans of their own.
  if (save.world.player(save.world.unit(unit).owner).ai) {
    return;
  }
  if (const game::StandingOrder order = automation_of(save, row, unit);
      order != game::StandingOrder::none) {
    save.game.data(unit).order = order;
  } else {
    read_queued_orders(save, row, unit);
  }
}

}  // namespace civrules::import
