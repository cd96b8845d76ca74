#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/events/queued_outcome.hpp"
#include "engine/world_facts.hpp"

namespace civrules {

/// Formats the date's year, such as "4000 BCE".
std::string year_text(const Ruleset& rules, const GameDate& date);

inline constexpr const char* unnamed_city = "a city";

/// The values of the placeholders that only the game or the host knows. Where a name is empty, a
/// general word stands in, such as "a city", so that no message has a hole.
struct PlaceholderValues {
  std::string player;
  std::string other_player;
  std::string city;
  /// For `{value}`. If empty, the outcome's amount or the thing that it names.
  std::string value;
  /// For `{year}`. If empty, year_text().
  std::string year;
  /// For `{unit}`. If empty, the name of its type.
  std::string unit;
};

/// A text that belongs to no outcome, with its placeholders filled in.
std::string render_text(const World& world, const MessageTemplate& text, const Context& context,
                        const PlaceholderValues& values);
/// The same for a default message or a preview. `change` is what `{change}` stands for.
std::string render_pattern(const World& world, std::string_view pattern, const Context& context,
                           const PlaceholderValues& values, std::string_view change);

/// The author's message for the outcome, with its placeholders filled in. Empty if there is none.
std::string render_message(const World& world, const QueuedOutcome& queued,
                           const PlaceholderValues& values);
/// The same for the default message of the outcome's kind.
std::string render_default_message(const World& world, const QueuedOutcome& queued,
                                   const PlaceholderValues& values);
/// What `{value}` stands for in those messages.
std::string render_value(const World& world, const QueuedOutcome& queued,
                         const PlaceholderValues& values);

/// The players who get the author's message for the outcome, sorted by id.
std::vector<PlayerId> audience_of(const World& world, const QueuedOutcome& queued);

}  // namespace civrules
