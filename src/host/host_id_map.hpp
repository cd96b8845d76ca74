#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <fmt/core.h>

#include "base/id.hpp"
#include "base/utf8.hpp"
#include "host/error.hpp"

namespace civrules::host {

/// A host's own id for a player, a city or a unit: any value. For a tile, its number.
using HostId = std::uint64_t;

/// Maps a host's ids for players, cities or units to the world's ids, and back. The world's ids are
/// reused, so that its tables grow only to the most things that have existed at once.
template <class IdType>
class HostIdMap {
 public:
  explicit HostIdMap(std::string_view noun) : noun_(noun) {}

  std::size_t size() const { return ids_.size(); }
  IdType find(HostId host_id) const {
    const auto found = ids_.find(host_id);
    if (found == ids_.end()) {
      throw HostError(HostErrorKind::unknown_id, "there is no {} {}", noun_, host_id);
    }
    return found->second;
  }
  std::optional<HostId> host_id(IdType id) const {
    return id ? std::optional(entities_[id].host_id) : std::nullopt;
  }

  void set_label(IdType id, std::string_view label) { entities_[id].label = printable(label); }
  /// What players' messages call the thing. Empty for an empty id, or if the host gave no name.
  std::string label(IdType id) const { return id ? entities_[id].label : std::string(); }
  /// What errors call the thing, such as "city 7".
  std::string describe(IdType id) const {
    return fmt::format("{} {}", noun_, entities_[id].host_id);
  }

  IdType add(HostId host_id) {
    if (ids_.contains(host_id)) {
      throw HostError(HostErrorKind::conflict, "there is a {} {} already", noun_, host_id);
    }
    IdType id(entities_.size());
    if (!free_.empty()) {
      id = free_.back();
      free_.pop_back();
    }
    entities_.grow_to(id) = {host_id};
    ids_.emplace(host_id, id);
    return id;
  }
  void remove(IdType id) {
    ids_.erase(entities_[id].host_id);
    retired_.push_back(id);
  }
  /// The ids of the things that have been removed since the last release().
  const std::vector<IdType>& retired() const { return retired_; }
  /// Lets add() reuse the ids of the things removed so far. Until then a waiting event may name
  /// one, and must not find another thing in its place.
  void release() {
    free_.insert(free_.end(), retired_.begin(), retired_.end());
    retired_.clear();
  }

 private:
  struct MappedEntity {
    HostId host_id = 0;
    std::string label;
  };

  std::string_view noun_;
  std::unordered_map<HostId, IdType> ids_;
  IdVector<IdType, MappedEntity> entities_;
  std::vector<IdType> retired_;
  std::vector<IdType> free_;
};

}  // namespace civrules::host
