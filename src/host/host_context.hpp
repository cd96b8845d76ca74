#pragma once

#include <optional>
#include <string>

#include "host/host_state.hpp"

namespace civrules::host {

/// A `Context` as a host gives it, by its own ids and by names. An empty name is a part left out.
struct HostContext {
  std::optional<HostId> player;
  std::optional<HostId> other_player;
  std::optional<HostId> city;
  std::optional<HostId> unit;
  std::optional<HostId> tile;
  std::optional<HostId> other_tile;
  std::string building;
  std::string unit_type;
  std::string output;
  std::string specialist;
  std::string action;
  std::string extra;
  std::string activity;
  std::string vision_layer;
  std::string intelligence;
  std::string reason;
  /// What an event is about. Other queries ignore it, so that an outcome's context can be passed to
  /// them unchanged.
  std::string thing;
  /// Unless this is set, missing parts are filled in: a city implies its owner and tile, and a unit
  /// implies its owner, its type, its tile and the city there.
  bool exact = false;
};

/// The kind of name that an event's `thing` is.
HostNameKind kind_of_topic(RequirementKind topic);

/// Turns the host's ids and names into the engine's. Throws if one is unknown.
Context resolve(const HostState& state, const HostContext& host_context);
/// The same for firing an event. Only the parts that the event can have are filled in.
Context resolve(const HostState& state, const HostContext& host_context, EventId event);

/// The contexts of an action's actor and target. The player and tile of each are the `other_player`
/// and `other_tile` of the other.
struct ActionContexts {
  Context actor;
  Context target;
};
ActionContexts resolve(const HostState& state, const HostContext& actor, const HostContext& target);

/// The reverse of resolve().
HostContext host_context_of(const HostState& state, const Context& context);

}  // namespace civrules::host
