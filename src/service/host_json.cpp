#include "service/host_json.hpp"

namespace civrules::service {
namespace {

using host::HostId;
using host::Situation;

constexpr auto id_parts =
    std::to_array<std::pair<std::string_view, std::optional<HostId> Situation::*>>({
        {"player", &Situation::player},
        {"other_player", &Situation::other_player},
        {"city", &Situation::city},
        {"unit", &Situation::unit},
        {"tile", &Situation::tile},
        {"other_tile", &Situation::other_tile},
    });

constexpr auto named_parts = std::to_array<std::pair<std::string_view, std::string Situation::*>>({
    {"building", &Situation::building},
    {"unit_type", &Situation::unit_type},
    {"output", &Situation::output},
    {"specialist", &Situation::specialist},
    {"action", &Situation::action},
    {"extra", &Situation::extra},
    {"activity", &Situation::activity},
    {"vision_layer", &Situation::vision_layer},
    {"intelligence", &Situation::intelligence},
    {"thing", &Situation::thing},
});

void add_unless_empty(Json& object, std::string_view key, std::string_view text) {
  if (!text.empty()) {
    object[key] = text;
  }
}

Json context_of(const Situation& situation) {
  Json context = Json::object();
  for (const auto& [name, part] : id_parts) {
    if (situation.*part) {
      context[name] = *(situation.*part);
    }
  }
  for (const auto& [name, part] : named_parts) {
    add_unless_empty(context, name, situation.*part);
  }
  return context;
}

std::string_view state_name(Delivery::Status status) {
  switch (status) {
    case Delivery::Status::applied: return "applied";
    case Delivery::Status::skipped: return "skipped";
    case Delivery::Status::to_apply: break;
  }
  return "to_apply";
}

ErrorCode code_of(host::Fault fault) {
  switch (fault) {
    case host::Fault::unknown_name: return ErrorCode::unknown_name;
    case host::Fault::unknown_id: return ErrorCode::unknown_id;
    case host::Fault::out_of_range: return ErrorCode::out_of_range;
    case host::Fault::conflict: return ErrorCode::conflict;
    case host::Fault::busy: return ErrorCode::busy;
    case host::Fault::bad_rules: return ErrorCode::bad_rules;
    case host::Fault::bad_state: return ErrorCode::bad_state;
    case host::Fault::runaway: return ErrorCode::runaway;
    case host::Fault::bad_argument: break;
  }
  return ErrorCode::invalid_params;
}

}  // namespace

std::string_view text_in(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() ? found->get_ref<const std::string&>() : std::string_view();
}

HostId id_in(const Json& object, std::string_view key) {
  return value_in<HostId>(object, key).value_or(0);
}

Situation situation_in(const Json& params, std::string_view key) {
  Situation situation;
  if (const auto context = params.find(key); context != params.end()) {
    for (const auto& [name, part] : id_parts) {
      situation.*part = value_in<HostId>(*context, name);
    }
    for (const auto& [name, part] : named_parts) {
      situation.*part = text_in(*context, name);
    }
    situation.exact = value_in<bool>(*context, "exact").value_or(false);
  }
  return situation;
}

Json json_of(Truth truth) {
  switch (truth) {
    case Truth::yes: return "yes";
    case Truth::no: return "no";
    case Truth::maybe: break;
  }
  return "maybe";
}

Json json_of(const host::Order& order, std::string_view message) {
  Json outcome;
  outcome["state"] = state_name(order.status);
  outcome["kind"] = order.kind;
  outcome["amount"] = order.amount;
  // Many JSON readers would round a number of 64 bits.
  outcome["draw"] = std::to_string(order.draw);
  outcome["context"] = context_of(order.situation);
  outcome["rule"] = order.rule;
  add_unless_empty(outcome, "place", order.place);
  add_unless_empty(outcome, "name", order.name);
  add_unless_empty(outcome, "event", order.event);
  add_unless_empty(outcome, "message", message);
  add_unless_empty(outcome, "fault", order.fault);
  for (const host::TableCell& cell : order.table) {
    Json& written = outcome["cells"].emplace_back();
    written = {{"row", cell.row}, {"column", cell.column}, {"value", cell.value}};
    add_unless_empty(written, "name", cell.name);
  }
  return outcome;
}

Json json_of(const host::Definition& definition) {
  return {{"name", definition.name},
          {"display_name", definition.display_name},
          {"help", definition.help}};
}

Json json_of(const host::Finding& finding) {
  Json json{{"rule", finding.rule}, {"value", finding.value}, {"obstacles", finding.obstacles}};
  add_unless_empty(json, "place", finding.place);
  return json;
}

Json json_of(const host::FactRead& read, const host::Rulebook& book) {
  Json json{{"fact", read.fact}, {"was_set", read.was_set}};
  add_unless_empty(json, "name", read.name);
  add_unless_empty(json, "place", book.place(read.span));
  return json;
}

Error error_of(const host::Error& error) {
  return {code_of(error.fault()), "{}", error.what()};
}

}  // namespace civrules::service
