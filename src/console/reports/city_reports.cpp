#include "console/reports/city_reports.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "command/word_reader.hpp"
#include "console/text/city_labels.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

std::string building_text(const game::View& view, CityId city) {
  const game::CityData& data = view.data(city);
  std::string text = production_text(view, city);
  if (!is_endless(view.rules(), data.production)) {
    text += fmt::format(", {}/{} shields", view.city(city).shield_stock,
                        view.cost(city, data.production));
    text +=
        view.buy_price(city) > 0 ? fmt::format("; `buy` costs {} gold", view.buy_price(city)) : "";
  }
  return text;
}

void add_queue(const game::View& view, CityId city, TextPage& page) {
  if (const std::vector<std::string> titles = worklist_titles(view, city); !titles.empty()) {
    page.add_text(join_list(titles, "and"), style::plain, "Afterwards   ");
  }
}

/// The worked tiles, or the best few of the free ones.
std::vector<std::string> tile_list(const game::View& view, CityId city, bool worked) {
  constexpr std::size_t most_free_tiles = 6;
  std::vector<TileId> tiles;
  for (const TileId tile :
       view.grid().within_squared(view.city(city).tile, view.city(city).radius_sq)) {
    if (view.knows(tile) && worked == (view.worked_by(tile) == city) &&
        (worked || view.can_work(city, tile))) {
      tiles.push_back(tile);
    }
  }
  if (!worked) {
    std::ranges::stable_sort(tiles, std::greater(),
                             [&](TileId tile) { return rough_worth(view.output(city, tile)); });
    tiles.resize(std::min(tiles.size(), most_free_tiles));
  }
  std::vector<std::string> words;
  for (const TileId tile : tiles) {
    words.push_back(fmt::format("{} {} {}", command::tile_text(view.grid(), tile),
                                title_of(view.rules().terrains[view.ground(tile)->terrain]),
                                yield_text(view.output(city, tile))));
  }
  return words;
}

}  // namespace

void list_cities(const game::View& view, TextPage& page) {
  std::vector<CityId> cities = view.player().cities;
  if (cities.empty()) {
    page.add_text("You have no city yet. A unit that can settle starts one with `found`.");
    return;
  }
  std::ranges::sort(cities);
  TextTable table({"   City", "At", ">Size", "Mood", "F/S/T", "Grows in", "Building"});
  for (const CityId city : cities) {
    const CityFigures figures = view.figures(city);
    table.add({page.offer(view.data(city).name, fmt::format("city @c{}", city.value())),
               command::tile_text(view.grid(), view.city(city).tile),
               std::to_string(view.city(city).size), mood_text(figures),
               yield_text(figures.surplus), growth_text(view, city, figures),
               production_text(view, city)});
  }
  table.write_to(page);
  page.add_text("F/S/T is the surplus of food, shields and trade.", style::faint);
}

void write_outputs(const CityFigures& figures, int label_width, TextPage& page) {
  std::vector<std::string> headings{""};
  for (const OutputType output : all_outputs) {
    headings.push_back(fmt::format(">{}", name_of(output)));
  }
  TextTable table(headings);
  const auto row = [&](const char* label, const OutputAmounts& amounts) {
    std::vector<StyledLine> cells{fmt::format("{:<{}}", label, label_width)};
    for (const OutputType output : all_outputs) {
      cells.emplace_back(std::to_string(amounts[output]),
                         amounts[output] < 0 ? style::bad : style::plain);
    }
    table.add(std::move(cells));
  };
  row("Made", figures.production);
  row("Surplus", figures.surplus);
  table.write_to(page);
}

void report_city(const game::View& view, CityId id, bool is_managed, store::GovernorFocus focus,
                 TextPage& page) {
  const City& city = view.city(id);
  const CityFigures figures = view.figures(id);
  const auto fact = [&](std::string_view label, const std::vector<std::string>& words) {
    if (!words.empty()) {
      page.add_text(fmt::format("{}", fmt::join(words, "; ")), style::plain,
                    fmt::format("{:<13}", label));
    }
  };

  page.add(StyledLine(view.data(id).name, style::heading)
               .add(fmt::format(" at {}, size {}, ", command::tile_text(view.grid(), city.tile),
                                city.size))
               .append(mood_text(figures)));
  fact("Citizens", {citizens_text(view, id, figures.mood)});
  if (focus != store::GovernorFocus::off) {
    fact("Governor", {std::string(name_of(focus))});
  }
  fact("Growth", {fmt::format("{}, {}/{} food", growth_text(view, id, figures),
                              view.city(id).food_stock, view.granary_size(id))});
  fact("Building", {building_text(view, id) + (is_managed ? "; managed for you" : "")});
  add_queue(view, id, page);
  constexpr int label_width = 11;
  write_outputs(figures, label_width, page);
  fact("Working", tile_list(view, id, true));
  fact("Best free", tile_list(view, id, false));

  std::vector<std::string> garrison;
  for (const game::SeenUnit& unit : view.units_at(city.tile)) {
    if (view.owns(unit.id)) {
      garrison.push_back(unit_title(view, unit.id));
    }
  }
  fact("Buildings", building_titles(view.rules(), city));
  fact("Units here", garrison.empty() ? std::vector<std::string>{"none"} : garrison);
  fact("Discoveries", discovery_titles(view.rules(), city));
  page.add_text("`build`, `queue`, `buy`, `sell`, `work X,Y`, `unwork X,Y`, `arrange`, `manage`",
                style::faint);
}

void offer_products(const game::View& view, CityId city, BuildItem advised, TextPage& page) {
  const Ruleset& rules = view.rules();
  TextTable table({"", ">Cost", ">Takes", ""});
  for (const BuildItem item : view.buildable(city)) {
    const bool endless = is_endless(rules, item);
    const int cost = view.cost(city, item);
    const std::string line = fmt::format(
        "build @c{} {}", city.value(),
        item.unit ? command::as_word(rules.unit_types[item.unit].name)
                  : "building " + command::as_word(rules.buildings[item.building].name));
    table.add({page.offer(item_title(rules, item), line, item == advised),
               endless ? "" : std::to_string(cost), build_time_text(view, city, item),
               product_notes(rules, item)});
  }
  table.write_to(page);
  page.add_text("`queue A B` says what comes next; after `manage` the city chooses for itself.",
                style::faint);
}

void list_products(const game::View& view, CityId city, BuildItem advised, TextPage& page) {
  page.add_heading(
      fmt::format("{} is building {}", view.data(city).name, building_text(view, city)));
  add_queue(view, city, page);
  offer_products(view, city, advised, page);
}

}  // namespace civrules::console
