// The timed loops of `make bench`. bench.py runs this, and times Freeciv beside it.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <set>
#include <stdexcept>

#include <fmt/core.h>

#include "bench/turn_record.hpp"
#include "capi/c_host.hpp"
#include "engine/events/event_queue.hpp"
#include "engine/world.hpp"
#include "game/outcome/outcomes.hpp"
#include "load/load.hpp"

using namespace civrules;

namespace {

/// The least time that one of many runs took, in nanoseconds: the one with the least noise in it.
double best_of(int runs, auto work) {
  double best = std::numeric_limits<double>::max();
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(
        best,
        std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

match::OpenedGame open_save(const std::string& path, std::vector<std::string> plugins = {}) {
  Report report;
  auto opened =
      match::open_game(path, {{"", std::move(plugins), load::default_data_path()}}, report);
  if (!opened) {
    throw std::runtime_error(render(report));
  }
  return std::move(*opened);
}

/// Every effect type that the ruleset uses, at every city.
class Sweep {
 public:
  explicit Sweep(const World& world) : world_(world) {
    std::set<EffectType> used;
    for (const Effect& effect : world.rules().effects) {
      // Freeciv has no effect for what the loader implies.
      if (!effect.section.empty()) {
        used.insert(effect.type);
      }
    }
    types_.assign(used.begin(), used.end());
  }

  const std::vector<EffectType>& types() const { return types_; }
  double queries() const { return static_cast<double>(types_.size() * world_.cities().size()); }

  /// In the order of the baseline: each type in turn, over all the cities.
  std::int64_t run(auto after_each_query) const {
    std::int64_t checksum = 0;
    for (const EffectType type : types_) {
      for (const CityId city : world_.cities()) {
        checksum += world_.effect(type, city);
        after_each_query();
      }
    }
    return checksum;
  }

 private:
  const World& world_;
  std::vector<EffectType> types_;
};

/// Makes changes that really are changes: a tech, a building, a government and a move in turn. They
/// are drawn beforehand, so that drawing is not timed.
class Changes {
 public:
  explicit Changes(World& world) : world_(world), draws_(4096) {
    RandomStream random(1, "changes");
    std::ranges::generate(draws_, [&] { return random.next(); });
    for (const PlayerId player : world.players()) {
      units_.insert(units_.end(), world.player(player).units.begin(),
                    world.player(player).units.end());
    }
  }

  void make_next() {
    const Ruleset& rules = world_.rules();
    const std::uint64_t draw = draws_[made_ % draws_.size()];
    const auto pick = [&](std::size_t count) {
      return static_cast<std::uint32_t>(draw) % static_cast<std::uint32_t>(count);
    };
    const CityId city = world_.cities()[(draw >> 32U) % world_.cities().size()];
    const PlayerId owner = world_.city(city).owner;
    switch (made_++ % 4) {
      case 0: {
        const TechId tech(1 + pick(rules.techs.size() - 1));
        return world_.set_tech(owner, tech, !world_.player(owner).techs.contains(tech));
      }
      case 1: {
        const BuildingId building(pick(rules.buildings.size()));
        return world_.set_building(city, building, !world_.city(city).buildings.contains(building));
      }
      case 2:
        return world_.set_government(
            owner,
            GovernmentId((world_.player(owner).government.index() + 1) % rules.governments.size()));
      default: {
        const UnitId unit = units_[pick(units_.size())];
        const auto around = world_.grid().neighbours(world_.unit(unit).tile);
        return world_.move_unit(unit, around[(draw >> 32U) % around.size()]);
      }
    }
  }

 private:
  World& world_;
  std::vector<std::uint64_t> draws_;
  std::vector<UnitId> units_;
  std::size_t made_ = 0;
};

void time_effects(const std::string& save) {
  const World world = open_save(save).game.world;
  const Sweep sweep(world);
  std::int64_t checksum = 0;
  const double ns = best_of(2000, [&] { checksum = sweep.run([] {}); });
  fmt::print("ns\t{}\nchecksum\t{}\n", ns / sweep.queries(), checksum);
}

/// The two sweeps take turns, so that both meet the same noise.
void time_effects_in_c(const std::string& save) {
  const game::Game game = open_save(save).game;
  const Sweep sweep(game.world);
  testing::CHost host(game, game.rules().name);
  std::vector<int> numbers;
  for (const EffectType type : sweep.types()) {
    numbers.push_back(host.number_of(type));
  }
  const auto sweep_in_c = [&] {
    std::int64_t checksum = 0;
    for (const int number : numbers) {
      for (civrules_prepared* city : host.cities()) {
        int total;
        if (civrules_prepared_effect(city, number, &total) != CIVRULES_OK) {
          throw std::runtime_error("a query failed");
        }
        checksum += total;
      }
    }
    return checksum;
  };

  std::int64_t checksum = 0;
  std::int64_t direct_checksum = 0;
  double ns = std::numeric_limits<double>::max();
  double direct_ns = ns;
  for (int turn = 0; turn < 100; ++turn) {
    ns = std::min(ns, best_of(20, [&] { checksum = sweep_in_c(); }));
    direct_ns = std::min(direct_ns, best_of(20, [&] { direct_checksum = sweep.run([] {}); }));
  }
  fmt::print("ns\t{}\nchecksum\t{}\ndirect_ns\t{}\ndirect_checksum\t{}\n", ns / sweep.queries(),
             checksum, direct_ns / sweep.queries(), direct_checksum);
}

void time_changing_effects(const std::string& save) {
  const World start = open_save(save).game.world;
  Sweep(start).run([] {});
  constexpr int sweeps = 10;
  double best = std::numeric_limits<double>::max();
  std::int64_t checksum = 0;
  // Each run starts from the save again, so that none is of a world that has drifted far from it.
  for (int run = 0; run < 100; ++run) {
    World world = start;
    const Sweep sweep(world);
    Changes changes(world);
    int until_change = 100;
    const auto count_query = [&] {
      if (--until_change == 0) {
        until_change = 100;
        changes.make_next();
      }
    };
    best = std::min(best, best_of(1, [&] {
                            for (int i = 0; i < sweeps; ++i) {
                              checksum += sweep.run(count_query);
                            }
                          }) / (sweeps * sweep.queries()));
  }
  fmt::print("ns\t{}\nchecksum\t{}\n", best, checksum);
}

void time_replayed_turn(const std::string& save) {
  match::OpenedGame opened = open_save(save);
  const std::vector<EffectType> types = Sweep(opened.game.world).types();
  const bench::TurnRecord turn(std::move(opened), types);
  std::size_t right = 0;
  double best = std::numeric_limits<double>::max();
  for (int run = 0; run < 100; ++run) {
    World world = turn.start;
    best = std::min(best, best_of(1, [&] { right = turn.replay(world); }));
  }
  fmt::print("ns\t{}\nqueries\t{}\nright\t{}\nchanges\t{}\n",
             best / static_cast<double>(turn.queries.size()), turn.queries.size(), right,
             turn.changes.size());
  for (const EffectType type : types) {
    fmt::print("{}\t{}\n", name_of(type),
               std::ranges::count(turn.queries, type, &bench::TurnRecord::Query::type));
  }
}

/// Each firing pays its gold to the player, and sends the player its message.
void time_hut_firings(const std::string& save, const std::string& plugin) {
  game::Game game = open_save(save, {plugin}).game;
  const PlayerId player = game.city(game.world.cities().front()).owner;
  const UnitId finder = game.player(player).units.at(0);
  // A computer player is sent no news.
  PlayerIdentity person = game.player(player);
  person.ai.reset();
  game.world.set_identity(player, person);
  constexpr int firings = 2000;
  const double ns = best_of(100, [&] {
    game.world.details(player).gold = 0;
    game.outbox = {};
    for (int i = 0; i < firings; ++i) {
      game.fire(Event::hut, game.world.context(finder));
      game::apply_pending_outcomes(game);
    }
  });
  fmt::print("ns\t{}\ngold\t{}\n", ns / firings, game.player(player).gold / firings);
}

/// Fires City_Turn, whose one effect has a target, in the middle of a square of cities that stand
/// three tiles apart.
void time_target_picks(const std::string& plugin, int cities_across) {
  constexpr int spacing = 3;
  Report report;
  const auto rules = load::load_ruleset({"classic", {plugin}, load::default_data_path()}, report);
  if (!rules) {
    throw std::runtime_error(render(report));
  }
  World world(rules);
  const int side = cities_across * spacing;
  world.make_map(MapGrid(side, side, {}), rules->terrains.find("Grassland"));
  const PlayerId player = world.add_player({});
  for (int at = 0; at < cities_across * cities_across; ++at) {
    const MapPosition place{at % cities_across * spacing, at / cities_across * spacing};
    world.set_size(world.add_city(player, world.grid().tile_at(place)), 1 + at % 7);
  }
  const int middle = cities_across / 2 * spacing;
  const Context context = world.context(world.tile(world.grid().tile_at({middle, middle})).city);
  EventQueue events(*rules, 1);
  constexpr int firings = 200;
  std::int64_t picks = 0;
  const double ns = best_of(100, [&] {
    picks = 0;
    for (int i = 0; i < firings; ++i) {
      events.fire(world, Event::city_turn, context);
      while (const QueuedOutcome* queued = events.next(world)) {
        picks += queued->status == QueuedOutcome::Status::to_apply ? 1 : 0;
      }
    }
  });
  fmt::print("ns\t{}\npicks\t{}\nin_reach\t{}\n", ns / firings, picks / firings,
             things_in_reach(world, *rules->targets.begin(), context)->size());
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  if (arguments.at(0) == "effects") {
    time_effects(arguments.at(1));
  } else if (arguments.at(0) == "effects-c") {
    time_effects_in_c(arguments.at(1));
  } else if (arguments.at(0) == "effects-changing") {
    time_changing_effects(arguments.at(1));
  } else if (arguments.at(0) == "effects-turn") {
    time_replayed_turn(arguments.at(1));
  } else if (arguments.at(0) == "target") {
    time_target_picks(arguments.at(1), std::stoi(arguments.at(2)));
  } else {
    time_hut_firings(arguments.at(1), arguments.at(2));
  }
} catch (const std::exception& failure) {
  fmt::print(stderr, "{}\n", failure.what());
  return 1;
}
