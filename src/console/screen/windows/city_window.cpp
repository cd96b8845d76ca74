#include "console/screen/windows/city_window.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "base/copy_of.hpp"
#include "console/reports/city_reports.hpp"
#include "console/screen/map/direction_keys.hpp"
#include "console/screen/map/map_painter.hpp"
#include "console/screen/widgets/text_prompt.hpp"
#include "console/screen/windows/city_menus.hpp"
#include "console/screen/windows/help_windows.hpp"
#include "console/screen/windows/unit_lists.hpp"
#include "console/text/city_labels.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

constexpr int label_width = 11;

StyledLine stock_bar(Appearance appearance, int stock, int needed) {
  constexpr int width = 10;
  const auto done = static_cast<int>(
      std::clamp<std::int64_t>(std::int64_t{width} * stock / std::max(needed, 1), 0, width));
  StyledLine bar;
  for (int i = 0; i < width; ++i) {
    i < done ? bar.add(appearance.pick("█", "#"), style::good)
             : bar.add(appearance.pick("░", "."), style::faint);
  }
  return bar.add(fmt::format(" {}/{}", stock, needed));
}

void add_fact(std::string_view label, const std::vector<std::string>& words, TextPage& page) {
  if (!words.empty()) {
    page.add_text(fmt::format("{}", fmt::join(words, ", ")), style::plain,
                  fmt::format("{:<{}}", label, label_width));
  }
}

class CityWindow : public Window {
 public:
  CityWindow(ScreenContext& screen, CityId city)
      : Window(Kind::screen), screen_(screen), view_(screen.view()) {
    show(city);
    lasts_while([this] { return view_.owns(city_); });
  }

  void draw(Canvas& canvas, Rect area) override {
    const City& city = view_.city(city_);
    area = area.inset(1, 0);
    canvas.draw_rule(area.take_top(1),
                     fmt::format("{}, size {}", view_.data(city_).name, city.size));
    constexpr int narrowest_map = 24;
    const std::vector<TileId> tiles = work_area();
    const ScreenSize needed = MapViewport::size_for(view_.grid(), city.tile, tiles);
    Rect left = area.take_left(std::min(std::max(needed.columns, narrowest_map), area.width / 2));
    const Rect picture =
        left.take_top(std::min(needed.rows, left.height - 2)).centred(needed.columns, needed.rows);
    const bool fits = picture.width == needed.columns && picture.height == needed.rows;
    viewport_.emplace(view_.grid(), MapZoom::near, picture, fits ? city.tile : cursor_);
    draw_tiles(canvas, tiles);
    canvas.write(left, cursor_page(left.width));
    area.take_left(2);
    canvas.write(area, facts_page(area.width));
  }

  std::vector<KeyBinding> bindings() override {
    const TileId centre = view_.city(city_).tile;
    const auto toggle = [this] { toggle_worker(); };
    std::vector<KeyBinding> keys = city_bindings(screen_, city_);
    if (cursor_ == centre) {
      keys.insert(keys.begin(), KeyBinding{"Arrows", "tiles"});
    } else {
      keys.insert(keys.begin(),
                  {{" ", view_.worked_by(cursor_) == city_ ? "free tile" : "work tile", toggle},
                   {"Enter", "", toggle}});
    }
    keys.insert(keys.end(),
                {{"?", "more", [this] { open_city_key_list(screen_); }},
                 {"a", "arrange", [this] { screen_.send(game::ArrangeWorkers{city_}); }},
                 {">", "next", [this] { turn_by(1); }},
                 {"<", "", [this] { turn_by(view_.player().cities.size() - 1); }},
                 {"u", "units", [this, centre] { open_units_on_tile(screen_, centre); }},
                 {"s", "sell", [this] { open_sale_menu(screen_, city_); }},
                 {"c", view_.specialist_count(city_) > 0 ? "specialists" : "",
                  [this] { open_specialist_menu(screen_, city_); }},
                 {"r", "rename", [this] { ask_for_name(); }}});
    return keys;
  }

  void press(const Key& key) override {
    const std::optional<ScreenDirection> direction = direction_of_key(key.name);
    const TileId clicked = key.name == "Click" && viewport_ ? viewport_->tile_at(key.at) : TileId();
    const TileId wanted = direction ? cursor_step(view_.grid(), cursor_, *direction) : clicked;
    if (wanted && std::ranges::count(work_area(), wanted) > 0) {
      cursor_ = wanted;
      if (clicked) {
        toggle_worker();
      }
    }
  }

 private:
  void show(CityId city) {
    city_ = city;
    cursor_ = view_.city(city).tile;
    screen_.session.selection.select(city);
  }

  void turn_by(std::size_t steps) {
    std::vector<CityId> cities = view_.player().cities;
    std::ranges::sort(cities);
    show(cities[(static_cast<std::size_t>(std::ranges::find(cities, city_) - cities.begin()) +
                 steps) %
                cities.size()]);
  }

