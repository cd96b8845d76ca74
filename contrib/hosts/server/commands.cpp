// Turns a line from a player into an order or a report.

#include <sstream>

#include "game.hpp"

namespace {

constexpr const char* command_list = R"(map | status | choices       look
move UNIT X,Y                step, attack or conquer
odds UNIT X,Y                see the odds of an attack
found UNIT NAME              found a city
build CITY NAME | buy CITY   set or hurry its production
research TECH | adopt GOVERNMENT
choose CHOICE OPTION         answer a choice, by its numbers
help NAME                    see a unit type, building, tech, terrain or government
join PLAYER | end | quit     take a seat, end your turn, or leave
)";

class Words {
 public:
  explicit Words(const std::string& line) : in_(line) {}

  std::string word() {
    std::string text;
    in_ >> text;
    return text;
  }
  std::string rest() {
    std::string text;
    std::getline(in_ >> std::ws, text);
    return text;
  }
  std::string name() {
    std::string text = rest();
    return text.empty() ? throw Refusal("a name is missing") : text;
  }
  Id number() {
    Id value = 0;
    return in_ >> value ? value : throw Refusal("a number is missing");
  }
  Id tile() {
    const Id x = number();
    in_.ignore();
    const Id y = number();
    return x < Game::width && y < Game::height ? y * Game::width + x
                                               : throw Refusal("that is off the map");
  }
  template <class Thing>
  Id own(const std::map<Id, Thing>& things, Id player) {
    const auto found = things.find(number());
    return found != things.end() && found->second.owner == player
               ? found->first
               : throw Refusal("that is not yours");
  }

 private:
  std::istringstream in_;
};

void choose(Game& game, Id player, Words& words) {
  const Id number = words.number();
  const Id position = words.number() - 1;
  for (const civrules::Choice& choice : game.world.choices(player)) {
    if (static_cast<Id>(choice.number) == number && position < choice.options.size()) {
      game.world.choose(choice.number, choice.options[position].name);
      return take_outcomes(game);
    }
  }
  throw Refusal("you have no such choice");
}

}  // namespace

std::string run_command(Game& game, Id player, const std::string& line) {
  Words words(line);
  const std::string verb = words.word();
  if (verb == "map") {
    return map_text(game);
  }
  if (verb == "status") {
    return status_text(game, player);
  }
  if (verb == "choices") {
    return choices_text(game, player);
  }
  if (verb == "help") {
    const std::string name = words.rest();
    return name.empty() ? command_list : help_text(game, name);
  }
  if (verb == "odds") {
    const Id unit = words.own(game.units, player);
    return odds_text(game, unit, words.tile());
  }
  if (verb == "move") {
    const Id unit = words.own(game.units, player);
    move(game, unit, words.tile());
  } else if (verb == "found") {
    const Id unit = words.own(game.units, player);
    found_city(game, unit, words.name());
  } else if (verb == "build") {
    const Id city = words.own(game.cities, player);
    build(game, city, words.name());
  } else if (verb == "buy") {
    buy(game, words.own(game.cities, player));
  } else if (verb == "research") {
    research(game, player, words.name());
  } else if (verb == "adopt") {
    adopt(game, player, words.name());
  } else if (verb == "choose") {
    choose(game, player, words);
  } else if (!verb.empty()) {
    throw Refusal("that is no command: try `help`");
  }
  return "";
}
