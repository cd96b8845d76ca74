#include <algorithm>

#include "author/lint/checks.hpp"
#include "author/lint/claims.hpp"
#include "author/lint/sites.hpp"
#include "engine/conditions/evaluate.hpp"
#include "rules/conditions/slots_read.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;
using Op = Condition::Op;
using Truths = BitSet<Truth>;

Slots slots_missing(const Requirement& test, const Scope& scope) {
  Slots given = scope.slots;
  given.set(Slot::topic, scope.topic == test.kind);
  return slots_needed(test, given) - given;
}

/// Whether a test that lacks a part may still give no, before it comes to need that part.
bool may_fail_first(const Ruleset& rules, const Requirement& test, const Scope& scope) {
  const RequirementInfo& info = info_of(test.kind);
  // No building is ever found on the neighbouring tiles, and an obsolete one is never found.
  if (info.value == ValueKind::building) {
    return test.range == Range::cardinal || test.range == Range::adjacent ||
           (info.evaluates == NestedRules::obsolescence &&
            !rules.buildings[test.as<BuildingId>()].obsolete_by.operands.empty());
  }
  // The tile may have no units.
  return (test.kind == Kind::diplomacy_unit || test.kind == Kind::diplomacy_unit_other) &&
         scope.slots.contains(Slot::tile);
}

/// All that the condition can give, with maybe left out where it is no worse than yes and no.
Truths answers_of(const Ruleset& rules, const Condition& condition, const Scope& scope) {
  const auto map = [&](auto change) {
    Truths answers;
    for (const Truth answer : answers_of(rules, condition.operand(), scope)) {
      answers.insert(change(answer));
    }
    return answers;
  };
  switch (condition.op) {
    case Op::atom: {
      const Requirement& test = condition.requirement;
      if (slots_missing(test, scope).empty()) {
        return {Truth::no, Truth::yes};
      }
      const Truth usual = info_of(test.kind).reads.is_no_if_empty ? Truth::no : Truth::maybe;
      return {usual, may_fail_first(rules, test, scope) ? Truth::no : usual};
    }
    case Op::negation:
      return map([](Truth answer) { return Truth(index_of(Truth::yes) - index_of(answer)); });
    case Op::certainly:
      return map([](Truth answer) { return answer == Truth::yes ? answer : Truth::no; });
    case Op::neighbour_cells:
    case Op::neighbour_groups: return {Truth::no, Truth::yes};
    case Op::all:
    case Op::any: break;
  }
  const bool is_all = condition.op == Op::all;
  Truths answers{is_all ? Truth::yes : Truth::no};
  for (const Condition& operand : condition.operands) {
    const Truths before = std::exchange(answers, {});
    for (const Truth next : answers_of(rules, operand, scope)) {
      for (const Truth answer : before) {
        answers.insert(is_all ? std::min(answer, next) : std::max(answer, next));
      }
    }
  }
  return answers;
}

std::string with_article(Slot slot) {
  const std::string_view name = name_of(slot);
  const bool starts_with_vowel = std::string_view("aeio").find(name.front()) != std::string::npos;
  return slot == Slot::other_player ? "another player"
                                    : fmt::format("{} {}", starts_with_vowel ? "an" : "a", name);
}

std::string contents_of(const Scope& scope) {
  std::vector<std::string> parts;
  for (const Slot slot : scope.slots - Slots{Slot::topic, Slot::vision_layer}) {
    parts.push_back(with_article(slot));
  }
  return parts.empty() ? "it has only the world" : "it has only " + join_list(parts, "and");
}

/// The narrowest range at which the test would have what it needs.
std::optional<Range> working_range(const Ruleset& rules, Requirement test, const Scope& scope) {
  const bool is_common_building =
      test.kind == Kind::building && !rules.buildings[test.as<BuildingId>()].is_wonder();
  const Ranges ranges =
      info_of(test.kind).ranges &
      (is_common_building ? Ranges{Range::city} : Ranges{Range::city, Range::player});
  for (const Range range : ranges) {
    test.range = range;
    if (slots_missing(test, scope).empty()) {
      return range;
    }
  }
  return std::nullopt;
}

class ContextChecker {
 public:
  ContextChecker(const Ruleset& rules, const Site& site, Findings& findings)
      : rules_(rules), site_(site), scope_(*site.scope), findings_(findings) {}

  void check(const Condition& condition) {
    if (condition.op == Op::atom) {
      check_atom(condition);
    } else if (condition.op == Op::neighbour_groups) {
      check_operator(condition, Slot::city);
    } else if (condition.op == Op::neighbour_cells) {
      check_operator(condition, scope_.slots.contains(Slot::city) ? Slot::city : Slot::tile);
    } else {
      std::ranges::for_each(condition.operands, [&](const Condition& part) { check(part); });
    }
  }

