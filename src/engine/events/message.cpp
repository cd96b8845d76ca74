#include "engine/events/message.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/derived_facts.hpp"
#include "engine/events/deferred_outcomes.hpp"
#include "engine/events/formula_value.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

std::string topic_name(const Ruleset& rules, EventTopic topic) {
  switch (topic.kind) {
    case RequirementKind::tech: return rules.techs[TechId(topic.value)].display_name;
    case RequirementKind::building: return rules.buildings[BuildingId(topic.value)].display_name;
    case RequirementKind::government:
      return rules.governments[GovernmentId(topic.value)].display_name;
    case RequirementKind::achievement:
      return rules.achievements[AchievementId(topic.value)].display_name;
    case RequirementKind::disaster: return rules.disasters[DisasterId(topic.value)].display_name;
    case RequirementKind::discovery:
      return rules.discoveries[DiscoveryId(topic.value)].display_name;
    case RequirementKind::extra: return rules.extras[ExtraId(topic.value)].display_name;
    case RequirementKind::action: return title_of(rules.actions[ActionId(topic.value)]);
    case RequirementKind::variable: return rules.variables[RuleVariableId(topic.value)].name;
    default: return "something";
  }
}

/// `before` is the text so far.
std::string fill_in(const World& world, const Context& context, const PlaceholderValues& values,
                    const MessageSegment& part, std::string_view before = " ") {
  const Ruleset& rules = world.rules();
  const auto name_or = [&](const std::string& name, const char* stand_in,
                           const char* with_capital) -> std::string {
    if (!name.empty()) {
      return name;
    }
    const bool begins_sentence = before.empty() || before.ends_with(". ") ||
                                 before.ends_with("! ") || before.ends_with("? ");
    return begins_sentence ? with_capital : stand_in;
  };
  switch (*part.placeholder) {
    case MessagePlaceholder::player: return name_or(values.player, "somebody", "Somebody");
    case MessagePlaceholder::other_player:
      return name_or(values.other_player, "somebody", "Somebody");
    case MessagePlaceholder::city: return name_or(values.city, unnamed_city, "A city");
    case MessagePlaceholder::unit: {
      if (!values.unit.empty()) {
        return values.unit;
      }
      // The outcome may have killed the unit by now.
      const UnitTypeId type = context.unit_type || !world.has(context.unit)
                                  ? context.unit_type
                                  : world.unit(context.unit).type;
      return type ? rules.unit_types[type].display_name : "unit";
    }
    case MessagePlaceholder::terrain:
      return context.tile ? world.terrain(context.tile).display_name : "land";
    case MessagePlaceholder::thing: return topic_name(rules, context.topic);
    case MessagePlaceholder::value: return values.value;
    case MessagePlaceholder::turn: return std::to_string(world.date().turn);
    case MessagePlaceholder::year:
      return values.year.empty() ? year_text(rules, world.date()) : values.year;
    case MessagePlaceholder::variable: {
      const CityId city = world.has(context.city) ? context.city : CityId();
      const PlayerId player = world.has(context.player) ? context.player : PlayerId();
      return std::to_string(nearest_value(world, part.variable, {.player = player, .city = city}));
    }
  }
  return {};
}

bool is_in_audience(const World& world, Audience audience, const Context& context, PlayerId id) {
  switch (audience) {
    case Audience::player: return id == context.player;
    case Audience::other: return id == context.other_player;
    case Audience::team: return context.player && world.on_same_team(id, context.player);
    case Audience::embassies:
      return context.player && id != context.player && has_embassy(world, id, context.player);
    case Audience::everybody: return world.player(id).alive;
    case Audience::nobody: break;
  }
  return false;
}

}  // namespace

