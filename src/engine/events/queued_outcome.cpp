#include "engine/events/queued_outcome.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "rules/wording.hpp"

namespace civrules {

std::string fault_report(const Ruleset& rules, const QueuedOutcome& queued) {
  const Outcome& outcome = rules.outcomes[queued.outcome];
  return fmt::format("The {} of [{}] is skipped: {}.", name_of(outcome.kind),
                     qualified_name(rules, outcome), queued.fault);
}

std::string sections_text(const Ruleset& rules, const std::vector<OutcomeId>& outcomes) {
  std::vector<std::string> names;
  for (const OutcomeId id : outcomes) {
    names.push_back(fmt::format("[{}]", qualified_name(rules, rules.outcomes[id])));
  }
  return join_list(names, "and");
}

}  // namespace civrules
