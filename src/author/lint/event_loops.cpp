#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "author/lint/checks.hpp"
#include "author/lint/reasoner.hpp"

namespace civrules::author::lint {
namespace {

bool changes_world(const Outcome& outcome) {
  constexpr BitSet<OutcomeKind> unseen{OutcomeKind::gold, OutcomeKind::fire_event,
                                       OutcomeKind::reveal_map, OutcomeKind::message};
  return !unseen.contains(outcome.kind) && info_of(outcome.kind).value != OutcomeValue::variable;
}

/// What some outcomes do that a requirement can see.
struct Changes {
  std::set<VariableId> variables;
  bool world = false;

  bool may_affect(const Requirement& test) const {
    const ValueKind seen = info_of(test.kind).value;
    if (seen == ValueKind::variable) {
      return variables.contains(test.as<VariableId>());
    }
    return world || (seen == ValueKind::effect_type && !variables.empty());
  }
};

/// The event that the effect fires, however often it has done so before. Nothing if there is none.
EventId target_of(const Ruleset& rules, const EventEffect& effect) {
  const Outcome& outcome = rules.outcomes[effect.outcome];
  if (outcome.kind == OutcomeKind::give_tech && !outcome.as<TechId>()) {
    return id_of(Event::tech_researched);
  }
  return outcome.kind == OutcomeKind::fire_event ? outcome.as<EventId>() : EventId();
}

using EffectsByEvent = IdVector<EventId, std::vector<const EventEffect*>>;

/// Groups the events that can fire one another, by Tarjan's algorithm.
class EventGroups {
 public:
  EventGroups(const Ruleset& rules, const EffectsByEvent& effects)
      : rules_(rules), effects_(effects), order_(effects.size()), heads_(effects.size()) {
    for (const EventId event : effects.ids()) {
      if (order_[event] == 0) {
        visit(event);
      }
    }
  }

  /// The same for all events of a group.
  EventId head_of(EventId event) const { return heads_[event]; }

 private:
  /// Gives the earliest order of a visit that is still open and can be reached from here.
  int visit(EventId event) {
    int earliest = order_[event] = ++visits_;
    open_.push_back(event);
    for (const EventEffect* effect : effects_[event]) {
      if (const EventId next = target_of(rules_, *effect); next && !heads_[next]) {
        earliest = std::min(earliest, order_[next] == 0 ? visit(next) : order_[next]);
      }
    }
    for (; earliest == order_[event] && !heads_[event]; open_.pop_back()) {
      heads_[open_.back()] = event;
    }
    return earliest;
  }

  const Ruleset& rules_;
  const EffectsByEvent& effects_;
  IdVector<EventId, int> order_;
  IdVector<EventId, EventId> heads_;
  std::vector<EventId> open_;
  int visits_ = 0;
};

/// The effects that fire an event every time, for as long as their own event keeps firing.
class Relays {
 public:
  explicit Relays(const Ruleset& rules)
      : rules_(rules), effects_(rules.events.size()), relays_(rules.events.size()) {
    for (const EventEffect& effect : rules.event_effects) {
      effects_[effect.event].push_back(&effect);
    }
    std::ranges::copy_if(effects_.ids(), std::back_inserter(built_in_),
                         [&](EventId event) { return !rules.events[event].span.file; });
    // A circle stays within a group, and the same may come of all the group's events.
    const EventGroups groups(rules, effects_);
    std::map<EventId, std::optional<Changes>> changes;
    for (const EventId event : effects_.ids()) {
      const EventId head = groups.head_of(event);
      for (const EventEffect* effect : effects_[event]) {
        const EventId target = target_of(rules, *effect);
        if (target && groups.head_of(target) == head && is_relentless(*effect, changes[head])) {
          relays_[event].push_back(effect);
        }
      }
    }
  }

  /// Calls `found` with the effects of a circle, for at least one circle of each tangle.
  void find_circles(const auto& found) const {
    IdVector<EventId, Mark> marks(relays_.size());
    std::vector<const EventEffect*> path;
    for (const EventId event : relays_.ids()) {
      visit(event, marks, path, found);
    }
  }

 private:
  enum class Mark : std::uint8_t { unseen, open, done };

  /// What may come of an event, and of those that it leads to.
  Changes changes_after(EventId start) const {
    Changes changes;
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
        for (OutcomeId id = effect->outcome; id; id = rules_.outcomes[id].otherwise) {
          const Outcome& outcome = rules_.outcomes[id];
          if (outcome.kind == OutcomeKind::fire_event) {
            follow(outcome.as<EventId>());
          } else if (info_of(outcome.kind).value == OutcomeValue::variable) {
            changes.variables.insert(outcome.as<VariableId>());
          } else if (changes_world(outcome) && !std::exchange(changes.world, true)) {
            // A change to the world may bring any of the game's own events.
            std::ranges::for_each(built_in_, follow);
          }
        }
      }
    }
    return changes;
  }

  /// `changes` keeps what comes of the effect's event, once that has been needed.
  bool is_relentless(const EventEffect& effect, std::optional<Changes>& changes) const {
    bool can_stop =
        effect.chance && effect.chance->high - effect.chance->low < effect.chance->sides;
    for_each_atom(effect.condition, [&](const Condition& atom) {
      if (!changes) {
        changes = changes_after(effect.event);
      }
      can_stop = can_stop || changes->may_affect(atom.requirement);
    });
    return !can_stop;
  }

  void visit(EventId event, IdVector<EventId, Mark>& marks, std::vector<const EventEffect*>& path,
             const auto& found) const {
    if (marks[event] == Mark::open) {
      found(std::span(std::ranges::find(path, event, &EventEffect::event), path.end()));
    } else if (marks[event] == Mark::unseen) {
      marks[event] = Mark::open;
      for (const EventEffect* effect : relays_[event]) {
        path.push_back(effect);
        visit(target_of(rules_, *effect), marks, path, found);
        path.pop_back();
      }
      marks[event] = Mark::done;
    }
  }

  const Ruleset& rules_;
  EffectsByEvent effects_;
  /// Those of each event's effects that are relays.
  EffectsByEvent relays_;
  std::vector<EventId> built_in_;
};

void report_circle(const Reasoner& reasoner, std::span<const EventEffect* const> circle,
                   Findings& findings) {
  constexpr std::size_t longest = 40;
  if (circle.size() > longest) {
    circle = circle.last(longest);
  }
  const Ruleset& rules = reasoner.rules();
  Condition all;
  for (const EventEffect* effect : circle) {
    all.operands.push_back(effect->condition);
  }
  if (!reasoner.refute_all(ways_of(all), false).empty()) {
    return;
  }
  const EventEffect& last = *circle.back();
  Diagnostic& fault =
      findings.warn(code::event_loop, last.span,
                    "the event {} leads back to itself, and no requirement or die ends the loop",
                    rules.events[target_of(rules, last)].name);
  fault.hint("let it set a Variable that one of these effects tests");
  for (const EventEffect* effect : circle.first(circle.size() - 1)) {
    fault.also(effect->span, "the loop goes through this");
  }
}

}  // namespace

void check_event_loops(const Reasoner& reasoner, Findings& findings) {
  Relays(reasoner.rules()).find_circles([&](std::span<const EventEffect* const> circle) {
    report_circle(reasoner, circle, findings);
  });
}

}  // namespace civrules::author::lint
