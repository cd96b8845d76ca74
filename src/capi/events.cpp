// The C API for firing events, taking their outcomes, and ending a turn.

#include <utility>

#include "capi/boundary.hpp"

using namespace civrules;
using namespace civrules::capi;

namespace {

int state_in_c(Delivery::Status status) {
  switch (status) {
    case Delivery::Status::applied: return CIVRULES_APPLIED;
    case Delivery::Status::skipped: return CIVRULES_SKIPPED;
    case Delivery::Status::to_apply: break;
  }
  return CIVRULES_TO_APPLY;
}

/// Stores the outcome in `held`, and returns the C struct that points into it.
const civrules_outcome* hold(HeldOutcome& held, host::Order taken, std::string_view message) {
  held.order = std::move(taken);
  const host::Order& order = held.order;
  List<civrules_cell>& cells = held.cells;
  cells.clear();
  for (const host::TableCell& cell : order.table) {
    cells.add({.row = cell.row,
               .column = cells.keep(cell.column),
               .name = cells.keep_or_null(cell.name),
               .value = cell.value});
  }
  held.context = context_of(order.situation);
  held.outcome = {.state = state_in_c(order.status),
                  .kind = cells.keep(order.kind),
                  .name = cells.keep_or_null(order.name),
                  .amount = std::in_range<int>(order.amount) ? static_cast<int>(order.amount) : 0,
                  .draw = order.draw,
                  .cells = cells.first(),
                  .message = cells.keep_or_null(message),
                  .event = cells.keep_or_null(order.event),
                  .context = &held.context,
                  .rule = order.rule.c_str(),
                  .place = order.place.c_str(),
                  .amount64 = order.amount,
                  .fault = cells.keep_or_null(order.fault)};
  return &held.outcome;
}

}  // namespace

civrules_status civrules_fire(civrules_world* world, const char* event,
                              const civrules_context* context) {
  return guarded(world, [&] { world->host.fire(text(event, "event"), situation_of(context)); });
}

civrules_status civrules_next_outcome(civrules_world* world, const civrules_outcome** outcome) {
  clear(outcome);
  return guarded(world, [&] {
    require(outcome, "outcome");
    if (std::optional<host::Order> order = world->host.next_order()) {
      *outcome = hold(world->outcome, std::move(*order), world->host.message());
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
