#include "game/city/workers.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "game/city/job_search.hpp"
#include "game/map/vision.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/city/tile_output.hpp"
#include "mechanics/city/work_area.hpp"

namespace civrules::game {
namespace {

OutputAmounts usual_weights(const Game& game, CityId city) {
  const int size = game.city(city).size;
  // Food, shields, trade, gold, luxury and science. Trade counts only by what it turns into.
  OutputAmounts weights{{10, 5, 0, 2, 0, 2}};
  if (size == 1) {
    weights[OutputType::food] = 20;
  } else if (size <= game.settings()[Setting::notradesize]) {
    weights[OutputType::food] = 15;
  } else if (game.city(city).food_stock == granary_size(game, size)) {
    weights[OutputType::food] = 0;
  }
  return weights;
}

/// Assigns a city's citizens, by a full search or by a quick plan.
class CitizenPlanner {
 public:
  CitizenPlanner(const Game& game, CityId city, const OutputAmounts& weights)
      : model_(game, city),
        weights_(weights),
        size_(game.city(city).size),
        wanted_food_(game.city(city).food_stock == granary_size(game, size_) ? 0 : 1) {
    const TileOutputCalculator value(game, city);
    centre_ = value(game.city(city).tile);
    for (const TileId tile : city_tiles(game, city)) {
      if (tile != game.city(city).tile && can_work_within_radius(game, city, tile)) {
        add_tile(tile, value(tile));
      }
    }
    for (const SpecialistId kind : game.rules().specialists.ids()) {
      if (may_employ(game, city, kind)) {
        jobs_.push_back({specialist_output(game, city, kind), kind, size_});
      }
    }
  }

  /// Computes the assignment that Freeciv does: one with a surplus of food and shields, or else
  /// with no deficit, or else with no greater deficit than now, even in disorder. Returns false if
  /// it finds none.
  bool search(const Game& game, CityId city) {
    constexpr int any = std::numeric_limits<int>::min();
    CitizenGoal goal{weights_, {{wanted_food_, 1, 0, any, 0, 0}}};
    JobSearchResult result = search_jobs(game, city, centre_, goal, jobs_);
    if (result == JobSearchResult::impossible) {
      goal.least_surplus[OutputType::food] = goal.least_surplus[OutputType::shield] = 0;
      result = search_jobs(game, city, centre_, goal, jobs_);
    }
    if (result == JobSearchResult::impossible) {
      const OutputAmounts surplus = city_figures(game, city).surplus;
      for (const OutputType output : all_outputs) {
        goal.least_surplus[output] = std::min(goal.least_surplus[output], surplus[output]);
      }
      goal.allows_disorder = true;
      result = search_jobs(game, city, centre_, goal, jobs_);
    }
    return result == JobSearchResult::found;
  }

  /// Fills the best jobs first. If the city would then starve or riot, it moves one citizen at a
  /// time for as long as that helps. Returns false if the city would still starve.
  bool plan(bool keep_order) {
    keep_order_ = keep_order;
    take_best_jobs();
    Score score = score_of(base_, specialists_);
    if (score.is_lacking()) {
      while (improve(score)) {
      }
    }
    return model_.figures(base_, specialists_).surplus[OutputType::food] >= 0;
  }

  void apply(Game& game, CityId city) {
    for (const auto& [tile, job] : tiles_) {
      if (jobs_[job].taken-- > 0) {
        game.world.details(tile).worked_by = city;
      }
    }
    for (const CitizenJob& job : jobs_) {
      if (job.specialist) {
        game.data(city).specialists[job.specialist] = job.taken;
      }
    }
  }

 private:
  /// The quality of an assignment, compared field by field; higher is better. The first four fields
  /// are 0 when the city has no problem.
  struct Score {
    int order = 0;
    /// Luxury brings order nearer even where it does not yet calm anyone.
    int luxury_in_disorder = 0;
    int deficit = 0;
    int stagnation = 0;
    int worth = 0;

    bool is_lacking() const { return order < 0 || deficit < 0 || stagnation < 0; }
    auto operator<=>(const Score&) const = default;
  };

