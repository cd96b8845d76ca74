#pragma once

#include <memory>
#include <span>
#include <vector>

#include "service/service.hpp"
#include "wire/address.hpp"

namespace civrules::service {

/// Carries bytes between clients and a service, on one thread. No client is ever waited for.
class Server {
 public:
  explicit Server(Service& service);
  ~Server();

  /// Gives the addresses with their real ports. Throws if one cannot be had; and, before it opens
  /// any, if one can be reached from other machines and the service has no token.
  std::vector<wire::Address> listen(std::span<const wire::Address> addresses);
  /// Takes standard input and output as a client, which is the operator. It stops when they end.
  void serve_standard_streams();
  /// Until SIGTERM, SIGINT or SIGHUP.
  void run();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace civrules::service
