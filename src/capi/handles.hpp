#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "capi/civrules.h"
#include "host/host_world.hpp"
#include "host/prepared_context.hpp"
#include "load/load.hpp"

// What the C API's opaque handles hold.

namespace civrules::capi {

/// Owns a linked list of C structs and the text that they point to.
template <class Node>
class ResultList {
 public:
  ResultList() = default;
  ResultList(const ResultList&) = delete;
  ResultList& operator=(const ResultList&) = delete;

  const Node* first() const { return nodes_.empty() ? nullptr : &nodes_.front(); }
  void add(const Node& node) {
    nodes_.push_back(node);
    if (nodes_.size() > 1) {
      nodes_[nodes_.size() - 2].next = &nodes_.back();
    }
  }
  /// Returns a copy of the text that lasts until clear().
  const char* keep(std::string_view text) { return texts_.emplace_back(text).c_str(); }
  const char* keep_or_null(std::string_view text) { return text.empty() ? nullptr : keep(text); }
  void clear() {
    nodes_.clear();
    texts_.clear();
  }

 private:
  std::deque<Node> nodes_;
  std::deque<std::string> texts_;
};

/// All that civrules_rules_load() was asked, which is what a reload asks again.
struct LoadRequest {
  load::RulesetRequest files;
  std::optional<std::vector<std::string>> kept_facts;
};

/// One result of civrules_rules_describe(), with the items of its lists.
struct StoredDescription {
  ResultList<civrules_entry> entries;
  std::deque<ResultList<civrules_entry>> lists;
};

/// A ruleset, with the request that reloads it and the results that belong to it.
struct LoadedRules {
  LoadRequest request;
  std::shared_ptr<const host::HostRules> host_rules;
  EnumArray<host::HostNameKind, ResultList<civrules_definition>, count_of<host::HostNameKind>>
      lists;
  /// By kind and position. Each is made when it is first asked for, by any thread.
  mutable std::map<std::pair<host::HostNameKind, int>, std::unique_ptr<StoredDescription>>
      descriptions;
  mutable std::mutex descriptions_mutex;
};

/// The last result of civrules_next_outcome(), with all that it points to.
struct StoredOutcome {
  host::HostOutcome host_outcome;
  civrules_context context{};
  ResultList<civrules_cell> cells;
  civrules_outcome outcome{};
};

/// The last result of civrules_choices(), with all that it points to.
struct StoredChoices {
  struct Details {
    host::HostContext host_context;
    civrules_context context{};
    ResultList<civrules_option> options;
  };

  ResultList<civrules_choice> list;
  std::deque<Details> details;
};

}  // namespace civrules::capi

struct civrules_rules {
  std::shared_ptr<const civrules::capi::LoadedRules> loaded;
};

struct civrules_report {
  civrules::capi::ResultList<civrules_diagnostic> diagnostics;
};

struct civrules_world {
  civrules_world(const civrules_rules& first_rules, std::uint64_t seed)
      : host(first_rules.loaded->host_rules, seed), rules(first_rules) {}

  civrules::host::HostWorld host;
  civrules_rules rules;
  /// The host's reference to this world, which civrules_world_free() drops. Each prepared context
  /// holds another, so that handles can be freed in any order.
  std::shared_ptr<civrules_world> self;

  /// Set by a failure that may have left a change half made. Every later call returns it.
  civrules_status fatal_status = CIVRULES_OK;
  std::string error;

  // The last result of each function that returns one.
  civrules::capi::ResultList<civrules_fact_read> facts_read;
  civrules::capi::ResultList<civrules_fact_value> fact_values;
  civrules::capi::ResultList<civrules_finding> findings;
  civrules_figures figures{};
  civrules_odds odds{};
  civrules_verdict verdict{};
  std::string verdict_action;
  std::vector<civrules_id> tiles;
  civrules::capi::StoredOutcome outcome;
  civrules::capi::StoredChoices choices;
  std::string message;
  std::string saved_state;
};

struct civrules_prepared {
  civrules::host::PreparedContext context;
  std::shared_ptr<civrules_world> world;
};
