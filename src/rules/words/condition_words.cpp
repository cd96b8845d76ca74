#include "rules/words/condition_words.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/conditions/definition_tests.hpp"
#include "rules/wording.hpp"
#include "rules/words/term_words.hpp"

namespace civrules {
namespace {

using Kind = RequirementKind;
using ConditionParts = std::vector<const Condition*>;

constexpr RequirementKinds tests_of_a_unit{
    Kind::unit_type,  Kind::unit_flag,   Kind::unit_class,     Kind::unit_class_flag,
    Kind::unit_state, Kind::min_veteran, Kind::min_move_frags, Kind::min_hit_points,
    Kind::form_age,   Kind::activity};

std::string_view range_in_words(const Requirement& requirement) {
  const RequirementInfo& info = info_of(requirement.kind);
  // The phrase for a number says what is counted, as in "a city of size 8 or more".
  if (info.value == RequirementValueKind::number && requirement.range == info.default_range) {
    return "";
  }
  const bool is_building = info.value == RequirementValueKind::building;
  const bool is_of_ground = info.test.is_of_ground();
  switch (requirement.range) {
    case Range::local: return is_building ? " as the building" : "";
    case Range::tile: return " on the tile";
    case Range::cardinal:
    case Range::adjacent: return " on or next to the tile";
    case Range::city: return is_of_ground ? " near the city" : " in the city";
    case Range::trade_route: return " in the city or a trading partner";
    case Range::continent: return " on the continent";
    case Range::player:
      return is_building || info.default_range == Range::city ? " in any of your cities" : "";
    case Range::team: return " in your team";
    case Range::alliance: return " in your alliance";
    case Range::world: return info.ranges.size() > 1 ? " anywhere in the world" : "";
  }
  return "";
}

/// The things that have the flag which the requirement tests, unless they are too many to list.
std::vector<LinkedText> bearers_of_flag(const Ruleset& rules, const Requirement& test) {
  constexpr std::size_t most = 5;
  const auto passing = [&](const auto& catalog) {
    return links_where(rules, catalog, [&](auto id) { return passes(rules, test, id) == true; });
  };
  std::vector<LinkedText> bearers;
  switch (test.kind) {
    case Kind::unit_flag: bearers = passing(rules.unit_types); break;
    case Kind::terrain_flag: bearers = passing(rules.terrains); break;
    case Kind::extra_flag:
    case Kind::road_flag:
    case Kind::base_flag: bearers = passing(rules.extras); break;
    case Kind::tech_flag: bearers = passing(rules.techs); break;
    case Kind::unit_class_flag:
      bearers = links_where(rules, rules.unit_classes, [&](UnitClassId id) {
        return rules.unit_classes[id].flags.contains(test.as<UnitClassFlag>());
      });
      break;
    default: break;
  }
  return bearers.size() <= most ? bearers : std::vector<LinkedText>();
}

/// The type whose phrase suits a list of the things that have a flag.
Kind kind_naming_bearers(Kind flag) {
  switch (flag) {
    case Kind::unit_flag: return Kind::unit_type;
    case Kind::unit_class_flag: return Kind::unit_class;
    case Kind::tech_flag: return Kind::tech;
    default: return Kind::extra;
  }
}

/// A row's phrase, and what stands for `{}` in it.
struct RowPhrase {
  Kind kind;
  LinkedText value;
};

RowPhrase phrase_of(const Ruleset& rules, const ConditionLiteral& row) {
  const Requirement& test = row.requirement();
  if (std::vector<LinkedText> bearers = bearers_of_flag(rules, test); !bearers.empty()) {
    return {kind_naming_bearers(test.kind), join_linked(std::move(bearers), "or")};
  }
  if (const std::string_view term = term_in_words(test, row.present); !term.empty()) {
    return {test.kind, std::string(term)};
  }
  const std::string written = value_text(rules, test);
  if (const DefinitionRef thing = definition_named_by(test)) {
    // A comparison may follow the name.
    return {test.kind,
            link_to(rules, thing) + written.substr(definition_of(rules, thing).name.size())};
  }
  return {test.kind, test.kind == Kind::formula ? written : underscores_to_spaces(written)};
}

/// `others` are further things that the row's neighbours rule out in the same way.
LinkedText row_in_words(const Ruleset& rules, const ConditionLiteral& row,
                        std::vector<LinkedText> others = {}) {
  const Requirement& test = row.requirement();
  if (test.kind == Kind::unit_flag && test.as<UnitFlag>() == UnitFlag::non_mil) {
    return std::string(row.present ? "are civilian" : "are military").append(range_in_words(test));
  }
  if (test.kind == Kind::min_move_frags && test.value == 1) {
    return row.present ? "have moves left" : "have no moves left";
  }
  const RowPhrase phrase = phrase_of(rules, row);
  others.insert(others.begin(), phrase.value);
  const HelpPhrases& phrases = info_of(phrase.kind).phrases;
  const auto placeholder = [&](std::string_view name) {
    return name == "s" ? LinkedText(test.value == 1 ? "" : "s") : join_linked(others, "or");
  };
  return fill_pattern(row.present ? phrases.present : phrases.absent, placeholder) +
         std::string(range_in_words(test)) + (test.survives ? ", now or once" : "");
}

/// If the row rules out a definition, takes out the other parts that rule out one of its kind at
/// its range, and gives those definitions.
std::vector<LinkedText> take_like_exclusions(const Ruleset& rules, const ConditionLiteral& row,
                                             ConditionParts& parts) {
  const auto pattern_of = [](const ConditionLiteral& each) {
    Requirement pattern = each.requirement();
    pattern.value = 0;
    return !each.present && pattern.comparison == Comparison::not_equal &&
                   definition_named_by(pattern)
               ? std::optional(pattern)
               : std::nullopt;
  };
  std::vector<LinkedText> others;
  std::erase_if(parts, [&](const Condition* part) {
    const ConditionLiteral other = as_literal(*part);
    if (other.atom == nullptr || !pattern_of(row) || pattern_of(other) != pattern_of(row)) {
      return false;
    }
    others.push_back(link_to(rules, definition_named_by(other.requirement())));
    return true;
  });
  return others;
}

const Condition* take_first(ConditionParts& parts) {
  const Condition* first = parts.front();
  parts.erase(parts.begin());
  return first;
}

/// Where the rows require one type of unit, its class and flags go without saying.
void drop_rows_implied_by_type(const Ruleset& rules, ConditionParts& rows) {
  for (const Condition* part : ConditionParts(rows)) {
    const ConditionLiteral typed = as_literal(*part);
    if (typed.present && typed.requirement().kind == Kind::unit_type) {
      std::erase_if(rows, [&](const Condition* other) {
        const ConditionLiteral row = as_literal(*other);
        return row.requirement().kind != Kind::unit_type &&
               passes(rules, row.requirement(), typed.requirement().as<UnitTypeId>()) ==
                   row.present;
      });
    }
  }
}

/// Takes out the rows about the context's own unit, and puts them as one phrase, such as "Land
/// units that are military".
LinkedText take_unit_rows(const Ruleset& rules, ConditionParts& parts) {
  const auto own = std::ranges::stable_partition(parts, [](const Condition* part) {
    const ConditionLiteral row = as_literal(*part);
    return row.atom == nullptr || !tests_of_a_unit.contains(row.requirement().kind) ||
           row.requirement().range != Range::local;
  });
  ConditionParts rows(own.begin(), own.end());
  parts.erase(own.begin(), own.end());
  drop_rows_implied_by_type(rules, rows);
  LinkedText noun;
  std::vector<LinkedText> clauses;
  while (!rows.empty()) {
    const ConditionLiteral row = as_literal(*take_first(rows));
    const RowPhrase phrase = phrase_of(rules, row);
    if (noun.empty() && row.present &&
        (phrase.kind == Kind::unit_type || phrase.kind == Kind::unit_class)) {
      noun = phrase.value + (phrase.kind == Kind::unit_class ? " units" : "");
    } else {
      clauses.push_back(row_in_words(rules, row, take_like_exclusions(rules, row, rows)));
    }
  }
  if (clauses.empty()) {
    return noun;
  }
  return (noun.empty() ? "units" : noun) + " that " + join_linked(std::move(clauses), "and");
}

LinkedText operand_in_words(const Ruleset& rules, const Condition& operand) {
  const LinkedText words = in_words(rules, operand);
  return conjuncts(operand).size() > 1 ? "(" + words + ")" : words;
}

/// It may take others out of the `rest`, to say them in the same phrase.
LinkedText part_in_words(const Ruleset& rules, const Condition& part, ConditionParts& rest) {
  using Op = Condition::Op;
  if (const ConditionLiteral row = as_literal(part); row.atom != nullptr) {
    return (tests_of_a_unit.contains(row.requirement().kind) ? "units that " : "") +
           row_in_words(rules, row, take_like_exclusions(rules, row, rest));
  }
  if (part.op == Op::negation) {
    return "not (" + in_words(rules, part.operand()) + ")";
  }
  if (part.op == Op::neighbour_cells || part.op == Op::neighbour_groups) {
    return fmt::format("{} or more neighbouring {} with ", part.count,
                       part.op == Op::neighbour_cells ? "tiles" : "cities") +
           operand_in_words(rules, part.operand());
  }
  std::vector<LinkedText> choices;
  for (const Condition& operand : part.operands) {
    choices.push_back(operand_in_words(rules, operand));
  }
  if (choices.empty()) {
    return "what can never be";
  }
  return (choices.size() > 1 ? "either " : "") + join_linked(choices, "or");
}

/// The conjuncts that a player is told of.
ConditionParts shown_parts(const Condition& condition, const Condition* omitted = nullptr) {
  ConditionParts parts = conjuncts(condition);
  std::erase_if(parts, [&](const Condition* part) {
    const Condition* atom = as_literal(*part).atom;
    return atom != nullptr && (atom == omitted || atom->quiet);
  });
  return parts;
}

LinkedText parts_in_words(const Ruleset& rules, ConditionParts parts, LinkedText last = {}) {
  std::vector<LinkedText> words;
  while (!parts.empty()) {
    const Condition* part = take_first(parts);
    words.push_back(part_in_words(rules, *part, parts));
  }
  words.push_back(std::move(last));
  return join_linked(std::move(words), "and");
}

/// The row that requires an output, if the effect's phrase has a place for it.
const Condition* output_row(const Effect& effect) {
  for (const ConditionLiteral& row : literals(effect.condition)) {
    if (row.present && row.requirement().kind == Kind::output_type &&
        info_of(effect.type).phrase.find("{output}") != std::string_view::npos) {
      return row.atom;
    }
  }
  return nullptr;
}

std::string_view output_in_words(const Effect& effect) {
  const Condition* output = output_row(effect);
  const std::string_view term =
      output != nullptr ? term_in_words(output->requirement, true) : "each output";
  const bool is_one = (effect.value == 1 || effect.value == -1) &&
                      info_of(effect.type).phrase.find("{+} {output}") != std::string_view::npos;
  return is_one && term == "shields" ? "shield" : term;
}

/// Where an effect holds, given the range at which it requires the thing being described.
std::string_view scope_in_words(const Effect& effect, const Requirement& subject) {
  const ContextSlots context = info_of(effect.type).context;
  const bool is_of_cities =
      context.contains(ContextSlot::city) && !context.contains(ContextSlot::unit_type);
  const bool is_building = subject.kind == Kind::building || subject.kind == Kind::building_flag;
  switch (subject.range) {
    case Range::cardinal:
    case Range::adjacent: return " on or next to its tile";
    case Range::city:
      return info_of(subject.kind).test.is_of_ground() ? " in a city near it" : " in this city";
    case Range::trade_route: return " in this city and its trading partners";
    case Range::continent: return " in your cities on this continent";
    case Range::player: return is_building && is_of_cities ? " in all your cities" : "";
    case Range::team: return " for your team";
    case Range::alliance: return " for your alliance";
    case Range::world: return " for every nation";
    default: return "";
  }
}

/// Turns "from each specialist" into "from each of the Scientists", and takes the row that says so.
LinkedText with_specialist_named(const Ruleset& rules, const std::string& gain,
                                 ConditionParts& parts) {
  constexpr std::string_view any = "specialist";
  const auto row = std::ranges::find_if(parts, [](const Condition* part) {
    return part->op == Condition::Op::atom && part->requirement.kind == RequirementKind::specialist;
  });
  if (row == parts.end() || !gain.ends_with(any)) {
    return gain;
  }
  const LinkedText kind = link_to(rules, (*row)->requirement.as<SpecialistId>());
  parts.erase(row);
  return gain.substr(0, gain.size() - any.size()) + "of the " + kind;
}

}  // namespace

LinkedText in_words(const Ruleset& rules, const Condition& condition) {
  ConditionParts parts = shown_parts(condition);
  LinkedText units = take_unit_rows(rules, parts);
  return parts_in_words(rules, parts, std::move(units));
}

bool can_never_hold(const Condition& condition) {
  return std::ranges::any_of(conjuncts(condition), [](const Condition* part) {
    return part->op == Condition::Op::any && part->operands.empty();
  });
}

std::string gain_in_words(const Effect& effect) {
  const std::int64_t value = effect.value;
  const std::string plural = value == 1 || value == -1 ? "" : "s";
  const std::string_view phrase = info_of(effect.type).phrase;
  bool has_number = false;
  const auto placeholder = [&](std::string_view name) -> std::string {
    if (name == "output") {
      return std::string(output_in_words(effect));
    }
    if (name == "s") {
      return plural;
    }
    has_number = true;
    if (name == "moves") {
      return value >= every_move ? "all moves" : fmt::format("{:+} move fragment{}", value, plural);
    }
    return name == "n" ? std::to_string(value) : fmt::format("{:+}", name == "+" ? value : -value);
  };
  const std::string text = fill_pattern(phrase, placeholder).plain();
  return has_number || value > 0 ? text : fmt::format("undoes \"{}\"", text);
}

LinkedText in_words(const Ruleset& rules, const Effect& effect, const Condition* subject) {
  ConditionParts parts = shown_parts(effect.condition, subject);
  std::erase(parts, output_row(effect));
  LinkedText text = with_specialist_named(rules, gain_in_words(effect), parts);
  if (subject != nullptr) {
    text += std::string(scope_in_words(effect, subject->requirement));
  }
  // In the context of this effect the unit is the attacker.
  const bool is_of_attacker = effect.type == EffectType::defend_bonus;
  if (const LinkedText units = take_unit_rows(rules, parts); !units.empty()) {
    text += (is_of_attacker ? " against " : " for ") + units;
  } else if (is_of_attacker && subject != nullptr &&
             tests_of_a_unit.contains(subject->requirement.kind)) {
    text += " against it";
  }
  if (const LinkedText rest = parts_in_words(rules, parts); !rest.empty()) {
    text += ", with " + rest;
  }
  if (effect.type == EffectType::output_penalty_tile &&
      rules.city.celebration_spares_tile_penalty) {
    text += ", unless the city celebrates";
  }
  if (effect.multiplier) {
    text += ", scaled by the policy " + link_to(rules, effect.multiplier);
  }
  // The author keeps some of its requirements from players, but it must not seem to have none.
  return shown_parts(effect.condition).size() < conjuncts(effect.condition).size()
             ? text + ", in some cases"
             : text;
}

LinkedText in_words(const Ruleset& rules, const ActionEnabler& enabler) {
  ConditionParts parts = shown_parts(enabler.actor);
  const LinkedText units = take_unit_rows(rules, parts);
  const LinkedText rest = parts_in_words(rules, parts);
  const LinkedText target = in_words(rules, enabler.target);
  return (units.empty() ? "any unit" : units) + (rest.empty() ? "" : ", with " + rest) +
         (target.empty() ? "" : "; at the target, " + target);
}

}  // namespace civrules
