#include <algorithm>
#include <map>
#include <set>

#include "author/lint/checks.hpp"
#include "author/lint/reasoner.hpp"

namespace civrules::author::lint {
namespace {

/// Whether the outcome may change what the requirement sees.
bool may_change(const Outcome& outcome, const Requirement& test) {
  const ValueKind seen = info_of(test.kind).value;
  switch (outcome.kind) {
    case OutcomeKind::set_variable:
    case OutcomeKind::clear_variable:
    case OutcomeKind::add_variable:
      return (seen == ValueKind::variable && test.value == outcome.named) ||
             seen == ValueKind::effect_type;
    case OutcomeKind::gold:
    case OutcomeKind::fire_event:
    case OutcomeKind::reveal_map:
    case OutcomeKind::message: return false;
    default: return seen != ValueKind::variable;
  }
}

/// The event that the effect fires, however often it has done so before. Nothing if there is none.
EventId target_of(const Ruleset& rules, const EventEffect& effect) {
  const Outcome& outcome = rules.outcomes[effect.outcome];
  if (outcome.kind == OutcomeKind::give_tech && !outcome.as<TechId>()) {
    return id_of(Event::tech_researched);
  }
  return outcome.kind == OutcomeKind::fire_event ? outcome.as<EventId>() : EventId();
}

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
    for (const EventId event : effects_.ids()) {
      std::optional<Changes> changes;
      for (const EventEffect* effect : effects_[event]) {
        if (target_of(rules, *effect) && is_relentless(*effect, changes)) {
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

  /// One outcome for each kind and name.
  using Changes = std::map<std::pair<OutcomeKind, std::int32_t>, const Outcome*>;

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
          const bool is_new = changes.try_emplace({outcome.kind, outcome.named}, &outcome).second;
          if (outcome.kind == OutcomeKind::fire_event) {
            follow(outcome.as<EventId>());
          } else if (is_new && may_change(outcome, Requirement{})) {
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
      can_stop = can_stop || std::ranges::any_of(*changes, [&](const auto& change) {
                   return may_change(*change.second, atom.requirement);
                 });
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
  IdVector<EventId, std::vector<const EventEffect*>> effects_;
  /// Those of each event's effects that are relays.
  IdVector<EventId, std::vector<const EventEffect*>> relays_;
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
