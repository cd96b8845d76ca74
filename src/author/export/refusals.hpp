#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"

namespace civrules::author {

/// One reason why stock Freeciv cannot follow a rule.
struct Obstacle {
  Span span;
  std::string reason;
};
using Obstacles = std::vector<Obstacle>;

enum class Unsupported : bool { refuse, skip };

/// Reports the rules that cannot be exported: as errors, or as warnings if they are to be skipped.
class Refusals {
 public:
  Refusals(Report& report, Unsupported policy) : report_(report), policy_(policy) {}

  /// `rule` is the subject of a sentence, such as "[effect_x]".
  void refuse(std::string_view rule, std::span<const Obstacle> obstacles);
  void refuse(std::string_view rule, Obstacle obstacle) { refuse(rule, {&obstacle, 1}); }
  /// Refuses the rule unless there is no obstacle.
  bool admit(std::string_view rule, const Obstacles& obstacles);

  const std::vector<std::string>& rules() const { return rules_; }

 private:
  Report& report_;
  Unsupported policy_;
  std::vector<std::string> rules_;
};

}  // namespace civrules::author
