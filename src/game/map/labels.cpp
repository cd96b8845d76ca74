#include "game/map/labels.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/codes.hpp"
#include "base/utf8.hpp"

namespace civrules::game {

std::string_view label_of(const Game& game, TileId tile) {
  const std::vector<TileLabel>& labels = game.state.labels;
  const auto at = std::ranges::lower_bound(labels, tile, {}, &TileLabel::tile);
  return at != labels.end() && at->tile == tile ? std::string_view(at->text) : "";
}

void set_label(Game& game, TileId tile, std::string_view text) {
  constexpr std::size_t longest = 200;
  if (text.size() > longest) {
    game.warnings.add(
        {code::limit_exceeded, fmt::format("A tile's label is cut short at {} bytes.", longest)});
  }
  std::vector<TileLabel>& labels = game.state.labels;
  auto at = std::ranges::lower_bound(labels, tile, {}, &TileLabel::tile);
  at = at != labels.end() && at->tile == tile ? labels.erase(at) : at;
  if (!text.empty()) {
    labels.insert(at, {tile, printable(cut_to(text, longest))});
  }
}

}  // namespace civrules::game
