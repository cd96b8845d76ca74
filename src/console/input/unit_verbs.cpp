#include "console/input/unit_verbs.hpp"

#include <limits>

#include <fmt/core.h>

#include "console/input/interpreter.hpp"
#include "console/input/screen_direction.hpp"
#include "console/text/attack_odds.hpp"

namespace civrules::console {
namespace {

using command::CommandSubjectKind;
using command::WordReader;

UnitId unit_in_focus(const WordReader& reader, const ConsoleSession& session) {
  if (!session.selection.unit()) {
    reader.refuse("no unit is in focus", "`units` lists them, and `select` picks one");
  }
  return session.selection.unit();
}

/// Moves the unit step by step. If its moves run out, the remaining steps become a `goto`.
void walk(ConsoleSession& session, UnitId unit, std::span<const ScreenDirection> directions) {
  const game::View view = session.view();
  std::vector<TileId> way;
  for (const ScreenDirection direction : directions) {
    way.push_back(
        tile_toward(direction, way.empty() ? view.unit(unit).tile : way.back(), view.grid()));
    if (!way.back()) {
      session.display.note("The world ends there.", style::bad);
      return;
    }
  }
  for (std::size_t i = 0; i < way.size() && session.view().owns(unit); ++i) {
    const game::View now = session.view();
    const game::Move move{unit, way[i]};
    if (i > 0 && now.unit(unit).moves == 0) {
      session.send_command(game::GoTo{unit, way.back()});
      return;
    }
    if (!odds_text(now, unit, way[i]).empty() && !now.check(move)) {
      session.display.note(fmt::format("That way is a fight: `attack {}` wins {}.",
                                       name_of(directions[i]), odds_text(now, unit, way[i])),
                           style::notice);
      return;
    }
    // Something unseen may stop a step that was accepted.
    if (!session.send_command(move) ||
        (session.view().owns(unit) && session.view().unit(unit).tile != way[i])) {
      return;
    }
  }
}

}  // namespace

void settle(ConsoleSession& session, UnitId unit, TileId wanted) {
  const game::View view = session.view();
  const TileId site = wanted ? wanted : session.automation.best_site(view, unit);
  if (site == view.unit(unit).tile) {
    session.send_command(game::Act{unit, id_of(Action::found_city)});
  } else if (site && view.knows(site) && !view.is_city_site(site)) {
    session.display.note("No city may stand there: the ground is unfit, or another is too near.",
                         style::bad);
  } else if (session.send_command(site ? game::Command(game::GoTo{unit, site})
                                       : game::Explore{unit})) {
    session.automation.settle(unit, site);
    session.catch_up(true);
  }
}

SessionAction read_select(WordReader& reader, const ConsoleSession& session) {
  const UnitId unit = parse_integer(reader.peek())
                          ? UnitId(reader.number("unit", 0, std::numeric_limits<int>::max()))
                          : command::SubjectNameResolver(session.view())
                                .read(reader, CommandSubjectKind::unit)
                                .unit;
  if (!session.view().owns(unit)) {
    reader.refuse("you have no such unit", "`units` lists yours");
  }
  return [unit](ConsoleSession& now) {
    now.selection.select(now.view(), unit);
    now.return_to_map();
  };
}

SessionAction read_skip(WordReader& reader, const ConsoleSession& session) {
  if (const auto question = session.question()) {
    return [question](ConsoleSession& now) {
      now.question_tracker.drop(*question);
      now.display.close_report();
    };
  }
  unit_in_focus(reader, session);
  return [](ConsoleSession& now) {
    now.selection.skip(now.view());
    now.display.close_report();
    now.prefers_map = now.prefers_map && now.selection.unit();
  };
}

SessionAction read_wait(WordReader& reader, const ConsoleSession& session) {
  unit_in_focus(reader, session);
  return [](ConsoleSession& now) {
    now.selection.postpone(now.view());
    now.return_to_map();
  };
}

SessionAction read_settle(WordReader& reader, const ConsoleSession& session) {
  const game::View view = session.view();
  const command::SubjectNameResolver scope = session.selection.scope(view, true);
  const auto named = scope.accept_own(reader, CommandSubjectKind::unit);
  const UnitId unit = named ? named->unit : unit_in_focus(reader, session);
  if (!view.owns(unit) || !is_founder(view, unit)) {
    reader.refuse("that needs a unit of yours that can found cities");
  }
  return [unit, site = scope.read_tile(reader, !reader.at_end())](ConsoleSession& now) {
    settle(now, unit, site);
  };
}

SessionAction read_all(WordReader& reader, const ConsoleSession& session) {
  const UnitId first = unit_in_focus(reader, session);
  WordReader order = reader;
  read_unit_order(reader, session);
  return [first, order](ConsoleSession& now) {
    const UnitTypeId type = now.view().unit(first).type;
    std::vector<UnitId> units = now.view().player().units;
    std::erase_if(units, [&](UnitId unit) {
      return now.view().unit(unit).type != type ||
             (unit != first && !now.view().needs_orders(unit));
    });
    for (const UnitId unit : units) {
      if (now.view().owns(unit)) {
        now.selection.select(now.view(), unit);
        now.return_to_map();
        interpret(order, now);
      }
    }
  };
}

SessionAction read_steps(WordReader& reader, const ConsoleSession& session) {
  const UnitId unit = unit_in_focus(reader, session);
  const MapGrid& grid = session.view().grid();
  std::vector<ScreenDirection> directions;
  while (const auto direction = parse_screen_direction(reader.peek())) {
    reader.word("direction");
    if (!direction_of(*direction, grid)) {
      const auto beside = [&](std::size_t turn) {
        return names_of<ScreenDirection>[(index_of(*direction) + turn) % count_of<ScreenDirection>];
      };
      reader.refuse(
          fmt::format("these hexes have no side to the {}", name_of(*direction)),
          fmt::format("go `{}` or `{}`", beside(count_of<ScreenDirection> - 1), beside(1)));
    }
    directions.push_back(*direction);
  }
  return [unit, directions](ConsoleSession& now) { walk(now, unit, directions); };
}

}  // namespace civrules::console
