// The C API for firing events, taking their outcomes, and ending a turn.

#include <utility>

#include "capi/boundary.hpp"

using namespace civrules;
using namespace civrules::capi;

namespace {

int state_in_c(QueuedOutcome::Status status) {
  switch (status) {
    case QueuedOutcome::Status::applied: return CIVRULES_APPLIED;
    case QueuedOutcome::Status::skipped: return CIVRULES_SKIPPED;
    case QueuedOutcome::Status::to_apply: break;
  }
  return CIVRULES_TO_APPLY;
}

/// Stores the outcome in `stored`, and returns the C struct that points into it.
const civrules_outcome* store_outcome(StoredOutcome& stored, host::HostOutcome taken,
                                      std::string_view message) {
  stored.host_outcome = std::move(taken);
  const host::HostOutcome& host_outcome = stored.host_outcome;
  ResultList<civrules_cell>& cells = stored.cells;
  cells.clear();
  for (const host::OutcomeTableCell& cell : host_outcome.table) {
    cells.add({.row = cell.row,
               .column = cells.keep(cell.column),
               .name = cells.keep_or_null(cell.name),
               .value = cell.value});
  }
  stored.context = context_of(host_outcome.host_context);
  stored.outcome = {
      .state = state_in_c(host_outcome.status),
      .kind = cells.keep(host_outcome.kind),
      .name = cells.keep_or_null(host_outcome.name),
      .amount = std::in_range<int>(host_outcome.amount) ? static_cast<int>(host_outcome.amount) : 0,
      .draw = host_outcome.draw,
      .cells = cells.first(),
      .message = cells.keep_or_null(message),
      .event = cells.keep_or_null(host_outcome.event),
      .context = &stored.context,
      .rule = host_outcome.rule.c_str(),
      .place = host_outcome.place.c_str(),
      .amount64 = host_outcome.amount,
      .fault = cells.keep_or_null(host_outcome.fault),
      .audience = host_outcome.audience.data(),
      .audience_count = host_outcome.audience.size()};
  return &stored.outcome;
}

}  // namespace

civrules_status civrules_fire(civrules_world* world, const char* event,
                              const civrules_context* context) {
  return guarded(world, [&] { world->host.fire(text(event, "event"), host_context_of(context)); });
}

civrules_status civrules_next_outcome(civrules_world* world, const civrules_outcome** outcome) {
  clear(outcome);
  return guarded(world, [&] {
    require(outcome, "outcome");
    if (std::optional<host::HostOutcome> host_outcome = world->host.next_outcome()) {
      *outcome = store_outcome(world->outcome, std::move(*host_outcome), world->host.message());
    }
  });
}

civrules_status civrules_impossible(civrules_world* world) {
  return guarded(world, [&] { world->host.impossible(); });
}

civrules_status civrules_message(civrules_world* world, const char* value, const char** message) {
  clear(message);
  return guarded(world, [&] {
    require(message, "message");
    world->message = world->host.message(text(value, "value"));
    *message = world->message.c_str();
  });
}

civrules_status civrules_expire_variables(civrules_world* world) {
  return guarded(world, [&] { world->host.expire_variables(); });
}

civrules_status civrules_advance_discoveries(civrules_world* world, int64_t days) {
  return guarded(world, [&] { world->host.advance_discoveries(days); });
}

civrules_status civrules_inherit_discoveries(civrules_world* world, civrules_id city) {
  return guarded(world, [&] { world->host.inherit_discoveries(city); });
}
