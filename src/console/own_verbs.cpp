#include "console/own_verbs.hpp"

#include <limits>

#include "command/expectation.hpp"
#include "console/city_reports.hpp"
#include "console/compass.hpp"
#include "console/explanation_page.hpp"
#include "console/labels.hpp"
#include "console/prose.hpp"
#include "console/reports.hpp"

namespace civrules::console {
namespace {

using command::Reader;
using command::Thing;

constexpr int most_turns_at_once = 10'000;

/// `write` is called with the session and an empty page.
Deed showing(auto write) {
  return [write](Session& session) {
    Page page = session.display.new_page();
    write(session, page);
    session.display.show(page);
  };
}

template <void (*Write)(const game::View&, Page&)>
Deed report() {
  return showing([](Session& session, Page& page) { Write(session.view(), page); });
}

template <void (*Write)(const game::View&, Page&)>
Deed read_report(Reader& /*reader*/, const Session& /*session*/) {
  return report<Write>();
}

UnitId unit_in_focus(const Reader& reader, const Session& session) {
  if (!session.attention.unit()) {
    reader.refuse("no unit is in focus", "`units` lists them, and `select` picks one");
  }
  return session.attention.unit();
}

/// Without a place, the middle of the map.
TileId read_place(Reader& reader, const Session& session) {
  const command::Scope scope = session.attention.scope(session.view(), true);
  const TileId named = scope.read_tile(reader, !reader.at_end());
  return named ? named : session.attention.centre();
}

Deed read_help(Reader& reader, const Session& session) {
  const auto subjects = session.help.subjects(session.view().rules());
  reader.offer(subjects);
  const std::string subject(reader.at_end() ? "start"
                                            : subjects[reader.name("help page", subjects)]);
  return showing(
      [subject](Session& now, Page& page) { now.help.write(subject, now.view().rules(), page); });
}

Deed read_end(Reader& reader, const Session& /*session*/) {
  const int turns = reader.at_end() ? 1 : reader.number("number of turns", 1, most_turns_at_once);
  return [turns](Session& session) {
    if (session.view().data().ended_turn && !session.knows_the_end) {
      session.display.note("You have ended this turn already.", look::bad);
    } else {
      session.turns_to_end = turns;
    }
  };
}

Deed read_map(Reader& reader, const Session& session) {
  return [tile = read_place(reader, session)](Session& now) {
    now.attention.look_at(tile);
    now.display.request_map();
  };
}

Deed read_look(Reader& reader, const Session& session) {
  return [tile = read_place(reader, session)](Session& now) {
    Page page(std::numeric_limits<int>::max());
    report_tile(now.view(), tile, now.attention.unit(), page);
    now.display.note(std::string(trim(page.render(Colour::off))));
  };
}

Deed read_city(Reader& reader, const Session& session) {
  const game::View view = session.view();
  const command::Scope scope = session.attention.scope(view, false);
  const CityId city = reader.at_end()
                          ? scope.accept_own(reader, Thing::city).value_or(scope.implied).city
                          : scope.read(reader, Thing::city).city;
  if (!city) {
    return report<list_cities>();
  }
  if (!view.owns(city)) {
    reader.refuse("that city is not yours", "`look` tells what is known of it");
  }
  return showing([city](Session& now, Page& page) {
    now.attention.select(city);
    report_city(now.view(), city, page);
  });
}

Deed read_select(Reader& reader, const Session& session) {
  const UnitId unit = parse_integer(reader.peek())
                          ? UnitId(reader.number("unit", 0, std::numeric_limits<int>::max()))
                          : command::Scope(session.view()).read(reader, Thing::unit).unit;
  if (!session.view().owns(unit)) {
    reader.refuse("you have no such unit", "`units` lists yours");
  }
  return [unit](Session& now) {
    now.attention.select(now.view(), unit);
    now.display.return_to_map();
  };
}

template <void (Attention::*Pass)(const game::View&)>
Deed read_passing(Reader& reader, const Session& session) {
  unit_in_focus(reader, session);
  return [](Session& now) {
    (now.attention.*Pass)(now.view());
    now.display.return_to_map();
  };
}

Deed read_messages(Reader& /*reader*/, const Session& /*session*/) {
  return showing([](Session& session, Page& page) { session.display.list_news(page); });
}

const game::Game& whole_game(const Reader& reader, const Session& session) {
  const game::Game* game = session.seat.operated_game();
  if (game == nullptr) {
    reader.refuse("only the operator of a game can look into it");
  }
  return *game;
}

Deed read_why(Reader& reader, const Session& session) {
  constexpr std::size_t most_misses = 6;
  const game::Game& game = whole_game(reader, session);
  const command::Scope scope = session.attention.scope(session.view(), false);
  return showing(
      [answer = explain(game, read_question(reader, game, scope))](Session& now, Page& page) {
        write_explanation(answer, now.view().rules().sources, most_misses, page);
      });
}

Deed read_expect(Reader& reader, const Session& session) {
  const game::Game& game = whole_game(reader, session);
  return [wrong = command::check_expectation(reader, game, nullptr)](Session& now) {
    if (!wrong) {
      now.display.note("That is so.", look::good);
      return;
    }
    now.was_disappointed = true;
    now.display.note("No: " + wrong->found + ".", look::bad);
    for (const auto& [text, rule] : wrong->causes) {
      now.display.note((rule.file ? now.view().rules().sources.describe(rule) + ": " : "") + text);
    }
  };
}

Deed read_quit(Reader& /*reader*/, const Session& /*session*/) {
  return [](Session& session) { session.has_quit = true; };
}

constexpr auto table = std::to_array<OwnVerb>({
    {"end", "[N]", "End your turn, or N turns.", "empire", read_end},
    {"select", "UNIT", "Put a unit in focus.", "orders", read_select},
    {"skip", "", "Leave the unit as it is for this turn.", "orders",
     read_passing<&Attention::skip>},
    {"wait", "", "Come back to it after the others.", "orders", read_passing<&Attention::postpone>},
    {"map", "[PLACE]", "Show the map, around a tile or a city.", "reports", read_map},
    {"look", "[PLACE]", "Describe a tile, and the odds of attacking it.", "reports", read_look},
    {"cities", "", "List your cities.", "reports", read_report<list_cities>},
    {"city", "[CITY]", "Report on a city, and make it the current one.", "reports", read_city},
    {"units", "", "List your units.", "reports", read_report<list_units>},
    {"techs", "", "Show what you know and can research.", "reports", read_report<list_techs>},
    {"government", "", "Show your budget and the choice of governments.", "reports",
     read_report<report_government>},
    {"players", "", "List the players and their proposals.", "reports", read_report<list_players>},
    {"messages", "", "Show the news again.", "reports", read_messages},
    {"help", "[NAME]", "Explain a topic, a command or a thing.", "reports", read_help},
    {"why", "NAME [SUBJECT]", "Show the rules behind an effect, an event or a discovery.",
     "reports", read_why},
    {"expect", "SUBJECT FIELD [OP] VALUE", "Test something, as in a scenario file.", "editing",
     read_expect},
    {"quit", "", "Leave the game.", "empire", read_quit},
});

/// False where the walk must stop.
bool step(Session& session, UnitId unit, Bearing bearing) {
  const game::View view = session.view();
  const TileId to = view.grid().step(view.unit(unit).tile, *direction_of(bearing, view.grid()));
  if (!to) {
    session.display.note("The world ends there.", look::bad);
    return false;
  }
  if (const auto odds = view.odds(unit, to); odds && !view.check(game::Move{unit, to})) {
    session.display.note(
        fmt::format("An attack there wins {:.0f}% of the time. `attack {}` goes ahead.",
                    100 * odds->win_chance, name_of(bearing)),
        look::notice);
    return false;
  }
  return session.give(game::Move{unit, to}) && session.attention.unit() == unit;
}

}  // namespace

std::span<const OwnVerb> own_verbs() {
  return table;
}

Deed menu_for(std::string_view verb, const game::Subject& addressee) {
  if (verb == "research" || verb == "goal") {
    return report<list_techs>();
  }
  if (verb == "rates" || verb == "revolution" || verb == "policy") {
    return report<report_government>();
  }
  if (verb == "build") {
    return showing([city = addressee.city](Session& session, Page& page) {
      session.attention.select(city);
      list_products(session.view(), city, page);
    });
  }
  if (verb == "do") {
    return showing([unit = addressee.unit](Session& session, Page& page) {
      list_actions(session.view(), unit, page);
    });
  }
  return {};
}

Deed read_steps(Reader& reader, const Session& session) {
  const UnitId unit = unit_in_focus(reader, session);
  const Grid& grid = session.view().grid();
  std::vector<Bearing> bearings;
  while (const auto bearing = parse_bearing(reader.peek())) {
    reader.word("direction");
    if (!direction_of(*bearing, grid)) {
      const auto beside = [&](std::size_t turn) {
        return names_of<Bearing>[(index_of(*bearing) + turn) % count_of<Bearing>];
      };
      reader.refuse(fmt::format("these hexes have no side to the {}", name_of(*bearing)),
                    fmt::format("go `{}` or `{}`", beside(count_of<Bearing> - 1), beside(1)));
    }
    bearings.push_back(*bearing);
  }
  return [unit, bearings](Session& now) {
    for (const Bearing bearing : bearings) {
      if (!step(now, unit, bearing)) {
        return;
      }
    }
  };
}

}  // namespace civrules::console
