#include "console/screen/map/map_window.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "console/input/unit_verbs.hpp"
#include "console/screen/map/action_menu.hpp"
#include "console/screen/map/direction_keys.hpp"
#include "console/screen/map/journey.hpp"
#include "console/screen/map/side_panel.hpp"
#include "console/screen/map/unit_keys.hpp"
#include "console/screen/widgets/confirm_dialog.hpp"
#include "console/screen/windows/city_window.hpp"
#include "console/screen/windows/question_dialogs.hpp"
#include "console/screen/windows/unit_lists.hpp"
#include "console/text/attack_odds.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

constexpr int world_zoom = 2;

CityId nearest_own_city(const game::View& view, TileId tile) {
  const std::vector<CityId>& cities = view.player().cities;
  return cities.empty() ? CityId() : std::ranges::min(cities, {}, [&](CityId city) {
    return view.grid().squared_distance(tile, view.city(city).tile);
  });
}

/// The tile of the player's oldest city, which keeps the overview still.
TileId home_tile(const game::View& view, TileId otherwise) {
  const std::vector<CityId>& cities = view.player().cities;
  return cities.empty() ? otherwise : view.city(cities.back()).tile;
}

}  // namespace

MapWindow::MapWindow(ScreenContext& screen)
    : Window(Kind::screen),
      screen_(screen),
      group_(screen),
      centre_(screen.session.selection.centre()) {}

void MapWindow::update() {
  const int turn = screen_.view().date().turn;
  const bool is_new_turn = std::exchange(turn_, turn) != turn;
  news_visited_ = is_new_turn ? 0 : news_visited_;
  const auto focus = [&] { return group_.units().empty() ? UnitId() : group_.units().front(); };
  const UnitId before = focus();
  group_.update();
  const TileId centre = screen_.session.selection.centre();
  if ((std::exchange(followed_, centre) != centre || (focus() && focus() != before)) && !cursor_) {
    wanted_ = centre;
  }
  // In a served game these can change under the cursor. It stays, or an arrow would move a unit.
  if (cursor_ && (is_new_turn || focus() != before)) {
    cursor_->is_for_journey = false;
  }
}

void MapWindow::centre_on(TileId tile) {
  centre_ = tile;
  wanted_ = {};
  followed_ = screen_.session.selection.centre();
}

void MapWindow::look_at(TileId tile) {
  show_cursor(tile, false);
  zoom_ = zoom_ == world_zoom ? 0 : zoom_;
}

TileId MapWindow::focus_tile() const {
  return group_.units().empty() ? centre_ : screen_.view().unit(group_.units().front()).tile;
}

void MapWindow::show_cursor(TileId tile, bool is_for_journey) {
  cursor_ = Cursor{tile, is_for_journey && !group_.units().empty()};
  wanted_ = tile;
}

void MapWindow::step(ScreenDirection direction) {
  const game::View view = screen_.view();
  const UnitId focus = group_.units().front();
  const TileId to = tile_toward(direction, focus_tile(), view.grid());
  if (!to) {
    screen_.note(direction_of(direction, view.grid())
                     ? "The world ends there."
                     : "These hexes have no side that way. `7` `9` `1` `3` go diagonally, as do "
                       "Home, End and the Page keys.",
                 style::bad);
    return;
  }
  if (!view.check(game::Move{focus, to}) && !odds_text(view, focus, to).empty()) {
    show_cursor(to, true);
    return;
  }
  group_.for_each(group_.units(), [&](UnitId unit) {
    const game::View now = screen_.view();
    const TileId next = tile_toward(direction, now.unit(unit).tile, now.grid());
    // The others go the same way, but into no fight whose odds were not shown.
    return next && (unit == focus || odds_text(now, unit, next).empty()) &&
           enter_tile(screen_, unit, next);
  });
}

void MapWindow::send_to_cursor() {
  const TileId goal = cursor_->tile;
  cursor_.reset();
  wanted_ = focus_tile();
  start_journey(screen_, group_, goal);
}

