#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/codes.hpp"
#include "base/source.hpp"

namespace civrules::game {

/// A rule that could not run as it is written, or a limit that the game has met. It names no
/// player, city or unit, so anybody may be shown it.
struct Warning {
  Code code;
  /// A whole sentence, which names the rule's section if one is to blame.
  std::string text;
  /// Where that rule is written, or nowhere.
  Span rule;
};

/// The warnings that have not been fetched yet. They are no part of the game's state. None is ever
/// dropped, but one that is waiting already is not added again.
class Warnings {
 public:
  void add(Warning warning) {
    if (texts_.insert(warning.text).second) {
      waiting_.push_back(std::move(warning));
    }
  }
  /// True the first time that it is called with this key. A cap that is met at every question is
  /// reported only then.
  bool is_first(std::size_t key) { return keys_.insert(key).second; }

  std::vector<Warning> take() {
    texts_.clear();
    return std::exchange(waiting_, {});
  }

 private:
  std::vector<Warning> waiting_;
  std::set<std::string> texts_;
  std::set<std::size_t> keys_;
};

}  // namespace civrules::game
