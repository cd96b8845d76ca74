#include "game/messages/outbox.hpp"

#include <utility>

#include "base/limits.hpp"

namespace civrules::game {

void Outbox::send(PlayerId to, Message message) {
  inboxes_.grow_to(to).push_back(std::move(message));
}

void Outbox::drop_older_half(PlayerId to) {
  std::vector<Message>& inbox = inboxes_[to];
  inbox.erase(inbox.begin(), inbox.begin() + std::ssize(inbox) / 2);
}

bool Outbox::log(LogEntry entry) {
  if (log_.size() == limits::logged_outcomes) {
    return false;
  }
  log_.push_back(std::move(entry));
  return true;
}

std::span<const Message> Outbox::messages(PlayerId to) const {
  return inboxes_.contains(to) ? std::span(inboxes_[to]) : std::span<const Message>();
}

std::vector<Message> Outbox::take_messages(PlayerId to) {
  return inboxes_.contains(to) ? std::exchange(inboxes_[to], {}) : std::vector<Message>();
}

std::vector<LogEntry> Outbox::take_log() {
  return std::exchange(log_, {});
}

bool Outbox::print(ScriptOutput line) {
  printed_bytes_ += sizeof line + line.text.size();
  if (printed_bytes_ > limits::file_bytes) {
    return false;
  }
  printed_.push_back(std::move(line));
  return true;
}

std::vector<ScriptOutput> Outbox::take_printed() {
  printed_bytes_ = 0;
  return std::exchange(printed_, {});
}

}  // namespace civrules::game
