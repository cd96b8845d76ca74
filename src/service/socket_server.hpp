#pragma once

#include <memory>
#include <span>
#include <vector>

#include "service/rpc_service.hpp"
#include "wire/address.hpp"

namespace civrules::service {

/// Carries bytes between clients and a service, on a pool of threads. No client waits for
/// another's request, unless both are for the hosted game.
class SocketServer {
 public:
  explicit SocketServer(RpcService& service);
  ~SocketServer();

  /// Listens on the addresses, and gives them with their real ports. Throws if one cannot be bound.
  /// Also throws, before it opens any, if one can be reached from other machines and the service
  /// has no token.
  std::vector<wire::ServiceAddress> listen(std::span<const wire::ServiceAddress> addresses);
  /// Serves standard input and output as one client, who is the operator. run() returns when they
  /// end.
  void serve_standard_streams();
  /// Serves clients until SIGTERM, SIGINT or SIGHUP.
  void run();

 private:
  class EventLoop;
  std::unique_ptr<EventLoop> loop_;
};

}  // namespace civrules::service
