#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "load/loader.hpp"

// Requirements and lists of them, in every dialect.

namespace civrules::load {

/// What a condition is for, which decides whether it may test an Event or an Effect.
enum class Usage : std::uint8_t {
  /// A rule that is asked at any time.
  standing_rule,
  /// May test an Effect. The `condition` of an event effect counts as this too.
  discovery,
  /// May test both.
  event_effect,
};

struct RequirementText {
  Token type;
  Token name;
  std::optional<Token> range;
  bool survives = false;
  /// Of the whole.
  Span span;
};

/// Reports why it gives nothing. Variables and the like must have been declared.
std::optional<Requirement> resolve(const RequirementText& text, const Origin& origin);
/// As `resolve`, after declaring what needs no declaration by the author.
std::optional<Requirement> read_requirement(Loader& loader, const RequirementText& text,
                                            const Origin& origin, Usage usage);

/// The rows of a table, which must all hold.
Condition read_list(Loader& loader, const Fields& section, std::string_view table);
/// The rows of a table, of which one must hold.
Condition read_alternatives(Loader& loader, const Fields& section, std::string_view table);
/// A section's `reqs`, `nreqs` and `condition`. The keys of an enabler have a prefix.
Condition read_requirements(Loader& loader, const Fields& section,
                            Usage usage = Usage::standing_rule, const std::string& prefix = {});

/// Makes `whole` ask for `more` as well, and keeps a list of rows flat.
void add_to(Condition& whole, Condition more);

/// "visits" for "visits >= 3".
std::string_view subject_of_comparison(std::string_view text);

}  // namespace civrules::load
