#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "author/lint/checks/checks.hpp"
#include "author/lint/logic/prover.hpp"

namespace civrules::author::lint {
namespace {

/// What a set of outcomes may change, as far as requirements can tell.
struct PossibleOutcomeChanges {
  std::set<RuleVariableId> variables;
  /// Whether any other facts may change.
  bool world = false;
  /// Whether anything may that a formula reads.
  bool numbers = false;

  bool may_affect(const Requirement& test) const {
    const RequirementValueKind seen = info_of(test.kind).value;
    if (seen == RequirementValueKind::variable) {
      return variables.contains(test.as<RuleVariableId>());
    }
    return world || (seen == RequirementValueKind::formula && numbers) ||
           (seen == RequirementValueKind::effect_type && !variables.empty());
  }
};

/// An effect that fires an event every time that it applies.
struct EventLink {
  const EventEffect* effect = nullptr;
  EventId target;
};
using LinksByEvent = IdVector<EventId, std::vector<EventLink>>;

/// Calls `visit` once with the outcome and each that it leads to without a delay, as far as `visit`
/// returns true.
void for_each_follower(const Ruleset& rules, OutcomeId first, bool with_otherwise,
                       const auto& visit) {
  std::set<OutcomeId> seen;
  for (std::vector<OutcomeId> pending{first}; !pending.empty();) {
    const OutcomeId id = pending.back();
    pending.pop_back();
    if (id && seen.insert(id).second && !rules.outcomes[id].delay && visit(rules.outcomes[id])) {
      const Outcome& outcome = rules.outcomes[id];
      pending.insert(pending.end(), outcome.then.begin(), outcome.then.end());
      pending.push_back(with_otherwise ? outcome.otherwise : OutcomeId());
    }
  }
}

/// A named tech is not counted, as it can be given only once. Nor is what follows a target, or an
/// outcome that may be impossible.
void add_links(const Ruleset& rules, const EventEffect& effect, std::vector<EventLink>& links) {
  for_each_follower(rules, effect.outcome, false, [&](const Outcome& outcome) {
    if (outcome.target) {
      return false;
    }
    if (outcome.kind == OutcomeKind::give_tech && !outcome.as<TechId>()) {
      links.push_back({&effect, id_of(Event::tech_researched)});
    } else if (outcome.kind == OutcomeKind::fire_event) {
      links.push_back({&effect, outcome.as<EventId>()});
    }
    return info_of(outcome.kind).changes != OutcomeChange::facts;
  });
}

/// Groups the events that can fire one another, by Tarjan's algorithm.
class EventCycleGroups {
 public:
  explicit EventCycleGroups(const LinksByEvent& links)
      : links_(links), order_(links.size()), heads_(links.size()) {
    for (const EventId event : links.ids()) {
      if (order_[event] == 0) {
        visit(event);
      }
    }
  }

  /// The event that stands for this event's group.
  EventId head_of(EventId event) const { return heads_[event]; }

 private:
  /// Returns the event's lowlink: the earliest visit that is still open and reachable from here.
  int visit(EventId event) {
    int earliest = order_[event] = ++visits_;
    open_.push_back(event);
    for (const auto& [effect, next] : links_[event]) {
      if (!heads_[next]) {
        earliest = std::min(earliest, order_[next] == 0 ? visit(next) : order_[next]);
      }
    }
    for (; earliest == order_[event] && !heads_[event]; open_.pop_back()) {
      heads_[open_.back()] = event;
    }
    return earliest;
  }

  const LinksByEvent& links_;
  IdVector<EventId, int> order_;
  IdVector<EventId, EventId> heads_;
  std::vector<EventId> open_;
  int visits_ = 0;
};

/// Finds cycles of effects that each fire the next one's event, and that nothing can stop.
class EventLoopFinder {
 public:
  explicit EventLoopFinder(const Ruleset& rules)
      : rules_(rules), effects_(rules.events.size()), repeating_(rules.events.size()) {
    LinksByEvent links(rules.events.size());
    for (const EventEffect& effect : rules.event_effects) {
      effects_[effect.event].push_back(&effect);
      add_links(rules, effect, links[effect.event]);
    }
    std::ranges::copy_if(effects_.ids(), std::back_inserter(built_in_),
                         [&](EventId event) { return !rules.events[event].span.file; });
    // A cycle stays within a group, and all events of a group lead to the same changes.
    const EventCycleGroups groups(links);
    std::map<EventId, std::optional<PossibleOutcomeChanges>> changes;
    for (const EventId event : effects_.ids()) {
      const EventId head = groups.head_of(event);
      for (const EventLink& link : links[event]) {
        if (groups.head_of(link.target) == head && always_repeats(*link.effect, changes[head])) {
          repeating_[event].push_back(link);
        }
      }
    }
  }