 private:
  void check_operator(const Condition& condition, Slot needed) {
    if (!scope_.slots.contains(needed)) {
      findings_
          .warn(code::missing_context, condition.span,
                "this operator needs {}, which {} never has, so it never holds",
                with_article(needed), scope_.name)
          .advice = contents_of(scope_);
    }
  }

  void check_atom(const Condition& atom) {
    const Requirement& test = atom.requirement;
    const Slots missing = slots_missing(test, scope_);
    const bool is_skipped = site_.role == Site::Role::construction && test.kind == Kind::building;
    if (missing.empty() || is_skipped) {
      return;
    }
    const Slot slot = *missing.begin();
    const std::string need = slot == Slot::topic
                                 ? fmt::format("an event's {}", lower_case(name_of(test.kind)))
                                 : with_article(slot);
    Diagnostic& fault = findings_.warn(
        code::missing_context, atom.span, "{} needs {}, which {} never has, so {}",
        describe(rules_, Claim{test, true, atom.span}), need, scope_.name, consequence(test));
    const auto range = working_range(rules_, test, scope_);
    fault.advice =
        range ? fmt::format("did you mean the range {}?", name_of(*range)) : contents_of(scope_);
  }

  std::string_view consequence(const Requirement& test) {
    if (!can_hold_) {
      const Truths answers = answers_of(rules_, *site_.condition, scope_);
      can_hold_ = answers.contains(Truth::yes) ||
                  (site_.role == Site::Role::lenient && answers.contains(Truth::maybe));
    }
    if (!*can_hold_) {
      return site_.loss;
    }
    return may_fail_first(rules_, test, scope_) ? "it is never found to be true"
                                                : "it decides nothing";
  }

  const Ruleset& rules_;
  const Site& site_;
  const Scope& scope_;
  Findings& findings_;
  /// Whether the whole condition can hold, once that has been needed.
  std::optional<bool> can_hold_;
};

Slots slots_needed(const Outcome& outcome) {
  const auto has_self = [](const auto& rows) {
    return std::ranges::any_of(rows,
                               [](const auto& row) { return row.target == RecordTarget::self; });
  };
  Slots needs = info_of(outcome.kind).needs;
  if (outcome.range == Range::city || has_self(outcome.cities)) {
    needs.insert(Slot::city);
  }
  if (has_self(outcome.units)) {
    needs.insert(Slot::unit);
  }
  return needs;
}

Slots slots_needed(Placeholder placeholder) {
  switch (placeholder) {
    case Placeholder::other_player: return {Slot::other_player};
    case Placeholder::city: return {Slot::city};
    case Placeholder::unit: return {Slot::unit_type};
    case Placeholder::terrain: return {Slot::tile};
    case Placeholder::thing: return {Slot::topic};
    default: return {};
  }
}

bool reads_size(const Amount& amount) {
  return amount.op == Amount::Op::size || std::ranges::any_of(amount.operands, reads_size);
}

void check_occasion(const Occasion& occasion, Findings& findings) {
  const Outcome& outcome = *occasion.outcome;
  const Scope& scope = occasion.scope;
  const auto require = [&](Slots needs, std::string_view what, std::string_view consequence) {
    if (const Slots missing = needs - scope.slots; !missing.empty()) {
      findings
          .warn(code::missing_context, outcome.span, "{} needs {}, which {} never has, so {}", what,
                with_article(*missing.begin()), scope.name, consequence)
          .advice = contents_of(scope);
    }
  };
  require(slots_needed(outcome), fmt::format("this {}", name_of(outcome.kind)), "it is skipped");
  if (reads_size(outcome.amount)) {
    require({Slot::city}, "\"size\"", "it is 0");
  }
  for (const MessagePart& part : outcome.message) {
    if (part.placeholder) {
      require(slots_needed(*part.placeholder), fmt::format("{{{}}}", name_of(*part.placeholder)),
              "the message has a gap");
    }
  }
}

}  // namespace

void check_contexts(const Ruleset& rules, std::span<const Site> sites,
                    std::span<const Occasion> occasions, Findings& findings) {
  for (const Site& site : sites) {
    if (site.scope) {
      ContextChecker(rules, site, findings).check(*site.condition);
    }
  }
  for (const Occasion& occasion : occasions) {
    check_occasion(occasion, findings);
  }
}

}  // namespace civrules::author::lint
