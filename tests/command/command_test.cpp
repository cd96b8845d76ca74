#include "command/command.hpp"

#include <boost/test/unit_test.hpp>

#include "ai/computer_player.hpp"
#include "command/hearth.hpp"
#include "game/execute.hpp"
#include "game/view.hpp"

using namespace civrules;
using namespace civrules::command;

namespace {

struct Village {
  game::Game game = hearth_game({"map 12x10 Meadow", "player Alderfolk", "player Fennics",
                                 "city Alderhome Alderfolk 3,3 4", "city \"Two Fens\" Fennics 9,7",
                                 "unit scout Alderfolk Wayfinder 4,4", "unit foe Fennics Ram 5,4"});

  std::string rewritten(std::string_view line) const {
    const auto order = parse(line, game);
    return order ? format(order->actor, order->command, game) : order.error().message;
  }
  CommandParseError fault_in(std::string_view line) const {
    const auto order = parse(line, game);
    BOOST_TEST_REQUIRE(!order);
    return order.error();
  }
  /// As the first player would type it, with the scout and Alderhome implied.
  std::string typed(std::string_view line) const {
    SubjectNameResolver scope(game::View(game, PlayerId(0)));
    scope.implied.unit = find_unit(game, "scout");
    scope.implied.city = find_city(game, "Alderhome");
    WordReader reader(*split_words(line), NameSpelling::casual);
    const auto order = catch_parse_error([&] { return read_issued_command(reader, scope); });
    return order ? format(order->actor, order->command, game) : order.error().message;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_line_is_written_as_it_was_read, Village) {
  const std::vector<std::string> lines{
      "move scout 4,5",
      "goto scout 11,9",
      "explore scout",
      "auto scout",
      "found scout",
      R"(found scout "New \"Hope\" #2")",
      "fortify scout",
      "sentry scout",
      "wake scout",
      "road scout",
      "irrigate scout Irrigation",
      "mine scout",
      "base scout Fort",
      "cultivate scout",
      "plant scout",
      "transform scout",
      "clean scout",
      "decontaminate scout",
      "pillage scout Road",
      "convert scout",
      "activity scout Fortified",
      "attack scout 5,4",
      "join scout",
      "home scout",
      "upgrade scout",
      "disband scout",
      R"(do scout "Bribe Unit" unit foe)",
      R"(do scout "Targeted Steal Tech" 9,7 tech Runes)",
      R"(do scout "Targeted Sabotage City" 9,7 building Kiln)",
      R"(do scout "Found City" 4,4 name Here)",
      "load scout",
      "load scout onto foe",
      "unload scout",
      R"(name scout "")",
      "build Alderhome Ram",
      R"(queue "Two Fens" "Story Hall" Skiff)",
      "queue Alderhome",
      "buy Alderhome",
      "sell Alderhome Kiln",
      "work Alderhome 2,2",
      "unwork Alderhome 2,2",
      "specialist Alderhome Fiddlers Sages",
      "arrange Alderhome",
      "arrange Alderhome food 3 shield 2 trade 1 gold 0 luxury -1 science 0",
      R"(rename Alderhome "@home")",
      "expendable Alderhome no",
      "research Fennics Runes",
      "research Fennics future",
      "goal Fennics none",
      R"(goal Fennics "Bog Iron")",
      "rates Alderfolk 50 30 20",
      "revolution Alderfolk Moot",
      R"(propose Alderfolk Fennics peace give gold 5 ask city "Two Fens" ask tech Runes give map)",
      "accept Fennics Alderfolk",
      "decline Fennics Alderfolk",
      "cancel Fennics Alderfolk",
      "unshare Fennics Alderfolk",
      "launch Fennics",
      "surrender Fennics",
      "done Fennics",
      "end",
      "map 8x6 Heath WrapX Hex",
      "tile 1,1 Woods Road without Ruins",
      "player Third nation Gullan ai Hard",
      "city Far Fennics 0,9 3",
      "unit u1 Fennics Skiff 0,0",
      "give Alderfolk Tech Runes",
      "take Alderhome Building Kiln",
      "give 2,2 Extra Road",
      R"(give world Variable "harvest_home >= 3")",
      "set scout hp 3",
      "relation Alderfolk Fennics Peace",
      "setting huts 5",
      "control Fennics human",
      "control Fennics Easy",
      "roll 19",
      "roll random",
      "fire Hut scout",
      "fire Tech_Researched Alderfolk against Fennics about Runes"};
  for (const std::string_view line : lines) {
    BOOST_TEST(rewritten(line) == line);
  }
}

BOOST_FIXTURE_TEST_CASE(names_ignore_case_and_comments_are_dropped, Village) {
  BOOST_TEST(rewritten("  BUILD alderhome \"story hall\" # for the tellers") ==
             "build Alderhome \"Story Hall\"");
}

BOOST_FIXTURE_TEST_CASE(a_command_is_given_by_the_owner, Village) {
  BOOST_TEST(parse("explore foe", game)->actor.value() == 1);
  BOOST_TEST(parse("buy Alderhome", game)->actor.value() == 0);
  BOOST_TEST(!parse("end 3", game)->actor);
  BOOST_TEST(parse("end 3", game)->times == 3);
}

BOOST_FIXTURE_TEST_CASE(a_fault_has_its_column_and_a_suggestion, Village) {
  const CommandParseError fault = fault_in("research Fennics Rnues");
  BOOST_TEST(fault.where.offset == 17U);
  BOOST_TEST(fault.where.length == 5U);
  BOOST_TEST(fault.hint == "did you mean \"Runes\"?");

  BOOST_TEST(fault_in("mvoe scout 1,1").hint == "did you mean \"move\"?");
  BOOST_TEST(fault_in("build Alderhome Story Hall").hint == "did you mean \"Story Hall\"?");
  BOOST_TEST(fault_in("move scout").where.offset == 10U);
  BOOST_TEST(fault_in("move scout 12,0").where.offset == 11U);
  BOOST_TEST(fault_in("move @u999 1,1").where.offset == 5U);
  BOOST_TEST(fault_in("buy Alderhome now").where.offset == 14U);
  BOOST_TEST(fault_in("found scout \"Open").where.offset == 12U);
  BOOST_TEST(fault_in("roll 100").where.offset == 5U);
  BOOST_TEST(fault_in("map 99999x99999 Meadow").where.offset == 4U);
}

BOOST_FIXTURE_TEST_CASE(the_console_may_leave_out_and_cut_short, Village) {
  BOOST_TEST(typed("expl") == "explore scout");
  BOOST_TEST(typed("build story hall") == "build Alderhome \"Story Hall\"");
  BOOST_TEST(typed("queue alderhome drill yard ram") == "queue Alderhome \"Drill Yard\" Ram");
  BOOST_TEST(typed("res bog") == "research Alderfolk \"Bog Iron\"");
  BOOST_TEST(typed("found New Hope") == "found scout \"New Hope\"");
  BOOST_TEST(typed("rates 60 30") == "rates Alderfolk 60 30 10");
  BOOST_TEST(typed("research char") == "more than one tech begins with \"char\"");
}

BOOST_FIXTURE_TEST_CASE(a_player_cannot_name_what_it_has_not_seen, Village) {
  BOOST_TEST(typed("propose Fennics ask city \"Two Fens\"") == "no city is named \"Two Fens\"");
}

BOOST_AUTO_TEST_CASE(a_game_replayed_from_its_text_is_the_same_game) {
  const game::PlayerSetup computer{.ai = AiLevel::normal};
  auto begun = game::new_game(hearth(), {.seed = 3, .players = {computer, computer, computer}});
  BOOST_TEST_REQUIRE(bool(begun));
  game::Game played = *begun;
  game::Game replayed = *begun;

  int commands = 0;
  const auto give = [&](PlayerId actor, const game::Command& command) {
    if (validate(played, actor, command)) {
      return false;
    }
    run_command(format(actor, command, played), replayed);
    ++commands;
    return !execute(played, actor, command);
  };
  ai::ComputerPlayer brain;
  for (int turn = 0; turn < 50; ++turn) {
    for (const PlayerId player : copy_of(played.world.players())) {
      brain.play_turn({played, player}, [&](const auto& command) { return give(player, command); });
    }
    give(game::the_operator, game::AdvanceTurn());
  }
  BOOST_TEST(commands > 100);
  BOOST_TEST(replayed.state_hash() == played.state_hash());
}
