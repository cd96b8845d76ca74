#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
// Boost 1.74's Asio needs this first.
#include <utility>

#include <boost/asio/posix/stream_descriptor.hpp>

#include "service/client_session.hpp"

namespace civrules::service {

/// The asynchronous reading and writing of one client's streams. Its pending reads and writes keep
/// it alive.
class ClientConnection : public std::enable_shared_from_this<ClientConnection> {
 public:
  using Stream = boost::asio::posix::stream_descriptor;

  /// For a socket there is no `output`: replies are written to `input`.
  ClientConnection(RpcService& service, Stream input, std::optional<Stream> output,
                   RpcCaller caller);

  bool is_open() const { return input_.is_open(); }

  /// Answers requests until it must wait for input, for a backlog to clear, or for its next turn.
  /// It then goes on by itself.
  void serve();
  /// Disconnects a client that has timed out. Standard input and output never time out.
  void tick(Clock::duration elapsed);
  /// Sends the error, and closes once that is written.
  void close_with_error(const RpcError& why);
  /// Closes at once, and drops whatever is still to be written.
  void close();

  /// Called when it has closed with nothing left to write, or because a write has failed.
  std::function<void(const boost::system::error_code& write_failure)> on_finish;

 private:
  static constexpr std::size_t chunk_bytes = 16'384;

  bool is_socket() const { return !output_; }
  Stream& output() { return output_ ? *output_ : input_; }
  std::size_t backlog() const { return queued_.size() + writing_.size() - written_; }
  bool is_backed_up() const { return backlog() > max_backlog_bytes; }

  void release_client();
  /// Closes, once all is written.
  void finish();
  void read();
  void on_read(const boost::system::error_code& failure, std::size_t count);
  void send(std::string_view message);
  void flush();
  void write();
  void on_written(const boost::system::error_code& failure, std::size_t count);

  const ServiceSettings& settings_;
  Stream input_;
  std::optional<Stream> output_;
  std::array<char, chunk_bytes> chunk_{};
  /// Replies gather in `queued_` while `writing_` is on its way.
  std::string queued_;
  std::string writing_;
  /// How much of `writing_` has been written.
  std::size_t written_ = 0;
  boost::system::error_code write_failure_;
  /// Runs while the client has a backlog to read and the backlog does not shrink.
  WaitTimer read_timer_;
  std::size_t last_backlog_ = 0;
  bool is_serving_ = false;
  bool waits_for_reader_ = false;
  bool has_input_ended_ = false;
  /// Empty once the client has left, while its last replies are being written.
  std::optional<ClientSession> client_;
};

}  // namespace civrules::service
