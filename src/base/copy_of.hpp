#pragma once

#include <type_traits>
#include <vector>

namespace civrules {

/// A list of ids as a vector, to be filtered, or for a loop whose body may change the list.
template <class List>
auto copy_of(const List& list) {
  std::vector<std::remove_cvref_t<decltype(*list.begin())>> copy;
  if constexpr (requires { list.data(); }) {
    copy.assign(list.begin(), list.end());
  } else {
    for (const auto id : list) {
      copy.push_back(id);
    }
  }
  return copy;
}

}  // namespace civrules