void MapWindow::select_at(TileId tile) {
  const game::View view = screen_.view();
  const std::vector<UnitId> own = own_units_at(view, tile);
  cursor_.reset();
  if (const CityId city = view.city_id_at(tile); view.owns(city)) {
    open_city(screen_, city);
  } else if (own.size() > 1) {
    open_units_on_tile(screen_, tile);
  } else if (own.empty()) {
    wanted_ = focus_tile();
  } else {
    group_.select(own);
  }
}

void MapWindow::visit_next_place(int step) {
  const std::vector<TileId> places = places_of_interest(screen_.view(), focus_tile());
  if (!places.empty()) {
    std::size_t& visited = cursor_->places_visited;
    visited = step > 0 ? visited % places.size() + 1
                       : (visited > 1 ? std::min(visited - 1, places.size()) : places.size());
    wanted_ = cursor_->tile = places[visited - 1];
  }
}

void MapWindow::visit_next_news() {
  const auto places = places_in_news(screen_);
  if (places.empty()) {
    screen_.note("No news of this turn has a place. `L` lists all news.");
    return;
  }
  news_visited_ = cursor_ ? news_visited_ : 0;
  const auto& [tile, text] = places[news_visited_++ % places.size()];
  look_at(tile);
  screen_.note(fmt::format("Here: {}", text), style::notice);
}

void MapWindow::end_turn() {
  const game::View view = screen_.view();
  const auto end = [this] { screen_.session.end_turns(1); };
  const int waiting = screen_.session.selection.count_waiting(view);
  if (waiting > 0 && !view.data().ended_turn) {
    confirm(screen_,
            fmt::format("End the turn, with {} awaiting orders?", counted(waiting, "unit")), end);
  } else {
    end();
  }
}

void MapWindow::change_zoom(int step) {
  zoom_ = std::clamp(zoom_ + step, 0, world_zoom);
  centre_on(cursor_ ? cursor_->tile : focus_tile());
}

std::vector<KeyBinding> MapWindow::cursor_bindings() {
  const TileId tile = cursor_->tile;
  const bool has_units = !group_.units().empty();
  const bool is_attack =
      has_units && !odds_text(screen_.view(), group_.units().front(), tile).empty();
  const auto go = [this] { send_to_cursor(); };
  std::vector<KeyBinding> keys{
      cursor_->is_for_journey ? KeyBinding{"Enter", is_attack ? "attack" : "go", go}
                              : KeyBinding{"Enter", "select", [this, tile] { select_at(tile); }},
      {"Escape", "back",
       [this] {
         cursor_.reset();
         wanted_ = focus_tile();
       }},
      {"Tab", "next place", [this] { visit_next_place(1); }},
      {"BackTab", "", [this] { visit_next_place(-1); }},
      {" ", own_units_at(screen_.view(), tile).empty() ? "" : "add to group",
       [this, tile] { group_.toggle(tile); }}};
  if (has_units) {
    const UnitId focus = group_.units().front();
    keys.push_back({"g", cursor_->is_for_journey ? "" : "go here", go});
    keys.push_back({"d", "act here", [this, focus, tile] {
                      cursor_.reset();
                      open_action_menu(screen_, focus, tile);
                    }});
    if (is_founder(screen_.view(), focus)) {
      keys.push_back({"b", "settle here", [this, focus, tile] {
                        cursor_.reset();
                        settle(screen_.session, focus, tile);
                      }});
    }
  }
  return keys;
}

