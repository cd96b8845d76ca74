#include "console/screen/windows/screen_tabs.hpp"

#include "console/reports/victory_report.hpp"
#include "console/screen/widgets/page_window.hpp"
#include "console/screen/windows/budget_window.hpp"
#include "console/screen/windows/city_list.hpp"
#include "console/screen/windows/history_window.hpp"
#include "console/screen/windows/nations_window.hpp"
#include "console/screen/windows/news_list.hpp"
#include "console/screen/windows/tech_tree_window.hpp"
#include "console/screen/windows/unit_lists.hpp"

namespace civrules::console {
namespace {

void open_victory(ScreenContext& screen) {
  screen.open<PageWindow>(PageOptions{Window::Kind::screen},
                          [&screen](TextPage& page) { report_victory(screen.view(), page); });
}

constexpr auto tab_rows = std::to_array<ScreenTab>({
    {"Map", "", "F1", [](ScreenContext& /*screen*/) {}},
    {"Cities", "C", "F4", open_city_list},
    {"Army", "A", "F2", open_unit_list},
    {"Techs", "T", "F6", open_tech_tree},
    {"Budget", "$", "F5", open_budget},
    {"Nations", "N", "F3", open_nations},
    {"History", "H", "F11", open_history},
    {"Winning", "W", "F12", open_victory},
    {"Log", "L", "F9", open_news_list},
});

}  // namespace

std::span<const ScreenTab> screen_tabs() {
  return tab_rows;
}

}  // namespace civrules::console
