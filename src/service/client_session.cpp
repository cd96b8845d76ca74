#include "service/client_session.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace civrules::service {
namespace {

/// The limit on a message from a client that has not logged in. It is enough for logging in.
constexpr std::size_t anonymous_message_bytes = 4096;
constexpr std::size_t long_message_bytes = 65'536;
constexpr std::size_t max_batch_requests = 10'000;

/// Any web page can make a browser post lines to a port on loopback.
bool is_http(std::string_view line) {
  return line.ends_with(" HTTP/1.1") || line.ends_with(" HTTP/1.0");
}

}  // namespace

struct ClientSession::BatchRequest {
  Json requests;
  std::size_t next = 0;
  std::string replies;
};

ClientSession::ClientSession(RpcService& service, RpcCaller caller)
    : service_(service), caller_(std::move(caller)) {}

ClientSession::~ClientSession() {
  release_memory();
  service_.forget(caller_);
}

std::size_t ClientSession::usual_limit() const {
  return caller_.role == ClientRole::anonymous ? anonymous_message_bytes : wire::message_bytes;
}

void ClientSession::grow_limit_for_state() {
  const std::string_view pending = lines_.pending();
  const bool is_full = pending.size() > wire::message_bytes + extra_bytes_;
  if (!is_full || caller_.role == ClientRole::anonymous || extra_bytes_ == wire::state_bytes ||
      !wire::has_state(pending)) {
    return;
  }
  was_denied_memory_ = !service_.reserve_memory(wire::message_bytes);
  if (!was_denied_memory_) {
    extra_bytes_ += wire::message_bytes;
    // The client gets as much time for each further piece as for a whole message.
    message_timer_.reset();
  }
}

void ClientSession::release_memory() {
  service_.release_memory(std::exchange(extra_bytes_, 0));
  was_denied_memory_ = false;
}

bool ClientSession::work() {
  if (batch_) {
    work_on_batch();
    return true;
  }
  grow_limit_for_state();
  const auto line = has_sent_http_ ? std::nullopt : lines_.next(usual_limit() + extra_bytes_);
  if (!line) {
    if (!lines_.is_within_line()) {
      message_timer_.reset();
    } else if (!message_timer_) {
      message_timer_.emplace();
    }
    return false;
  }
  message_timer_.reset();
  try {
    take_message(*line);
  } catch (const RpcError& error) {
    caller_.send(error_message(error));
  } catch (const std::bad_alloc&) {
    caller_.send(error_message(
        RpcError(RpcErrorCode::over_limit, "the service lacks the memory for this message")));
  }
  if (!batch_) {
    release_memory();
  }
  return true;
}

void ClientSession::check_length(const wire::LineSplitter::ReceivedLine& line) const {
  if (line.is_too_long && was_denied_memory_) {
    throw RpcError(RpcErrorCode::over_limit,
                   "the service is receiving its limit of {} MiB of states: try again",
                   states_in_transit_bytes / limits::mebibyte);
  }
  const std::size_t in_states =
      line.text.size() > usual_limit() ? wire::bytes_in_states(line.text) : 0;
  if (line.is_too_long ? extra_bytes_ == wire::state_bytes : in_states > wire::state_bytes) {
    throw RpcError(RpcErrorCode::invalid_request,
                   "the message's states are over the limit of {} MiB",
                   wire::state_bytes / limits::mebibyte);
  }
  if (line.is_too_long || line.text.size() - in_states > usual_limit()) {
    throw RpcError(RpcErrorCode::invalid_request,
                   "the message is longer than the limit of {} bytes", usual_limit());
  }
}

void ClientSession::take_message(const wire::LineSplitter::ReceivedLine& line) {
  check_length(line);
  const std::string_view text = trim(line.text);
  if (text.empty()) {
    return;
  }
  if (is_http(text)) {
    has_sent_http_ = true;
    throw RpcError(RpcErrorCode::parse_error, "this is not HTTP: send one JSON-RPC message a line");
  }
  const std::unique_lock slot = text.size() > long_message_bytes
                                    ? std::unique_lock(service_.long_messages())
                                    : std::unique_lock<ConcurrencyLimit>();
  Json message = wire::parse_message(text);
  if (!message.is_array()) {
    service_.answer(caller_, message, caller_.send);
  } else if (message.empty() || message.size() > max_batch_requests) {
    throw RpcError(RpcErrorCode::invalid_request, "a batch must have from 1 to {} requests",
                   max_batch_requests);
  } else {
    batch_ = std::make_unique<BatchRequest>();
    batch_->requests = std::move(message);
  }
}

void ClientSession::work_on_batch() {
  static const RpcError too_much(RpcErrorCode::over_limit, "the batch's replies have passed {} MiB",
                                 max_backlog_bytes / limits::mebibyte);
  std::string& replies = batch_->replies;
  const auto gather = [&](std::string_view reply) {
    replies += replies.empty() ? '[' : ',';
    replies += reply;
  };
  service_.answer(caller_, batch_->requests[batch_->next++], gather,
                  replies.size() > max_backlog_bytes ? &too_much : nullptr);
  if (batch_->next == batch_->requests.size()) {
    if (!replies.empty()) {
      caller_.send(replies += ']');
    }
    batch_.reset();
    release_memory();
  }
}

std::optional<RpcError> ClientSession::check_timeouts(Clock::duration tick) {
  const std::chrono::seconds client_timeout = service_.settings().client_timeout;
  if (caller_.role == ClientRole::anonymous && login_timer_.runs_out(tick, client_timeout)) {
    return RpcError(RpcErrorCode::not_allowed, "no token came within {} s", client_timeout.count());
  }
  if (message_timer_ && message_timer_->runs_out(tick, client_timeout)) {
    return RpcError(RpcErrorCode::parse_error, "a message was left unfinished for {} s",
                    client_timeout.count());
  }
  return std::nullopt;
}

}  // namespace civrules::service
