// How games begin and end, and what else a scenario cannot show.

#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "command/hearth.hpp"
#include "engine/derived_facts.hpp"
#include "engine/discoveries/cells.hpp"
#include "game/city/civil_war.hpp"
#include "game/city/conquest.hpp"
#include "game/consistency/invariants.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/ending.hpp"
#include "game/player/players.hpp"
#include "game/player/score.hpp"
#include "mechanics/unit/combat.hpp"
#include "messages/refusals.hpp"

using namespace civrules;
using namespace civrules::game;

namespace {

std::shared_ptr<const Ruleset> hearth_with(std::vector<std::string> plugins) {
  Report report;
  auto rules = load::load_ruleset({.ruleset = "hearth",
                                   .plugins = std::move(plugins),
                                   .own_folders = {source_folder() + "/rulesets"}},
                                  report);
  BOOST_TEST_REQUIRE(bool(rules));
  return rules;
}

/// A game of Hearth under rules that `change` has edited, built by these lines of a scenario.
Game game_with(const auto& change, const std::vector<std::string>& lines, std::uint64_t seed = 1) {
  auto rules = std::make_shared<Ruleset>(*hearth());
  change(*rules);
  Game game = *empty_game(rules, seed);
  for (const std::string& line : lines) {
    run_command(line, game);
  }
  return game;
}

Game begun(std::shared_ptr<const Ruleset> rules, const NewGameOptions& options) {
  auto game = new_game(std::move(rules), options);
  BOOST_TEST_REQUIRE(bool(game), (game ? "" : game.error().reason));
  return std::move(*game);
}

/// Each tile's terrain and extras, and then where each unit stands.
std::vector<int> layout_of(const Game& game) {
  std::vector<int> layout;
  for (const TileId tile : game.grid().tiles()) {
    layout.push_back(game.world.ground(tile).terrain.value());
    for (const ExtraId extra : game.world.ground(tile).extras) {
      layout.push_back(extra.value());
    }
  }
  for (const PlayerId player : game.world.players()) {
    for (const UnitId unit : game.player(player).units) {
      layout.push_back(game.unit(unit).tile.value());
    }
  }
  return layout;
}

/// Three players with a city each, in a game that can be won.
struct Contest {
  Game game = hearth_game({"map 20x10 Meadow", "player Ada", "player Bo", "player Cy",
                           "city A Ada 2,2", "city B Bo 9,5 3", "city C Cy 16,7"});

  Contest() { game.state.checks_standard_endings = true; }

  void play(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      run_command(line, game);
    }
  }
  /// What the first player is told when the game ends.
  std::string result() const {
    return game.is_over() ? game.outbox.messages(PlayerId(0)).back().text : "";
  }
  bool is_refused(const Command& command) const {
    return validate(game, PlayerId(0), command).has_value();
  }
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_game_begins_with_game_start_and_turn_start_for_each_player) {
  const Game game = begun(hearth(), {.seed = 1, .players = std::vector<PlayerSetup>(3)});
  BOOST_TEST(game.events.times_fired(id_of(Event::game_start)) == 3);
  BOOST_TEST(game.events.times_fired(id_of(Event::turn_start)) == 3);
}

BOOST_AUTO_TEST_CASE(a_map_is_made_in_every_topology) {
  for (const std::string topology : {"WRAPX", "ISO", "WRAPY|HEX", "WRAPX|WRAPY|ISO|HEX"}) {
    Game game = begun(
        hearth(),
        {.seed = 2, .players = std::vector<PlayerSetup>(4), .settings = {{"topology", topology}}});
    const TileId middle = game.grid().tile_at({8, 8});
    BOOST_TEST(game.grid().neighbours(middle).size() == (topology.ends_with("HEX") ? 6U : 8U));
    run_command("end", game);
    BOOST_TEST(check_invariants(game).empty());
    for (int seat = 0; seat < 4; ++seat) {
      BOOST_TEST(!game.player(PlayerId(seat)).units.empty());
    }
  }
}

BOOST_AUTO_TEST_CASE(a_plugin_changes_neither_the_map_nor_the_start) {
  const auto layout = [](std::vector<std::string> plugins, std::uint64_t seed) {
    return layout_of(begun(hearth_with(std::move(plugins)),
                           {.seed = seed, .players = std::vector<PlayerSetup>(4)}));
  };
  BOOST_TEST(layout({}, 5) == layout({"tidings", "old-ways"}, 5));
  BOOST_TEST(layout({}, 5) != layout({}, 6));
}