  /// Calls `found` with the effects of a cycle, for at least one cycle of each group of events.
  void find_cycles(const auto& found) const {
    IdVector<EventId, EventVisit> marks(repeating_.size());
    std::vector<EventLink> path;
    for (const EventId event : repeating_.ids()) {
      visit(event, marks, path, found);
    }
  }

 private:
  enum class EventVisit : std::uint8_t { unseen, open, done };

  /// What the outcomes of an event may change, with those of the events that it leads to.
  PossibleOutcomeChanges changes_after(EventId start) const {
    PossibleOutcomeChanges changes;
    std::set<EventId> seen{start};
    std::vector<EventId> pending{start};
    const auto follow = [&](EventId next) {
      if (seen.insert(next).second) {
        pending.push_back(next);
      }
    };
    while (!pending.empty()) {
      const EventId event = pending.back();
      pending.pop_back();
      for (const EventEffect* effect : effects_[event]) {
        for_each_follower(rules_, effect->outcome, true, [&](const Outcome& outcome) {
          const OutcomeChange change = info_of(outcome.kind).changes;
          changes.numbers = changes.numbers || change != OutcomeChange::nothing;
          if (outcome.kind == OutcomeKind::fire_event) {
            follow(outcome.as<EventId>());
          } else if (change == OutcomeChange::variable) {
            changes.variables.insert(outcome.as<RuleVariableId>());
          } else if (change == OutcomeChange::facts && !std::exchange(changes.world, true)) {
            // A change to the world may bring any of the game's own events.
            std::ranges::for_each(built_in_, follow);
          }
          return true;
        });
      }
    }
    return changes;
  }

  /// Whether the effect, once it has passed, passes whenever its event fires again in the same
  /// chain. `changes` caches changes_after() for the effect's event.
  bool always_repeats(const EventEffect& effect,
                      std::optional<PossibleOutcomeChanges>& changes) const {
    bool can_stop =
        effect.once ||
        (effect.chance && (effect.chance->formulas ||
                           effect.chance->high - effect.chance->low < effect.chance->sides));
    for_each_atom(effect.condition, [&](const Condition& atom) {
      if (!changes) {
        changes = changes_after(effect.event);
      }
      can_stop = can_stop || changes->may_affect(atom.requirement);
    });
    return !can_stop;
  }

  void visit(EventId event, IdVector<EventId, EventVisit>& marks, std::vector<EventLink>& path,
             const auto& found) const {
    if (marks[event] == EventVisit::open) {
      const auto leaves_it = [&](const EventLink& link) { return link.effect->event == event; };
      found(std::span(std::ranges::find_if(path, leaves_it), path.end()));
    } else if (marks[event] == EventVisit::unseen) {
      marks[event] = EventVisit::open;
      for (const EventLink& link : repeating_[event]) {
        path.push_back(link);
        visit(link.target, marks, path, found);
        path.pop_back();
      }
      marks[event] = EventVisit::done;
    }
  }

  const Ruleset& rules_;
  IdVector<EventId, std::vector<const EventEffect*>> effects_;
  /// The effects of each event that fire an event of the same group, and for which
  /// always_repeats().
  LinksByEvent repeating_;
  std::vector<EventId> built_in_;
};

void report_cycle(const ContradictionProver& prover, std::span<const EventLink> cycle,
                  LintFindings& findings) {
  constexpr std::size_t longest = 40;
  if (cycle.size() > longest) {
    cycle = cycle.last(longest);
  }
  const Ruleset& rules = prover.rules();
  Condition all;
  for (const auto& [effect, target] : cycle) {
    all.operands.push_back(effect->condition);
  }
  if (!prover.refute_all(alternatives_of(all), false).empty()) {
    return;
  }
  const EventEffect& last = *cycle.back().effect;
  Diagnostic& fault =
      findings.warn(code::event_loop, last.span,
                    "the event {} leads back to itself, and no requirement or die ends the loop",
                    rules.events[cycle.back().target].name);
  fault.hint("let it set a Variable that one of these effects tests");
  for (const auto& [effect, target] : cycle.first(cycle.size() - 1)) {
    fault.also(effect->span, "the loop goes through this");
  }
}

}  // namespace

void check_event_loops(const ContradictionProver& prover, LintFindings& findings) {
  EventLoopFinder(prover.rules()).find_cycles([&](std::span<const EventLink> cycle) {
    report_cycle(prover, cycle, findings);
  });
}

}  // namespace civrules::author::lint
