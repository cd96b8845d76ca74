#include <algorithm>
#include <map>

#include "author/lint/checks.hpp"
#include "author/lint/clashes.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;

/// What must be so for the outcome to change anything.
std::optional<Claim> precondition_of(const Ruleset& rules, const Outcome& outcome) {
  const auto claim = [&](Kind kind, Range range, bool present) {
    return Claim{{.kind = kind, .range = range, .value = outcome.named}, present};
  };
  if (outcome.named < 0) {
    return std::nullopt;
  }
  switch (outcome.kind) {
    case OutcomeKind::give_tech: return claim(Kind::tech, Range::player, false);
    case OutcomeKind::give_building: return claim(Kind::building, Range::city, false);
    case OutcomeKind::remove_building:
      // An obsolete building is there to remove, although no requirement sees it.
      return rules.buildings[outcome.as<BuildingId>()].obsolete_by.operands.empty()
                 ? std::optional(claim(Kind::building, Range::city, true))
                 : std::nullopt;
    case OutcomeKind::add_extra: return claim(Kind::extra, Range::tile, false);
    case OutcomeKind::remove_extra: return claim(Kind::extra, Range::tile, true);
    case OutcomeKind::change_terrain: return claim(Kind::terrain, Range::tile, false);
    case OutcomeKind::give_discovery: return claim(Kind::discovery, Range::city, false);
    default: return std::nullopt;
  }
}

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

void check_outcome(const Reasoner& reasoner, const EventEffect& effect, Findings& findings) {
  const Ruleset& rules = reasoner.rules();
  const Outcome& outcome = rules.outcomes[effect.outcome];
  const auto needed = precondition_of(rules, outcome);
  if (!needed) {
    return;
  }
  const Claims rows = without_faulty({rows_of(effect.condition)}, findings).front();
  const auto row = std::ranges::find_if(
      rows, [&](const Claim& one) { return reasoner.implies(one, needed->opposite(), false); });
  if (row != rows.end()) {
    findings
        .warn(code::impossible_outcome, row->span, "{} changes nothing where {} holds",
              name_of(outcome.kind), describe(rules, *row))
        .hint("is the row the wrong way round?")
        .also(outcome.span, "the outcome is here");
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
      : rules_(rules), effects_(rules.events.size()), from_(rules.events.size()) {
    for (const EventEffect& effect : rules.event_effects) {
      effects_[effect.event].push_back(&effect);
    }
    std::ranges::copy_if(effects_.ids(), std::back_inserter(built_in_),
                         [&](EventId event) { return !rules.events[event].span.file; });
    for (const EventId event : effects_.ids()) {
      std::optional<Changes> changes;
      for (const EventEffect* effect : effects_[event]) {
        if (target_of(rules, *effect) && is_relentless(*effect, changes)) {
          from_[event].push_back(effect);
        }
      }
    }
  }

  /// Calls `found` with the effects of a circle, for at least one circle of each tangle.
  void find_circles(const auto& found) const {
    IdVector<EventId, Progress> progress(from_.size());
    std::vector<const EventEffect*> path;
    for (const EventId event : from_.ids()) {
      visit(event, progress, path, found);
    }
  }

 private:
  enum class Progress : std::uint8_t { unseen, open, done };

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

  void visit(EventId event, IdVector<EventId, Progress>& progress,
             std::vector<const EventEffect*>& path, const auto& found) const {
    if (progress[event] == Progress::open) {
      found(std::span(std::ranges::find(path, event, &EventEffect::event), path.end()));
    } else if (progress[event] == Progress::unseen) {
      progress[event] = Progress::open;
      for (const EventEffect* effect : from_[event]) {
        path.push_back(effect);
        visit(target_of(rules_, *effect), progress, path, found);
        path.pop_back();
      }
      progress[event] = Progress::done;
    }
  }

  const Ruleset& rules_;
  IdVector<EventId, std::vector<const EventEffect*>> effects_;
  std::vector<EventId> built_in_;
  /// The effects that are relays.
  IdVector<EventId, std::vector<const EventEffect*>> from_;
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

void check_event_effects(const Reasoner& reasoner, Findings& findings) {
  for (const EventEffect& effect : reasoner.rules().event_effects) {
    if (effect.chance && effect.chance->low == effect.chance->high) {
      findings
          .warn(code::empty_range, effect.chance->span,
                "no roll is at least {0} and below {0}, so this effect never fires",
                effect.chance->low)
          .hint("the second number is where the range ends: 0, 20 is a chance of 20%");
    }
    check_outcome(reasoner, effect, findings);
  }
}

void check_event_loops(const Reasoner& reasoner, Findings& findings) {
  Relays(reasoner.rules()).find_circles([&](std::span<const EventEffect* const> circle) {
    report_circle(reasoner, circle, findings);
  });
}

}  // namespace civrules::author::lint
