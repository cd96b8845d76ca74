#pragma once

#include <compare>
#include <map>
#include <string>
#include <vector>

namespace civrules::game {
class Game;
}

namespace civrules::author {

/// Which event effects and discoveries came to pass in any of some games. The plugins that nobody
/// asked for are left out.
class Coverage {
 public:
  struct Rule {
    std::string file;
    int line = 0;
    std::string name;

    auto operator<=>(const Rule&) const = default;
  };

  void add(const game::Game& game);

  std::size_t rule_count() const { return reached_.size(); }
  /// By file and line.
  std::vector<Rule> missed() const;

 private:
  std::map<Rule, bool> reached_;
};

}  // namespace civrules::author
