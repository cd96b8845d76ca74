#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
// Boost 1.74's Asio needs this first.
#include <utility>

#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>

#include "service/client_session.hpp"
#include "service/thread_pool.hpp"

namespace civrules::service {

/// How often timeouts are checked.
inline constexpr std::chrono::milliseconds tick_interval(100);

/// The asynchronous reading and writing of one client's streams. Its pending reads and writes keep
/// it alive. Its handlers run on any thread of the pool, but one at a time.
class ClientConnection : public std::enable_shared_from_this<ClientConnection> {
 public:
  using Stream = boost::asio::posix::stream_descriptor;

  /// The streams must have the same strand. For a socket there is no `output`: replies are written
  /// to `input`.
  ClientConnection(RpcService& service, ThreadPool& threads, Stream input,
                   std::optional<Stream> output, RpcCaller caller);

  // Any thread may call these three.

  bool is_open() const { return is_open_; }
  /// Begins to answer requests, and goes on by itself.
  void start();
  /// In place of start(): sends the error, and closes once that is written.
  void refuse(const RpcError& why);

  /// Closes at once, and drops whatever is still to be written. From outside the strand, call it
  /// only when the pool has stopped.
  void close();

  /// Called when it has closed with nothing left to write, or because a write has failed.
  std::function<void(const boost::system::error_code& write_failure)> on_finish;

 private:
  static constexpr std::size_t chunk_bytes = 16'384;

  bool is_socket() const { return !output_; }
  Stream& output() { return output_ ? *output_ : input_; }
  std::size_t backlog() const;
  bool is_backed_up() const { return backlog() > max_backlog_bytes; }

  /// A handler that calls the member function with the results of an operation.
  auto handler(auto member);
  /// Answers requests until it must wait for input or for a backlog to clear.
  void serve();
  /// Disconnects a client that has timed out. Standard input and output never time out.
  void tick(const boost::system::error_code& cancelled);
  void await_tick();
  void close_with_error(const RpcError& why);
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
  ThreadPool& threads_;
  const Stream::executor_type strand_;
  Stream input_;
  std::optional<Stream> output_;
  boost::asio::steady_timer tick_timer_{strand_};
  std::atomic<bool> is_open_ = true;
  std::array<char, chunk_bytes> chunk_{};

  /// Guards the next two, since other clients' requests send notifications from other threads.
  mutable std::mutex mutex_;
  /// Messages gather in `queued_` while `writing_` is on its way.
  std::string queued_;
  /// Whether serve() is running, which flushes when it ends.
  bool is_serving_ = false;

  std::string writing_;
  /// How much of `writing_` has been written.
  std::size_t written_ = 0;
  boost::system::error_code write_failure_;
  /// Runs while the client has a backlog to read and the backlog does not shrink.
  WaitTimer read_timer_;
  std::size_t last_backlog_ = 0;
  bool waits_for_reader_ = false;
  bool has_input_ended_ = false;
  /// Empty once the client has left, while its last replies are being written.
  std::optional<ClientSession> client_;
};

}  // namespace civrules::service
