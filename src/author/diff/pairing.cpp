#include "author/diff/pairing.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/hash.hpp"

namespace civrules::author {
namespace {

/// Moves the nodes that have equal keys from the leftovers to the pairs.
void pair_equals(const RuleGraph& before, const RuleGraph& after, const auto& key_of,
                 RulePairing& pairing) {
  std::multimap<decltype(key_of(RuleNode())), RuleNodeId> waiting;
  for (const RuleNodeId id : pairing.removed) {
    waiting.emplace(key_of(before[id]), id);
  }
  std::erase_if(pairing.added, [&](RuleNodeId id) {
    const auto key = key_of(after[id]);
    const auto first = waiting.lower_bound(key);
    if (first == waiting.end() || first->first != key) {
      return false;
    }
    pairing.pairs.emplace_back(waiting.extract(first).mapped(), id);
    return true;
  });
  pairing.removed.clear();
  for (const auto& [key, id] : waiting) {
    pairing.removed.push_back(id);
  }
  std::ranges::sort(pairing.removed);
}

/// Standing effects add up, so only the total for each type and condition has a meaning.
void drop_balanced_effects(const RuleGraph& before, const RuleGraph& after, RulePairing& pairing) {
  const auto key_of = [](const RuleNode& node) {
    std::string key;
    if (node.kind == effect_kind && node.links.empty()) {
      for (const RuleEntry& entry : node.entries) {
        key += entry.key == "value" ? "" : entry.text() + "\n";
      }
    }
    return key;
  };
  std::map<std::string, std::int64_t> balances;
  const auto add_up = [&](const RuleGraph& graph, std::span<const RuleNodeId> ids, int sign) {
    for (const RuleNodeId id : ids) {
      const std::string key = key_of(graph[id]);
      balances[key] += key.empty() ? 1 : sign * *parse_integer(graph[id].find("value")->text());
    }
  };
  add_up(before, pairing.removed, -1);
  add_up(after, pairing.added, 1);
  std::erase_if(pairing.removed, [&](RuleNodeId id) { return balances[key_of(before[id])] == 0; });
  std::erase_if(pairing.added, [&](RuleNodeId id) { return balances[key_of(after[id])] == 0; });
}

/// A hash for each value, row and link of the node, sorted.
std::vector<std::uint64_t> features_of(const RuleGraph& graph, const RuleNode& node) {
  std::vector<std::uint64_t> features;
  for (const RuleEntry& entry : node.entries) {
    for (const std::string& item : entry.is_condition() ? entry.items : std::vector{entry.text()}) {
      features.push_back(mix(mix(0, entry.key), item));
    }
  }
  for (const RuleLink& link : node.links) {
    for (const RuleNodeId next : link.nodes) {
      features.push_back(mix(mix(0, link.key), graph[next].signature));
    }
  }
  std::ranges::sort(features);
  return features;
}

class SimilarNodePairer {
 public:
  SimilarNodePairer(const RuleGraph& before, const RuleGraph& after, RulePairing& pairing)
      : before_(before), after_(after), pairing_(pairing) {
    for (const RuleNodeId id : pairing.removed) {
      const RuleNode& node = before[id];
      features_.emplace(id, features_of(before, node));
      by_section_.emplace(std::pair(node.kind, node.section_name()), id);
      by_family_[family_of(node)].push_back(id);
    }
  }

  void run() {
    for (const RuleNodeId id : pairing_.added) {
      add_candidates(id);
    }
    std::ranges::sort(candidates_);
    std::set<RuleNodeId> old_taken;
    std::set<RuleNodeId> new_taken;
    for (const auto& [distance, old_id, new_id] : candidates_) {
      if (!old_taken.contains(old_id) && new_taken.insert(new_id).second) {
        old_taken.insert(old_id);
        pairing_.pairs.emplace_back(old_id, new_id);
      }
    }
    std::erase_if(pairing_.removed, [&](RuleNodeId id) { return old_taken.contains(id); });
    std::erase_if(pairing_.added, [&](RuleNodeId id) { return new_taken.contains(id); });
  }

 private:
  /// A standing effect is looked for among those of its type, and an enabler among those of its
  /// action.
  static std::string family_of(const RuleNode& node) {
    return node.kind + " " + (node.links.empty() ? node.name : "");
  }

  void add_candidates(RuleNodeId id) {
    // Beyond this many, comparing each with each would take too long.
    constexpr std::size_t largest_family = 500;
    constexpr double least_share = 0.5;
    constexpr double bonus_for_section = 0.3;
    const RuleNode& node = after_[id];
    const std::vector<std::uint64_t> features = features_of(after_, node);
    const auto consider = [&](RuleNodeId old_id, double bonus) {
      const std::vector<std::uint64_t>& old_features = features_.at(old_id);
      std::vector<std::uint64_t> shared;
      std::ranges::set_intersection(features, old_features, std::back_inserter(shared));
      const double share =
          bonus + static_cast<double>(shared.size()) /
                      static_cast<double>(std::max({features.size(), old_features.size(), 1UL}));
      if (share >= least_share && node.links.size() == before_[old_id].links.size()) {
        candidates_.emplace_back(-share, old_id, id);
      }
    };
    if (const auto found = by_section_.find({node.kind, node.section_name()});
        found != by_section_.end() && !node.sections.empty()) {
      consider(found->second, bonus_for_section);
    }
    if (const auto& family = by_family_[family_of(node)]; family.size() <= largest_family) {
      for (const RuleNodeId old_id : family) {
        consider(old_id, 0);
      }
    }
  }

  const RuleGraph& before_;
  const RuleGraph& after_;
  RulePairing& pairing_;
  // These three are of the old nodes.
  std::map<RuleNodeId, std::vector<std::uint64_t>> features_;
  std::map<std::pair<std::string, std::string_view>, RuleNodeId> by_section_;
  std::map<std::string, std::vector<RuleNodeId>> by_family_;
  /// They sort with the most alike first.
  std::vector<std::tuple<double, RuleNodeId, RuleNodeId>> candidates_;
};

RulePairing unpaired(std::span<const RuleNodeId> old_nodes, std::span<const RuleNodeId> new_nodes) {
  return {{}, {old_nodes.begin(), old_nodes.end()}, {new_nodes.begin(), new_nodes.end()}};
}

}  // namespace

RulePairing pair_by_name(const RuleGraph& before, std::span<const RuleNodeId> old_nodes,
                         const RuleGraph& after, std::span<const RuleNodeId> new_nodes) {
  RulePairing pairing = unpaired(old_nodes, new_nodes);
  // Freeciv lets two things share a name.
  pair_equals(
      before, after,
      [](const RuleNode& node) { return std::tuple(node.kind, node.name, node.signature); },
      pairing);
  pair_equals(
      before, after, [](const RuleNode& node) { return std::pair(node.kind, node.name); }, pairing);
  return pairing;
}

RulePairing pair_by_content(const RuleGraph& before, std::span<const RuleNodeId> old_nodes,
                            const RuleGraph& after, std::span<const RuleNodeId> new_nodes) {
  RulePairing pairing = unpaired(old_nodes, new_nodes);
  pair_equals(
      before, after,
      [](const RuleNode& node) { return std::pair(node.signature, node.section_name()); }, pairing);
  pair_equals(
      before, after, [](const RuleNode& node) { return node.signature; }, pairing);
  drop_balanced_effects(before, after, pairing);
  SimilarNodePairer(before, after, pairing).run();
  return pairing;
}

}  // namespace civrules::author
