#pragma once

#include <limits>

namespace civrules::ai {

/// Keeps the highest-scoring choice that it is offered, and the first of equals. The initial
/// `score` is a floor: `choice` keeps its default value unless an offer exceeds it.
template <class Choice>
struct BestChoice {
  double score = std::numeric_limits<double>::lowest();
  Choice choice{};

  void offer(const Choice& candidate, double its_score) {
    if (its_score > score) {
      score = its_score;
      choice = candidate;
    }
  }
};

}  // namespace civrules::ai
