#include "console/screen/windows/unit_lists.hpp"

#include <set>

#include <fmt/core.h>

#include "command/word_reader.hpp"
#include "console/screen/map/map_window.hpp"
#include "console/screen/widgets/list_window.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

void select_on_map(ScreenContext& screen, std::vector<UnitId> units) {
  std::erase_if(units, [&](UnitId unit) { return !screen.view().owns(unit); });
  screen.return_to_map();
  screen.map().group().select(std::move(units));
}

ListContents unit_contents(ScreenContext& screen, const std::vector<UnitId>& units) {
  const game::View view = screen.view();
  ListContents list{.headings = {"Unit", "At", ">Moves", ">Health", "Rank", "Home", "Doing"},
                    .pick_label = "select"};
  for (const UnitId id : units) {
    const Unit& unit = view.unit(id);
    const CityId city = view.city_id_at(unit.tile);
    list.rows.push_back(
        {.cells = {unit_title(view, id),
                   view.owns(city) ? view.data(city).name
                                   : command::tile_text(view.grid(), unit.tile),
                   moves_text(view.rules(), unit.moves),
                   fmt::format("{}/{}", unit.hit_points, view.type_of(id).hit_points),
                   rank_text(view, id),
                   view.owns(unit.home) ? view.data(unit.home).name : "",
                   {unit_activity_text(view, id),
                    view.needs_orders(id) ? style::notice : style::plain}},
         .pick = [&screen, id] { select_on_map(screen, {id}); },
         .id = id.value()});
  }
  constexpr int wide = 100;
  if (screen.size.columns < wide) {
    constexpr int rank_column = 4;
    const auto drop_rank_and_home = [](auto& cells) {
      cells.erase(cells.begin() + rank_column, cells.end() - 1);
    };
    drop_rank_and_home(list.headings);
    for (ListRow& row : list.rows) {
      drop_rank_and_home(row.cells);
    }
  }
  return list;
}

/// Space marks a unit, and Enter then selects all that are marked.
ListContents markable_units(ScreenContext& screen, std::set<UnitId>& marked) {
  const game::View view = screen.view();
  ListContents list = unit_contents(screen, view.player().units);
  list.title = counted(std::ssize(list.rows), "unit");
  list.is_sortable = true;
  for (ListRow& row : list.rows) {
    const UnitId id(*row.id);
    row.cells.front().add(marked.contains(id) ? " *" : "", style::typed);
    row.bindings = [&marked, view, id]() -> std::vector<KeyBinding> {
      const auto mark_type = [&marked, view, id] {
        std::ranges::copy_if(
            view.player().units, std::inserter(marked, marked.end()),
            [&](UnitId other) { return view.unit(other).type == view.unit(id).type; });
      };
      return {{" ", "mark",
               [&marked, id] {
                 if (marked.erase(id) == 0) {
                   marked.insert(id);
                 }
               }},
              {"X", "mark type", mark_type}};
    };
    if (!marked.empty()) {
      row.pick = [&screen, &marked] { select_on_map(screen, {marked.begin(), marked.end()}); };
    }
  }
  return list;
}

}  // namespace

void open_unit_list(ScreenContext& screen) {
  screen.open<ListWindow>(Window::Kind::screen, [&screen, marked = std::set<UnitId>()]() mutable {
    return markable_units(screen, marked);
  });
}

void open_units_on_tile(ScreenContext& screen, TileId tile) {
  open_menu(screen, [&screen, tile] {
    const std::vector<UnitId> units = own_units_at(screen.view(), tile);
    ListContents list = unit_contents(screen, units);
    list.title = "Select";
    if (units.size() > 1) {
      list.rows.push_back({.cells = {"All of them"},
                           .pick = [&screen, units] { select_on_map(screen, units); },
                           .id = -1});
    }
    return list;
  });
}

}  // namespace civrules::console
