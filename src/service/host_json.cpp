#include "service/host_json.hpp"

#include "base/overloaded.hpp"
#include "wire/views.hpp"

namespace civrules::service {
namespace {

using host::HostContext;
using host::HostId;

constexpr auto id_parts =
    std::to_array<std::pair<std::string_view, std::optional<HostId> HostContext::*>>({
        {"player", &HostContext::player},
        {"other_player", &HostContext::other_player},
        {"city", &HostContext::city},
        {"unit", &HostContext::unit},
        {"tile", &HostContext::tile},
        {"other_tile", &HostContext::other_tile},
    });

constexpr auto named_parts =
    std::to_array<std::pair<std::string_view, std::string HostContext::*>>({
        {"building", &HostContext::building},
        {"unit_type", &HostContext::unit_type},
        {"output", &HostContext::output},
        {"specialist", &HostContext::specialist},
        {"action", &HostContext::action},
        {"extra", &HostContext::extra},
        {"activity", &HostContext::activity},
        {"vision_layer", &HostContext::vision_layer},
        {"intelligence", &HostContext::intelligence},
        {"thing", &HostContext::thing},
        {"reason", &HostContext::reason},
    });

void add_unless_empty(Json& object, std::string_view key, std::string_view text) {
  if (!text.empty()) {
    object[key] = text;
  }
}

Json context_of(const HostContext& host_context) {
  Json context = Json::object();
  for (const auto& [name, part] : id_parts) {
    if (host_context.*part) {
      context[name] = *(host_context.*part);
    }
  }
  for (const auto& [name, part] : named_parts) {
    add_unless_empty(context, name, host_context.*part);
  }
  return context;
}

std::string_view state_name(QueuedOutcome::Status status) {
  switch (status) {
    case QueuedOutcome::Status::applied: return "applied";
    case QueuedOutcome::Status::skipped: return "skipped";
    case QueuedOutcome::Status::to_apply: break;
  }
  return "to_apply";
}

RpcErrorCode code_of(host::HostErrorKind fault) {
  switch (fault) {
    case host::HostErrorKind::unknown_name: return RpcErrorCode::unknown_name;
    case host::HostErrorKind::unknown_id: return RpcErrorCode::unknown_id;
    case host::HostErrorKind::out_of_range: return RpcErrorCode::out_of_range;
    case host::HostErrorKind::conflict: return RpcErrorCode::conflict;
    case host::HostErrorKind::busy: return RpcErrorCode::busy;
    case host::HostErrorKind::bad_rules: return RpcErrorCode::bad_rules;
    case host::HostErrorKind::bad_state: return RpcErrorCode::bad_state;
    case host::HostErrorKind::runaway: return RpcErrorCode::runaway;
    case host::HostErrorKind::missing_fact: return RpcErrorCode::missing_fact;
    case host::HostErrorKind::bad_argument: break;
  }
  return RpcErrorCode::invalid_params;
}

}  // namespace

std::string_view text_in(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() ? found->get_ref<const std::string&>() : std::string_view();
}

HostId id_in(const Json& object, std::string_view key) {
  return value_in<HostId>(object, key).value_or(0);
}

HostContext host_context_in(const Json& params, std::string_view key) {
  HostContext host_context;
  if (const auto context = params.find(key); context != params.end()) {
    for (const auto& [name, part] : id_parts) {
      host_context.*part = value_in<HostId>(*context, name);
    }
    for (const auto& [name, part] : named_parts) {
      host_context.*part = text_in(*context, name);
    }
    host_context.exact = value_in<bool>(*context, "exact").value_or(false);
  }
  return host_context;
}

Json json_of(Truth truth) {
  switch (truth) {
    case Truth::yes: return "yes";
    case Truth::no: return "no";
    case Truth::maybe: break;
  }
  return "maybe";
}

Json json_of(const host::HostOutcome& host_outcome, std::string_view message) {
  Json outcome;
  outcome["state"] = state_name(host_outcome.status);
  outcome["kind"] = host_outcome.kind;
  outcome["amount"] = host_outcome.amount;
  // Many JSON readers would round a number of 64 bits.
  outcome["draw"] = std::to_string(host_outcome.draw);
  outcome["context"] = context_of(host_outcome.host_context);
  outcome["rule"] = host_outcome.rule;
  add_unless_empty(outcome, "place", host_outcome.place);
  add_unless_empty(outcome, "name", host_outcome.name);
  add_unless_empty(outcome, "event", host_outcome.event);
  add_unless_empty(outcome, "message", message);
  add_unless_empty(outcome, "fault", host_outcome.fault);
  if (!host_outcome.audience.empty()) {
    outcome["audience"] = host_outcome.audience;
  }
  for (const host::OutcomeTableCell& cell : host_outcome.table) {
    Json& written = outcome["cells"].emplace_back();
    written = {{"row", cell.row}, {"column", cell.column}, {"value", cell.value}};
    add_unless_empty(written, "name", cell.name);
  }
  return outcome;
}

Json json_of(const OfferedChoice& choice, const host::HostState& state) {
  Json json = wire::json_of(choice, state.world.rules());
  json["context"] = context_of(host_context_of(state, choice.context));
  for (std::size_t at = 0; at < choice.options.size(); ++at) {
    if (const std::optional<int> weight = choice.options[at].weight) {
      json["options"][at]["weight"] = *weight;
    }
  }
  return json;
}

Json json_of(const host::HostDefinition& definition) {
  return {{"name", definition.name},
          {"display_name", definition.display_name},
          {"help", definition.help}};
}

Json json_of(const host::RuleExplanation& finding) {
  Json json{{"rule", finding.rule}, {"value", finding.value}, {"obstacles", finding.obstacles}};
  add_unless_empty(json, "place", finding.place);
  return json;
}

Json json_of(const host::FactRead& read, const host::HostRules& host_rules) {
  Json json{{"fact", read.fact}, {"was_set", read.was_set}};
  add_unless_empty(json, "name", read.name);
  add_unless_empty(json, "place", host_rules.place(read.span));
  return json;
}

Json json_of(const host::FactValue& stated) {
  Json json{{"value", stated.value}};
  if (stated.other) {
    json["other"] = *stated.other;
  }
  add_unless_empty(json, "name", stated.name);
  return json;
}

Json json_of(const RuleEntry& entry) {
  return std::visit(Overloaded{[](const std::vector<RuleEntry>& items) { return list_of(items); },
                               [](const auto& plain) { return Json(plain); }},
                    host::value_of(entry));
}

Json json_of(const OutputAmounts& amounts) {
  Json json;
  for (const OutputType output : all_outputs) {
    json[name_of(output)] = amounts[output];
  }
  return json;
}

Json json_of(const host::CityReport& report) {
  return {{"production", json_of(report.production)},
          {"waste", json_of(report.waste)},
          {"usage", json_of(report.usage)},
          {"surplus", json_of(report.surplus)},
          {"gold_upkeep", report.gold_upkeep},
          {"happy", report.mood.happy},
          {"content", report.mood.content},
          {"unhappy", report.mood.unhappy},
          {"angry", report.mood.angry},
          {"in_disorder", report.mood.in_disorder()},
          {"is_happy", report.happy},
          {"is_celebrating", report.celebrating},
          {"pollution", report.pollution},
          {"plague_risk", report.plague_risk},
          {"granary_size", report.granary_size},
          {"may_grow", report.may_grow},
          {"radius_sq", report.radius_sq}};
}

Json json_of(const CombatOdds& odds) {
  return {{"attack_power", odds.attack_power},
          {"defense_power", odds.defense_power},
          {"attacker_firepower", odds.attacker_firepower},
          {"defender_firepower", odds.defender_firepower},
          {"win_chance", odds.win_chance}};
}

Json json_of(const host::Legality& legality) {
  Json json{{"is_legal", !legality.obstacle}};
  if (legality.obstacle) {
    json["reason"] = legality.obstacle->name;
    json["text"] = legality.obstacle->english;
  }
  if (legality.price) {
    json["price"] = *legality.price;
  }
  if (!legality.action.empty()) {
    json["action"] = legality.action;
    json["chance"] = legality.chance;
    json["spends_actor"] = legality.spends_actor;
  }
  return json;
}

RpcError error_of(const host::HostError& error) {
  return {code_of(error.kind()), "{}", error.what()};
}

}  // namespace civrules::service
