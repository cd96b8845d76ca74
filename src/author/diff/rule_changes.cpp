#include "author/diff/rule_changes.hpp"

#include <algorithm>
#include <deque>

#include "author/diff/pairing.hpp"
#include "author/diff/renames.hpp"
#include "author/diff/script_changes.hpp"

namespace civrules::author {
namespace {

/// One ruleset, ready to be compared.
struct GraphWithSources {
  RuleGraph graph;
  const SourceFiles& sources;

  std::vector<RuleNodeId> with_identity(RuleIdentity identity) const {
    std::vector<RuleNodeId> ids;
    std::ranges::copy_if(graph.ids(), std::back_inserter(ids),
                         [&](RuleNodeId id) { return graph[id].identity == identity; });
    return ids;
  }

  RuleChange change_to(const RuleNode& node, RuleChangeKind change,
                       const std::string& key = {}) const {
    const SourceLocation place = sources.place(node.span_of(key));
    return {.kind = node.kind,
            .name = node.name,
            .change = change,
            .description = node.description,
            .key = key,
            .is_cosmetic = node.cosmetic_keys.contains(key),
            .file = std::string(place.file),
            .line = place.line};
  }

  RuleEntry entry_of(const RuleLink& link) const {
    RuleEntry entry{std::string(link.key), RuleEntry::Form::list};
    for (const RuleNodeId id : link.nodes) {
      entry.items.push_back(graph[id].name);
    }
    return entry;
  }
};

/// Which of a tech's two prerequisites comes first has no meaning.
RuleEntries in_order_of(RuleEntries entries, const RuleNode& other) {
  const auto first = std::ranges::find(entries, "req1", &RuleEntry::key);
  const auto second = std::ranges::find(entries, "req2", &RuleEntry::key);
  if (other.kind == name_of(DefinitionKind::tech) && first->items != other.find("req1")->items &&
      second->items != other.find("req2")->items &&
      (first->items == other.find("req2")->items || second->items == other.find("req1")->items)) {
    std::swap(first->items, second->items);
  }
  return entries;
}

class RuleGraphComparer {
 public:
  RuleGraphComparer(GraphWithSources before, GraphWithSources after, FormerNames former_names)
      : before_(std::move(before)), after_(std::move(after)), former_(std::move(former_names)) {}

  std::vector<RuleChange> run() {
    report(pair_by_name(before_.graph, before_.with_identity(RuleIdentity::name), after_.graph,
                        after_.with_identity(RuleIdentity::name)));
    report(pair_by_content(before_.graph, before_.with_identity(RuleIdentity::content),
                           after_.graph, after_.with_identity(RuleIdentity::content)));
    for (; !linked_.empty(); linked_.pop_front()) {
      compare(linked_.front().first, linked_.front().second);
    }
    return std::move(changes_);
  }

 private:
  void report(RulePairing pairing) {
    for (const RuleNodeId id : pairing.added) {
      report_unpaired(after_, id, RuleChangeKind::added);
    }
    for (const RuleNodeId id : pairing.removed) {
      report_unpaired(before_, id, RuleChangeKind::removed);
    }
    std::ranges::sort(pairing.pairs, {}, &std::pair<RuleNodeId, RuleNodeId>::second);
    for (const auto& [old_id, new_id] : pairing.pairs) {
      report_rename(before_.graph[old_id], after_.graph[new_id]);
      compare(old_id, new_id);
    }
  }

  void report_unpaired(const GraphWithSources& side, RuleNodeId id, RuleChangeKind change) {
    const RuleNode& node = side.graph[id];
    if (node.kind != parameters_kind && node.kind != setting_kind) {
      changes_.push_back(side.change_to(node, change));
      return;
    }
    // A section of parameters is no thing of its own: only its keys count.
    const RuleNode empty{.kind = node.kind, .name = node.name};
    const bool is_added = change == RuleChangeKind::added;
    compare_entries(is_added ? empty : node, is_added ? node : empty);
  }

  void report_rename(const RuleNode& was, const RuleNode& is) {
    if (const auto found = former_.find({is.kind, is.name}); found != former_.end()) {
      RuleChange& removal = changes_.emplace_back(before_.change_to(was, RuleChangeKind::removed));
      removal.other_name = std::exchange(removal.name, found->second);
      changes_.emplace_back(after_.change_to(is, RuleChangeKind::added)).other_name = found->second;
    }
  }

