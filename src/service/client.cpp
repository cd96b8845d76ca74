#include "service/client.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace civrules::service {
namespace {

/// Enough to log in.
constexpr std::size_t strangers_message_bytes = 4096;
constexpr std::size_t batch_requests = 10'000;

/// Any web page can make a browser post lines to a port on loopback.
bool is_http(std::string_view line) {
  return line.ends_with(" HTTP/1.1") || line.ends_with(" HTTP/1.0");
}

}  // namespace

struct Client::Batch {
  Json requests;
  std::size_t next = 0;
  std::string replies;
};

Client::Client(Service& service, Caller caller) : service_(service), caller_(std::move(caller)) {}

Client::~Client() {
  release_room();
  service_.forget(caller_);
}

std::size_t Client::usual_limit() const {
  return caller_.role == Role::stranger ? strangers_message_bytes : wire::message_bytes;
}

void Client::make_room() {
  const std::string_view pending = lines_.pending();
  const bool is_full = pending.size() > wire::message_bytes + extra_room_;
  if (!is_full || caller_.role == Role::stranger || extra_room_ == wire::state_bytes ||
      !wire::has_state(pending)) {
    return;
  }
  was_denied_room_ = !service_.reserve_room(wire::message_bytes);
  if (!was_denied_room_) {
    extra_room_ += wire::message_bytes;
    // Each further piece has as much time as a whole message.
    for_message_.reset();
  }
}

void Client::release_room() {
  service_.release_room(std::exchange(extra_room_, 0));
  was_denied_room_ = false;
}

bool Client::work() {
  if (batch_) {
    work_on_batch();
    return true;
  }
  make_room();
  const auto line = is_unwelcome_ ? std::nullopt : lines_.next(usual_limit() + extra_room_);
  if (!line) {
    if (!lines_.is_within_line()) {
      for_message_.reset();
    } else if (!for_message_) {
      for_message_.emplace();
    }
    return false;
  }
  for_message_.reset();
  try {
    take_message(*line);
  } catch (const Error& error) {
    caller_.send(error_message(error));
  }
  if (!batch_) {
    release_room();
  }
  return true;
}

void Client::check_length(const wire::Lines::Line& line) const {
  if (line.is_too_long && was_denied_room_) {
    throw Error(ErrorCode::over_limit,
                "the service is receiving its limit of {} MiB of states: try again",
                states_in_transit_bytes / limits::mebibyte);
  }
  if (line.is_too_long && extra_room_ == wire::state_bytes) {
    throw Error(ErrorCode::invalid_request, "the message's states are over the limit of {} MiB",
                wire::state_bytes / limits::mebibyte);
  }
  if (line.is_too_long || (line.text.size() > usual_limit() &&
                           line.text.size() - wire::bytes_in_states(line.text) > usual_limit())) {
    throw Error(ErrorCode::invalid_request, "the message is longer than the limit of {} bytes",
                usual_limit());
  }
}

void Client::take_message(const wire::Lines::Line& line) {
  check_length(line);
  const std::string_view text = trim(line.text);
  if (text.empty()) {
    return;
  }
  if (is_http(text)) {
    is_unwelcome_ = true;
    throw Error(ErrorCode::parse_error, "this is not HTTP: send one JSON-RPC message a line");
  }
  Json message = wire::parse_message(text);
  if (!message.is_array()) {
    if (const auto reply = service_.answer(caller_, message)) {
      caller_.send(*reply);
    }
  } else if (message.empty() || message.size() > batch_requests) {
    throw Error(ErrorCode::invalid_request, "a batch must have from 1 to {} requests",
                batch_requests);
  } else {
    batch_ = std::make_unique<Batch>();
    batch_->requests = std::move(message);
  }
}

void Client::work_on_batch() {
  static const Error too_much(ErrorCode::over_limit, "the batch's replies have passed {} MiB",
                              unread_bytes / limits::mebibyte);
  std::string& replies = batch_->replies;
  if (const auto reply = service_.answer(caller_, batch_->requests[batch_->next++],
                                         replies.size() > unread_bytes ? &too_much : nullptr)) {
    replies += replies.empty() ? '[' : ',';
    replies += *reply;
  }
  if (batch_->next == batch_->requests.size()) {
    if (!replies.empty()) {
      caller_.send(replies += ']');
    }
    batch_.reset();
    release_room();
  }
}

std::optional<Error> Client::overdue(Clock::duration tick) {
  const std::chrono::seconds patience = service_.settings().patience;
  if (caller_.role == Role::stranger && for_login_.runs_out(tick, patience)) {
    return Error(ErrorCode::not_allowed, "no token came within {} s", patience.count());
  }
  if (for_message_ && for_message_->runs_out(tick, patience)) {
    return Error(ErrorCode::parse_error, "a message was left unfinished for {} s",
                 patience.count());
  }
  return std::nullopt;
}

}  // namespace civrules::service
