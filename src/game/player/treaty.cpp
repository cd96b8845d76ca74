#include "game/player/treaty.hpp"

#include <algorithm>

#include "engine/derived_facts.hpp"
#include "game/city/conquest.hpp"
#include "game/map/vision.hpp"
#include "game/messages/make_statement.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "messages/phrases.hpp"

namespace civrules::game {
namespace {

bool setting_allows_talks(const GameFacts& game, PlayerId a, PlayerId b) {
  const int computers = int{game.player(a).ai.has_value()} + int{game.player(b).ai.has_value()};
  switch (game.settings().choice<DiplomacyAllowed>(Setting::diplomacy)) {
    case DiplomacyAllowed::all: return true;
    case DiplomacyAllowed::human: return computers == 0;
    case DiplomacyAllowed::ai: return computers == 2;
    case DiplomacyAllowed::no_ai: return computers < 2;
    case DiplomacyAllowed::no_mixed: return computers != 1;
    case DiplomacyAllowed::team: return game.world.on_same_team(a, b);
    case DiplomacyAllowed::disabled: return false;
  }
  return false;
}

bool fights_an_ally_of(const FogObserver& observer, PlayerId player, PlayerId other) {
  const GameFacts& game = observer.game();
  return std::ranges::any_of(game.world.players(), [&](PlayerId third) {
    return third != other && game.player(third).alive && observer.knows_relation(other, third) &&
           observer.knows_relation(player, third) && game.world.allied(other, third) &&
           game.world.stance(player, third).state == DiplomaticState::war;
  });
}

std::optional<Obstacle> pact_obstacle(const FogObserver& observer, TreatyClauseKind kind,
                                      PlayerId a, PlayerId b) {
  const GameFacts& game = observer.game();
  const DiplomaticState state = game.world.stance(a, b).state;
  if (kind == TreatyClauseKind::cease_fire) {
    return unless(state == DiplomaticState::war, obstacle::cease_fire_needs_war);
  }
  if (kind == TreatyClauseKind::peace) {
    return unless(state <= DiplomaticState::cease_fire, obstacle::at_peace_already);
  }
  if (game.world.allied(a, b)) {
    return obstacle::allied_already;
  }
  return unless(!fights_an_ally_of(observer, a, b) && !fights_an_ally_of(observer, b, a),
                obstacle::at_war_with_ally);
}

/// Checks that a gift is well formed and allowed by the settings, whoever gives it.
std::optional<Obstacle> form_obstacle(const GameFacts& game, const TreatyClause& clause) {
  switch (clause.kind) {
    case TreatyClauseKind::tech:
      return unless(game.settings().is_on(Setting::trading_tech) && clause.value > 0 &&
                        game.rules().techs.contains(TechId(clause.value)),
                    obstacle::tech_not_tradable);
    case TreatyClauseKind::gold:
      return unless(game.settings().is_on(Setting::trading_gold) && clause.value > 0,
                    obstacle::gold_not_tradable);
    case TreatyClauseKind::city:
      return unless(game.settings().is_on(Setting::trading_city), obstacle::cities_not_tradable);
    default: return {};
  }
}

/// Checks that the ruleset has the clause, and that the two sides may meet its requirements.
std::optional<Obstacle> rules_obstacle(const FogObserver& observer, const TreatyClause& clause,
                                       PlayerId taker) {
  if (index_of(clause.kind) >= count_of<TreatyClauseKind>) {
    return obstacle::no_such_clause;
  }
  const std::optional<TreatyClauseRules>& rules =
      observer.game().rules().diplomacy.clauses[clause.kind];
  if (!rules) {
    return obstacle::clause_not_in_rules;
  }
  const auto meets = [&](const Condition& reqs, PlayerId player, PlayerId other) {
    return observer.evaluate(reqs, {.player = player, .other_player = other},
                             FogAssumption::best) != Truth::no;
  };
  const PlayerId giver = clause.giver;
  return unless(
      meets(rules->giver_reqs, giver, taker) && meets(rules->receiver_reqs, taker, giver) &&
          (meets(rules->either_reqs, giver, taker) || meets(rules->either_reqs, taker, giver)),
      obstacle::clause_requirements_unmet);
}

/// Checks that the giver has the gift and the taker can receive it, as far as the observer knows.
std::optional<Obstacle> delivery_obstacle(const FogObserver& observer, const TreatyClause& clause,
                                          PlayerId taker, bool signing) {
  const GameFacts& game = observer.game();
  const TechId tech(clause.value);
  const CityId city(clause.value);
  switch (clause.kind) {
    case TreatyClauseKind::tech:
      return unless(
          (!observer.has_embassy_with(clause.giver) ||
           game.player(clause.giver).techs.contains(tech)) &&
              (!signing || !observer.has_embassy_with(taker) ||
               is_obtainable(game, taker, tech, game.rules().research.trade_allows_holes)),
          obstacle::tech_cannot_pass);
    case TreatyClauseKind::gold:
      return unless(!observer.has_embassy_with(clause.giver) ||
                        game.player(clause.giver).gold >= clause.value,
                    obstacle::gold_missing);
    case TreatyClauseKind::city:
      return unless(!observer.knows_all_of(clause.giver) ||
                        (game.world.has(city) && game.city(city).owner == clause.giver &&
                         capital_rank(game.world, city) <= 0),
                    obstacle::city_not_givable);
    default: return {};
  }
}

void share_map(Game& game, PlayerId from, PlayerId to, bool only_sea) {
  MapMemory::for_each(game.data(from).map, [&](TileId tile, const KnownTile& /*tile_record*/) {
    const TerrainWithExtras* ground = known_ground(game, from, tile);
    if (ground != nullptr && (!only_sea || game.rules().terrains[ground->terrain].is_water())) {
      share_tile(game, from, to, tile);
    }
  });
}

void enact(Game& game, const TreatyClause& clause, PlayerId taker) {
  const PlayerId giver = clause.giver;
  switch (clause.kind) {
    case TreatyClauseKind::cease_fire:
      set_relation(game, giver, taker, DiplomaticState::cease_fire);
      break;
    case TreatyClauseKind::peace:
      set_relation(game, giver, taker, DiplomaticState::armistice);
      break;
    case TreatyClauseKind::alliance:
      set_relation(game, giver, taker, DiplomaticState::alliance);
      break;
    case TreatyClauseKind::tech:
      // Another clause may have brought it already, as a bonus.
      if (!game.player(taker).techs.contains(TechId(clause.value))) {
        pass_tech(game, giver, taker, TechId(clause.value), Setting::diplbulbcost);
      }
      break;
    case TreatyClauseKind::gold:
      add_gold(game, giver, -clause.value);
      add_gold(game, taker,
               as_amount(game, std::int64_t{clause.value} *
                                   (100 - game.settings()[Setting::diplgoldcost]) / 100));
      break;
    case TreatyClauseKind::city:
      transfer_city(game, CityId(clause.value), taker,
                    {.unit_range = any_distance, .reason = CityTransferReason::trade});
      break;
    case TreatyClauseKind::world_map:
    case TreatyClauseKind::sea_map:
      share_map(game, giver, taker, clause.kind == TreatyClauseKind::sea_map);
      break;
    case TreatyClauseKind::vision: set_shared_vision(game, giver, taker, true); break;
    case TreatyClauseKind::embassy: game.world.details(taker, giver).embassy = true; break;
    case TreatyClauseKind::shared_tiles: game.world.details(giver, taker).gives_tiles = true; break;
  }
}

/// `assume` is for an embassy that an effect may give the other side.
bool can_talk(const FogObserver& observer, PlayerId a, PlayerId b, FogAssumption assume) {
  const GameFacts& game = observer.game();
  const auto talks = [&](PlayerId player) {
    return game.player(player).alive && !game.player(player).is_barbarian() &&
           observer.effect(EffectType::no_diplomacy, {.player = player}, FogAssumption::worst) <= 0;
  };
  const auto reaches = [&](PlayerId from, PlayerId to) {
    const DiplomaticStance& stance = game.world.stance(from, to);
    if (observer.knows_all_of(from)) {
      return stance.contact_turns > 0 || has_embassy(game.world, from, to);
    }
    return stance.contact_turns > 0 || stance.embassy ||
           (stance.state != DiplomaticState::never_met &&
            observer.effect(EffectType::have_embassies, {.player = from}, assume) > 0);
  };
  return a != b && talks(a) && talks(b) && setting_allows_talks(game, a, b) &&
         (reaches(a, b) || reaches(b, a));
}

bool repeats(const TreatyClause& a, const TreatyClause& b) {
  return (a.is_pact() && b.is_pact()) || a == b ||
         (a.kind == TreatyClauseKind::gold && b.kind == a.kind && a.giver == b.giver) ||
         (a.kind == TreatyClauseKind::city && b.kind == a.kind && a.value == b.value);
}

PlayerId taker_of(const TreatyProposal& treaty, const TreatyClause& clause) {
  return clause.giver == treaty.from ? treaty.to : treaty.from;
}

}  // namespace

bool can_negotiate(const FogObserver& observer, PlayerId a, PlayerId b) {
  return can_talk(observer, a, b, FogAssumption::absent);
}

std::optional<Obstacle> treaty_obstacle(const FogObserver& observer, const TreatyProposal& treaty,
                                        bool signing) {
  const GameFacts& game = observer.game();
  constexpr std::size_t max_clauses = 100;
  if (!can_talk(observer, treaty.from, treaty.to,
                signing ? FogAssumption::best : FogAssumption::absent)) {
    return obstacle::no_contact;
  }
  if (treaty.clauses.empty() || treaty.clauses.size() > max_clauses) {
    return obstacle::bad_clause_count;
  }
  for (const TreatyClause& clause : treaty.clauses) {
    if (clause.giver != treaty.from && clause.giver != treaty.to) {
      return obstacle::third_party_clause;
    }
    if (std::ranges::count_if(treaty.clauses, [&](const TreatyClause& other) {
          return repeats(clause, other);
        }) > 1) {
      return obstacle::repeated_clause;
    }
    if (const std::optional<Obstacle> barred =
            rules_obstacle(observer, clause, taker_of(treaty, clause))) {
      return barred;
    }
    std::optional<Obstacle> obstacle =
        clause.is_pact() ? pact_obstacle(observer, clause.kind, treaty.from, treaty.to)
                         : form_obstacle(game, clause);
    if (!obstacle && (signing || clause.giver == treaty.from)) {
      obstacle = delivery_obstacle(observer, clause, taker_of(treaty, clause), signing);
    } else if (!obstacle && clause.kind == TreatyClauseKind::city) {
      obstacle = unless(remembered_city(game, treaty.from, CityId(clause.value)) != nullptr,
                        obstacle::no_such_known_city);
    }
    if (obstacle) {
      return obstacle;
    }
  }
  return {};
}

void enact_treaty(Game& game, const TreatyProposal& treaty) {
  for (const TreatyClause& clause : treaty.clauses) {
    enact(game, clause, taker_of(treaty, clause));
  }
}

bool impose_relation(Game& game, PlayerId player, PlayerId other, DiplomaticState state) {
  const auto now = [&] { return game.world.stance(player, other).state; };
  const auto can_treat = [&](PlayerId id) {
    return game.player(id).alive && !game.player(id).is_barbarian();
  };
  if (player == other || now() == state || now() == DiplomaticState::team || !can_treat(player) ||
      !can_treat(other) ||
      (state == DiplomaticState::alliance &&
       pact_obstacle(game, TreatyClauseKind::alliance, player, other))) {
    return false;
  }
  make_contact(game, player, other);
  if (state != DiplomaticState::war) {
    set_relation(game, player, other, state);
  }
  while (now() != state) {
    cancel_treaty(game, player, other);
  }
  return true;
}

const TreatyProposal* find_proposal(const Game& game, PlayerId from, PlayerId to) {
  const std::vector<TreatyProposal>& all = game.state.proposals;
  const auto found = std::ranges::find_if(
      all, [&](const TreatyProposal& each) { return each.from == from && each.to == to; });
  return found == all.end() ? nullptr : &*found;
}

Statement describe(const Game& game, const TreatyClause& clause) {
  const PlayerId giver = clause.giver;
  const CityId city(clause.value);
  switch (clause.kind) {
    case TreatyClauseKind::cease_fire: return statement(phrase::cease_fire_clause);
    case TreatyClauseKind::peace: return statement(phrase::peace_clause);
    case TreatyClauseKind::alliance: return statement(phrase::alliance_clause);
    case TreatyClauseKind::tech:
      return statement(game, phrase::tech_clause, giver, TechId(clause.value));
    case TreatyClauseKind::gold: return statement(game, phrase::gold_clause, giver, clause.value);
    case TreatyClauseKind::city:
      // One that has gone to a third player may have been renamed out of sight.
      return game.world.has(city) && game.city(city).owner == giver
                 ? statement(game, phrase::city_clause, giver, city)
                 : statement(game, phrase::unknown_city_clause, giver);
    case TreatyClauseKind::world_map: return statement(game, phrase::map_clause, giver);
    case TreatyClauseKind::sea_map: return statement(game, phrase::sea_map_clause, giver);
    case TreatyClauseKind::vision: return statement(game, phrase::vision_clause, giver);
    case TreatyClauseKind::embassy: return statement(game, phrase::embassy_clause, giver);
    case TreatyClauseKind::shared_tiles: return statement(game, phrase::shared_tiles_clause, giver);
  }
  return {};
}

}  // namespace civrules::game
