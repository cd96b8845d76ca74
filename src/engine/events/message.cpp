#include "engine/events/message.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include "engine/world.hpp"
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
    default: return {};
  }
}

std::string value_name(const Ruleset& rules, const QueuedOutcome& queued) {
  const Outcome& outcome = rules.outcomes[queued.outcome];
  // For a variable, a player wants to read the amount and not the variable's name.
  const bool is_variable = info_of(outcome.kind).value == OutcomeValue::variable;
  const NamedDefinition* thing = is_variable ? nullptr : thing_named(rules, outcome);
  return thing != nullptr ? thing->display_name : std::to_string(queued.amount);
}

/// The city's value if it is set there, else the player's, else the world's.
std::int64_t nearest_value(const World& world, RuleVariableId variable, const Context& context) {
  for (const VariableHolder holder :
       {VariableHolder{context.player, context.city}, VariableHolder{context.player}}) {
    if (const std::int64_t value = world.variables(holder)[variable].value; value != 0) {
      return value;
    }
  }
  return world.variables({})[variable].value;
}

std::string fill_in(const World& world, const QueuedOutcome& queued,
                    const PlaceholderValues& values, const MessageSegment& part) {
  const Ruleset& rules = world.rules();
  const Context& context = queued.context;
  switch (*part.placeholder) {
    case MessagePlaceholder::player: return values.player;
    case MessagePlaceholder::other_player: return values.other_player;
    case MessagePlaceholder::city: return values.city;
    case MessagePlaceholder::unit: {
      // The outcome may have killed the unit by now.
      const UnitTypeId type = context.unit_type || !world.has(context.unit)
                                  ? context.unit_type
                                  : world.unit(context.unit).type;
      return type ? rules.unit_types[type].display_name : "";
    }
    case MessagePlaceholder::terrain:
      return context.tile ? world.terrain(context.tile).display_name : "";
    case MessagePlaceholder::thing: return topic_name(rules, context.topic);
    case MessagePlaceholder::value:
      return values.value.empty() ? value_name(rules, queued) : values.value;
    case MessagePlaceholder::turn: return std::to_string(world.date().turn);
    case MessagePlaceholder::year:
      return values.year.empty() ? std::to_string(world.date().year) : values.year;
    case MessagePlaceholder::variable: {
      const CityId city = world.has(context.city) ? context.city : CityId();
      const PlayerId player = world.has(context.player) ? context.player : PlayerId();
      return std::to_string(nearest_value(world, part.variable, {.player = player, .city = city}));
    }
  }
  return {};
}

}  // namespace

std::string render_message(const World& world, const QueuedOutcome& queued,
                           const PlaceholderValues& values) {
  std::string text;
  for (const MessageSegment& part : world.rules().outcomes[queued.outcome].message) {
    text += part.text;
    if (part.placeholder) {
      text += fill_in(world, queued, values, part);
    }
  }
  return text;
}

std::string render_default_message(const World& world, const QueuedOutcome& queued,
                                   const PlaceholderValues& values) {
  std::string text;
  const auto append = [&](std::string_view plain, std::string_view placeholder) {
    text += plain;
    if (placeholder == gain_placeholder) {
      text += fmt::format("{} {}", queued.amount < 0 ? "lose" : "gain", std::abs(queued.amount));
    } else if (placeholder == nation_placeholder) {
      text += values.player;
    } else if (!placeholder.empty()) {
      text += fill_in(world, queued, values,
                      {.placeholder = parse_name<MessagePlaceholder>(placeholder)});
    }
  };
  for_each_piece(default_message(world.rules().outcomes[queued.outcome]), append);
  return text;
}

std::string render_value(const World& world, const QueuedOutcome& queued,
                         const PlaceholderValues& values) {
  return fill_in(world, queued, values, {.placeholder = MessagePlaceholder::value});
}

}  // namespace civrules
