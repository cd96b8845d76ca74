#pragma once

#include <deque>
#include <string>
#include <vector>

#include "console/text/layout.hpp"
#include "game/messages/outbox.hpp"

namespace civrules::console {

/// This turn's news and the replies to the last key, oldest first.
class NewsFeed {
 public:
  struct Item {
    std::string text;
    TextStyle style;
    /// Null if it is of no one place.
    TileId tile;
    bool is_reply = false;
    bool was_shown = false;
    /// It was on the screen before the last key.
    bool is_old = false;
    /// How many times running it came.
    int times = 1;

    std::string counted_text() const;
  };

  const std::deque<Item>& items() const { return items_; }

  void add_reply(std::string text, TextStyle style);
  void add_news(std::vector<game::Message> messages);
  /// Drops the replies that are not refusals, so that a summary can stand for them.
  void drop_acknowledgements();

  void mark_as_shown();
  /// Drops the replies that the player has had a chance to read.
  void begin_key();
  void begin_turn();

 private:
  void add(Item item);

  std::deque<Item> items_;
};

}  // namespace civrules::console
