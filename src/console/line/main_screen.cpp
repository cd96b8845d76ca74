#include "console/line/main_screen.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/command.hpp"
#include "console/input/screen_direction.hpp"
#include "console/line/map_picture.hpp"
#include "console/session/player_automation.hpp"
#include "console/text/labels.hpp"
#include "console/text/string_helpers.hpp"
#include "engine/events/message.hpp"

namespace civrules::console {
namespace {

constexpr int panel_width = 27;

void describe_unit(const game::View& view, UnitId id, TextPage& panel) {
  const Unit& unit = view.unit(id);
  const UnitType& type = view.type_of(id);
  panel.add_text(
      fmt::format("{} at {}", unit_title(view, id), command::tile_text(view.grid(), unit.tile)),
      style::heading);
  panel.add_text(fmt::format("Moves {}, hp {}/{}", moves_text(view.rules(), unit.moves),
                             unit.hit_points, type.hit_points));
  if (!view.needs_orders(id)) {
    panel.add_text(as_sentence(unit_activity_text(view, id)));
  }
  panel.add_text(ground_text(view, unit.tile) + " " + yield_text(view.output(unit.tile)));
}

/// The verbs that the unit in focus could carry out now without operands.
std::vector<std::string_view> available_orders(const game::View& view,
                                               const ConsoleSelection& selection) {
  constexpr auto rare = name_list("wake", "disband", "home", "transform", "pillage", "load");
  const command::SubjectNameResolver scope = selection.scope(view, false);
  std::vector<std::string_view> names;
  for (const command::CommandVerb& verb : command::verbs()) {
    if (verb.group == command::CommandVerb::Group::unit &&
        std::ranges::count(rare, verb.name) == 0) {
      command::WordReader nothing({});
      const auto order =
          command::catch_parse_error([&] { return read_operands(verb, nothing, scope); });
      if (order && !view.check(order->command)) {
        names.push_back(verb.name);
      }
    }
  }
  return names;
}

}  // namespace

StyledLine status_line(const game::View& view) {
  const game::Budget budget = view.budget();
  const std::string research = research_text(view);
  StyledLine line(fmt::format("Turn {}", view.date().turn), style::heading);
  line.add(fmt::format("  {}  {}  Gold {} ({:+})  ", year_text(view.rules(), view.date()),
                       title_of(view.rules().governments[view.player().government]),
                       view.player().gold, budget.income - budget.upkeep));
  return research.empty() ? line.add("No research", style::notice) : line.add(research);
}

TextPage map_with_panel(const game::View& view, const ConsoleSelection& selection,
                        ScreenSize size) {
  const int map_width = std::max(size.columns - panel_width - 1, size.columns / 2);
  MapPicture map = draw_map(view, selection.centre(), selection.unit(), {map_width, size.rows});

  TextPage panel(panel_width);
  if (selection.unit()) {
    describe_unit(view, selection.unit(), panel);
  }
  if (const CityId city = selection.city()) {
    panel.add_text(fmt::format("{}, size {}", view.data(city).name, view.city(city).size),
                   style::heading);
    panel.add_text(production_text(view, city));
  }
  if (panel.height() > 0) {
    panel.add({});
  }
  write_legend(map.legend, panel);

  TextPage page(size.columns);
  for (std::size_t row = 0; row < map.lines.size(); ++row) {
    StyledLine& line = map.lines[row].fit(map_width + 1);
    page.add(
        (row < panel.lines().size() ? line.append(panel.lines()[row]) : line).fit(size.columns));
  }
  return page;
}

StyledLine suggestion_line(const game::View& view, const ConsoleSelection& selection,
                           bool has_questions, int width) {
  std::vector<std::string_view> words;
  StyledLine line;
  if (is_game_over(view)) {
    line.add("The game is over.");
    words = {"players", "map", "quit"};
  } else if (selection.unit()) {
    for (const ScreenDirection direction : values_of<ScreenDirection>()) {
      if (direction_of(direction, view.grid())) {
        line.add(line.width() > 0 ? " " : "").add(name_of(direction), style::typed);
      }
    }
    words = available_orders(view, selection);
    words.insert(words.begin(), {"goto", "skip"});
    if (is_founder(view, selection.unit())) {
      words.insert(words.begin(), "settle");
    }
  } else if (has_questions) {
    line.add("Enter", style::typed).add(" goes back to the question.");
    words = {"end", "cities", "units"};
  } else {
    line.add("Enter", style::typed).add(" ends the turn.");
    words = {"onward", "cities", "units", "techs", "players", "world"};
  }
  const StyledLine last("  help", style::typed);
  for (const std::string_view word : words) {
    if (line.width() + std::ssize(word) + 2 + last.width() <= width) {
      line.add("  ").add(word, style::typed);
    }
  }
  return line.append(last);
}

}  // namespace civrules::console
