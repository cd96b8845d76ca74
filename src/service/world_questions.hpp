#pragma once

#include <span>
#include <string_view>

#include "host/host_state.hpp"
#include "service/rpc_methods.hpp"

namespace civrules::service {

/// A `world.*` method that only reads its world.
struct WorldQuestion {
  std::string_view method;
  Json (*answer)(const host::HostState& state, const Json& params);
};

std::span<const WorldQuestion> world_questions();

// The results of `list` and `describe`, which `rules.*` has too.
Json list_definitions(const host::HostRules& host_rules, const Json& params);
Json describe_definition(const host::HostRules& host_rules, const Json& params);

}  // namespace civrules::service
