#include <algorithm>

#include <fmt/core.h>

#include "load/declarations.hpp"
#include "load/dialects/vocabulary.hpp"
#include "load/outcomes/formulas.hpp"
#include "load/outcomes/outcomes.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"
#include "rules/conditions/slots_read.hpp"
#include "rules/wording.hpp"

namespace civrules::load {
namespace {

using enum Dialect;

std::optional<EffectType> read_effect_type(const FieldReader& fields) {
  const ReadMode mode = fields.mode();
  const std::string_view key = type_key(fields);
  const auto name = fields.required_string(key);
  if (!name) {
    return std::nullopt;
  }
  if (key == "name" ? mode.dialect > v2_6 : mode.dialect < v2_5) {
    warn_of_extension(fmt::format("\"{}\" for the type of an effect", key), "refuses it",
                      name->span, mode, fields.report());
  }
  // Up to 2.4 Freeciv logs an effect of an unknown type and goes on.
  const Severity refusal = mode.is_up_to(v2_4) ? Severity::warning : Severity::error;
  const auto type = find_effect_type(name->text);
  if (!type) {
    Diagnostic& fault =
        fields.report().add(refusal, code::unknown_name, name->span,
                            fmt::format("no effect type is named \"{}\"", name->text));
    if (find_outcome_kind(name->text)) {
      fault.hint("that is the outcome of an event: add a requirement such as \"Event\", \"Hut\"");
    } else if (wants_hints(fields.report())) {
      fault.advice = suggestion(
          name->text, value_names(*fields.origin().rules, RequirementValueKind::effect_type));
    }
    return std::nullopt;
  }
  const Dialects known_to = info_of(*type).dialects;
  const bool exists = known_to.contains(mode.dialect) ||
                      check_dialect(fmt::format("the effect type \"{}\"", name->text), name->span,
                                    known_to, mode, refusal, fields.report());
  return exists ? type : std::nullopt;
}

MultiplierId read_multiplier(const Ruleset& rules, const FieldReader& fields) {
  const auto name = fields.string("multiplier");
  const MultiplierId found =
      name ? rules.multipliers.find(without_qualifier(name->text)) : MultiplierId();
  if (name && !found) {
    fields.report()
        .error(code::unknown_name, name->span, "no multiplier is named \"{}\"", name->text)
        .advice = choices(name->text, rules.multipliers.names());
  } else if (name) {
    note_name(multiplier_noun, found.value(), *name, fields.report());
  }
  return found;
}

/// Gives rows the answer that they have in a version which does not fill in the `unknown` parts of
/// the context, as our game always does.
void hide_slots(ContextSlots unknown, Condition& condition) {
  bool can_hold = true;
  std::erase_if(condition.operands, [&](const Condition& part) {
    const ConditionLiteral row = as_literal(part);
    if (row.atom == nullptr || !slots_read(row.requirement()).intersects(unknown)) {
      return false;
    }
    const bool always_holds = !row.present && info_of(row.requirement().kind).reads.is_no_if_empty;
    can_hold = can_hold && always_holds;
    return always_holds;
  });
  if (!can_hold) {
    add_to(condition, Condition::never());
  }
}

void read_standing_effect(RulesetLoader& loader, const FieldReader& fields) {
  const int errors = fields.report().error_count();
  const auto type = read_effect_type(fields);
  Effect effect{.section = std::string(fields.origin().implied ? "" : fields.section_name()),
                .span = fields.span(),
                .plugin = fields.origin().plugin,
                .type = type.value_or(EffectType{}),
                .value = type ? fields.integer("value", any_number).value_or(1) : 1,
                .multiplier = read_multiplier(loader.rules, fields),
                .condition = read_requirements(loader, fields)};
  if (!fields.record().values("req_random_range").empty()) {
    fields.reject(code::dropped_value, fields.span_of("req_random_range"),
                  "\"req_random_range\" needs an Event requirement", "and is ignored");
  }
  if (type && fields.report().error_count() == errors) {
    if (fields.mode().stock) {
      hide_slots(slots_unknown_to(fields.mode().dialect, *type), effect.condition);
    }
    loader.rules.effects.add(std::move(effect));
  }
}

/// Dice belong to their plugin, so that adding a plugin changes no other's rolls.
EventDieId die_of(RulesetLoader& loader, const FieldReader& fields) {
  Ruleset& rules = loader.rules;
  const PluginId plugin = fields.origin().plugin;
  std::string name = plugin ? "plugin " + rules.plugins[plugin].name : "ruleset";
  if (const auto own_name = fields.string("req_random_die")) {
    name.append(":").append(own_name->text);
  }
  if (const EventDieId known = rules.dice.find(name)) {
    return known;
  }
  count_against_limit(loader.die_count, limits::dice, "dice", fields.span_of("req_random_die"),
                      fields.origin());
  return rules.dice.add({{name, name}});
}

std::optional<RandomRange> read_chance(RulesetLoader& loader, const FieldReader& fields) {
  constexpr std::string_view key = "req_random_range";
  if (!fields.has(key)) {
    return std::nullopt;
  }
  const int errors = fields.report().error_count();
  std::vector<Formula> numbers;
  if (fields.origin().mode.is_strict()) {
    for (const syntax::EntryValue& value : fields.record().values(key)) {
      numbers.push_back(read_number(loader, fields, value, {key, any_sign, false}));
    }
  } else {
    // The rules of a game that the first release saved have no formulas here, and may have slips.
    for (const int number : fields.integers(key, any_number)) {
      numbers.push_back({.number = number});
    }
  }
  if (fields.report().error_count() != errors) {
    return std::nullopt;
  }
  const Span span = fields.span_of(key);
  if (numbers.size() < 2 || numbers.size() > 3) {
    fields.report()
        .error(code::bad_value, span, "\"{}\" takes two whole numbers, or three", key)
        .hint("0, 20 is a chance of 20%, and 0, 1, 6 is one in six");
    return std::nullopt;
  }
  numbers.resize(3, {.number = RollRange().sides});
  if (!std::ranges::all_of(numbers, &Formula::is_number)) {
    return RandomRange{{}, die_of(loader, fields), span, {{numbers[0], numbers[1], numbers[2]}}};
  }
  const auto constant = [&](std::size_t at) { return static_cast<int>(numbers[at].number); };
  const RandomRange range{{constant(0), constant(1), constant(2)}, die_of(loader, fields), span};
  if (range.low < 0 || range.low > range.high || range.high > range.sides || range.sides < 1) {
    fields.report().error(code::bad_value, span,
                          "\"{}\" must go from a lower number to a higher, within 0 and {}", key,
                          range.sides);
  }
  return range;
}

/// Takes the Event requirement out of the condition.
EventId take_event(Condition& condition, Report& report) {
  EventId event;
  Span first;
  std::erase_if(condition.operands, [&](const Condition& row) {
    const ConditionLiteral literal = as_literal(row);
    if (literal.atom == nullptr || literal.requirement().kind != RequirementKind::event) {
      return false;
    }
    if (!literal.present) {
      report.error(code::bad_value, row.span, "an Event requirement cannot be negated");
    } else if (event) {
      report.error(code::contradiction, row.span, "an effect can have only one Event requirement")
          .hint("write a section for each event")
          .also(first, "the first is here");
    } else {
      event = literal.requirement().as<EventId>();
      first = row.span;
    }
    return true;
  });
  return event;
}

/// A `cooldown` by itself is for each player, or for the world if the event has no player.
void read_once(RulesetLoader& loader, const FieldReader& fields, EventEffect& effect) {
  effect.cooldown = read_number(loader, fields, {"cooldown", from_one});
  if (effect.cooldown || fields.has("once")) {
    const bool has_player =
        !effect.event || loader.rules.events[effect.event].parts.contains(ContextSlot::player);
    fields.read("once", effect.once.emplace(has_player ? OnceScope::player : OnceScope::world));
  }
}

void read_event_effect(RulesetLoader& loader, const FieldReader& fields) {
  const int errors = fields.report().error_count();
  EventEffect effect{.section = std::string(fields.section_name()),
                     .span = fields.span(),
                     .plugin = fields.origin().plugin,
                     .condition = read_requirements(loader, fields, ConditionUse::event_effect),
                     .chance = read_chance(loader, fields)};
  effect.event = take_event(effect.condition, fields.report());
  if (fields.mode().has_stories()) {
    read_once(loader, fields, effect);
  }
  std::optional<Outcome> outcome = read_outcome(loader, fields);
  if (outcome && effect.event && fields.report().error_count() == errors) {
    effect.outcome = loader.rules.outcomes.add(std::move(*outcome));
    loader.rules.event_effects.add(std::move(effect));
  }
}

}  // namespace

void read_effects(RulesetLoader& loader) {
  read_outcome_sections(loader);
  for (const TopicSection& section : loader.sections(SectionTopic::effect)) {
    if (section.is_event_effect) {
      read_event_effect(loader, section);
    } else {
      read_standing_effect(loader, section);
    }
  }
}

}  // namespace civrules::load
