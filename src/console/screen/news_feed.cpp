#include "console/screen/news_feed.hpp"

#include <fmt/core.h>

#include "console/reports/news_reports.hpp"

namespace civrules::console {

std::string NewsFeed::Item::counted_text() const {
  return times > 1 ? fmt::format("{} x{}", text, times) : text;
}

void NewsFeed::add(Item item) {
  constexpr std::size_t most_items = 200;
  if (!items_.empty() && items_.back().text == item.text) {
    item.times += items_.back().is_reply && items_.back().was_shown ? 0 : items_.back().times;
    items_.pop_back();
  }
  items_.push_back(std::move(item));
  if (items_.size() > most_items) {
    items_.pop_front();
  }
}

void NewsFeed::add_reply(std::string text, TextStyle style) {
  add({.text = std::move(text), .style = style, .is_reply = true});
}

void NewsFeed::add_news(std::vector<game::Message> messages) {
  constexpr std::size_t readable_at_once = 4;
  if (messages.size() > readable_at_once) {
    sort_by_importance(messages);
  }
  for (game::Message& message : messages) {
    add({std::move(message.text), style_of(message.category), message.tile});
  }
}

void NewsFeed::drop_acknowledgements() {
  std::erase_if(items_,
                [](const Item& item) { return item.is_reply && item.style == style::plain; });
}

void NewsFeed::mark_as_shown() {
  for (Item& item : items_) {
    item.was_shown = true;
  }
}

void NewsFeed::begin_key() {
  std::erase_if(items_, [](const Item& item) { return item.is_reply && item.was_shown; });
  for (Item& item : items_) {
    item.is_old = item.was_shown;
  }
}

void NewsFeed::begin_turn() {
  // What has come since the last key stays, as when several turns are ended at once.
  std::erase_if(items_, [](const Item& item) { return item.is_old; });
}

}  // namespace civrules::console