  void add_tile(TileId tile, const OutputAmounts& yield) {
    auto job = std::ranges::find(jobs_, yield, &CitizenJob::yield);
    if (job == jobs_.end()) {
      job = jobs_.insert(job, CitizenJob{yield});
    }
    ++job->places;
    tiles_.emplace_back(tile, job - jobs_.begin());
  }

  /// What one more of each output from the citizens is worth, with bonuses, waste and rates.
  OutputAmounts marginal_weights() const {
    // With every citizen a specialist there is no disorder to hide the output.
    const auto worth = [&](const OutputAmounts& base) {
      return weigh(model_.figures(base, size_).production, weights_);
    };
    const int of_nothing = worth({});
    OutputAmounts marginal;
    for (const OutputType output : all_outputs) {
      OutputAmounts probe;
      probe[output] = 100;
      // The 1 settles ties for whatever yields most.
      marginal[output] = worth(probe) - of_nothing + 1;
    }
    return marginal;
  }

  void take_best_jobs() {
    const OutputAmounts weights = marginal_weights();
    base_ = centre_;
    specialists_ = 0;
    for (CitizenJob& job : jobs_) {
      job.taken = 0;
    }
    for (int placed = 0; placed < size_; ++placed) {
      CitizenJob& best = *std::ranges::max_element(jobs_, {}, [&](const CitizenJob& job) {
        return job.taken < job.places ? weigh(job.yield, weights) : std::numeric_limits<int>::min();
      });
      ++best.taken;
      base_ += best.yield;
      specialists_ += best.specialist ? 1 : 0;
    }
  }

  Score score_of(const OutputAmounts& base, int specialists) const {
    const CityFigures figures = model_.figures(base, specialists);
    const int food = figures.surplus[OutputType::food];
    const int shields = figures.surplus[OutputType::shield];
    Score score{.deficit = 2 * std::min(food, 0) + std::min(shields, 0),
                .stagnation = (food < wanted_food_ ? -1 : 0) + (shields < 1 ? -1 : 0),
                .worth = weigh(figures.surplus, weights_)};
    if (keep_order_ && figures.mood.in_disorder()) {
      score.order = figures.mood.happy - figures.mood.unhappy - 2 * figures.mood.angry;
      score.luxury_in_disorder = figures.production[OutputType::luxury];
    }
    return score;
  }

  std::pair<OutputAmounts, int> after_moving(const CitizenJob& from, const CitizenJob& to) const {
    OutputAmounts base = base_;
    base -= from.yield;
    base += to.yield;
    return {base, specialists_ - (from.specialist ? 1 : 0) + (to.specialist ? 1 : 0)};
  }

  /// Makes the best move of one citizen. Returns false if no move raises the score.
  bool improve(Score& score) {
    std::pair<CitizenJob*, CitizenJob*> best{};
    for (CitizenJob& from : jobs_) {
      for (CitizenJob& to : jobs_) {
        if (from.taken == 0 || to.taken == to.places || &from == &to) {
          continue;
        }
        const auto [base, specialists] = after_moving(from, to);
        if (const Score tried = score_of(base, specialists); tried > score) {
          score = tried;
          best = {&from, &to};
        }
      }
    }
    if (best.first == nullptr) {
      return false;
    }
    std::tie(base_, specialists_) = after_moving(*best.first, *best.second);
    --best.first->taken;
    ++best.second->taken;
    return true;
  }

