#pragma once

#include <optional>
#include <string_view>

#include "load/loader.hpp"

namespace civrules::load {

/// Reads the `[units_*]`, `[cities_*]` and `[outcome_*]` sections, which others refer to.
void read_outcome_sections(Loader& loader);

/// The outcome that an event effect or an `[outcome_*]` section gives. Nothing after a fault.
std::optional<Outcome> read_outcome(Loader& loader, const Fields& section);

/// `apply: type, value` in a discovery.
struct Application {
  Token type;
  std::optional<Token> value;
  Span span;
  std::string_view discovery;
};

OutcomeId read_applied_outcome(Loader& loader, const Application& application,
                               const Origin& origin);

/// The key that holds the type of an effect or an outcome, which has two spellings.
std::string_view type_key(const Fields& section);

}  // namespace civrules::load
