#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <string>

#include "service/concurrency_limit.hpp"
#include "service/rpc_methods.hpp"
#include "service/schema.hpp"

namespace civrules::service {

/// The limit on the bytes of world states in the unfinished messages of all clients together.
inline constexpr std::size_t states_in_transit_bytes = 2 * wire::state_bytes;

/// Answers requests. It knows nothing of sockets. Threads may share it, if each client's calls come
/// one at a time.
class RpcService {
 public:
  /// Both arguments must outlive the service.
  RpcService(const ServiceSettings& settings, HostedGame& game);
  RpcService(const RpcService&) = delete;
  RpcService& operator=(const RpcService&) = delete;

  const ServiceSettings& settings() const { return settings_; }

  using ReplyHandler = std::function<void(std::string_view reply)>;

  /// Passes on the reply to one request, which may be any JSON value. A notification gets none. If
  /// `refusal` is given, a well-formed request is answered with it and is not carried out.
  void answer(RpcCaller& caller, Json& request, const ReplyHandler& reply,
              const RpcError* refusal = nullptr);
  /// Called when a client has gone, to free what it held.
  void forget(const RpcCaller& caller);
  void tick();

  /// Reserves memory for a message that is longer than usual. False if other clients hold too much.
  bool reserve_memory(std::size_t bytes);
  void release_memory(std::size_t bytes) { reserved_bytes_ -= bytes; }
  /// To be held while a long message is parsed and answered, which takes many times its length.
  ConcurrencyLimit& long_messages() { return long_messages_; }

 private:
  /// Throws unless the caller may call the method with these parameters.
  const RpcMethod& checked_method(const RpcCaller& caller, const std::string& name,
                                  Json& params) const;
  std::unique_lock<std::mutex> lock_for(std::string_view method);
  Json log_in(RpcCaller& caller, const std::string& token) const;

  const ServiceSettings& settings_;
  OpenRpcSchema schema_;
  std::array<std::unique_ptr<RpcMethodGroup>, 2> groups_;
  RpcMethods methods_;
  std::atomic<std::size_t> reserved_bytes_ = 0;
  ConcurrencyLimit long_messages_;
};

}  // namespace civrules::service