  CityCalculator model_;
  OutputAmounts weights_;
  int size_;
  int wanted_food_;
  bool keep_order_ = true;
  OutputAmounts centre_;
  std::vector<CitizenJob> jobs_;
  /// Each workable tile, with the index of its job in `jobs_`.
  std::vector<std::pair<TileId, std::size_t>> tiles_;
  OutputAmounts base_;
  int specialists_ = 0;
};

void dismiss_workers(Game& game, CityId city) {
  for (const TileId tile : worked_tiles(game, city)) {
    game.world.details(tile).worked_by = {};
  }
  game.data(city).specialists = SpecialistCounts(game.rules().specialists.size());
}

/// Makes the workers and specialists add up to the city's size. New citizens are specialists, and
/// specialists are the first to be lost.
void fit_to_size(Game& game, CityId city) {
  const std::vector<TileId> tiles = worked_tiles(game, city);
  SpecialistCounts& specialists = game.data(city).specialists;
  int excess = static_cast<int>(tiles.size()) + specialist_count(game, city) - game.city(city).size;
  specialists[game.tables().default_specialist] += std::max(-excess, 0);
  for (int& count : specialists) {
    const int lost = std::clamp(excess, 0, count);
    count -= lost;
    excess -= lost;
  }
  for (int lost = 0; lost < excess; ++lost) {
    game.world.details(tiles[lost]).worked_by = {};
  }
}

/// Whether the citizens add up, all on tiles that they can work and as specialists that they may
/// be.
bool is_well_arranged(const Game& game, CityId city) {
  const std::vector<TileId> tiles = worked_tiles(game, city);
  const SpecialistCounts& specialists = game.data(city).specialists;
  return static_cast<int>(tiles.size()) + specialist_count(game, city) == game.city(city).size &&
         std::ranges::all_of(
             tiles, [&](TileId tile) { return can_work_within_radius(game, city, tile); }) &&
         std::ranges::all_of(specialists.ids(), [&](SpecialistId kind) {
           return specialists[kind] == 0 || may_employ(game, city, kind);
         });
}

}  // namespace

void set_radius(Game& game, CityId city, int radius_sq) {
  radius_sq = std::clamp(radius_sq, 1, max_city_radius_sq);
  if (radius_sq < game.city(city).radius_sq) {
    for (const TileId tile : worked_tiles(game, city)) {
      if (game.grid().squared_distance(game.city(city).tile, tile) > radius_sq) {
        evict_worker(game, tile);
      }
    }
  }
  game.world.details(city).radius_sq = radius_sq;
}

void arrange_workers(Game& game, CityId city, const std::optional<OutputAmounts>& weights) {
  CitizenPlanner planner(game, city, weights.value_or(usual_weights(game, city)));
  if (weights || game.player(game.city(city).owner).ai) {
    planner.plan(true);
  } else {
    fit_to_size(game, city);
    // As in Freeciv, a person's city riots sooner than it starves, so that the person decides.
    if (!planner.search(game, city) && !planner.plan(true) && !planner.plan(false)) {
      planner.plan(true);
    }
  }
  dismiss_workers(game, city);
  planner.apply(game, city);
  std::erase(game.cities_to_rearrange, city);
}

void evict_worker(Game& game, TileId tile) {
  const CityId city = game.tile(tile).worked_by;
  if (!city || game.tile(tile).city) {
    return;
  }
  game.world.details(tile).worked_by = {};
  ++game.data(city).specialists[game.tables().default_specialist];
  if (std::ranges::count(game.cities_to_rearrange, city) == 0) {
    game.cities_to_rearrange.push_back(city);
  }
}

void review_worker(Game& game, TileId tile) {
  if (const CityId city = game.tile(tile).worked_by;
      city && !can_work_within_radius(game, city, tile)) {
    evict_worker(game, tile);
  }
}

void review_workers(Game& game, PlayerId player) {
  for (const CityId city : game.player(player).cities) {
    for (const TileId tile : worked_tiles(game, city)) {
      review_worker(game, tile);
    }
  }
}

void evict_from_unworkable_tiles(Game& game, CityId city) {
  for (const TileId tile : worked_tiles(game, city)) {
    const Context context{.player = game.city(city).owner, .city = city, .tile = tile};
    if (game.effect(EffectType::tile_workable, context) <= 0) {
      evict_worker(game, tile);
    }
  }
}

void refresh_radius_and_sight(Game& game, CityId city) {
  if (radius_by_rules(game, city) != game.city(city).radius_sq) {
    refresh_city(game, city);
  } else {
    refresh_sight(game, city);
  }
}

void refresh_city(Game& game, CityId city) {
  const int before = game.city(city).radius_sq;
  set_radius(game, city, radius_by_rules(game, city));
  refresh_sight(game, city);
  if (game.city(city).radius_sq != before || !is_well_arranged(game, city)) {
    arrange_workers(game, city);
  }
}

}  // namespace civrules::game
