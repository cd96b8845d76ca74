#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "service/methods.hpp"
#include "service/schema.hpp"

namespace civrules::service {

/// The limit on the bytes of world states in the unfinished messages of all clients together.
inline constexpr std::size_t states_in_transit_bytes = 2 * wire::state_bytes;

/// Answers requests. It knows nothing of sockets.
class Service {
 public:
  /// Both arguments must outlive the service.
  Service(const ServiceSettings& settings, HostedGame& game);
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  const ServiceSettings& settings() const { return settings_; }

  /// The reply to one request, which may be any JSON value. A notification gets none. If `refusal`
  /// is given, a well-formed request is answered with it and is not carried out.
  std::optional<std::string> answer(Caller& caller, Json& request,
                                    const RpcError* refusal = nullptr);
  /// Called when a client has gone, to free what it held.
  void forget(const Caller& caller);
  void tick();

  /// Reserves memory for a message that is longer than usual. False if other clients hold too much.
  bool reserve_memory(std::size_t bytes);
  void release_memory(std::size_t bytes) { reserved_bytes_ -= bytes; }

 private:
  Json call(Caller& caller, const std::string& name, Json& params);
  Json log_in(Caller& caller, const std::string& token) const;

  const ServiceSettings& settings_;
  OpenRpcSchema schema_;
  std::array<std::unique_ptr<MethodGroup>, 2> groups_;
  Methods methods_;
  std::size_t reserved_bytes_ = 0;
};

}  // namespace civrules::service
