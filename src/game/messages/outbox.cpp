#include "game/messages/outbox.hpp"

#include <utility>

#include "base/limits.hpp"

namespace civrules::game {
namespace {

// Within their own limits, the outcomes of one turn could still fill the memory.
constexpr std::size_t most_waiting_messages = 100'000;
constexpr std::size_t most_log_entries = 1'000'000;

}  // namespace

void Outbox::send(PlayerId to, Message message) {
  std::vector<Message>& inbox = inboxes_.grow_to(to);
  if (inbox.size() == most_waiting_messages) {
    inbox.erase(inbox.begin(), inbox.begin() + most_waiting_messages / 2);
  }
  inbox.push_back(std::move(message));
}

void Outbox::log(LogEntry entry) {
  if (log_.size() < most_log_entries) {
    log_.push_back(std::move(entry));
  }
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

void Outbox::print(ScriptOutput line) {
  printed_bytes_ += sizeof line + line.text.size();
  if (printed_bytes_ <= limits::file_bytes) {
    printed_.push_back(std::move(line));
  }
}

std::vector<ScriptOutput> Outbox::take_printed() {
  printed_bytes_ = 0;
  return std::exchange(printed_, {});
}

}  // namespace civrules::game