  void compare(RuleNodeId old_id, RuleNodeId new_id) {
    const RuleNode& was = before_.graph[old_id];
    const RuleNode& is = after_.graph[new_id];
    compare_entries(was, is);
    for (std::size_t i = 0; i < std::min(was.links.size(), is.links.size()); ++i) {
      if (!follow(was.links[i], is.links[i])) {
        add(was, is, before_.entry_of(was.links[i]), after_.entry_of(is.links[i]));
      }
    }
  }

  void compare_entries(const RuleNode& was, const RuleNode& is) {
    RuleEntries olds = in_order_of(was.entries, is);
    for (const RuleEntry& entry : is.entries) {
      const auto old = std::ranges::find(olds, entry.key, &RuleEntry::key);
      if (old == olds.end()) {
        add(was, is, std::nullopt, entry);
        continue;
      }
      if (old->text() != entry.text()) {
        add(was, is, *old, entry);
      }
      olds.erase(old);
    }
    for (const RuleEntry& entry : olds) {
      add(was, is, entry, std::nullopt);
    }
  }

  /// Whether a link has been pointed at another section, as against that section being edited.
  bool is_redirection(const RuleNode& was, const RuleNode& is) const {
    const auto has_section = [](const RuleGraph& graph, const RuleNode& node) {
      return std::ranges::count(graph, node.name, &RuleNode::name) > 0;
    };
    return was.signature != is.signature && was.name != is.name &&
           (has_section(before_.graph, is) || has_section(after_.graph, was));
  }

  /// Queues the pairs of linked nodes. Returns whether the two lists pair up in their order.
  bool follow(const RuleLink& was, const RuleLink& is) {
    RulePairing pairing = pair_by_content(before_.graph, was.nodes, after_.graph, is.nodes);
    if (pairing.removed.size() == 1 && pairing.added.size() == 1) {
      pairing.pairs.emplace_back(pairing.removed.front(), pairing.added.front());
    }
    std::erase_if(pairing.pairs, [&](const auto& pair) {
      return is_redirection(before_.graph[pair.first], after_.graph[pair.second]);
    });
    const std::set pairs(pairing.pairs.begin(), pairing.pairs.end());
    for (const auto& pair : pairs) {
      if (followed_.insert(pair).second) {
        linked_.push_back(pair);
      }
    }
    // The counts in a condition are in the order of its rows, which has no meaning.
    return is.key == "count" ||
           std::ranges::equal(was.nodes, is.nodes, [&](RuleNodeId old_id, RuleNodeId new_id) {
             return pairs.contains({old_id, new_id});
           });
  }

  void add(const RuleNode& was, const RuleNode& is, std::optional<RuleEntry> old_entry,
           std::optional<RuleEntry> new_entry) {
    const std::string key = new_entry ? new_entry->key : old_entry->key;
    RuleChange& change = changes_.emplace_back(after_.change_to(is, RuleChangeKind::changed, key));
    if (change.line == 0) {
      change = before_.change_to(was, RuleChangeKind::changed, key);
    }
    change.is_cosmetic = is.cosmetic_keys.contains(key) || was.cosmetic_keys.contains(key);
    change.before = std::move(old_entry);
    change.after = std::move(new_entry);
  }

  GraphWithSources before_;
  GraphWithSources after_;
  FormerNames former_;
  std::vector<RuleChange> changes_;
  /// The pairs of linked nodes that have been met, and those of them that wait to be compared.
  std::set<std::pair<RuleNodeId, RuleNodeId>> followed_;
  std::deque<std::pair<RuleNodeId, RuleNodeId>> linked_;
};

}  // namespace

std::vector<RuleChange> compare_rulesets(ComparedRuleset& before, ComparedRuleset& after) {
  Ruleset old_rules = *before.contents.rules;
  const Ruleset& new_rules = *after.contents.rules;
  FormerNames former_names = adopt_new_names(old_rules, new_rules);
  std::vector<RuleChange> changes =
      RuleGraphComparer(
          {rule_graph_of(old_rules, before.contents.packages, new_rules), old_rules.sources},
          {rule_graph_of(new_rules, after.contents.packages, old_rules), new_rules.sources},
          std::move(former_names))
          .run();
  std::ranges::move(compare_scripts(before, after), std::back_inserter(changes));
  return changes;
}

}  // namespace civrules::author
