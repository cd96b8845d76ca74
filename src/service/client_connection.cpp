#include "service/client_connection.hpp"

#include <boost/asio/post.hpp>
#include <fmt/core.h>

namespace civrules::service {
namespace {

namespace asio = boost::asio;

/// How long a client's requests may run before their replies are sent.
constexpr std::chrono::milliseconds time_slice(1);

}  // namespace

ClientConnection::ClientConnection(RpcService& service, ThreadPool& threads, Stream input,
                                   std::optional<Stream> output, RpcCaller caller)
    : settings_(service.settings()),
      threads_(threads),
      strand_(input.get_executor()),
      input_(std::move(input)),
      output_(std::move(output)) {
  caller.send = [this](std::string_view message) { send(message); };
  client_.emplace(service, std::move(caller));
}

auto ClientConnection::handler(auto member) {
  return threads_.counted([self = shared_from_this(), member](const auto&... results) {
    std::invoke(member, *self, results...);
  });
}

void ClientConnection::start() {
  if (is_socket()) {
    await_tick();
  }
  asio::post(strand_, handler(&ClientConnection::serve));
}

void ClientConnection::refuse(const RpcError& why) {
  asio::post(strand_, [self = shared_from_this(), why] { self->close_with_error(why); });
}

std::size_t ClientConnection::backlog() const {
  const std::lock_guard lock(mutex_);
  return queued_.size() + writing_.size() - written_;
}

void ClientConnection::serve() {
  const auto set_serving = [this](bool is_serving) {
    const std::lock_guard lock(mutex_);
    is_serving_ = is_serving;
  };
  const Clock::time_point start = Clock::now();
  set_serving(true);
  bool has_more = true;
  while (client_ && !is_backed_up() && has_more && Clock::now() - start < time_slice) {
    has_more = client_->work();
  }
  set_serving(false);
  flush();
  if (!client_) {
    return;
  }
  if (has_more && is_backed_up()) {
    waits_for_reader_ = true;
  } else if (has_more) {
    asio::post(strand_, handler(&ClientConnection::serve));
  } else if (has_input_ended_ || client_->has_sent_http()) {
    finish();
  } else {
    read();
  }
}

void ClientConnection::await_tick() {
  tick_timer_.expires_after(tick_interval);
  tick_timer_.async_wait(handler(&ClientConnection::tick));
}

void ClientConnection::tick(const boost::system::error_code& cancelled) {
  if (cancelled || !is_open_) {
    return;
  }
  // A tick is late if a request took long, and the client is not to blame for that time.
  const Clock::duration elapsed =
      tick_interval + std::min<Clock::duration>(Clock::now() - tick_timer_.expiry(), tick_interval);
  await_tick();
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
  is_open_ = false;
  tick_timer_.cancel();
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
  if (!write_failure_) {
    flush();
  }
  if (writing_.empty()) {
    close();
    if (on_finish) {
      on_finish(write_failure_);
    }
  }
}

void ClientConnection::read() {
  input_.async_read_some(asio::buffer(chunk_), handler(&ClientConnection::on_read));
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
  const std::lock_guard lock(mutex_);
  const bool is_flush_due = is_serving_ || !queued_.empty();
  queued_ += message;
  queued_ += '\n';
  if (!is_flush_due) {
    asio::post(strand_, [connection = weak_from_this()] {
      if (const auto self = connection.lock()) {
        self->flush();
      }
    });
  }
}

void ClientConnection::flush() {
  if (!writing_.empty()) {
    return;
  }
  std::unique_lock lock(mutex_);
  writing_.swap(queued_);
  lock.unlock();
  if (!writing_.empty()) {
    write();
  }
}

void ClientConnection::write() {
  output().async_write_some(asio::buffer(writing_) + written_,
                            handler(&ClientConnection::on_written));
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
