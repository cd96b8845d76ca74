#include "ai/war/assault.hpp"

#include <algorithm>
#include <tuple>

#include "ai/assessment/unit_types.hpp"
#include "ai/war/siege_estimate.hpp"
#include "ai/war/strikes.hpp"

namespace civrules::ai {
namespace {

/// This many attackers go in at worse odds, since waiting will not improve them.
constexpr int full_siege = 7;
constexpr double full_siege_boldness = 1.5;
/// An attacker this many times as strong as a defender needs no help to wear a garrison down.
constexpr double lone_attack_ratio = 1.25;
/// Such attacks kill citizens, so a smaller city is spared until it can be taken.
constexpr int least_size_to_shell = 4;
/// A weaker unit would die for a scratch, and is better kept to shield the others.
constexpr double least_storming_ratio = 0.35;
constexpr int most_blows = 6;

class CityAssault {
 public:
  CityAssault(const ActingPlayer& player, const EmpireSurvey& empire, const KnownCity& city)
      : player_(player), empire_(empire), siege_(player, city), size_(city.size) {}

  void run(std::vector<UnitId> party, double boldness) {
    std::erase_if(
        party, [&](UnitId unit) { return !way_to_strike(player_, empire_, unit, siege_.tile()); });
    // The strongest wear the best defenders down, and the weakest are left to walk in.
    std::ranges::stable_sort(party, std::greater(), [&](UnitId unit) {
      return std::tuple(player_.profile_of(unit).only_wounds, !is_soldier(unit),
                        siege_.ratio(unit));
    });
    boldness *= std::ssize(party) >= full_siege ? full_siege_boldness : 1;
    if (can_capture(party, boldness)) {
      storm(party, boldness);
    } else if (size_ >= least_size_to_shell) {
      for (const UnitId unit : party) {
        attack_while(unit, lone_attack_ratio);
      }
    }
    occupy(party);
  }

 private:
  bool is_soldier(UnitId unit) const {
    return player_.profile_of(unit).category == UnitCategory::soldier;
  }

  std::optional<KnownCity> foes_city() const {
    std::optional<KnownCity> city = player_.view.city_at(siege_.tile());
    return city && player_.is_foe(city->owner) ? city : std::nullopt;
  }

  bool is_defended() const {
    const std::optional<KnownCity> city = foes_city();
    return city && city->occupied;
  }

  bool can_capture(std::span<const UnitId> party, double boldness) const {
    return std::ranges::any_of(party, [&](UnitId unit) { return is_soldier(unit); }) &&
           siege_.kills(party) * boldness >= siege_.defenders();
  }

  bool is_fit(UnitId unit, double least_ratio) const {
    if (!player_.is_ready(unit) || !player_.profile_of(unit).only_wounds) {
      return player_.is_ready(unit) && siege_.ratio(unit) > least_ratio;
    }
    return !kills_citizens(player_, player_.view.unit(unit).type) ||
           foes_city().value_or(KnownCity()).size > least_size_to_shell;
  }

  void attack_while(UnitId unit, double least_ratio) const {
    for (int blow = 0; blow < most_blows && is_defended() && is_fit(unit, least_ratio); ++blow) {
      if (!close_in(player_, empire_, unit, siege_.tile()) || !is_defended() ||
          !player_.submit(game::Move{unit, siege_.tile()})) {
        return;
      }
      // From now on it is wounded, and goes on only at good odds.
      least_ratio = std::max(least_ratio, 1.0);
    }
  }

  void storm(std::span<const UnitId> party, double boldness) const {
    const double least_ratio = least_storming_ratio * siege_.health_left(party) / boldness;
    for (const UnitId unit : party) {
      attack_while(unit, least_ratio);
    }
  }

  /// The best defender that can still move enters the city.
  void occupy(std::vector<UnitId> party) const {
    std::erase_if(party, [&](UnitId unit) { return !player_.is_ready(unit) || !is_soldier(unit); });
    std::ranges::stable_sort(party, std::greater(), [&](UnitId unit) {
      return player_.profile_of(unit).defense * player_.health_of(unit);
    });
    for (const UnitId unit : party) {
      if (foes_city() && !is_defended() && close_in(player_, empire_, unit, siege_.tile()) &&
          foes_city() && !is_defended()) {
        player_.submit(game::Move{unit, siege_.tile()});
      }
    }
  }

  const ActingPlayer& player_;
  const EmpireSurvey& empire_;
  SiegeEstimate siege_;
  int size_;
};

}  // namespace

void assault_cities(const ActingPlayer& player, const EmpireSurvey& empire,
                    std::span<const UnitId> units, double boldness) {
  std::vector<TileId> targets;
  for (const KnownCity& city : player.view.data().known_cities) {
    if (!units.empty() && player.is_foe(city.owner)) {
      targets.push_back(city.tile);
    }
  }
  for (const TileId target : targets) {
    std::vector<UnitId> party;
    std::ranges::copy_if(units, std::back_inserter(party), [&](UnitId unit) {
      return player.is_ready(unit) && !player.profile_of(unit).is_nuclear &&
             player.distance(player.tile_of(unit), target) <= striking_range(player, unit);
    });
    const std::optional<KnownCity> city =
        party.empty() ? std::nullopt : player.view.city_at(target);
    if (city && player.is_foe(city->owner)) {
      CityAssault(player, empire, *city).run(std::move(party), boldness);
    }
  }
}

}  // namespace civrules::ai
