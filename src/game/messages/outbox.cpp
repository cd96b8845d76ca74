#include "game/messages/outbox.hpp"

#include <utility>

namespace civrules::game {

void Outbox::send(PlayerId to, Message message) {
  inboxes_.grow_to(to).push_back(std::move(message));
}

void Outbox::log(LogEntry entry) {
  log_.push_back(std::move(entry));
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

}  // namespace civrules::game