BOOST_AUTO_TEST_CASE(a_plugin_changes_no_roll_of_another) {
  const auto jars_of_gold = [](std::vector<std::string> plugins) {
    Game game = *empty_game(hearth_with(std::move(plugins)), 5);
    run_command("map 8x8 Meadow", game);
    run_command("player Ada", game);
    const auto& effects = game.rules().event_effects;
    const EventEffectId jar(
        std::ranges::find(effects, "effect_hut_gold_medium", &EventEffect::section) -
        effects.begin());
    std::vector<std::int64_t> counts;
    for (int hut = 0; hut < 100; ++hut) {
      run_command("fire Hut Ada", game);
      run_command("end", game);
      counts.push_back(game.events.times_fired(jar));
    }
    return counts;
  };
  const std::vector<std::int64_t> alone = jars_of_gold({"stock-huts"});
  BOOST_TEST(alone.back() > 10);
  BOOST_TEST(alone == jars_of_gold({"tidings", "stock-huts"}));
}

BOOST_AUTO_TEST_CASE(a_team_shares_its_research_and_its_sight) {
  Game game = begun(hearth(), {.seed = 1, .players = {{.team = 0}, {.team = 0}, {}}});
  run_command("set @p0 bulbs 9000", game);
  run_command("end", game);
  BOOST_TEST(game.player(PlayerId(1)).tech_count() > game.player(PlayerId(2)).tech_count());
  BOOST_TEST(game.world.stance(PlayerId(0), PlayerId(1)).gives_vision);
  BOOST_TEST(validate(game, PlayerId(0), CancelTreaty{PlayerId(1)}).has_value());
}

BOOST_FIXTURE_TEST_CASE(a_sentry_wakes_when_a_stranger_comes_into_sight, Contest) {
  play({"unit watch Ada Spearhands 5,8", "unit foe Bo Outriders 7,8", "sentry watch"});
  const UnitId watch = find_unit(game, "watch");
  BOOST_TEST((game.unit(watch).activity == Activity::sentry));
  play({"move foe 6,8"});
  BOOST_TEST((game.unit(watch).activity == Activity::idle));
}

BOOST_FIXTURE_TEST_CASE(the_last_one_standing_wins, Contest) {
  play({"surrender Bo", "end"});
  BOOST_TEST(result() == "");
  play({"unit army Ada Spearhands 15,7", "move army 16,7", "end"});
  BOOST_TEST(result() == "The game is over: the Ada have won by conquest.");
  BOOST_TEST(is_refused(EndTurn()));
}

BOOST_FIXTURE_TEST_CASE(allies_win_together_only_where_the_setting_allows, Contest) {
  play({"setting victories SPACERACE", "relation Ada Bo Alliance", "surrender Cy", "end"});
  BOOST_TEST(result() == "");
  play({"setting victories ALLIED", "end"});
  BOOST_TEST(result() == "The game is over: the Ada and Bo have won by conquest.");
}

BOOST_FIXTURE_TEST_CASE(a_game_that_all_leave_is_a_draw, Contest) {
  play({"surrender Ada", "surrender Bo", "surrender Cy", "end"});
  BOOST_TEST(result() == "The game is over, and nobody has won.");
}

BOOST_FIXTURE_TEST_CASE(the_best_score_wins_after_the_last_turn, Contest) {
  play({"setting endturn 2", "end"});
  BOOST_TEST(result() == "");
  play({"end"});
  BOOST_TEST(result() == "The game is over: the Bo have won on points.");
}

BOOST_FIXTURE_TEST_CASE(culture_wins_only_with_a_long_lead, Contest) {
  const CultureRules& rules = game.rules().culture;
  game.world.details(PlayerId(0)).history = 10 * rules.victory_min_points;
  game.world.details(PlayerId(1)).history = 10 * rules.victory_min_points - 1;
  play({"setting victories CULTURE", "end"});
  BOOST_TEST(result() == "");
  game.world.details(PlayerId(1)).history = 0;
  play({"end"});
  BOOST_TEST(result() == "The game is over: the Ada have won by their culture.");
}