std::string year_text(const Ruleset& rules, const GameDate& date) {
  const CalendarRules& calendar = rules.calendar;
  std::string text = fmt::format("{} {}", std::abs(date.year),
                                 date.year < 0 ? calendar.negative_label : calendar.positive_label);
  if (calendar.fragments > 0) {
    const auto at = static_cast<std::size_t>(date.fragment);
    const bool named = at < calendar.fragment_names.size() && !calendar.fragment_names[at].empty();
    text += "/" + (named ? calendar.fragment_names[at] : std::to_string(at + 1));
  }
  return text;
}

std::string render_text(const World& world, const MessageTemplate& text, const Context& context,
                        const PlaceholderValues& values) {
  std::string filled;
  for (const MessageSegment& part : text) {
    filled += part.text;
    if (part.placeholder) {
      filled += fill_in(world, context, values, part, filled);
    }
  }
  return filled;
}

std::string render_pattern(const World& world, std::string_view pattern, const Context& context,
                           const PlaceholderValues& values, std::string_view change) {
  const bool is_loss = change.starts_with('-');
  std::string text;
  for_each_piece(pattern, [&](std::string_view plain, std::string_view placeholder) {
    text += plain;
    if (placeholder == gain_placeholder || placeholder == gains_placeholder) {
      text += fmt::format("{}{} {}", is_loss ? "lose" : "gain",
                          placeholder == gains_placeholder ? "s" : "", change.substr(1));
    } else if (placeholder == change_placeholder) {
      text += change;
    } else if (placeholder == nation_placeholder) {
      text += values.player;
    } else if (!placeholder.empty()) {
      text += fill_in(world, context, values,
                      {.placeholder = parse_name<MessagePlaceholder>(placeholder)});
    }
  });
  return text;
}

std::string render_message(const World& world, const QueuedOutcome& queued,
                           const PlaceholderValues& values) {
  constexpr std::size_t usual_length = 100;
  const MessageTemplate& message = world.rules().outcomes[queued.outcome].message;
  std::string text;
  text.reserve(message.empty() ? 0 : usual_length);
  for (const MessageSegment& part : message) {
    text += part.text;
    if (part.placeholder) {
      text += part.placeholder == MessagePlaceholder::value
                  ? render_value(world, queued, values)
                  : fill_in(world, queued.context, values, part, text);
    }
  }
  return text;
}

std::string render_default_message(const World& world, const QueuedOutcome& queued,
                                   const PlaceholderValues& values) {
  PlaceholderValues all = values;
  all.value = render_value(world, queued, values);
  return render_pattern(world, default_message(world.rules().outcomes[queued.outcome]),
                        queued.context, all, fmt::format("{:+}", queued.amount));
}

std::string render_value(const World& world, const QueuedOutcome& queued,
                         const PlaceholderValues& values) {
  const Outcome& outcome = world.rules().outcomes[queued.outcome];
  const OutcomeValue form = info_of(outcome.kind).value;
  if (!values.value.empty()) {
    return values.value;
  }
  if (form == OutcomeValue::label) {
    return render_text(world, outcome.label, queued.context, values);
  }
  if (form == OutcomeValue::relation) {
    return lower_case(value_name(world.rules(), outcome));
  }
  // For a variable, a player wants to read the amount and not the variable's name.
  const NamedDefinition* thing =
      form == OutcomeValue::variable ? nullptr : thing_named(world.rules(), outcome);
  return thing != nullptr ? thing->display_name : std::to_string(queued.amount);
}

std::vector<PlayerId> audience_of(const World& world, const QueuedOutcome& queued) {
  const BitSet<Audience> wanted = world.rules().outcomes[queued.outcome].audience;
  Context context = queued.context;
  drop_removed_parts(world, context);
  if (wanted == BitSet{Audience::player}) {
    return std::vector<PlayerId>(context.player ? 1 : 0, context.player);
  }
  std::vector<PlayerId> players;
  std::ranges::copy_if(world.players(), std::back_inserter(players), [&](PlayerId id) {
    return std::ranges::any_of(
        wanted, [&](Audience audience) { return is_in_audience(world, audience, context, id); });
  });
  return players;
}

}  // namespace civrules
