#include "service/socket_server.hpp"

#include <csignal>
#include <cstring>
#include <filesystem>
#include <list>
// Boost 1.74's Asio needs this first.
#include <utility>

#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "service/client_connection.hpp"

namespace civrules::service {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using SocketProtocol = asio::generic::stream_protocol;
using Stream = ClientConnection::Stream;

/// A listening socket. The destructor removes the file of a Unix socket.
struct ListeningSocket {
  explicit ListeningSocket(const asio::any_io_executor& strand) : acceptor(strand) {}
  ListeningSocket(const ListeningSocket&) = delete;
  ListeningSocket& operator=(const ListeningSocket&) = delete;
  ~ListeningSocket() {
    if (!path.empty()) {
      unlink(path.c_str());
    }
  }

  asio::basic_socket_acceptor<SocketProtocol> acceptor;
  /// For trying again after accepting has failed, as when descriptors have run out.
  asio::steady_timer retry_timer{acceptor.get_executor()};
  std::string path;
};

/// Restores a descriptor's flags in the destructor. Asio makes a stream non-blocking, which the
/// shell that shares it would not expect afterwards.
class DescriptorFlagsGuard {
 public:
  explicit DescriptorFlagsGuard(int descriptor) : descriptor_(descriptor) {}
  DescriptorFlagsGuard(const DescriptorFlagsGuard&) = delete;
  DescriptorFlagsGuard& operator=(const DescriptorFlagsGuard&) = delete;
  ~DescriptorFlagsGuard() { fcntl(descriptor_, F_SETFL, flags_); }

 private:
  int descriptor_;
  int flags_ = fcntl(descriptor_, F_GETFL);
};

template <class Work>
auto naming_address_on_error(const wire::ServiceAddress& address, Work work) {
  try {
    return work();
  } catch (const boost::system::system_error& failure) {
    throw std::runtime_error(
        fmt::format("cannot listen on {}: {}", address.text(), failure.code().message()));
  }
}

}  // namespace

class SocketServer::EventLoop {
 public:
  explicit EventLoop(RpcService& service) : service_(service) {
    std::signal(SIGPIPE, SIG_IGN);
    signals_.async_wait([this](boost::system::error_code, int) { context_.stop(); });
  }

  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop() {
    for (const auto& connection : connections_) {
      connection->close();
    }
  }

  SocketProtocol::endpoint resolve(const wire::ServiceAddress& address) {
    if (address.is_unix()) {
      return asio::local::stream_protocol::endpoint(address.path);
    }
    const tcp::endpoint endpoint =
        *tcp::resolver(context_).resolve(address.host, std::to_string(address.port)).begin();
    if (!endpoint.address().is_loopback() && service_.settings().token.empty()) {
      throw std::runtime_error(fmt::format(
          "other machines can reach {}, so it needs a token: set CIVRULES_TOKEN", address.text()));
    }
    return endpoint;
  }

  wire::ServiceAddress open_listener(wire::ServiceAddress address,
                                     const SocketProtocol::endpoint& endpoint) {
    if (address.is_unix() && is_stale_socket(address.path, endpoint)) {
      unlink(address.path.c_str());
    }
    ListeningSocket& listener = listeners_.emplace_back(accepting_);
    listener.acceptor.open(endpoint.protocol());
    listener.acceptor.set_option(asio::socket_base::reuse_address(true));
    listener.acceptor.bind(endpoint);
    listener.path = address.path;
    listener.acceptor.listen();
    accept(listener);
    if (!address.is_unix()) {
      const SocketProtocol::endpoint bound = listener.acceptor.local_endpoint();
      tcp::endpoint with_port;
      std::memcpy(with_port.data(), bound.data(), bound.size());
      address.port = with_port.port();
    }
    return address;
  }

  void serve_standard_streams() {
    const auto strand = asio::make_strand(context_);
    const auto connection = std::make_shared<ClientConnection>(
        service_, threads_, Stream(strand, dup(STDIN_FILENO)), Stream(strand, dup(STDOUT_FILENO)),
        RpcCaller{"the standard input", ClientRole::game_operator});
    connection->on_finish = [this](const boost::system::error_code& write_failure) {
      output_failure_ = write_failure;
      context_.stop();
    };
    connections_.push_back(connection);
    connection->start();
  }

