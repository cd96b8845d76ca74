#include "console/screen/windows/help_windows.hpp"

#include <set>

#include <fmt/core.h>

#include "console/help/articles.hpp"
#include "console/screen/map/unit_keys.hpp"
#include "console/screen/widgets/list_window.hpp"
#include "console/screen/widgets/page_window.hpp"
#include "console/screen/windows/screen_tabs.hpp"
#include "console/text/legend.hpp"

namespace civrules::console {
namespace {

constexpr PageOptions help_page{.width = 100};

using KeyHelp = std::pair<std::string_view, std::string_view>;

void add_keys(std::string_view heading, const std::vector<KeyHelp>& keys, TextPage& page) {
  constexpr int key_width = 10;
  page.add_heading(heading);
  for (const auto& [key, help] : keys) {
    TextPage wrapped(page.width() - key_width);
    wrapped.add_text(help);
    for (const StyledLine& line : wrapped.lines()) {
      page.add(StyledLine(&line == wrapped.lines().data() ? key : "", style::typed)
                   .fit(key_width)
                   .append(line));
    }
  }
}

void add_city_keys(TextPage& page) {
  add_keys("In a city",
           {{"Arrows", "Move over its tiles"},
            {"Space", "Work the tile, or free its citizen"},
            {"a", "Place all citizens anew"},
            {"p  w  b", "Change what it builds; edit its work list; buy"},
            {"g  G", "Give it a governor, who places its citizens; give every city one"},
            {"m  M", "Let it choose what to build, or stop that; the same for every city"},
            {"u  s", "Its units; its buildings, to sell one"},
            {"c  r", "Change a specialist; rename it"},
            {"<  >", "The other cities"}},
           page);
}

void add_map_marks(const ScreenContext& screen, TextPage& page) {
  const FixedMarks& marks = screen.symbols.marks();
  const Ruleset& rules = screen.view().rules();
  add_keys(
      "On the map",
      {{"(Wa)", "A unit of yours. <Wa> is an enemy's, and {Wa} another's"},
       {fmt::format("F {}3", marks.wounds[1]),
        "Under a unit: its nation's letter, its wounds, and the size of the stack"},
       {fmt::format("{} {} {}", marks.wounds[0], marks.wounds[1], marks.wounds[2]),
        "Lightly, badly and gravely wounded"},
       {fmt::format("{}F12", marks.held_city),
        fmt::format("A city that is held, its nation's letter, and its size. {} is an empty one",
                    marks.empty_city)},
       {fmt::format("{} {} {}", marks.border_left, marks.border_top, marks.border_bottom),
        "A border. Another nation's has its letter at the corners"},
       {screen.appearance.has_backgrounds() ? "Dark" : marks.fog, "Land that is out of sight"}},
      page);
  std::vector<LegendEntry> legend;
  for (const TerrainId id : rules.terrains.ids()) {
    legend.push_back(
        {{screen.symbols.glyph(id), screen.symbols.style(id, true)}, title_of(rules.terrains[id])});
  }
  std::set<std::string> listed;
  for (const ExtraId id : rules.extras.ids()) {
    if (listed.insert(screen.symbols.of(id).meaning).second) {
      legend.push_back({screen.symbols.of(id).glyph, screen.symbols.of(id).meaning});
    }
  }
  page.add({});
  write_legend(legend, page);
}

ReportWriter article_writer(const ScreenContext& screen, DefinitionRef thing) {
  return [&screen, thing](TextPage& page) {
    write_article(screen.encyclopedia.article_on(thing), page);
  };
}

void write_key_list(const ScreenContext& screen, TextPage& page) {
  add_keys("Playing",
           {{"Arrows",
             "Move the unit. The keypad or the digits go diagonally too. A step into an enemy "
             "shows the odds, and Enter attacks"},
            {"g", "Go to a place, or attack it: move the cursor, or press Tab, and then Enter"},
            {"Space  w", "Skip the unit for this turn; come back to it later"},
            {"Enter  >", "End the turn; end turns until something needs you"},
            {"k", "Look around. Enter selects a unit, or opens a city"},
            {"e", "Open the nearest city"},
            {"j  !", "Jump to the places in the news; open a choice that you put aside"},
            {"-  +  c", "Zoom out, as far as the whole world; zoom in; centre the map"},
            {"Mouse",
             "A click selects, or shows the way to a tile; a second click goes. Dragging selects a "
             "group. The right button goes to your own cities and units too"},
            {"Escape", "Close whatever is open"},
            {"/  :  '", "Look up anything in the rules; type a command, such as help; chat"},
            {"Q", "Leave the game"}},
           page);
  std::vector<KeyHelp> orders{{"B", "Go to a good site, and found a city there"},
                              {"t", "Go to one of your cities"},
                              {"d", "Do something else, such as a diplomat's work"},
                              {"U", "Upgrade"}};
  for (const UnitKey& row : unit_keys()) {
    orders.insert(&row == unit_keys().data() ? orders.begin() : orders.end(), {row.key, row.help});
  }
  add_keys("Orders", orders, page);
  add_keys("Several units at once",
           {{"v  V", "Select all on this tile; those of this type on it"},
            {"S  X", "Select all that await orders; those of this type that do"},
            {"k Space", "Add the units under the cursor"},
            {"z", "Only one again"}},
           page);
  page.add_heading("Screens");
  std::string screens = "`Tab` goes through them all.";
  for (const ScreenTab& tab : screen_tabs().subspan(1)) {
    screens += fmt::format(" {}: `{}` or `{}`.", tab.name, tab.key, tab.function_key);
  }
  page.hide_backquotes(true);
  page.add_text(screens);
  add_city_keys(page);
  add_map_marks(screen, page);
}

}  // namespace

void open_key_list(ScreenContext& screen) {
  screen.open<PageWindow>(help_page, [&screen](TextPage& page) { write_key_list(screen, page); });
}

void open_city_key_list(ScreenContext& screen) {
  screen.open<PageWindow>(help_page, add_city_keys);
}

void open_help_index(ScreenContext& screen) {
  const Ruleset& rules = screen.view().rules();
  ListContents list{
      .title = "Look up", .headings = {"", ""}, .pick_label = "read", .description_rows = 10};
  const auto add = [&](std::string_view title, std::string_view noun, const ReportWriter& write) {
    list.rows.push_back({{title, {noun, style::faint}},
                         [&screen, write] { screen.open<PageWindow>(help_page, write); },
                         write});
  };
  add(title_of(rules), "these rules",
      [&screen](TextPage& page) { write_article_body(screen.encyclopedia.overview(), page); });
  for (const DefinitionKind kind : values_of<DefinitionKind>()) {
    for (const DefinitionRef thing : screen.encyclopedia.things_in_use(kind)) {
      add(title_of(definition_of(rules, thing)), info_of(kind).noun, article_writer(screen, thing));
    }
  }
  open_menu(screen, [list] { return list; });
}

void open_article(ScreenContext& screen, DefinitionRef thing) {
  screen.open<PageWindow>(help_page, article_writer(screen, thing));
}

ReportWriter article_body_writer(const ScreenContext& screen, DefinitionRef thing) {
  return [&screen, thing](TextPage& page) {
    write_article_body(screen.encyclopedia.article_on(thing), page);
  };
}

}  // namespace civrules::console
