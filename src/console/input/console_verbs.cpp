#include "console/input/console_verbs.hpp"

#include <limits>

#include <fmt/core.h>

#include "command/expectation.hpp"
#include "console/input/delegation_verbs.hpp"
#include "console/input/interpreter.hpp"
#include "console/input/screen_direction.hpp"
#include "console/input/unit_verbs.hpp"
#include "console/reports/choice_reports.hpp"
#include "console/reports/city_reports.hpp"
#include "console/reports/diplomacy_reports.hpp"
#include "console/reports/empire_reports.hpp"
#include "console/reports/explanation_page.hpp"
#include "console/reports/news_reports.hpp"
#include "console/reports/unit_reports.hpp"
#include "console/reports/victory_report.hpp"
#include "console/reports/world_overview.hpp"

namespace civrules::console {
namespace {

using command::CommandSubjectKind;
using command::WordReader;

constexpr int most_turns_at_once = 10'000;
/// How many tiles `map n` and the like move the map by.
constexpr int scroll_steps = 6;

using enum ReportLifetime;

/// `write` is called with the session and an empty page, for as long as the report is shown.
SessionAction report_action(ReportLifetime lifetime, auto write) {
  return [lifetime, write](ConsoleSession& session) {
    session.display.show([&session, write](TextPage& page) { write(session, page); }, lifetime);
  };
}

template <void (*Write)(const game::View&, TextPage&)>
SessionAction view_report_action() {
  return report_action(until_dismissed, [](ConsoleSession& session, TextPage& page) {
    Write(session.view(), page);
  });
}

template <void (*Write)(const game::View&, TextPage&)>
SessionAction read_report(WordReader& /*reader*/, const ConsoleSession& /*session*/) {
  return view_report_action<Write>();
}

/// Like report_action(), but also selects the city. The report is blank if the city is lost while
/// it is shown, as can happen in a served game.
SessionAction city_report_action(CityId city, ReportLifetime lifetime, auto write) {
  const SessionAction show =
      report_action(lifetime, [city, write](ConsoleSession& session, TextPage& page) {
        if (session.view().owns(city)) {
          write(session, page);
        }
      });
  return [city, show](ConsoleSession& session) {
    session.selection.select(city);
    session.selection.look_at(session.view().city(city).tile);
    show(session);
  };
}

SessionAction read_techs(WordReader& /*reader*/, const ConsoleSession& /*session*/) {
  return menu_for("research", {});
}

/// Defaults to the centre of the map.
TileId read_place(WordReader& reader, const ConsoleSession& session) {
  const command::SubjectNameResolver scope = session.selection.scope(session.view(), true);
  const TileId named = scope.read_tile(reader, !reader.at_end());
  return named ? named : session.selection.centre();
}

std::string read_subject(WordReader& reader, const ConsoleSession& session) {
  const auto subjects = session.help.subjects(session.view().rules());
  reader.offer(subjects);
  if (reader.at_end()) {
    return "start";
  }
  const auto verb =
      parse_screen_direction(reader.peek()) ? "map" : expand_short_form(reader.peek());
  if (verb && reader.words_left() == 1 && !WordReader(reader).accept(subjects)) {
    reader.word("command");
    return std::string(*verb);
  }
  return std::string(subjects[reader.name("help page", subjects)]);
}

SessionAction read_help(WordReader& reader, const ConsoleSession& session) {
  const std::string subject = read_subject(reader, session);
  return report_action(until_an_order, [subject](ConsoleSession& now, TextPage& page) {
    now.help.write(subject, now.view().rules(), page);
  });
}

SessionAction read_end(WordReader& reader, const ConsoleSession& /*session*/) {
  const int turns = reader.at_end() ? 1 : reader.number("number of turns", 1, most_turns_at_once);
  return [turns](ConsoleSession& session) { session.end_turns(turns); };
}

SessionAction read_onward(WordReader& /*reader*/, const ConsoleSession& /*session*/) {
  return [](ConsoleSession& session) { session.go_onward(); };
}

TileId read_map_centre(WordReader& reader, const ConsoleSession& session) {
  const auto direction = parse_screen_direction(reader.peek());
  if (!direction) {
    return read_place(reader, session);
  }
  reader.word("direction");
  // Scroll in screen directions, whatever the map's topology.
  constexpr std::array<MapPosition, 8> shifts{
      {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  const MapPosition shift = shifts[index_of(*direction)];
  const MapGrid& grid = session.view().grid();
  TileId centre = session.selection.centre();
  for (int step = 0; step < scroll_steps; ++step) {
    const MapPosition at = grid.position(centre);
    const TileId next = grid.tile_at(MapPosition{at.x + shift.x, at.y + shift.y});
    centre = next ? next : centre;
  }
  return centre;
}

SessionAction read_map(WordReader& reader, const ConsoleSession& session) {
  return [tile = read_map_centre(reader, session)](ConsoleSession& now) {
    now.selection.look_at(tile);
    now.return_to_map();
    now.display.show_map(now.view(), now.selection);
  };
}

SessionAction read_world(WordReader& /*reader*/, const ConsoleSession& /*session*/) {
  return report_action(until_an_order, [](ConsoleSession& session, TextPage& page) {
    draw_overview(session.view(), session.display.room_for_report(), page);
  });
}

SessionAction read_look(WordReader& reader, const ConsoleSession& session) {
  return [tile = read_place(reader, session)](ConsoleSession& now) {
    TextPage page(std::numeric_limits<int>::max());
    report_tile(now.view(), tile, now.selection.unit(), page);
    now.display.note(std::string(trim(page.render(ColourMode::off))));
  };
}

SessionAction read_city(WordReader& reader, const ConsoleSession& session) {
  const game::View view = session.view();
  const command::SubjectNameResolver scope = session.selection.scope(view, false);
  const CityId city =
      reader.at_end()
          ? scope.accept_own(reader, CommandSubjectKind::city).value_or(scope.implied).city
          : scope.read(reader, CommandSubjectKind::city).city;
  if (!city) {
    return view_report_action<list_cities>();
  }
  if (!view.owns(city)) {
    reader.refuse("that city is not yours", "`look` tells what is known of it");
  }
  return city_report_action(city, until_dismissed, [city](ConsoleSession& now, TextPage& page) {
    report_city(now.view(), city, now.automation.manages(city), now.automation.focus_of(city),
                page);
  });
}

SessionAction read_say(WordReader& reader, const ConsoleSession& /*session*/) {
  return [text = reader.phrase("text")](ConsoleSession& session) { session.say(text); };
}

SessionAction read_save(WordReader& /*reader*/, const ConsoleSession& /*session*/) {
  return [](ConsoleSession& session) { session.display.note(session.save_reply()); };
}

SessionAction read_messages(WordReader& /*reader*/, const ConsoleSession& /*session*/) {
  return report_action(until_an_order, [](ConsoleSession& session, TextPage& page) {
    list_news(session.seat.record().news, session.view().grid(), page);
  });
}

const game::Game& whole_game(const WordReader& reader, const ConsoleSession& session) {
  const game::Game* game = session.seat.operated_game();
  if (game == nullptr) {
    reader.refuse("only the operator of a game can look into it");
  }
  return *game;
}

SessionAction read_why(WordReader& reader, const ConsoleSession& session) {
  constexpr std::size_t most_misses = 6;
  const game::Game& game = whole_game(reader, session);
  const command::SubjectNameResolver scope = session.selection.scope(session.view(), false);
  return report_action(until_an_order, [answer = explain(game, read_question(reader, game, scope))](
                                           ConsoleSession& now, TextPage& page) {
    write_explanation(answer, now.view().rules().sources, most_misses, LongLinePolicy::broken,
                      page);
  });
}

SessionAction read_expect(WordReader& reader, const ConsoleSession& session) {
  const game::Game& game = whole_game(reader, session);
  return [wrong = command::check_expectation(reader, game, nullptr)](ConsoleSession& now) {
    if (!wrong) {
      now.display.note("That is so.", style::good);
      return;
    }
    now.has_failed_expectation = true;
    now.display.note("No: " + wrong->found + ".", style::bad);
    for (const auto& [text, rule] : wrong->causes) {
      now.display.note((rule.file ? now.view().rules().sources.describe(rule) + ": " : "") + text);
    }
  };
}

SessionAction read_quit(WordReader& /*reader*/, const ConsoleSession& /*session*/) {
  return [](ConsoleSession& session) { session.has_quit = true; };
}

constexpr auto console_verb_rows = std::to_array<ConsoleVerb>({
    {"end", "[N]", "End your turn, or N turns.", "empire", read_end},
    {"onward", "", "End turns until something needs you.", "empire", read_onward},
    {"settle", "[UNIT] [PLACE]", "Go there, or to a good site, and found a city.", "orders",
     read_settle},
    {"all", "ORDER", "Give it to each waiting unit of this type.", "orders", read_all},
    {"select", "UNIT", "Put a unit in focus.", "orders", read_select},
    {"skip", "", "Leave the unit, or the question, for this turn.", "orders", read_skip},
    {"wait", "", "Come back to the unit after the others.", "orders", read_wait},
    {"manage", "[CITY|all] [off]", "Let it choose what to build, and calm its riots.", "cities",
     read_manage},
    {"governor", "[CITY|all] FOCUS",
     "Have its citizens placed each turn for balanced, food, shields, gold or science; or off.",
     "cities", read_governor},
    {"map", "[PLACE]", "Show the map there; a direction scrolls it.", "reports", read_map},
    {"world", "", "Show all that you know of the world.", "reports", read_world},
    {"look", "[PLACE]", "Describe a tile, and the odds of attacking it.", "reports", read_look},
    {"cities", "", "List your cities.", "reports", read_report<list_cities>},
    {"city", "[CITY]", "Report on a city, and make it the current one.", "reports", read_city},
    {"units", "", "List your units.", "reports", read_report<list_units>},
    {"techs", "", "Show what you know and can research.", "reports", read_techs},
    {"government", "", "Show your budget and the choice of governments.", "reports",
     read_report<report_government>},
    {"players", "", "List the players and their proposals.", "reports", read_report<list_players>},
    {"victory", "", "Show how near each nation is to winning.", "reports",
     read_report<report_victory>},
    {"messages", "", "Show the news again.", "reports", read_messages},
    {"help", "[NAME]", "Explain a topic, a command or a thing.", "reports", read_help},
    {"why", "NAME [SUBJECT]", "Show the rules behind an effect, an event or a discovery.",
     "reports", read_why},
    {"expect", "SUBJECT FIELD [OP] VALUE", "Test something, as in a scenario file.", "editing",
     read_expect},
    {"say", "TEXT", "Chat with the other people in a served game.", "diplomacy", read_say},
    {"save", "", "Say where the game is kept.", "empire", read_save},
    {"quit", "", "Leave the game.", "empire", read_quit},
});

}  // namespace

std::span<const ConsoleVerb> console_verbs() {
  return console_verb_rows;
}

SessionAction menu_for(std::string_view verb, const game::CommandSubject& addressee) {
  if (verb == "research" || verb == "goal") {
    return report_action(until_an_order, [](ConsoleSession& session, TextPage& page) {
      list_techs(session.view(), session.automation.adviser().tech(session.view()), page);
    });
  }
  if (verb == "rates" || verb == "revolution" || verb == "policy") {
    return view_report_action<report_government>();
  }
  if (verb == "propose" || verb == "accept" || verb == "decline" || verb == "cancel") {
    return view_report_action<list_players>();
  }
  if (verb == "choose") {
    return report_action(until_an_order, [](ConsoleSession& session, TextPage& page) {
      list_choices(session.view(), page);
    });
  }
  if (const CityId city = addressee.city; verb == "build" || verb == "queue") {
    return city_report_action(
        city, until_an_order, [city](ConsoleSession& session, TextPage& page) {
          list_products(session.view(), city,
                        session.automation.adviser().product(session.view(), city), page);
        });
  }
  if (verb == "do") {
    return report_action(until_an_order,
                         [unit = addressee.unit](ConsoleSession& session, TextPage& page) {
                           if (session.view().owns(unit)) {
                             list_actions(session.view(), unit, page);
                           }
                         });
  }
  return {};
}

}  // namespace civrules::console
