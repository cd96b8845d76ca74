#pragma once

#include <optional>
#include <string_view>

#include <nlohmann/json.hpp>

#include "engine/events/choices.hpp"
#include "host/facts/required_facts.hpp"
#include "host/host_outcome.hpp"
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
Json json_of(const host::RequiredHostFact& read, const host::HostRules& host_rules);
RpcError error_of(const host::HostError& error);

}  // namespace civrules::service
