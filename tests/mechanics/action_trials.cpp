// Gives one command many times over, each time from the same saved game with another seed, and
// counts what it leaves behind. stock_chances_test.py takes the same measures on Freeciv's server.
//
// Usage: action-trials DATA TRIALS
// Each line of the input has a ruleset, a save and a command, parted by tabs. For each the output
// has lines of a measure, a value and how often it came up, parted by tabs, and then an empty line.

#include <iostream>
#include <map>
#include <string>

#include <fmt/core.h>

#include "command/command.hpp"
#include "game/execute.hpp"
#include "game/map/vision.hpp"
#include "match/open_game.hpp"

namespace {

using namespace civrules;
using game::Game;

/// How often each measure had each value.
class Tally {
 public:
  void add(const std::string& measure, std::int64_t value) { ++counts_[measure][value]; }

  void print() const {
    for (const auto& [measure, values] : counts_) {
      for (const auto& [value, count] : values) {
        fmt::print("{}\t{}\t{}\n", measure, value, count);
      }
    }
    fmt::print("\n");
  }

 private:
  std::map<std::string, std::map<std::int64_t, int>> counts_;
};

/// A unit that has changed hands counts as gone, since Freeciv replaces it.
void measure_units(const Game& before, const Game& after, PlayerId owner, Tally& tally) {
  std::vector<UnitId> units = before.player(owner).units;
  std::ranges::sort(units);
  int number = 0;
  for (const UnitId id : units) {
    const std::string name = fmt::format("player {} unit {}", owner.value(), ++number);
    const bool stays = after.world.has(id) && after.unit(id).owner == owner;
    tally.add(name + " hp", stays ? after.unit(id).hit_points : 0);
    tally.add(name + " veteran", stays ? after.unit(id).veteran : -1);
    tally.add(name + " tile", stays ? after.unit(id).tile.value() : -1);
  }
}

void measure_cities(const Game& before, const Game& after, PlayerId owner, Tally& tally) {
  for (const CityId id : before.player(owner).cities) {
    const std::string& name = before.name(id);
    const bool stands = after.world.has(id);
    tally.add(name + " owner", stands ? after.city(id).owner.value() : -1);
    tally.add(name + " size", stands ? after.city(id).size : 0);
    for (const BuildingId building : before.city(id).buildings) {
      tally.add(fmt::format("{} {}", name, before.rules().buildings[building].name),
                stands && after.city(id).buildings.contains(building) ? 1 : 0);
    }
  }
}

void measure(const Game& before, const Game& after, Tally& tally) {
  for (const PlayerId id : {PlayerId(0), PlayerId(1)}) {
    const std::string name = fmt::format("player {}", id.value());
    tally.add(name + " gold", after.player(id).gold);
    tally.add(name + " units lost", after.data(id).units_lost - before.data(id).units_lost);
    tally.add(name + " new techs", after.player(id).future_techs - before.player(id).future_techs);
    measure_units(before, after, id, tally);
    measure_cities(before, after, id, tally);
  }
  const ExtraSet& fallout = after.tables().caused_by[ExtraCause::fallout];
  int known = 0;
  int fouled = 0;
  for (const TileId tile : after.grid().tiles()) {
    known += knows(after, PlayerId(0), tile) ? 1 : 0;
    fouled += after.world.ground(tile).extras.intersects(fallout) ? 1 : 0;
  }
  tally.add("known tiles", known);
  tally.add("tiles with fallout", fouled);
}

/// `seed` counts on from one call to the next, so that no two trials share their dice.
std::optional<std::string> run_trials(const Game& start, const std::string& line, int trials,
                                      std::uint64_t& seed) {
  const auto order = command::parse(line, start);
  if (!order) {
    return "it does not parse";
  }
  Tally tally;
  for (int trial = 0; trial < trials; ++trial) {
    Game played = start;
    played.state.random = game::RandomStreams::of(++seed);
    if (const auto refusal = execute(played, order->actor, order->command)) {
      return refusal->text;
    }
    measure(start, played, tally);
  }
  tally.print();
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() != 2) {
    std::cerr << "Usage: action-trials DATA TRIALS\n";
    return 2;
  }
  match::OpenGameOptions options;
  options.request.data_path = {arguments[0]};
  std::uint64_t seed = 0;
  std::string save;
  std::string line;
  while (std::getline(std::cin, options.request.ruleset, '\t') &&
         std::getline(std::cin, save, '\t') && std::getline(std::cin, line)) {
    Report report;
    const auto opened = match::open_game(save, options, report);
    const std::optional<std::string> fault =
        opened ? run_trials(opened->game, line, std::stoi(arguments[1]), seed)
               : report.diagnostics().back().message;
    if (fault) {
      std::cerr << save << ": " << line << ": " << *fault << '\n';
      return 1;
    }
  }
  return 0;
}
