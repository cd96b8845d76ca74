#include "author/export/refusals.hpp"

namespace civrules::author {

void Refusals::refuse(std::string_view rule, std::span<const Obstacle> obstacles) {
  const bool skips = policy_ == Unsupported::skip;
  for (const Obstacle& obstacle : obstacles) {
    report_.add(skips ? Severity::warning : Severity::error, code::not_exportable, obstacle.span,
                fmt::format("{} {}: {}", rule, skips ? "is left out" : "cannot be exported",
                            obstacle.reason));
  }
  rules_.emplace_back(rule);
}

bool Refusals::admit(std::string_view rule, const Obstacles& obstacles) {
  if (!obstacles.empty()) {
    refuse(rule, obstacles);
  }
  return obstacles.empty();
}

}  // namespace civrules::author
