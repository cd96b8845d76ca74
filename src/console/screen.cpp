#include "console/screen.hpp"

#include <algorithm>

#include "command/command.hpp"
#include "console/compass.hpp"
#include "console/labels.hpp"
#include "console/map_picture.hpp"
#include "console/prose.hpp"
#include "console/sentences.hpp"
#include "console/steward.hpp"

namespace civrules::console {
namespace {

constexpr int panel_width = 27;

void describe_unit(const game::View& view, UnitId id, Page& panel) {
  const Unit& unit = view.unit(id);
  const UnitType& type = view.type_of(id);
  panel.add_text(
      fmt::format("{} at {}", unit_title(view, id), command::tile_text(view.grid(), unit.tile)),
      look::heading);
  panel.add_text(fmt::format("Moves {}, hp {}/{}", moves_text(view.rules(), unit.moves),
                             unit.hit_points, type.hit_points));
  if (!view.needs_orders(id)) {
    panel.add_text(sentence(unit_occupation(view, id)));
  }
  panel.add_text(ground_text(view, unit.tile) + " " + yield_text(view.output(unit.tile)));
}

void add_legend(const std::vector<MapPicture::Key>& legend, Page& panel) {
  constexpr int gap = 2;
  Line line;
  for (const MapPicture::Key& key : legend) {
    const Line entry = Line(key.symbol, key.look).add(" " + key.meaning, look::faint);
    if (line.width() > 0 && line.width() + gap + entry.width() > panel.width()) {
      panel.add(std::exchange(line, {}));
    }
    line.fit(line.width() > 0 ? line.width() + gap : 0).append(entry);
  }
  panel.add(line);
}

/// The verbs that the unit in focus would obey as they stand.
std::vector<std::string_view> open_orders(const game::View& view, const Attention& attention) {
  constexpr auto rare = name_list("wake", "disband", "home", "transform", "pillage", "load");
  const command::NameScope scope = attention.scope(view, false);
  std::vector<std::string_view> names;
  for (const command::Verb& verb : command::verbs()) {
    if (verb.group == command::Verb::Group::unit && std::ranges::count(rare, verb.name) == 0) {
      command::Reader nothing({});
      const auto order =
          command::catch_line_error([&] { return read_operands(verb, nothing, scope); });
      if (order && !view.check(order->command)) {
        names.push_back(verb.name);
      }
    }
  }
  return names;
}

}  // namespace

Line status_line(const game::View& view) {
  const game::Budget budget = view.budget();
  const std::string research = research_text(view);
  Line line(fmt::format("Turn {}", view.date().turn), look::heading);
  line.add(fmt::format("  {}  {}  Gold {} ({:+})  ", game::year_text(view.rules(), view.date()),
                       title_of(view.rules().governments[view.player().government]),
                       view.data().gold, budget.income - budget.upkeep));
  return research.empty() ? line.add("No research", look::notice) : line.add(research);
}

Page map_with_panel(const game::View& view, const Attention& attention, ScreenSize size) {
  const int map_width = std::max(size.columns - panel_width - 1, size.columns / 2);
  MapPicture map = draw_map(view, attention.centre(), attention.unit(), {map_width, size.rows});

  Page panel(panel_width);
  if (attention.unit()) {
    describe_unit(view, attention.unit(), panel);
  }
  if (const CityId city = attention.city()) {
    panel.add_text(fmt::format("{}, size {}", view.data(city).name, view.city(city).size),
                   look::heading);
    panel.add_text(production_text(view, city));
  }
  if (panel.height() > 0) {
    panel.add({});
  }
  add_legend(map.legend, panel);

  Page page(size.columns);
  for (std::size_t row = 0; row < map.lines.size(); ++row) {
    Line& line = map.lines[row].fit(map_width + 1);
    page.add(
        (row < panel.lines().size() ? line.append(panel.lines()[row]) : line).fit(size.columns));
  }
  return page;
}

Line advice_line(const game::View& view, const Attention& attention, bool has_questions,
                 int width) {
  std::vector<std::string_view> words;
  Line line;
  if (view.ending() || !view.player().alive) {
    line.add("The game is over.");
    words = {"players", "map", "quit"};
  } else if (attention.unit()) {
    for (const Bearing bearing : values_of<Bearing>()) {
      if (direction_of(bearing, view.grid())) {
        line.add(line.width() > 0 ? " " : "").add(name_of(bearing), look::typed);
      }
    }
    words = open_orders(view, attention);
    words.insert(words.begin(), {"goto", "skip"});
    if (is_founder(view, attention.unit())) {
      words.insert(words.begin(), "settle");
    }
  } else if (has_questions) {
    line.add("Enter", look::typed).add(" goes back to the question.");
    words = {"end", "cities", "units"};
  } else {
    line.add("Enter", look::typed).add(" ends the turn.");
    words = {"onward", "cities", "units", "techs", "players", "world"};
  }
  const Line last("  help", look::typed);
  for (const std::string_view word : words) {
    if (line.width() + std::ssize(word) + 2 + last.width() <= width) {
      line.add("  ").add(word, look::typed);
    }
  }
  return line.append(last);
}

}  // namespace civrules::console
