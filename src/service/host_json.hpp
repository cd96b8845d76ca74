#pragma once

#include <optional>
#include <string_view>

#include <nlohmann/json.hpp>

#include "engine/events/choices.hpp"
#include "host/descriptions.hpp"
#include "host/facts/fact_reading.hpp"
#include "host/facts/facts_read.hpp"
#include "host/formulas.hpp"
#include "host/host_outcome.hpp"
#include "host/legality.hpp"
#include "host/questions.hpp"
#include "service/rpc_methods.hpp"

// Converts between JSON and the types of the host layer.

namespace civrules::service {

// These read parameters that have passed the schema. One that is absent is empty, or 0.

template <class Value>
std::optional<Value> value_in(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() ? std::optional(found->get<Value>()) : std::nullopt;
}

std::string_view text_in(const Json& object, std::string_view key);
host::HostId id_in(const Json& object, std::string_view key);
host::HostContext host_context_in(const Json& params, std::string_view key = "context");

// These write results and errors.

Json json_of(Truth truth);
Json json_of(const host::HostOutcome& host_outcome, std::string_view message);
Json json_of(const OfferedChoice& choice, const host::HostState& state);
Json json_of(const host::HostDefinition& definition);
Json json_of(const host::RuleExplanation& finding);
Json json_of(const host::FactRead& read, const host::HostRules& host_rules);
Json json_of(const host::FactValue& stated);
Json json_of(const RuleEntry& entry);
Json json_of(const OutputAmounts& amounts);
Json json_of(const host::CityReport& report);
Json json_of(const CombatOdds& odds);
Json json_of(const host::Legality& legality);
RpcError error_of(const host::HostError& error);

/// An array with the JSON of each thing. `more` holds any further arguments of json_of().
Json list_of(const auto& things, const auto&... more) {
  Json list = Json::array();
  for (const auto& thing : things) {
    list.push_back(json_of(thing, more...));
  }
  return list;
}

}  // namespace civrules::service
