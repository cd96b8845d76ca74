#include "wire/client_socket.hpp"

#include <array>
// Boost 1.74's Asio needs this first.
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/write.hpp>
#include <fmt/core.h>
#include <poll.h>

#include "wire/line_splitter.hpp"
#include "wire/rpc.hpp"

namespace civrules::wire {

namespace asio = boost::asio;

struct ClientSocket::AsioState {
  asio::io_context context;
  asio::generic::stream_protocol::socket socket{context};
  LineSplitter lines;
};

namespace {

void check(const boost::system::error_code& failure) {
  if (failure) {
    throw ConnectionError(failure == asio::error::eof
                              ? "the service has closed the connection"
                              : "the connection is lost: " + failure.message());
  }
}

}  // namespace

ClientSocket::ClientSocket(const ServiceAddress& address) : asio_(std::make_unique<AsioState>()) {
  using asio::ip::tcp;
  try {
    if (address.is_unix()) {
      asio_->socket.connect(asio::local::stream_protocol::endpoint(address.path));
      return;
    }
    tcp::socket socket(asio_->context);
    asio::connect(
        socket, tcp::resolver(asio_->context).resolve(address.host, std::to_string(address.port)));
    socket.set_option(tcp::no_delay(true));
    socket.set_option(tcp::socket::keep_alive(true));
    asio_->socket = std::move(socket);
  } catch (const boost::system::system_error& failure) {
    throw ConnectionError(
        fmt::format("cannot connect to {}: {}", address.text(), failure.code().message()));
  }
}

ClientSocket::~ClientSocket() = default;

void ClientSocket::send(std::string line) {
  line += '\n';
  // If the service has hung up, receive() will find its reason, or else say so.
  boost::system::error_code ignored;
  asio::write(asio_->socket, asio::buffer(line), ignored);
}

std::optional<std::string> ClientSocket::next_line(bool waits) {
  while (true) {
    if (const auto line = asio_->lines.next(message_bytes + state_bytes)) {
      if (line->is_too_long) {
        throw ConnectionError("the service has sent a message that is too long");
      }
      return std::string(line->text);
    }
    if (pollfd source{descriptor(), POLLIN}; !waits && poll(&source, 1, 0) <= 0) {
      return std::nullopt;
    }
    std::array<char, 16'384> bytes;
    boost::system::error_code failure;
    const std::size_t count = asio_->socket.read_some(asio::buffer(bytes), failure);
    check(failure);
    asio_->lines.append({bytes.data(), count});
  }
}

int ClientSocket::descriptor() const {
  return asio_->socket.native_handle();
}

}  // namespace civrules::wire
