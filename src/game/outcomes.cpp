#include "game/outcomes.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "engine/message.hpp"
#include "game/bounds.hpp"
#include "game/city/buildings.hpp"
#include "game/city/workers.hpp"
#include "game/map/landscape.hpp"
#include "game/map/vision.hpp"
#include "game/outcome_rows.hpp"
#include "game/player/barbarians.hpp"
#include "game/player/ending.hpp"
#include "game/player/research.hpp"
#include "game/player/tech_tree.hpp"
#include "game/unit/partisans.hpp"
#include "game/unit/roster.hpp"
#include "rules/wording.hpp"

namespace civrules::game {
namespace {

/// What an outcome came to, for `{value}`: empty for its own amount or name. Nothing if it was
/// impossible.
using Yield = std::optional<std::string>;

Yield done_if(bool possible) {
  return possible ? Yield("") : std::nullopt;
}

Yield listed(const std::vector<std::string>& names) {
  return names.empty() ? Yield() : join_list(names, "and");
}

/// A loss stops at 0, and leaves alone a debt that is there already.
void add_floored(const Game& game, int& held, std::int64_t amount) {
  const std::int64_t sum = std::max<std::int64_t>(std::min(held, 0), held + amount);
  if (sum > max_amount) {
    report_limit(game, fmt::format("the total stops at the limit of {}", max_amount));
  }
  held = static_cast<int>(std::min<std::int64_t>(sum, max_amount));
}

Yield give_techs(Game& game, const Outcome& outcome, const Delivery& delivery) {
  const PlayerId player = delivery.context.player;
  std::vector<std::string> names;
  const auto give = [&](TechId tech) {
    acquire_tech(game, player, tech, Setting::freecost);
    names.emplace_back(tech_name(game.rules(), tech));
  };
  if (const auto named = outcome.as<TechId>()) {
    if (!game.player(player).techs.contains(named)) {
      give(named);
    }
    return listed(names);
  }
  Random random(delivery.draw);
  for (std::int64_t count = delivery.amount; count > 0; --count) {
    std::vector<TechId> candidates = researchable_techs(game, player);
    std::erase_if(candidates, [&](TechId tech) { return delivery.named_techs.contains(tech); });
    if (outcome.picks_free_tech && !candidates.empty()) {
      keep_free_techs(game, player, candidates);
    }
    if (!candidates.empty()) {
      give(random.pick(candidates));
    }
  }
  return listed(names);
}

bool set_building(Game& game, CityId city, BuildingId building, bool present) {
  if (game.city(city).buildings.contains(building) == present ||
      (present && stands_elsewhere(game, city, building))) {
    return false;
  }
  if (present) {
    add_building(game, city, building);
  } else {
    game.world.set_building(city, building, false);
  }
  refresh_city(game, city);
  return true;
}

bool set_extra(Game& game, const Context& context, ExtraId extra, bool present) {
  if (game.world.has_extra(context.tile, extra) == present ||
      (present && !is_native_to_tile(game, extra, context.tile))) {
    return false;
  }
  if (present) {
    add_extra(game, context.tile, extra, context.player);
  } else {
    remove_extra(game, context.tile, extra);
  }
  return true;
}

bool set_terrain(Game& game, TileId tile, TerrainId terrain) {
  if (game.world.ground(tile).terrain == terrain ||
      (game.tile(tile).city &&
       game.rules().terrains[terrain].flags.contains(TerrainFlag::no_cities))) {
    return false;
  }
  change_terrain(game, tile, terrain);
  return true;
}

Yield apply(Game& game, const Outcome& outcome, const Delivery& delivery) {
  const Context& context = delivery.context;
  Random random(delivery.draw);
  switch (outcome.kind) {
    case OutcomeKind::gold:
      add_floored(game, game.data(context.player).gold, delivery.amount);
      break;
    case OutcomeKind::bulbs:
      add_floored(game, game.research(context.player).bulbs, delivery.amount);
      complete_research(game, context.player);
      break;
    case OutcomeKind::give_tech: return give_techs(game, outcome, delivery);
    case OutcomeKind::units: return listed(apply_unit_rows(game, delivery));
    case OutcomeKind::cities: return listed(apply_city_rows(game, delivery));
    case OutcomeKind::give_building:
    case OutcomeKind::remove_building:
      return done_if(set_building(game, context.city, outcome.as<BuildingId>(),
                                  outcome.kind == OutcomeKind::give_building));
    case OutcomeKind::add_extra:
    case OutcomeKind::remove_extra:
      return done_if(
          set_extra(game, context, outcome.as<ExtraId>(), outcome.kind == OutcomeKind::add_extra));
    case OutcomeKind::change_terrain:
      return done_if(set_terrain(game, context.tile, outcome.as<TerrainId>()));
    case OutcomeKind::partisans: {
      const int raised = raise_partisans(game, context.player, context.tile,
                                         static_cast<int>(delivery.amount), random);
      return raised > 0 ? Yield(std::to_string(raised)) : std::nullopt;
    }
    case OutcomeKind::reveal_map:
      reveal_around(game, context.player, context.tile, static_cast<int>(delivery.amount));
      break;
    case OutcomeKind::barbarians: return done_if(unleash_barbarians(game, context.tile, random));
    case OutcomeKind::kill_unit: lose_unit(game, context.unit); break;
    case OutcomeKind::victory: declare_winner(game, context.player); break;
    // The engine's own, or words alone.
    case OutcomeKind::set_variable:
    case OutcomeKind::clear_variable:
    case OutcomeKind::add_variable:
    case OutcomeKind::give_discovery:
    case OutcomeKind::fire_event:
    case OutcomeKind::message: break;
  }
  return "";
}

/// For an outcome with no message of its own. Empty where the mechanics have said it all.
std::string plain_sentence(const Game& game, const Outcome& outcome, const Delivery& delivery,
                           const MessageWords& words) {
  const Ruleset& rules = game.rules();
  const auto change = [&](std::string_view what) {
    return fmt::format("You {} {} {}.", delivery.amount < 0 ? "lose" : "gain",
                       std::abs(delivery.amount), what);
  };
  switch (outcome.kind) {
    case OutcomeKind::gold: return change("gold");
    case OutcomeKind::bulbs: return change("bulbs");
    case OutcomeKind::units:
      return outcome.units.front().target == RowTarget::self
                 ? fmt::format("Your {} has changed.", words.value)
                 : fmt::format("You are joined by {}.", words.value);
    case OutcomeKind::cities:
      return outcome.cities.front().target == RowTarget::self
                 ? fmt::format("{} has changed.", words.value)
                 : "";
    case OutcomeKind::give_building:
      return fmt::format("{} gains {}.", words.city, game.name(outcome.as<BuildingId>()));
    case OutcomeKind::remove_building:
      return fmt::format("{} loses its {}.", words.city, game.name(outcome.as<BuildingId>()));
    case OutcomeKind::add_extra:
      return fmt::format("The land gains {}.", rules.extras[outcome.as<ExtraId>()].display_name);
    case OutcomeKind::remove_extra:
      return fmt::format("The land loses its {}.",
                         rules.extras[outcome.as<ExtraId>()].display_name);
    case OutcomeKind::change_terrain:
      return fmt::format("The land turns into {}.",
                         rules.terrains[outcome.as<TerrainId>()].display_name);
    case OutcomeKind::partisans: return "Partisans rise in your cause.";
    case OutcomeKind::reveal_map: return "You learn the lie of the land.";
    case OutcomeKind::barbarians: return "Barbarians are unleashed!";
    case OutcomeKind::kill_unit:
      return fmt::format("Your {} is lost.", game.name(delivery.context.unit_type));
    case OutcomeKind::give_tech:
    case OutcomeKind::set_variable:
    case OutcomeKind::clear_variable:
    case OutcomeKind::add_variable:
    case OutcomeKind::give_discovery:
    case OutcomeKind::fire_event:
    case OutcomeKind::victory:
    case OutcomeKind::message: break;
  }
  return {};
}

void announce(Game& game, const Outcome& outcome, const Delivery& delivery, std::string value) {
  const Context& context = delivery.context;
  if (!context.player || game.player(context.player).ai) {
    return;
  }
  const MessageWords words{
      .player = game.name(context.player),
      .other_player = context.other_player ? game.name(context.other_player) : "",
      .city = game.world.has(context.city) ? game.name(context.city) : "",
      .value = std::move(value),
      .year = outcome.message.empty() ? "" : year_text(game.rules(), game.world.date())};
  std::string text = outcome.message.empty() ? plain_sentence(game, outcome, delivery, words)
                                             : render_message(game.world, delivery, words);
  if (!text.empty()) {
    game.mail.send(context.player, {game.turn(), delivery.effect ? News::event : News::discovery,
                                    std::move(text), context.tile});
  }
}

void deliver(Game& game, const Delivery& delivery) {
  const Outcome& outcome = game.rules().outcomes[delivery.outcome];
  Yield yield = delivery.status == Delivery::Status::to_apply
                    ? apply(game, outcome, delivery)
                    : done_if(delivery.status == Delivery::Status::applied);
  LogEntry entry{game.turn(), LogEntry::Kind::applied, delivery.effect, delivery.outcome,
                 delivery.context.player};
  if (yield) {
    announce(game, outcome, delivery, std::move(*yield));
  } else {
    game.events.impossible();
    entry.kind = LogEntry::Kind::skipped;
    entry.text =
        fmt::format("The {} of [{}] was impossible, and is skipped.", name_of(outcome.kind),
                    qualified_name(game.rules(), outcome.plugin, outcome.section));
  }
  game.mail.log(std::move(entry));
  if (delivery.fault) {
    game.warnings.add({code::bad_value,
                       fault_report(game.rules(), delivery.outcome, *delivery.fault),
                       outcome.span});
  }
}

void report_runaway(Game& game) {
  if (const std::vector<OutcomeId> loop = game.events.take_runaway(); !loop.empty()) {
    game.warnings.add(
        {code::event_loop,
         fmt::format("An event loop through {} passed the limit of {} firings, and was dropped.",
                     sections_text(game.rules(), loop), limits::chained_firings),
         game.rules().outcomes[loop.front()].span});
  }
}

}  // namespace

void settle(Game& game) {
  if (!game.events.empty()) {
    while (const Delivery* delivery = game.events.next(game.world)) {
      deliver(game, *delivery);
    }
    report_runaway(game);
  }
  while (!game.unsettled_cities.empty()) {
    arrange_workers(game, game.unsettled_cities.back());
  }
}

}  // namespace civrules::game
