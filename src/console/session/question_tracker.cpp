#include "console/session/question_tracker.hpp"

#include "console/text/labels.hpp"
#include "mechanics/player/tech_tree.hpp"

namespace civrules::console {
namespace {

constexpr PlayerQuestion research_question{PlayerQuestion::Kind::research};

PlayerQuestion production_question(CityId city) {
  return {.kind = PlayerQuestion::Kind::production, .city = city};
}

}  // namespace

void QuestionTracker::update(const game::View& view) {
  const bool is_new_turn = turn_ != view.date().turn;
  update_cities(view, is_new_turn);
  update_research(view, is_new_turn);
  update_proposals(view);
  if (is_new_turn) {
    // One that came after the player had ended the last turn is asked again.
    ask_choices_again(view);
  } else {
    update_choices(view);
  }
  turn_ = view.date().turn;
  if (is_game_over(view)) {
    clear();
  }
}

void QuestionTracker::update_cities(const game::View& view, bool is_new_turn) {
  const int techs = view.player().tech_count();
  const bool has_learnt = std::exchange(techs_, techs) < techs && turn_;
  std::map<CityId, ProductionState> now;
  for (const CityId city : view.player().cities) {
    const game::CityData& data = view.data(city);
    now[city] = {data.turn_last_built, !data.worklist.empty()};
    const auto before = production_.find(city);
    const bool is_idle =
        before == production_.end()
            ? turn_.has_value()
            : before->second.turn_last_built != data.turn_last_built && !before->second.has_queue;
    const bool is_stuck = is_new_turn && data.production && !view.can_build(city, data.production);
    // An endless item never completes, so ask again after each new tech.
    const bool may_do_better = has_learnt && is_endless(view.rules(), data.production);
    if (is_idle || is_stuck || may_do_better) {
      questions_.insert(production_question(city));
    }
    const PlayerQuestion disorder{.kind = PlayerQuestion::Kind::disorder, .city = city};
    if ((is_new_turn || questions_.contains(disorder)) && view.figures(city).mood.in_disorder()) {
      questions_.insert(disorder);
    } else {
      drop(disorder);
    }
  }
  production_ = std::move(now);
  std::erase_if(questions_,
                [&](const PlayerQuestion& open) { return open.city && !view.owns(open.city); });
}

void QuestionTracker::update_research(const game::View& view, bool is_new_turn) {
  const Player& player = view.player();
  const TechId goal = view.research().goal;
  const TechId before = std::exchange(researching_, player.researching);
  const bool has_learnt = before && before != future_tech && player.techs.contains(before);
  const bool lacks_target =
      !player.researching && !player.cities.empty() && (is_new_turn || !questions_.empty());
  const bool has_goal = goal && !player.techs.contains(goal);
  if ((has_learnt || lacks_target) && !has_goal && view.researchable().size() > 1) {
    questions_.insert(research_question);
  }
}

void QuestionTracker::update_proposals(const game::View& view) {
  std::map<PlayerId, game::TreatyProposal> now;
  changed_terms_.clear();
  for (const game::TreatyProposal& proposal : view.proposals()) {
    if (proposal.to != view.me()) {
      continue;
    }
    now[proposal.from] = proposal;
    const auto before = proposals_.find(proposal.from);
    if (before != proposals_.end() && before->second.clauses != proposal.clauses) {
      changed_terms_.insert(proposal.from);
    }
    if (before == proposals_.end() || before->second.turn != proposal.turn ||
        has_just_changed_terms(proposal.from)) {
      questions_.insert({PlayerQuestion::Kind::proposal, proposal.from});
    }
  }
  proposals_ = std::move(now);
  std::erase_if(questions_, [&](const PlayerQuestion& open) {
    return open.from && !proposals_.contains(open.from);
  });
}

void QuestionTracker::update_choices(const game::View& view) {
  std::set<std::int64_t> now;
  for (const OfferedChoice& choice : view.choices()) {
    now.insert(choice.number);
    if (!choices_.contains(choice.number)) {
      questions_.insert({.kind = PlayerQuestion::Kind::choice, .choice = choice.number});
    }
  }
  choices_ = std::move(now);
  std::erase_if(questions_, [&](const PlayerQuestion& open) {
    return open.choice != 0 && !choices_.contains(open.choice);
  });
}

void QuestionTracker::drop_answered_by(const game::Command& command) {
  if (const auto* order = std::get_if<game::SetProduction>(&command)) {
    drop(production_question(order->city));
  } else if (const auto* arrangement = std::get_if<game::ArrangeWorkers>(&command)) {
    drop({.kind = PlayerQuestion::Kind::disorder, .city = arrangement->city});
  } else if (std::holds_alternative<game::SetResearch>(command) ||
             std::holds_alternative<game::SetGoal>(command)) {
    drop(research_question);
  }
}

}  // namespace civrules::console
