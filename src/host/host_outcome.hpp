#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/events/message.hpp"
#include "host/host_context.hpp"

namespace civrules::host {

/// One filled cell of an outcome's table. A column that holds a list has a cell for each member.
struct OutcomeTableCell {
  std::size_t row = 0;
  std::string_view column;
  /// Empty for a plain number.
  std::string name;
  std::int64_t value = 0;
};

/// A `QueuedOutcome` as a host sees it, with names and the host's ids in place of the engine's.
struct HostOutcome {
  QueuedOutcome::Status status = QueuedOutcome::Status::to_apply;
  std::string_view kind;
  /// The section that the outcome is written in, or the discovery, and where that is.
  std::string rule;
  std::string place;
  /// Empty for a discovery's own outcome.
  std::string event;
  HostContext host_context;
  /// The thing that the outcome names, if any.
  std::string name;
  std::int64_t amount = 0;
  /// The mistake in the rules for which the outcome is skipped, if any.
  std::string fault;
  std::uint64_t draw = 0;
  /// The cells in order of row, with the columns of a Freeciv save. A unit whose type is picked by
  /// role or flag has a `candidate` cell for each such type. A random tech has an `except` cell for
  /// each tech that it must not be.
  std::vector<OutcomeTableCell> table;
  /// The players who get its message, if it has one.
  std::vector<HostId> audience;
};

HostOutcome host_outcome_of(const HostState& state, const QueuedOutcome& queued,
                            const PlaceholderValues& names);

}  // namespace civrules::host
