#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "game/view.hpp"

namespace civrules::console {

/// A choice that awaits the player, other than a unit's orders.
struct Question {
  enum class Kind : std::uint8_t { proposal, disorder, production, research };

  Kind kind;
  /// Who proposes; or which city it is about.
  PlayerId from;
  CityId city;

  auto operator<=>(const Question&) const = default;
};

/// Notices the choices that arise: the game itself never waits for one.
class Agenda {
 public:
  /// After the game has changed.
  void update(const game::View& view);
  /// After the player has given the command.
  void heed(const game::Command& command);
  void drop(const Question& question) { questions_.erase(question); }
  void clear() { questions_.clear(); }

  /// In the order in which to ask them.
  const std::set<Question>& questions() const { return questions_; }

 private:
  struct Workshop {
    int turn_last_built = 0;
    bool has_queue = false;
  };

  void watch_cities(const game::View& view, bool is_new_turn);
  void watch_research(const game::View& view, bool is_new_turn);
  void watch_proposals(const game::View& view);

  std::set<Question> questions_;
  // As they were at the last update.
  std::optional<int> turn_;
  std::map<CityId, Workshop> workshops_;
  TechId researching_;
  int techs_ = 0;
  std::map<PlayerId, game::Proposal> proposals_;
};

}  // namespace civrules::console
