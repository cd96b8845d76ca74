#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "service/settings.hpp"
#include "wire/rpc.hpp"

namespace civrules::service {

using wire::ErrorCode;
using wire::Json;
using wire::RpcError;

/// What a client may do, by the token that it has shown.
enum class ClientRole : std::uint8_t { anonymous, user, game_operator };

/// A client, as methods know it. Each has one Caller, so a pointer to it identifies the client.
struct Caller {
  /// What the log calls the client.
  std::string name;
  ClientRole role = ClientRole::anonymous;
  /// Queues one message.
  std::function<void(std::string_view message)> send;
};

/// The handler of a JSON-RPC method. `params` is an object that has passed the schema. It throws an
/// RpcError if it fails.
using Method = std::function<Json(Caller& caller, const Json& params)>;
using Methods = std::map<std::string, Method, std::less<>>;

/// Methods that belong together, with what they keep between calls.
class MethodGroup {
 public:
  virtual ~MethodGroup() = default;

  /// Adds the group's handlers to the table.
  virtual void add_methods(Methods& methods) = 0;
  /// Called when a client has gone, to free what it held.
  virtual void forget(const Caller& caller) = 0;
  /// Called several times a second.
  virtual void tick() {}
};

class HostedGame;

/// `rules.*` and `world.*`.
std::unique_ptr<MethodGroup> world_methods(const ServiceSettings& settings);
/// `game.*` and `console.*`.
std::unique_ptr<MethodGroup> game_methods(HostedGame& game, const ServiceSettings& settings);

}  // namespace civrules::service
