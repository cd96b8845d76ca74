#include "game/player/discovery_news.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "game/messages/tell.hpp"
#include "game/outcome/outcome_news.hpp"

namespace civrules::game {
namespace {

/// After news of a discovery there is none for this many turns, however it comes and goes.
constexpr int quiet_turns = 10;

/// How a discovery stands among one player's cities.
struct DiscoveryStanding {
  PlayerId player;
  ToldDiscovery now;
  /// The first city that has it.
  CityId city;
  /// Null if the player has never been told of it.
  ToldDiscovery* told = nullptr;
};

void for_each_standing(Game& game, auto&& visit) {
  for (const PlayerId player : game.world.players()) {
    if (!reads_news(game, player) || !game.player(player).alive) {
      continue;
    }
    const std::vector<CityId>& cities = game.player(player).cities;
    std::vector<ToldDiscovery>& told = game.data(player).told_discoveries;
    for (const DiscoveryId id : game.rules().discoveries.ids()) {
      const auto has_it = [&](CityId city) {
        return game.city(city).group.discoveries[id].announced;
      };
      const auto count = static_cast<int>(std::ranges::count_if(cities, has_it));
      const auto last = std::ranges::find(told, id, &ToldDiscovery::discovery);
      visit(DiscoveryStanding{player,
                              {id, game.turn(), count, 2 * count > std::ssize(cities)},
                              count > 0 ? *std::ranges::find_if(cities, has_it) : CityId(),
                              last != told.end() ? &*last : nullptr});
    }
  }
}

/// The author's account of the gain or the loss, or else a plain one.
std::string account_of(const Game& game, const DiscoveryStanding& standing) {
  const Discovery& discovery = game.rules().discoveries[standing.now.discovery];
  Context context =
      standing.city ? game.world.context(standing.city) : World::context(standing.player);
  context.topic = EventTopic::of(RequirementKind::discovery, standing.now.discovery);
  const PlaceholderValues names = names_in(game, context);
  const MessageTemplate& own = standing.city ? discovery.gain_text : discovery.loss_text;
  if (!own.empty()) {
    return render_text(game.world, own, context, names);
  }
  return standing.city ? fmt::format("In {}, {} is the first of your cities to know {}.",
                                     names.year, names.city, discovery.display_name)
                       : fmt::format("By {}, none of your cities remembers {}.", names.year,
                                     discovery.display_name);
}

/// Returns whether there was anything to tell.
bool tell_of_change(Game& game, const DiscoveryStanding& standing) {
  const auto& [player, now, city, told] = standing;
  const Discovery& discovery = game.rules().discoveries[now.discovery];
  if (told->cities == 0 && now.cities > 0) {
    tell_owner(game, news::discovery_returned, city, discovery);
  } else if (told->cities > 0 && now.cities == 0) {
    tell(game, player, {}, news::discovery_lost, discovery, account_of(game, standing));
  } else if (now.was_widespread && !told->was_widespread && now.cities > told->cities) {
    tell(game, player, {}, news::discovery_spread, discovery);
  } else if (!now.was_widespread && told->was_widespread && now.cities < told->cities) {
    tell(game, player, {}, news::discovery_waning, discovery);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void note_untold_discoveries(Game& game) {
  for_each_standing(game, [&](const DiscoveryStanding& standing) {
    if (standing.told == nullptr && standing.city) {
      game.data(standing.player).told_discoveries.push_back(standing.now);
    }
  });
}

void tell_of_discoveries(Game& game) {
  for_each_standing(game, [&](const DiscoveryStanding& standing) {
    if (standing.told == nullptr && standing.city) {
      tell_owner(game, news::discovery_gained, standing.city,
                 game.rules().discoveries[standing.now.discovery], account_of(game, standing));
      game.data(standing.player).told_discoveries.push_back(standing.now);
    } else if (standing.told != nullptr && standing.told->turn <= game.turn() - quiet_turns &&
               tell_of_change(game, standing)) {
      *standing.told = standing.now;
    }
  });
}

}  // namespace civrules::game
