#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace civrules::game {

/// An index of cities or units by name, ignoring case. Entries are never removed: a lookup skips
/// those whose city or unit has been renamed or is gone.
template <class IdType>
class NameIndex {
 public:
  void add(std::string_view name, IdType id) {
    if (!name.empty()) {
      entries_.emplace(lower_case(name), id);
    }
  }
  /// Indexes every name in `all`, which is the game state's table of cities or of units.
  void add_all(const auto& all) {
    for (const IdType id : all.ids()) {
      if (all[id]) {
        add(all[id]->name, id);
      }
    }
  }

  /// Returns the ids that have this name, in ascending order.
  std::vector<IdType> find(std::string_view name, const auto& all) const {
    const std::pair first(lower_case(name), IdType());
    std::vector<IdType> found;
    for (auto at = entries_.lower_bound(first); at != entries_.end() && at->first == first.first;
         ++at) {
      if (all[at->second] && same_name(all[at->second]->name, name)) {
        found.push_back(at->second);
      }
    }
    return found;
  }
  /// Returns the lowest id that has this name, or an empty id.
  IdType find_first(std::string_view name, const auto& all) const {
    const std::vector<IdType> found = find(name, all);
    return found.empty() ? IdType() : found.front();
  }

 private:
  std::set<std::pair<std::string, IdType>> entries_;
};

}  // namespace civrules::game
