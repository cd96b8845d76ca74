#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "service/settings.hpp"
#include "wire/rpc.hpp"

namespace civrules::service {

using wire::Error;
using wire::ErrorCode;
using wire::Json;

enum class Role : std::uint8_t { stranger, user, game_operator };

/// A client, as methods know it. Its address is its identity.
struct Caller {
  /// For the log.
  std::string name;
  Role role = Role::stranger;
  /// Queues one message.
  std::function<void(std::string_view message)> send;
};

/// Its parameters are an object that fits the schema. It throws an Error if it fails.
using Method = std::function<Json(Caller& caller, const Json& params)>;
using Methods = std::map<std::string, Method, std::less<>>;

/// Methods that belong together, with what they keep between calls.
class MethodGroup {
 public:
  virtual ~MethodGroup() = default;

  virtual void offer(Methods& methods) = 0;
  /// The client has gone.
  virtual void forget(const Caller& caller) = 0;
  /// Called several times a second.
  virtual void tick() {}
};

class HostedGame;

/// `rules.*` and `world.*`.
std::unique_ptr<MethodGroup> world_methods(const Settings& settings);
/// `game.*` and `console.*`.
std::unique_ptr<MethodGroup> game_methods(HostedGame& game, const Settings& settings);

}  // namespace civrules::service