  void run() {
    tick();
    threads_.run();
    if (output_failure_) {
      throw std::runtime_error("cannot write to standard output: " + output_failure_.message());
    }
  }

 private:
  /// Whether the path is a socket that a killed server has left behind.
  bool is_stale_socket(const std::string& path, const SocketProtocol::endpoint& endpoint) {
    std::error_code ignored;
    boost::system::error_code failure;
    return std::filesystem::is_socket(path, ignored) &&
           SocketProtocol::socket(context_).connect(endpoint, failure) ==
               asio::error::connection_refused;
  }

  void accept(ListeningSocket& listener) {
    listener.acceptor.async_accept(
        [this, &listener](boost::system::error_code failure, SocketProtocol::socket socket) {
          if (failure) {
            listener.retry_timer.expires_after(tick_interval);
            listener.retry_timer.async_wait(
                [this, &listener](boost::system::error_code) { accept(listener); });
          } else {
            start_connection(std::move(socket));
            accept(listener);
          }
        });
  }

  void start_connection(SocketProtocol::socket socket) {
    const ServiceSettings& settings = service_.settings();
    // A Unix socket has neither option.
    boost::system::error_code ignored;
    socket.set_option(tcp::no_delay(true), ignored);
    socket.set_option(asio::socket_base::keep_alive(true), ignored);

    const RpcCaller caller{fmt::format("client {}", ++clients_seen_),
                           settings.token.empty() ? ClientRole::user : ClientRole::anonymous};
    settings.log.info(caller.name + " has connected");
    const auto connection = std::make_shared<ClientConnection>(
        service_, threads_, Stream(asio::make_strand(context_), socket.release()), std::nullopt,
        caller);
    std::erase_if(connections_, [](const auto& each) { return !each->is_open(); });
    if (connections_.size() >= settings.max_connections) {
      connection->refuse(RpcError(RpcErrorCode::over_limit,
                                  "the service has its limit of {} connections",
                                  settings.max_connections));
    } else {
      connections_.push_back(connection);
      connection->start();
    }
  }

  /// This may wait for the game, or end its turn.
  void tick() {
    service_.tick();
    timer_.expires_after(tick_interval);
    timer_.async_wait(threads_.counted([this](boost::system::error_code) { tick(); }));
  }

  RpcService& service_;
  DescriptorFlagsGuard input_flags_{STDIN_FILENO};
  DescriptorFlagsGuard output_flags_{STDOUT_FILENO};
  asio::io_context context_;
  ThreadPool threads_{context_};
  asio::signal_set signals_{context_, SIGTERM, SIGINT, SIGHUP};
  asio::steady_timer timer_{context_};
  /// The next three are for the handlers of this strand.
  asio::any_io_executor accepting_{asio::make_strand(context_)};
  std::list<ListeningSocket> listeners_;
  std::vector<std::shared_ptr<ClientConnection>> connections_;
  std::uint64_t clients_seen_ = 0;
  boost::system::error_code output_failure_;
};

SocketServer::SocketServer(RpcService& service) : loop_(std::make_unique<EventLoop>(service)) {}

SocketServer::~SocketServer() = default;

std::vector<wire::ServiceAddress> SocketServer::listen(
    std::span<const wire::ServiceAddress> addresses) {
  std::vector<SocketProtocol::endpoint> endpoints;
  for (const wire::ServiceAddress& address : addresses) {
    endpoints.push_back(naming_address_on_error(address, [&] { return loop_->resolve(address); }));
  }
  std::vector<wire::ServiceAddress> opened;
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    opened.push_back(naming_address_on_error(
        addresses[i], [&] { return loop_->open_listener(addresses[i], endpoints[i]); }));
  }
  return opened;
}

void SocketServer::serve_standard_streams() {
  loop_->serve_standard_streams();
}

void SocketServer::run() {
  loop_->run();
}

}  // namespace civrules::service
