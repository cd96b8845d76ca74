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
  service_.forget(caller_);
}

std::size_t Client::longest_message() const {
  return caller_.role == Role::stranger ? strangers_message_bytes : wire::message_bytes;
}

bool Client::work() {
  if (batch_) {
    work_on_batch();
    return true;
  }
  const auto line = is_unwelcome_ ? std::nullopt : lines_.next(longest_message());
  if (!line) {
    if (!lines_.is_within_line()) {
      incomplete_since_.reset();
    } else if (!incomplete_since_) {
      incomplete_since_ = Clock::now();
    }
    return false;
  }
  incomplete_since_.reset();
  try {
    take_message(*line);
  } catch (const Error& error) {
    caller_.send(error_message(error));
  }
  return true;
}

void Client::take_message(const wire::Lines::Line& line) {
  if (line.is_too_long) {
    throw Error(ErrorCode::invalid_request, "the message is longer than the limit of {} bytes",
                longest_message());
  }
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
  }
}

std::optional<Error> Client::overdue(Clock::time_point now) const {
  const std::chrono::seconds patience = service_.settings().patience;
  if (caller_.role == Role::stranger && now - arrived_ > patience) {
    return Error(ErrorCode::not_allowed, "no token came within {} s", patience.count());
  }
  if (incomplete_since_ && now - *incomplete_since_ > patience) {
    return Error(ErrorCode::parse_error, "a message was left unfinished for {} s",
                 patience.count());
  }
  return std::nullopt;
}

}  // namespace civrules::service
