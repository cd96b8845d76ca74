#pragma once

#include <algorithm>
#include <vector>

namespace civrules {

/// Sorts the items, and keeps one of each.
template <class Item>
void sort_uniquely(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace civrules
