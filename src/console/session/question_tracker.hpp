#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "game/view.hpp"

namespace civrules::console {

/// A decision that the console asks the player for, other than a unit's orders.
struct PlayerQuestion {
  enum class Kind : std::uint8_t { choice, proposal, disorder, production, research };

  Kind kind;
  /// For a proposal: the player who made it.
  PlayerId from;
  /// For disorder and production: the city concerned.
  CityId city;
  /// For an event's choice: its number.
  std::int64_t choice = 0;

  auto operator<=>(const PlayerQuestion&) const = default;
};

/// Works out which questions are open by comparing successive views of the game. The game itself
/// never waits for an answer.
class QuestionTracker {
 public:
  /// Opens and closes questions. Call it whenever the game has changed.
  void update(const game::View& view);
  /// Closes the question that the player's command answers, if any.
  void drop_answered_by(const game::Command& command);
  void ask(const PlayerQuestion& question) { questions_.insert(question); }
  void drop(const PlayerQuestion& question) { questions_.erase(question); }
  /// Opens the questions of the choices that have been dropped, and still await an answer.
  void ask_choices_again(const game::View& view) {
    choices_.clear();
    update_choices(view);
  }
  void clear() { questions_.clear(); }

  /// Whether the last update() found other terms in the rival's proposal than the one before it.
  bool has_just_changed_terms(PlayerId rival) const { return changed_terms_.contains(rival); }
  /// The open questions, in the order in which to ask them.
  const std::set<PlayerQuestion>& questions() const { return questions_; }

 private:
  struct ProductionState {
    int turn_last_built = 0;
    bool has_queue = false;
  };

  void update_cities(const game::View& view, bool is_new_turn);
  void update_research(const game::View& view, bool is_new_turn);
  void update_proposals(const game::View& view);
  void update_choices(const game::View& view);

  std::set<PlayerQuestion> questions_;
  // The state at the last update, to detect changes.
  std::optional<int> turn_;
  std::map<CityId, ProductionState> production_;
  TechId researching_;
  int techs_ = 0;
  std::map<PlayerId, game::TreatyProposal> proposals_;
  std::set<PlayerId> changed_terms_;
  std::set<std::int64_t> choices_;
};

}  // namespace civrules::console