std::vector<KeyBinding> MapWindow::group_bindings() {
  const game::View view = screen_.view();
  const Unit& focus = view.unit(group_.units().front());
  const auto select = [&](auto test) {
    return [this, view, test] {
      group_.select_where([&](UnitId id) { return test(view.unit(id), id); });
    };
  };
  const TileId tile = focus.tile;
  const UnitTypeId type = focus.type;
  std::vector<KeyBinding> keys = unit_bindings(screen_, group_);
  keys.insert(keys.begin(), {{"g", "go to", [this, tile] { show_cursor(tile, true); }},
                             {" ", "skip", [this] { group_.skip(); }}});
  const auto alone = select([](const Unit&, UnitId) { return false; });
  keys.insert(keys.end(),
              {{"w", "wait", [this] { group_.postpone(); }},
               {"v", own_units_at(view, tile).size() > 1 ? "all here" : "",
                select([tile](const Unit& unit, UnitId) { return unit.tile == tile; })},
               {"V", "", select([tile, type](const Unit& unit, UnitId) {
                  return unit.tile == tile && unit.type == type;
                })},
               {"X", "", select([view, type](const Unit& unit, UnitId id) {
                  return unit.type == type && view.needs_orders(id);
                })},
               {"S", "", select([view](const Unit&, UnitId id) { return view.needs_orders(id); })},
               {"z", "", alone},
               {"Escape", group_.units().size() > 1 ? "only one" : "", alone},
               {"Enter", "end turn", [this] { end_turn(); }}});
  return keys;
}

std::vector<KeyBinding> MapWindow::idle_bindings() {
  const game::View view = screen_.view();
  if (is_game_over(view)) {
    return {{"Q", "leave"}, {"H", "history"}};
  }
  return {{"Enter", "end turn", [this] { end_turn(); }},
          {">", "until needed", [this] { screen_.session.go_onward(); }}};
}

std::vector<KeyBinding> MapWindow::bindings() {
  std::vector<KeyBinding> keys =
      cursor_ ? cursor_bindings() : (group_.units().empty() ? idle_bindings() : group_bindings());
  const bool is_idle = !cursor_ && group_.units().empty();
  const TileId here = cursor_ ? cursor_->tile : focus_tile();
  const CityId city = nearest_own_city(screen_.view(), here);
  keys.insert(
      keys.end(),
      {{"e", is_idle && city ? "city" : "",
        [this, city] { city ? open_city(screen_, city) : screen_.note("You have no city."); }},
       {"k", cursor_ ? "" : "look", [this, here] { show_cursor(here, false); }},
       {"j", "", [this] { visit_next_news(); }},
       {"c", "", [this, here] { centre_on(here); }},
       {">", "",
        [this] {
          cursor_.reset();
          screen_.session.go_onward();
        }},
       {"!", "", [this] { reopen_choices(screen_); }},
       {"-", zoom_ < world_zoom ? "zoom out" : "", [this] { change_zoom(1); }},
       {"+", zoom_ > 0 ? "zoom in" : "", [this] { change_zoom(-1); }},
       {"=", "", [this] { change_zoom(-1); }}});
  return keys;
}

void MapWindow::select_within(Point corner, Point opposite) {
  const Rect box{std::min(corner.x, opposite.x), std::min(corner.y, opposite.y),
                 std::abs(corner.x - opposite.x) + 1, std::abs(corner.y - opposite.y) + 1};
  const game::View view = screen_.view();
  std::vector<UnitId> units;
  for (const auto& [tile, at] : viewport_->tiles()) {
    // A drag across a city should not march its garrison out.
    for (const UnitId unit :
         box.contains(at + Point{1, 0}) ? own_units_at(view, tile) : std::vector<UnitId>()) {
      if (!view.city_id_at(tile) || view.needs_orders(unit)) {
        units.push_back(unit);
      }
    }
  }
  cursor_.reset();
  group_.select(std::move(units));
}

void MapWindow::click(const Key& key) {
  const TileId in_news = news_.place_at(key.at);
  const TileId in_overview = overview_ ? overview_->tile_at(key.at) : TileId();
  if (in_news || in_overview) {
    look_at(in_news ? in_news : in_overview);
    return;
  }
  const TileId tile = viewport_ ? viewport_->tile_at(key.at) : TileId();
  if (!tile) {
    return;
  }
  const game::View view = screen_.view();
  const bool is_second_click = cursor_ && cursor_->is_for_journey && cursor_->tile == tile;
  const bool wants_journey = key.name == "RightClick" || is_second_click;
  if (const TileId from = viewport_->tile_at(key.from);
      key.name == "Click" && from && from != tile) {
    select_within(key.from, key.at);
  } else if (!wants_journey &&
             (view.owns(view.city_id_at(tile)) || !own_units_at(view, tile).empty())) {
    select_at(tile);
  } else if (is_second_click) {
    send_to_cursor();
  } else {
    show_cursor(tile, true);
    // The tile must stay under the pointer for the second click.
    wanted_ = {};
  }
}