  void ask_for_name() {
    open_prompt(screen_, "New name: ", [&screen = screen_, city = city_](const std::string& name) {
      screen.send(game::RenameCity{city, name});
    });
  }

  std::vector<TileId> work_area() const {
    const City& city = view_.city(city_);
    return copy_of(view_.grid().within_squared(city.tile, city.radius_sq));
  }

  /// The worked tile that would be missed least. Null if there is none but the centre.
  TileId poorest_worked_tile() const {
    std::vector<TileId> worked = work_area();
    std::erase_if(worked, [&](TileId tile) {
      return view_.worked_by(tile) != city_ || tile == view_.city(city_).tile;
    });
    return worked.empty() ? TileId() : std::ranges::min(worked, {}, [&](TileId tile) {
      return rough_worth(view_.output(city_, tile));
    });
  }

  void toggle_worker() {
    const bool works = view_.worked_by(cursor_) != city_;
    if (const TileId poorest = poorest_worked_tile();
        works && poorest && view_.can_work(city_, cursor_) && view_.specialist_count(city_) == 0) {
      screen_.send(game::SetWorker{city_, poorest, false});
      screen_.feed.drop_acknowledgements();
    }
    screen_.send(game::SetWorker{city_, cursor_, works});
  }

  void draw_tiles(Canvas& canvas, const std::vector<TileId>& tiles) const {
    MapOverlay overlay{.cursor = cursor_, .hides_pieces = true};
    for (const TileId tile : tiles) {
      const bool is_worked = view_.worked_by(tile) == city_;
      if (is_worked || (view_.knows(tile) && view_.can_work(city_, tile))) {
        const OutputAmounts yield = view_.output(city_, tile);
        std::string text = is_worked ? "@" : " ";
        for (const OutputType output : {OutputType::food, OutputType::shield, OutputType::trade}) {
          text += yield[output] > 9 ? "+" : std::to_string(std::max(yield[output], 0));
        }
        overlay.marks[tile] = {text, is_worked ? screen_.symbols.badge(view_, view_.me())
                                               : TextStyle{.foreground = 231}};
      }
    }
    paint_map(screen_, *viewport_, overlay, canvas);
    const Rect area = viewport_->area();
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) {
        if (std::ranges::count(tiles, viewport_->tile_at({x, y})) == 0) {
          canvas.set({x, y}, " ", {});
        }
      }
    }
  }

  TextPage cursor_page(int width) const {
    TextPage page(width);
    if (view_.knows(cursor_)) {
      const CityId worker = view_.worked_by(cursor_);
      page.add_text(ground_text(view_, cursor_));
      if (worker && worker != city_) {
        page.add_text("Worked by " + view_.data(worker).name, style::notice);
      }
    }
    page.add_text("Digits are food, shields and trade. @ is a citizen at work.", style::faint);
    return page;
  }

  void add_production(TextPage& page) const {
    const game::CityData& data = view_.data(city_);
    add_fact("Building", {production_text(view_, city_)}, page);
    if (!is_endless(view_.rules(), data.production)) {
      const int price = view_.buy_price(city_);
      page.add(StyledLine()
                   .fit(label_width)
                   .append(stock_bar(screen_.appearance, view_.city(city_).shield_stock,
                                     view_.cost(city_, data.production)))
                   .add(price > 0 ? fmt::format(", or {} gold", price) : ""));
    }
    std::vector<std::string> queue = worklist_titles(view_, city_);
    if (screen_.session.automation.manages(city_)) {
      queue.emplace_back("its own choice");
    }
    add_fact("Then", queue, page);
  }

  TextPage facts_page(int width) const {
    const City& city = view_.city(city_);
    const CityFigures figures = view_.figures(city_);
    TextPage page(width);
    page.add(StyledLine("Mood").fit(label_width).append(mood_text(figures)));
    add_fact("Citizens", {citizens_text(view_, city_, figures.mood)}, page);
    add_fact("Governor", {std::string(name_of(screen_.session.automation.focus_of(city_)))}, page);
    page.add(StyledLine("Growth")
                 .fit(label_width)
                 .append(stock_bar(screen_.appearance, city.food_stock, view_.granary_size(city_)))
                 .add(", " + growth_text(view_, city_, figures)));
    add_production(page);
    page.add({});
    write_outputs(figures, 0, page);
    page.add({});
    std::vector<std::string> garrison;
    for (const game::SeenUnit& unit : view_.units_at(city.tile)) {
      garrison.push_back(title_of(view_.rules().unit_types[unit.type]));
    }
    add_fact("Units", garrison.empty() ? std::vector<std::string>{"none"} : garrison, page);
    add_fact("Buildings", building_titles(view_.rules(), city), page);
    add_fact("Knows", discovery_titles(view_.rules(), city), page);
    return page;
  }

  ScreenContext& screen_;
  game::View view_;
  CityId city_;
  TileId cursor_;
  std::optional<MapViewport> viewport_;
};

}  // namespace

void open_city(ScreenContext& screen, CityId city) {
  screen.open<CityWindow>(city);
}

}  // namespace civrules::console
