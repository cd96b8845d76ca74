#include "console/screen/windows/city_list.hpp"

#include <fmt/core.h>

#include "console/screen/widgets/list_window.hpp"
#include "console/screen/windows/city_menus.hpp"
#include "console/screen/windows/city_window.hpp"
#include "console/text/city_labels.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

ListRow city_row(ScreenContext& screen, CityId city, bool is_wide) {
  const game::View view = screen.view();
  const CityFigures figures = view.figures(city);
  const BuildItem item = view.data(city).production;
  const auto surplus = [&](OutputType output) {
    return StyledLine(std::to_string(figures.surplus[output]),
                      figures.surplus[output] < 0 ? style::bad : style::plain);
  };
  ListRow row{
      .cells = {view.data(city).name, std::to_string(view.city(city).size), mood_text(figures),
                surplus(OutputType::food), surplus(OutputType::shield), surplus(OutputType::trade),
                item_title(view.rules(), item), build_time_text(view, city, item)},
      .pick = [&screen, city] { open_city(screen, city); },
      .bindings = [&screen, city] { return city_bindings(screen, city); },
      .id = city.value()};
  if (is_wide) {
    const store::GovernorFocus focus = screen.session.automation.focus_of(city);
    row.cells.insert(row.cells.end(), {surplus(OutputType::gold), surplus(OutputType::science),
                                       growth_text(view, city, figures),
                                       std::to_string(view.units_at(view.city(city).tile).size()),
                                       focus == store::GovernorFocus::off ? "" : name_of(focus),
                                       screen.session.automation.manages(city) ? "yes" : ""});
  }
  return row;
}

}  // namespace

void open_city_list(ScreenContext& screen) {
  screen.open<ListWindow>(Window::Kind::screen, [&screen] {
    constexpr int wide = 130;
    const bool is_wide = screen.size.columns >= wide;
    const std::vector<CityId>& cities = screen.view().player().cities;
    ListContents list{
        .title = fmt::format("{} {}", cities.size(), cities.size() == 1 ? "city" : "cities"),
        .headings = {"City", ">Size", "Mood", ">Food", ">Shld", ">Trade", "Building", "Done in"},
        .pick_label = "open",
        .is_sortable = true};
    if (is_wide) {
      list.headings.insert(list.headings.end(),
                           {">Gold", ">Science", "Grows in", ">Units", "Governor", "Chooses"});
    }
    for (const CityId city : cities) {
      list.rows.push_back(city_row(screen, city, is_wide));
    }
    return list;
  });
}

}  // namespace civrules::console
