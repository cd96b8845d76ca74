#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "service/settings.hpp"
#include "wire/rpc.hpp"

namespace civrules::service {

using wire::Json;
using wire::RpcError;
using wire::RpcErrorCode;

/// What a client may do, by the token that it has shown.
enum class ClientRole : std::uint8_t { anonymous, user, game_operator };

/// A client, as methods know it. Each has one RpcCaller, so a pointer to it identifies the client.
struct RpcCaller {
  /// What the log calls the client.
  std::string name;
  ClientRole role = ClientRole::anonymous;
  /// Queues one message. Any thread may call it.
  std::function<void(std::string_view message)> send;
  /// Whether it has ever taken a seat. One that has not can leave without waiting for the game.
  bool has_joined = false;
};

/// The handler of a JSON-RPC method. `params` is an object that has passed the schema. It throws an
/// RpcError if it fails.
using RpcMethod = std::function<Json(RpcCaller& caller, const Json& params)>;
using RpcMethods = std::map<std::string, RpcMethod, std::less<>>;

/// Methods that belong together, with what they keep between calls. Different clients' calls come
/// on different threads, at the same time.
class RpcMethodGroup {
 public:
  virtual ~RpcMethodGroup() = default;

  /// Adds the group's handlers to the table.
  virtual void add_methods(RpcMethods& methods) = 0;
  /// The lock to hold during a call of the method, and until its reply is queued. It is empty if
  /// the method needs none, or is not of this group.
  virtual std::unique_lock<std::mutex> lock_for(std::string_view /*method*/) { return {}; }
  /// Called when a client has gone, to free what it held.
  virtual void forget(const RpcCaller& caller) = 0;
  /// Called several times a second.
  virtual void tick() {}
};

class HostedGame;

/// `rules.*` and `world.*`.
std::unique_ptr<RpcMethodGroup> world_methods(const ServiceSettings& settings);
/// `game.*`, `console.*` and `screen.*`.
std::unique_ptr<RpcMethodGroup> game_methods(HostedGame& game, const ServiceSettings& settings);

}  // namespace civrules::service