void MapWindow::press(const Key& key) {
  const std::optional<ScreenDirection> direction = direction_of_key(key.name);
  if (key.name == "Click" || key.name == "RightClick") {
    click(key);
  } else if (key.name == "WheelUp" || key.name == "WheelDown") {
    change_zoom(key.name == "WheelUp" ? -1 : 1);
  } else if (direction && !cursor_ && !group_.units().empty()) {
    step(*direction);
  } else if (direction) {
    if (!cursor_) {
      show_cursor(centre_, false);
    }
    wanted_ = cursor_->tile = cursor_step(screen_.view().grid(), cursor_->tile, *direction);
  } else if (key.name != "Escape") {
    screen_.note(fmt::format("{} does nothing just now. `?` lists the keys.",
                             key.name == " " ? "Space" : key.name),
                 style::faint);
  }
}

std::string MapWindow::hint_for_focus() const {
  const game::View view = screen_.view();
  if (group_.units().size() != 1 || !is_founder(view, group_.units().front())) {
    return "";
  }
  const TileId site = screen_.session.automation.best_site(view, group_.units().front());
  if (site == focus_tile()) {
    return "This is a good place for a city: `b` founds one.";
  }
  return site ? fmt::format("`B` founds a city on a good site, {} away.",
                            counted(view.grid().step_distance(site, focus_tile()), "tile"))
              : "No good place for a city is known nearby: `B` looks for one.";
}

void MapWindow::draw_side_panel(Canvas& canvas, Rect area, const std::vector<LegendEntry>& legend) {
  constexpr int rows_for_overview = 28;
  if (area.height >= rows_for_overview && zoom_ != world_zoom) {
    const Rect corner = area.take_top(area.height / 4);
    canvas.fill(corner, screen_.symbols.darkness());
    overview_.emplace(screen_, corner, home_tile(screen_.view(), centre_));
    overview_->draw(canvas, cursor_ ? cursor_->tile : centre_);
    area.take_top(1);
  }
  TextPage page(area.width);
  if (cursor_) {
    describe_tile(screen_, cursor_->tile, page);
  } else {
    describe_selection(screen_, group_.units(), page);
  }
  page.add({});
  write_legend(legend, page);
  canvas.write(area, page);
}

void MapWindow::draw(Canvas& canvas, Rect area) {
  const game::View view = screen_.view();
  const Rect news_area = area.take_bottom(std::clamp(area.height / 10 + 1, 2, 6) + 1);
  const Rect panel = area.take_right(area.width < 64 ? 0 : std::clamp(area.width / 4, 26, 36));
  JourneyPreview preview =
      cursor_ ? preview_journey(screen_, group_, cursor_->tile) : JourneyPreview{hint_for_focus()};
  std::vector<LegendEntry> legend;
  overview_.reset();
  viewport_.reset();
  if (zoom_ == world_zoom) {
    canvas.fill(area, screen_.symbols.darkness());
    overview_.emplace(screen_, area, home_tile(view, centre_));
    overview_->draw(canvas, cursor_ ? cursor_->tile : focus_tile());
  } else {
    viewport_.emplace(view.grid(), MapZoom(zoom_), area, centre_);
    if (const TileId wanted = std::exchange(wanted_, {});
        wanted && !viewport_->shows_well(view.grid(), wanted)) {
      viewport_.emplace(view.grid(), MapZoom(zoom_), area, centre_ = wanted);
    }
    legend = paint_map(
        screen_, *viewport_,
        {group_.units(), cursor_ ? cursor_->tile : TileId(), std::move(preview.marks)}, canvas);
  }
  if (panel.width > 0) {
    draw_side_panel(canvas, panel.inset(1, 0), legend);
  }
  news_.draw(screen_, preview.text, canvas, news_area);
}

}  // namespace civrules::console
