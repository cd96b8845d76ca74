#include "ai/computer_player.hpp"

#include "ai/empire/choices.hpp"
#include "ai/empire/citizens.hpp"
#include "ai/empire/diplomacy.hpp"
#include "ai/empire/endgame.hpp"
#include "ai/empire/government.hpp"
#include "ai/empire/policies.hpp"
#include "ai/empire/production.hpp"
#include "ai/empire/research.hpp"
#include "ai/empire/treasury.hpp"
#include "ai/units/caravans.hpp"
#include "ai/units/civilians.hpp"
#include "ai/units/ferries.hpp"
#include "ai/units/settling.hpp"
#include "ai/war/agents.hpp"
#include "ai/war/barbarians.hpp"
#include "ai/war/military.hpp"

namespace civrules::ai {
namespace {

void move_units(const ActingPlayer& player, EmpireSurvey& empire, CitySiteEvaluator& sites) {
  direct_caravans(player, empire);
  direct_military(player, empire);
  direct_founders(player, empire, sites);
  direct_ferries(player, empire, sites);
  direct_workers(player, empire);
  direct_scouts(player, empire);
  direct_agents(player, empire);
  shelter_leaders(player, empire);
}

void govern(const ActingPlayer& player, EmpireSurvey& empire, CitySiteEvaluator& sites) {
  direct_research(player, empire);
  choose_production(player, empire, sites);
  spend_gold(player, empire);
  sell_harmful_buildings(player, empire);
  review_policies(player, empire);
  if (review_government(player, empire)) {
    // An anarchy that ends with this turn is nothing to arrange the cities for.
    const game::PlayerData& data = player.view.data();
    if (!data.target_government || data.revolution_ends > player.turn()) {
      const EmpireSurvey after_change(player, empire);
      review_rates(player, after_change, true);
      arrange_citizens(player, after_change, true);
    }
  } else {
    arrange_citizens(player, empire, review_rates(player, empire, false));
  }
  review_spaceship(player);
}

}  // namespace

struct ComputerPlayer::Cache {
  RulesetAnalysis analysis;
  CitySiteEvaluator sites;
};

ComputerPlayer::ComputerPlayer() = default;
ComputerPlayer::ComputerPlayer(ComputerPlayer&& other) noexcept = default;
ComputerPlayer& ComputerPlayer::operator=(ComputerPlayer&& other) noexcept = default;
ComputerPlayer::~ComputerPlayer() = default;

ComputerPlayer::Cache& ComputerPlayer::cache_for(const game::View& view) {
  if (!cache_) {
    cache_ = std::make_unique<Cache>(Cache{RulesetAnalysis(view.rules(), view.tables())});
  }
  return *cache_;
}

void ComputerPlayer::choose(const game::View& view, const SubmitCommand& submit) {
  answer_choices(ActingPlayer(view, cache_for(view).analysis, submit));
}

void ComputerPlayer::play_turn(const game::View& view, const SubmitCommand& submit) {
  const ActingPlayer player(view, cache_for(view).analysis, submit);
  answer_choices(player);
  if (view.player().is_barbarian()) {
    play_barbarians(player);
    return;
  }
  cache_->sites.reset(player);
  conduct_diplomacy(player);
  EmpireSurvey before_moves(player);
  move_units(player, before_moves, cache_->sites);
  EmpireSurvey after_moves(player, before_moves);
  govern(player, after_moves, cache_->sites);
  answer_choices(player);
  concede_if_beaten(player);
}

}  // namespace civrules::ai
