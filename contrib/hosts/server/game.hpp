// A small turn-based game. It keeps its own state, and asks civrules for every number and ruling.
// docs/embedding.md walks through it.
#pragma once

#include <map>
#include <optional>
#include <random>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include <civrules/civrules.hpp>

using civrules::at_city;
using civrules::at_player;
using civrules::at_tile;
using civrules::at_unit;
using civrules::Id;

struct Tile {
  std::string terrain;
  std::set<std::string> extras;
};

struct Player {
  std::string government;
  std::string researching;
  std::set<std::string> techs;
  int gold = 0;
  int bulbs = 0;
  bool had_city = false;
  /// The news that it has yet to be sent.
  std::string news;
};

struct City {
  Id owner = 0;
  Id tile = 0;
  std::string name;
  int size = 1;
  int food = 0;
  int shields = 0;
  int turn_founded = 0;
  bool was_happy = false;
  std::set<std::string> buildings;
  /// What it builds: "building" or "unit_type", and which. Both are empty if it is idle.
  std::string product_kind;
  std::string product;
};

struct Unit {
  Id owner = 0;
  Id tile = 0;
  /// 0 for none.
  Id home = 0;
  std::string type;
  int hit_points = 0;
  int moves = 0;
  int veteran = 0;
};

/// An order that cannot be carried out, with the reason.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Game {
  static constexpr int width = 16;
  static constexpr int height = 10;

  Game(const civrules::Rules& rules, unsigned seed) : world(rules, seed), dice(seed) {}

  civrules::Description describe(const std::string& kind, const std::string& name) const {
    return world.rules().describe(kind, name);
  }
  int number(const std::string& kind, const std::string& name, const std::string& key) const {
    return static_cast<int>(describe(kind, name).at(key).number);
  }
  /// The rules' own spelling of a name. Empty if they have no such thing.
  std::string rule_name(const std::string& kind, const std::string& name) const {
    try {
      return describe(kind, name).at("rule_name").text;
    } catch (const civrules::Error&) {
      return "";
    }
  }
  /// Whether the city turns its shields into gold.
  bool makes_gold(const City& city) const {
    return city.product_kind == "building" &&
           describe("building", city.product).at("flags").has("Gold");
  }
  void tell(Id player, const std::string& text) { players.at(player).news += text + "\n"; }

  civrules::World world;
  std::minstd_rand dice;
  int turn = 1;
  int year = 0;
  Id last_id = 100;
  std::vector<Tile> tiles;
  std::map<Id, Player> players;
  std::map<Id, City> cities;
  std::map<Id, Unit> units;
};

// facts.cpp: telling the library of the game. Call one after each change.

extern const civrules::Names kept_facts;
/// Adds and states all that is in the game. Call it once.
void state_all(Game& game);
/// Drops what edited rules no longer define, and states the players and cities again.
void adapt_to_rules(Game& game);
void state_date(Game& game);
void state_player(Game& game, Id id);
/// This also sets the citizens to work.
void state_city(Game& game, Id id);
void state_unit(Game& game, Id id);
void set_extra(Game& game, Id tile, const std::string& extra, bool is_present);
void set_building(Game& game, Id city, const std::string& building, bool is_present);
Id add_unit(Game& game, Id owner, const std::string& type, Id tile, Id home = 0);
void remove_unit(Game& game, Id id);
std::optional<Id> city_at(const Game& game, Id tile);

// new_game.cpp
void start_game(Game& game, int player_count);

// orders.cpp: each throws a Refusal unless it is legal.
void move(Game& game, Id id, Id to);
void found_city(Game& game, Id unit, const std::string& name);
void build(Game& game, Id id, const std::string& name);
void buy(Game& game, Id id);
void research(Game& game, Id player, const std::string& tech);
void adopt(Game& game, Id player, const std::string& government);

// outcomes.cpp
/// Fires the event, and applies all that comes of it.
void fire(Game& game, const std::string& event, const civrules::Context& context);
void take_outcomes(Game& game);
void learn(Game& game, Id id, const std::string& tech);
/// The things of that kind that the context may have now.
civrules::Names legal_names(const Game& game, const std::string& kind, const civrules::Context& at);

// turn.cpp
void begin_turn(Game& game);
void end_turn(Game& game);

// reports.cpp
std::string map_text(const Game& game);
std::string status_text(const Game& game, Id id);
std::string choices_text(const Game& game, Id player);
std::string odds_text(const Game& game, Id unit, Id tile);
std::string help_text(const Game& game, const std::string& name);

// commands.cpp: returns the reply.
std::string run_command(Game& game, Id player, const std::string& line);

// saves.cpp
void save_game(const Game& game, const std::string& path);
/// The game must be empty.
void load_game(Game& game, const std::string& path);
