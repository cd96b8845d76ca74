#include "game/messages.hpp"

#include <utility>

namespace civrules::game {
namespace {

template <class Entry>
void append(std::vector<Entry>& list, Entry entry) {
  if (list.size() == Mail::capacity) {
    list.erase(list.begin(), list.begin() + Mail::capacity / 2);
  }
  list.push_back(std::move(entry));
}

}  // namespace

void Mail::send(PlayerId to, Message message) {
  append(inboxes_.grow_to(to), std::move(message));
}

void Mail::log(LogEntry entry) {
  append(log_, std::move(entry));
}

std::span<const Message> Mail::messages(PlayerId to) const {
  return inboxes_.contains(to) ? std::span(inboxes_[to]) : std::span<const Message>();
}

std::vector<Message> Mail::take_messages(PlayerId to) {
  return inboxes_.contains(to) ? std::exchange(inboxes_[to], {}) : std::vector<Message>();
}

std::vector<LogEntry> Mail::take_log() {
  return std::exchange(log_, {});
}

}  // namespace civrules::game
