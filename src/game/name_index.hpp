#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace civrules::game {

/// Finds cities or units by name, ignoring case. It is told of each name that is given; one that
/// has since changed, or gone with its holder, is passed over.
template <class IdType>
class NameIndex {
 public:
  void add(std::string_view name, IdType id) {
    if (!name.empty()) {
      entries_.emplace(lower_case(name), id);
    }
  }
  /// `all` is the table of the state that holds the names.
  void add_all(const auto& all) {
    for (const IdType id : all.ids()) {
      if (all[id]) {
        add(all[id]->name, id);
      }
    }
  }

  /// In rising order.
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
  /// Nothing if there is none.
  IdType find_first(std::string_view name, const auto& all) const {
    const std::vector<IdType> found = find(name, all);
    return found.empty() ? IdType() : found.front();
  }

 private:
  std::set<std::pair<std::string, IdType>> entries_;
};

}  // namespace civrules::game
