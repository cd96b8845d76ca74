#pragma once

#include <optional>
#include <string_view>

#include <nlohmann/json.hpp>

#include "host/facts_read.hpp"
#include "host/order.hpp"
#include "host/questions.hpp"
#include "service/methods.hpp"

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
host::Situation situation_in(const Json& params, std::string_view key = "context");

// These write results and errors.

Json json_of(Truth truth);
Json json_of(const host::Order& order, std::string_view message);
Json json_of(const host::Definition& definition);
Json json_of(const host::Finding& finding);
Json json_of(const host::FactRead& read, const host::Rulebook& book);
Error error_of(const host::Error& error);

}  // namespace civrules::service
