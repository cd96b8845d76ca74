#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/codes.hpp"
#include "base/source.hpp"

namespace civrules {

/// A rule that could not run as it is written, or a limit that the game has met. It names no
/// player, city or unit, so anybody may be shown it.
struct RuleWarning {
  DiagnosticCode code;
  /// A whole sentence, which names the rule's section if one is to blame.
  std::string text;
  /// Where that rule is written. Empty if no rule is to blame.
  Span rule;
};

/// The warnings that have not been fetched yet. They are no part of the game's state. None is ever
/// dropped, but one that is waiting already is not added again.
class RuleWarnings {
 public:
  void add(RuleWarning warning) {
    if (texts_.insert(warning.text).second) {
      waiting_.push_back(std::move(warning));
    }
  }
  /// True the first time that it is called with this key. It lets a cap be reported once, although
  /// every later query reaches it too.
  bool is_first(std::size_t key) { return keys_.insert(key).second; }

  std::vector<RuleWarning> take() {
    texts_.clear();
    return std::exchange(waiting_, {});
  }

 private:
  std::vector<RuleWarning> waiting_;
  std::set<std::string> texts_;
  std::set<std::size_t> keys_;
};

}  // namespace civrules
