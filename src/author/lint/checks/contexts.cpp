#include <algorithm>

#include <fmt/core.h>

#include "author/lint/checks/checks.hpp"
#include "author/lint/logic/constraints.hpp"
#include "author/lint/story_uses.hpp"
#include "engine/conditions/evaluate.hpp"
#include "rules/conditions/slots_read.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;
using Op = Condition::Op;
using TruthSet = BitSet<Truth>;

ContextSlots slots_missing(const Ruleset& rules, const Requirement& test,
                           const AvailableContext& context) {
  if (test.kind == Kind::formula) {
    return slots_read(rules.compared_formulas[test.as<ComparedFormulaId>()]) - context.slots;
  }
  ContextSlots given = context.slots;
  given.set(ContextSlot::topic, context.topic == test.kind);
  return slots_needed(test, given) - given;
}

/// Whether a test that lacks a part may still give no, before it comes to need that part.
bool may_fail_first(const Ruleset& rules, const Requirement& test,
                    const AvailableContext& context) {
  const RequirementInfo& info = info_of(test.kind);
  // No building is ever found on the neighbouring tiles, and an obsolete one is never found.
  if (info.value == RequirementValueKind::building) {
    return test.range == Range::cardinal || test.range == Range::adjacent ||
           (info.evaluates == NestedRules::obsolescence &&
            !rules.buildings[test.as<BuildingId>()].obsolete_by.operands.empty());
  }
  // The tile may have no units.
  return (test.kind == Kind::diplomacy_unit || test.kind == Kind::diplomacy_unit_other) &&
         context.slots.contains(ContextSlot::tile);
}

