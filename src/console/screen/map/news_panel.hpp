#pragma once

#include <map>

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// The rows under the map: the news, then the warnings, then the replies to the last key.
class NewsPanel {
 public:
  /// `hint` goes last. While there is unread news, the panel grows upward over the map.
  void draw(const ScreenContext& screen, const std::string& hint, Canvas& canvas, Rect area);
  /// The place of the line that was drawn there. Null if it has none.
  TileId place_at(Point at) const;

 private:
  std::map<int, TileId> places_by_row_;
};

/// The places of the warnings and of the news, each with its text, from the latest back.
std::vector<std::pair<TileId, std::string>> places_in_news(const ScreenContext& screen);

}  // namespace civrules::console
