#pragma once

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <vector>

// Edits the World's lists of city and unit ids, which are ordered newest first.

namespace civrules {

template <class IdType>
void add_newest(std::vector<IdType>& list, IdType id) {
  list.insert(list.begin(), id);
}

/// The id must be in the list exactly once. The search starts from the end whose id is numerically
/// closer to it.
template <class IdType>
auto find_listed(std::vector<IdType>& list, IdType id) {
  if (std::abs(id.value() - list.front().value()) <= std::abs(id.value() - list.back().value())) {
    return std::ranges::find(list, id);
  }
  return std::prev(std::find(list.rbegin(), list.rend(), id).base());
}

template <class IdType>
void remove_listed(std::vector<IdType>& list, IdType id) {
  list.erase(find_listed(list, id));
}

}  // namespace civrules
