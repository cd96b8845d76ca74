#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "host/host_rules.hpp"
#include "load/load.hpp"
#include "service/concurrency_limit.hpp"

namespace civrules::service {

/// Loads the rules that hosts ask for by name. Worlds with the same rules share one copy, however
/// they named them and whenever they loaded them. Any thread may call it, and a load holds up no
/// call that needs none.
class RulesetCache {
 public:
  using SharedRules = std::shared_ptr<const host::HostRules>;

  /// `defaults` has the data path, and the operator's ruleset and plugins.
  explicit RulesetCache(load::RulesetRequest defaults);

  /// An empty `ruleset` stands for the operator's rules, with their plugins. Throws a
  /// wire::RpcError unless each name is one on the data path.
  load::RulesetRequest request_for(const std::string& ruleset,
                                   const std::vector<std::string>& plugins) const;
  /// The copy that some world uses under these names. If there is none, calls load().
  SharedRules get_or_load(const load::RulesetRequest& request);
  /// Reads the files again. Throws a host::HostError with the first error in them.
  SharedRules load(const load::RulesetRequest& request);
  /// Reads the files, and keeps nothing.
  std::shared_ptr<const Ruleset> read(const load::RulesetRequest& request, Report& report);

 private:
  using Key = std::tuple<std::string, std::vector<std::string>, std::optional<Dialect>>;
  struct LatestRules {
    std::weak_ptr<const host::HostRules> host_rules;
    /// When their load began.
    std::chrono::steady_clock::time_point read_at;
  };

  void check_name(const std::string& name, bool is_plugin) const;
  SharedRules shared_copy_of(const SharedRules& fresh);

  load::RulesetRequest defaults_;
  ConcurrencyLimit loading_;
  /// Guards the next two.
  std::mutex mutex_;
  /// The latest rules under each name that some world uses.
  std::map<Key, LatestRules> in_use_;
  /// All rules that some world uses, including those whose files have been edited since.
  std::vector<std::weak_ptr<const host::HostRules>> loaded_;
};

}  // namespace civrules::service