BOOST_FIXTURE_TEST_CASE(a_larger_spaceship_overtakes_a_smaller, Contest) {
  Spaceship& small = game.data(PlayerId(0)).spaceship;
  Spaceship& large = game.data(PlayerId(1)).spaceship;
  small.parts = {{7, 16, 12}};
  BOOST_TEST(is_refused(LaunchSpaceship()));
  small.parts = {{8, 2, 3}};
  large.parts = complete_ship;
  const int year = game.world.date().year;
  BOOST_TEST(is_refused(LaunchSpaceship()));
  play({R"(give A Building "High Hearth")", R"(give B Building "High Hearth")"});
  play({"launch Ada", "launch Bo"});
  BOOST_TEST(small.arrival_year.value_or(0) == year + 26);
  BOOST_TEST(large.arrival_year.value_or(0) == year + 15);
  BOOST_TEST(is_refused(LaunchSpaceship()));

  while (!game.is_over() && game.turn() < 30) {
    play({"end"});
  }
  BOOST_TEST(result() == "The game is over: the Bo have won the race to the stars.");
  BOOST_TEST(score_of(game, PlayerId(1)) > 400);
}

BOOST_AUTO_TEST_CASE(the_stronger_is_sure_to_win_a_fight_of_thousands_of_rounds) {
  Game game = hearth_game({"map 8x8 Meadow", "player Ash", "player Elm",
                           "unit axe Ash Axehands 1,1", "unit scout Elm Wayfinder 2,1"});
  const UnitId axe = game.player(PlayerId(0)).units.front();
  const UnitId scout = game.player(PlayerId(1)).units.front();
  game.world.details(axe).hit_points = game.world.details(scout).hit_points = 10'000;
  BOOST_TEST(combat_odds(game, axe, scout).win_chance == 1.0, boost::test_tools::tolerance(1e-9));
}

BOOST_FIXTURE_TEST_CASE(a_refusal_can_be_told_by_its_kind, Contest) {
  const CityId own = find_city(game, "A");
  game.world.details(PlayerId(0)).gold = 0;
  const std::optional<Refusal> too_dear = validate(game, PlayerId(0), Buy{own});
  BOOST_TEST((too_dear && too_dear->is(refusal::cannot_afford)));
  const std::optional<Refusal> foreign = validate(game, PlayerId(1), Buy{own});
  BOOST_TEST((foreign && foreign->is(refusal::no_such_city)));
}

BOOST_AUTO_TEST_CASE(exported_scripts_announce_techs_and_victories_in_the_games_words) {
  const auto without_placeholder = [](std::string_view text) {
    return std::string(text.substr(0, text.find('{'))) + std::string(text.substr(text.find('}')));
  };
  const auto exported = [&](OutcomeKind kind) {
    return without_placeholder(info_of(kind).default_message.text);
  };
  BOOST_TEST(exported(OutcomeKind::give_tech) == without_placeholder(news::tech_learnt.english));
  BOOST_TEST(exported(OutcomeKind::victory) == without_placeholder(news::won_by_rule.english));
}

BOOST_AUTO_TEST_CASE(ranked_capitals_give_the_highest_and_the_nearest) {
  for (const bool ranks : {false, true}) {
    const Game game = game_with(
        [&](Ruleset& rules) {
          rules.city.ranks_capitals = ranks;
          for (const int size : {2, 3}) {
            rules.effects.add(
                {.type = EffectType::capital_city,
                 .condition = Condition::atom(
                     {.kind = RequirementKind::min_size, .range = Range::city, .value = size})});
          }
        },
        {"map 30x9 Meadow", "player Ada", "city West Ada 2,4 2", "city Great Ada 14,4 3",
         "city East Ada 26,4 2", "city Hamlet Ada 6,4"});
    const PlayerId ada(0);
    BOOST_TEST(game.name(capital_of(game.world, ada)) == (ranks ? "Great" : "East"));
    const TileId hamlet = game.grid().tile_at({6, 4});
    BOOST_TEST(game.name(nearest_capital(game.world, ada, hamlet)) == (ranks ? "West" : "East"));
  }
}