/// The answers that the condition can give in this context. A test that has all of its parts counts
/// as yes or no, since a maybe from it would change no conclusion.
TruthSet answers_of(const Ruleset& rules, const Condition& condition,
                    const AvailableContext& context) {
  const auto map = [&](auto change) {
    TruthSet answers;
    for (const Truth answer : answers_of(rules, condition.operand(), context)) {
      answers.insert(change(answer));
    }
    return answers;
  };
  switch (condition.op) {
    case Op::atom: {
      const Requirement& test = condition.requirement;
      if (slots_missing(rules, test, context).empty()) {
        return {Truth::no, Truth::yes};
      }
      const Truth usual = info_of(test.kind).reads.is_no_if_empty ? Truth::no : Truth::maybe;
      return {usual, may_fail_first(rules, test, context) ? Truth::no : usual};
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
  TruthSet answers{is_all ? Truth::yes : Truth::no};
  for (const Condition& operand : condition.operands) {
    const TruthSet before = std::exchange(answers, {});
    for (const Truth next : answers_of(rules, operand, context)) {
      for (const Truth answer : before) {
        answers.insert(is_all ? std::min(answer, next) : std::max(answer, next));
      }
    }
  }
  return answers;
}

std::string with_article(ContextSlot slot) {
  const std::string_view name = name_of(slot);
  const bool starts_with_vowel = std::string_view("aeio").find(name.front()) != std::string::npos;
  return slot == ContextSlot::other_player
             ? "another player"
             : fmt::format("{} {}", starts_with_vowel ? "an" : "a", name);
}

std::string contents_of(const AvailableContext& context) {
  std::vector<std::string> parts;
  for (const ContextSlot slot :
       context.slots -
           ContextSlots{ContextSlot::topic, ContextSlot::vision_layer, ContextSlot::reason}) {
    parts.push_back(with_article(slot));
  }
  return parts.empty() ? "it has only the world" : "it has only " + join_list(parts, "and");
}

/// The narrowest range at which the test would have what it needs.
std::optional<Range> working_range(const Ruleset& rules, Requirement test,
                                   const AvailableContext& context) {
  const bool is_common_building =
      test.kind == Kind::building && !rules.buildings[test.as<BuildingId>()].is_wonder();
  const Ranges ranges =
      info_of(test.kind).ranges &
      (is_common_building ? Ranges{Range::city} : Ranges{Range::city, Range::player});
  for (const Range range : ranges) {
    test.range = range;
    if (slots_missing(rules, test, context).empty()) {
      return range;
    }
  }
  return std::nullopt;
}

/// Reports the tests of one condition that need a part that its context never has.
class ContextChecker {
 public:
  ContextChecker(const Ruleset& rules, const ConditionInContext& use, LintFindings& findings)
      : rules_(rules), use_(use), context_(*use.context), findings_(findings) {}

  void check(const Condition& condition) {
    if (condition.op == Op::atom) {
      check_atom(condition);
    } else if (condition.op == Op::neighbour_groups) {
      check_operator(condition, ContextSlot::city);
    } else if (condition.op == Op::neighbour_cells) {
      check_operator(condition, context_.slots.contains(ContextSlot::city) ? ContextSlot::city
                                                                           : ContextSlot::tile);
    } else {
      std::ranges::for_each(condition.operands, [&](const Condition& part) { check(part); });
    }
  }

 private:
  void check_operator(const Condition& condition, ContextSlot needed) {
    if (!context_.slots.contains(needed)) {
      findings_
          .warn(code::missing_context, condition.span,
                "this operator needs {}, which {} never has, so it never holds",
                with_article(needed), context_.name)
          .advice = contents_of(context_);
    }
  }

  void check_atom(const Condition& atom) {
    const Requirement& test = atom.requirement;
    const ContextSlots missing = slots_missing(rules_, test, context_);
    const bool is_skipped = use_.role == ConditionRole::construction && test.kind == Kind::building;
    if (missing.empty() && test.kind == Kind::reason) {
      check_reason(atom);
    }
    if (missing.empty() || is_skipped) {
      return;
    }
    const ContextSlot slot = *missing.begin();
    const std::string need = slot == ContextSlot::topic
                                 ? fmt::format("an event's {}", lower_case(name_of(test.kind)))
                                 : with_article(slot);
    Diagnostic& fault =
        findings_.warn(code::missing_context, atom.span, "{} needs {}, which {} never has, so {}",
                       describe(rules_, RequirementConstraint{test, true, atom.span}), need,
                       context_.name, consequence_of(test));
    const auto range = working_range(rules_, test, context_);
    fault.advice =
        range ? fmt::format("did you mean the range {}?", name_of(*range)) : contents_of(context_);
  }

  void check_reason(const Condition& atom) {
    if (const auto reason = atom.requirement.as<EventReason>();
        !context_.reasons.contains(reason)) {
      std::vector<std::string> names;
      for (const EventReason each : context_.reasons) {
        names.emplace_back(name_of(each));
      }
      findings_
          .warn(code::impossible, atom.span, "{} never has the reason \"{}\"", context_.name,
                name_of(reason))
          .hint("it has {}", join_list(names, "or"));
    }
  }

  std::string_view consequence_of(const Requirement& test) {
    if (!can_hold_) {
      const TruthSet answers = answers_of(rules_, *use_.condition, context_);
      can_hold_ = answers.contains(Truth::yes) ||
                  (use_.role == ConditionRole::lenient && answers.contains(Truth::maybe));
    }
    if (!*can_hold_) {
      return use_.consequence;
    }
    return may_fail_first(rules_, test, context_) ? "it is never found to be true"
                                                  : "it decides nothing";
  }

  const Ruleset& rules_;
  const ConditionInContext& use_;
  const AvailableContext& context_;
  LintFindings& findings_;
  /// Caches whether the whole condition can hold.
  std::optional<bool> can_hold_;
};

}  // namespace

void check_contexts(const Ruleset& rules, std::span<const ConditionInContext> uses,
                    std::span<const MissingParts> missing_parts, LintFindings& findings) {
  for (const ConditionInContext& use : uses) {
    if (use.context) {
      ContextChecker(rules, use, findings).check(*use.condition);
    }
  }
  for (const auto& [needs, context, span, what, consequence] : missing_parts) {
    findings
        .warn(code::missing_context, span, "{} needs {}, which {} never has, so {}", what,
              with_article(*(needs - context.slots).begin()), context.name, consequence)
        .advice = contents_of(context);
  }
}

}  // namespace civrules::author::lint
