#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <type_traits>

namespace civrules::syntax {

/// Allocates the many small arrays of a parsed file, and frees them all together.
class Arena {
 public:
  /// Copies the items into the arena.
  template <class Item>
  std::span<Item> keep(std::span<const Item> items) {
    static_assert(std::is_trivially_destructible_v<Item>);
    auto* const copy = static_cast<Item*>(memory_.allocate(items.size_bytes(), alignof(Item)));
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
  }

 private:
  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace civrules::syntax
