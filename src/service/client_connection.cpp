#include "service/client_connection.hpp"

#include <boost/asio/post.hpp>
#include <fmt/core.h>

namespace civrules::service {
namespace {

namespace asio = boost::asio;

/// How long one client's requests may run before the others have their turn.
constexpr std::chrono::milliseconds time_slice(1);

}  // namespace

ClientConnection::ClientConnection(RpcService& service, Stream input, std::optional<Stream> output,
                                   RpcCaller caller)
    : settings_(service.settings()), input_(std::move(input)), output_(std::move(output)) {
  caller.send = [this](std::string_view message) { send(message); };
  client_.emplace(service, std::move(caller));
}

void ClientConnection::serve() {
  const Clock::time_point start = Clock::now();
  is_serving_ = true;
  bool has_more = true;
  while (client_ && !is_backed_up() && has_more && Clock::now() - start < time_slice) {
    has_more = client_->work();
  }
  is_serving_ = false;
  flush();
  if (!client_) {
    return;
  }
  if (has_more && is_backed_up()) {
    waits_for_reader_ = true;
  } else if (has_more) {
    asio::post(input_.get_executor(), [self = shared_from_this()] { self->serve(); });
  } else if (has_input_ended_ || client_->has_sent_http()) {
    finish();
  } else {
    read();
  }
}

void ClientConnection::tick(Clock::duration elapsed) {
  if (!is_socket()) {
    return;
  }
  const bool must_read = !client_ || is_backed_up();
  if (!must_read || backlog() < last_backlog_) {
    read_timer_.restart();
  }
  last_backlog_ = backlog();
  if (read_timer_.runs_out(elapsed, settings_.client_timeout)) {
    settings_.log.warning("dropped a client that does not read its replies");
    close();
  } else if (const auto fault = client_ ? client_->check_timeouts(elapsed) : std::nullopt) {
    close_with_error(*fault);
  }
}

void ClientConnection::close_with_error(const RpcError& why) {
  settings_.log.info(fmt::format("{} is sent away: {}", client_->name(), why.what()));
  send(error_message(why));
  finish();
}

void ClientConnection::close() {
  release_client();
  boost::system::error_code ignored;
  input_.close(ignored);
  output().close(ignored);
}

void ClientConnection::release_client() {
  if (client_) {
    settings_.log.info(client_->name() + " has left");
    client_.reset();
  }
}

void ClientConnection::finish() {
  release_client();
  if (writing_.empty()) {
    close();
    if (on_finish) {
      on_finish(write_failure_);
    }
  }
}

void ClientConnection::read() {
  input_.async_read_some(
      asio::buffer(chunk_),
      [self = shared_from_this()](boost::system::error_code failure, std::size_t count) {
        self->on_read(failure, count);
      });
}

void ClientConnection::on_read(const boost::system::error_code& failure, std::size_t count) {
  if (client_) {
    // The last message needs no line feed.
    has_input_ended_ = failure.failed();
    client_->receive(failure ? "\n" : std::string_view(chunk_.data(), count));
    serve();
  }
}

void ClientConnection::send(std::string_view message) {
  queued_ += message;
  queued_ += '\n';
  if (!is_serving_) {
    flush();
  }
}

void ClientConnection::flush() {
  if (writing_.empty() && !queued_.empty()) {
    writing_.swap(queued_);
    write();
  }
}

void ClientConnection::write() {
  output().async_write_some(
      asio::buffer(writing_) + written_,
      [self = shared_from_this()](boost::system::error_code failure, std::size_t count) {
        self->on_written(failure, count);
      });
}

void ClientConnection::on_written(const boost::system::error_code& failure, std::size_t count) {
  written_ += count;
  if (!failure && written_ < writing_.size()) {
    write();
  } else {
    written_ = 0;
    writing_.clear();
    if (writing_.capacity() > chunk_bytes) {
      writing_.shrink_to_fit();
    }
    if (failure) {
      write_failure_ = failure;
      finish();
      return;
    }
    flush();
  }
  if (!client_) {
    finish();
  } else if (!is_backed_up() && std::exchange(waits_for_reader_, false)) {
    serve();
  }
}

}  // namespace civrules::service
