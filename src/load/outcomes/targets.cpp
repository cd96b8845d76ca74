#include <algorithm>

#include "load/outcomes/formulas.hpp"
#include "load/outcomes/outcomes.hpp"
#include "load/requirements/requirements.hpp"
#include "rules/events/rule_parts.hpp"

namespace civrules::load {
namespace {

void read_target_chance(RulesetLoader& loader, const FieldReader& section, EventTarget& target) {
  if (!section.has("chance")) {
    return;
  }
  const auto numbers = section.record().values("chance");
  if (numbers.size() > 2) {
    section.report()
        .error(code::bad_value, section.span_of("chance"), "\"chance\" takes one number, or two")
        .hint("5 is a chance of 5%, and 1, 15 is one in fifteen");
    return;
  }
  target.chance = read_number(loader, section, numbers[0], {"chance", from_zero, false});
  if (numbers.size() == 2) {
    target.chance_sides = read_number(loader, section, numbers[1], {"chance", from_one, false});
  }
  section.validate(!target.chance.is_number() || !target.chance_sides.is_number() ||
                       target.chance.number <= target.chance_sides.number,
                   "chance", "be at most 100, or at most its second number");
}

void note_counts(const Formula& formula, std::vector<EventTargetId>& counted) {
  for_each_counted_target(formula, [&](EventTargetId target) { counted.push_back(target); });
}

void read_target(RulesetLoader& loader, const FieldReader& section, EventTarget& target) {
  if (section.expect_key("kind", syntax::EntryValue::Kind::string)) {
    section.read("kind", target.kind);
  }
  section.read("of", target.owners);
  section.read("pick", target.pick);
  section.read("keep_player", target.keeps_player);
  target.within = read_number(loader, section, {"within", from_zero, false});
  target.by = read_number(loader, section, {"by", {}, false});
  target.count = read_number(loader, section, {"count", from_one, false}).value_or(target.count);
  read_target_chance(loader, section, target);
  target.condition = read_requirements(loader, section, ConditionUse::occasional);
  note_counts(target.within.value_or(Formula()), target.counted);
  for_each_formula(loader.rules, target.condition,
                   [&](const Formula& side) { note_counts(side, target.counted); });
  note_counts(target.by.value_or(Formula()), target.counted_by_score);

  if (target.pick >= TargetPick::most && !target.by) {
    section.report()
        .error(code::missing_key, section.span_of("pick"), "{} needs \"by\"", name_of(target.pick))
        .hint("it says what to compare, as in by = \"size\"");
  }
  for (const std::string_view key : {"by", "count"}) {
    section.validate(target.pick != TargetPick::all || !section.has(key), key,
                     "be left out where \"pick\" is \"All\"");
  }
}

/// Finds the targets that cannot be counted, because they count themselves or nest too deeply.
class TargetNestingChecker {
 public:
  explicit TargetNestingChecker(RulesetLoader& loader)
      : loader_(loader), depths_(loader.rules.targets.size()) {}

  /// How many targets deep a count of this one goes. `above` is how many are counting it.
  int depth_of(EventTargetId id, int above) {
    EventTarget& target = loader_.rules.targets[id];
    if (depths_[id] == under_way) {
      loader_.report.error(code::self_reference, target.span,
                           "the candidates of [{}] depend on a count of themselves",
                           target.section);
    }
    if (depths_[id] != 0 || above > limits::target_depth) {
      return std::max(depths_[id], 1);
    }
    depths_[id] = under_way;
    int depth = 1;
    for (const EventTargetId inner : target.counted) {
      depth = std::max(depth, 1 + depth_of(inner, above + 1));
    }
    if (depth == limits::target_depth + 1) {
      loader_.report.error(code::limit_exceeded, target.span,
                           "targets count one another deeper than the limit of {}",
                           limits::target_depth);
    }
    return depths_[id] = depth;
  }

 private:
  static constexpr int under_way = -1;

  RulesetLoader& loader_;
  IdVector<EventTargetId, int> depths_;
};

}  // namespace

void read_targets(RulesetLoader& loader) {
  for (const TopicSection& section : loader.sections(SectionTopic::target)) {
    read_target(loader, section, loader.rules.targets[EventTargetId(section.id)]);
  }
  TargetNestingChecker checker(loader);
  for (const EventTargetId id : loader.rules.targets.ids()) {
    checker.depth_of(id, 0);
  }
}

}  // namespace civrules::load