BOOST_AUTO_TEST_CASE(the_loot_style_gives_the_victor_gold_techs_and_at_times_cities) {
  std::vector<std::string> lines{"map 40x9 Meadow", "player Ada",          "player Bo",
                                 "city A Ada 2,1",  "set Bo gold 1000000", "give Bo Tech Tallies"};
  for (int x = 2; x < 40; x += 4) {
    lines.push_back("city B" + std::to_string(x) + " Bo " + std::to_string(x) + ",7");
  }
  for (const bool loots : {false, true}) {
    std::size_t cities_won = 0;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
      Game game = game_with([&](Ruleset& rules) { rules.combat.game_loss_brings_loot = loots; },
                            lines, seed);
      const PlayerId ada(0);
      game.data(PlayerId(1)).defeated_by = ada;
      run_command("surrender Bo", game);
      BOOST_TEST((game.player(ada).gold > 0) == loots);
      BOOST_TEST(game.player(ada).tech_count() == (loots ? 1 : 0));
      BOOST_TEST(check_invariants(game).empty());
      cities_won += game.player(ada).cities.size() - 1;
    }
    BOOST_TEST((cities_won > 0) == loots);
  }
}

BOOST_AUTO_TEST_CASE(rebels_have_met_nobody_and_get_a_king) {
  const auto crown_envoys = [](Ruleset& rules) {
    rules.unit_types[rules.unit_types.find("Envoy")].roles.insert(UnitRole::king_start_unit);
  };
  Game game = game_with(crown_envoys, {"map 30x9 Meadow", "setting startunits ck", "player Ada",
                                       "city A Ada 2,4", "city B Ada 20,4"});
  start_civil_war(game, PlayerId(0));
  const PlayerId rebels(1);
  BOOST_TEST((game.world.stance(rebels, PlayerId(0)).state == DiplomaticState::never_met));
  BOOST_TEST_REQUIRE(game.player(rebels).units.size() == 1U);
  BOOST_TEST(game.name(game.player(rebels).units.front()) == "Envoy");
}

BOOST_AUTO_TEST_CASE(leaving_an_alliance_uses_up_the_grievance) {
  Game game =
      hearth_game({"map 9x9 Meadow", "player Ada", "player Bo", "relation Ada Bo Alliance"});
  game.world.details(PlayerId(0), PlayerId(1)).grievance_turns = 2;
  run_command("cancel Ada Bo", game);
  BOOST_TEST(game.world.stance(PlayerId(0), PlayerId(1)).grievance_turns == 0);
}

BOOST_AUTO_TEST_CASE(borders_show_through_the_fog_unless_they_are_fogged) {
  Game game =
      hearth_game({"map 20x9 Meadow", "setting foggedborders disabled", "player Ada", "player Bo"});
  const TileId tile = game.grid().tile_at({10, 4});
  reveal(game, PlayerId(0), tile);
  run_command("city B Bo 11,4", game);
  BOOST_TEST((known_owner(game, PlayerId(0), tile) == PlayerId(1)));
  BOOST_TEST(!known_owner(game, PlayerId(0), game.grid().tile_at({12, 4})));
  run_command("setting foggedborders enabled", game);
  BOOST_TEST(!known_owner(game, PlayerId(0), tile));
}

BOOST_AUTO_TEST_CASE(settlers_may_have_the_nationality_of_the_citizens_that_they_cost) {
  for (const bool builders : {false, true}) {
    Game game = game_with(
        [&](Ruleset& rules) {
          rules.citizens = {
              .nationality = true, .convert_speed = 0, .units_take_builder_nationality = builders};
        },
        {"map 9x9 Meadow", "player Ada", "player Bo", "city A Ada 4,4 4", "build A Firebearers",
         "set A shields 500"});
    game.world.details(CityId(0)).foreigners = {{PlayerId(1), 2}};
    BOOST_TEST(!execute(game, the_operator, AdvanceTurn{}));
    const UnitId settlers = game.player(PlayerId(0)).units.at(0);
    BOOST_TEST(game.data(settlers).nationality.value() == (builders ? 0 : 1));
  }
}

BOOST_AUTO_TEST_CASE(a_mean_at_the_edge_of_the_map_may_leave_out_the_missing_cells) {
  const Game game = hearth_game({"map 9x9 Shallows"});
  const CityKnowledge& ships =
      game.rules().knowledges[game.rules().knowledges.find("shipbuilding")];
  const auto mean = [&](MissingCells missing) {
    return factor_value(game.world, ships.factors.front(), TileId(0), missing);
  };
  BOOST_TEST(mean(MissingCells::are_left_out) == 1);
  BOOST_TEST(mean(MissingCells::count_as_empty) == 4.0 / 9);
}
