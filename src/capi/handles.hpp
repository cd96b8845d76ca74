#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "capi/civrules.h"
#include "host/host_world.hpp"
#include "load/load.hpp"

// What the C API's opaque handles hold.

namespace civrules::capi {

/// Owns a linked list of C structs and the text that they point to.
template <class Node>
class List {
 public:
  List() = default;
  List(const List&) = delete;
  List& operator=(const List&) = delete;

  const Node* first() const { return nodes_.empty() ? nullptr : &nodes_.front(); }
  void add(const Node& node) {
    nodes_.push_back(node);
    if (nodes_.size() > 1) {
      nodes_[nodes_.size() - 2].next = &nodes_.back();
    }
  }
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

struct LoadedRules {
  load::Request request;
  std::shared_ptr<const host::Rulebook> book;
  EnumArray<host::Kind, List<civrules_definition>, count_of<host::Kind>> lists;
};

/// The last outcome, with all that it points to.
struct HeldOutcome {
  host::Order order;
  civrules_context context{};
  List<civrules_cell> cells;
  civrules_outcome outcome{};
};

}  // namespace civrules::capi

struct civrules_rules {
  std::shared_ptr<const civrules::capi::LoadedRules> loaded;
};

struct civrules_report {
  civrules::capi::List<civrules_diagnostic> diagnostics;
};

struct civrules_world {
  civrules_world(const civrules_rules& first_rules, std::uint64_t seed)
      : host(first_rules.loaded->book, seed), rules(first_rules) {}

  civrules::host::HostWorld host;
  civrules_rules rules;
  /// The host's share of it. Each prepared context has another.
  std::shared_ptr<civrules_world> self;

  /// Set for good by a failure that may have left a change half made.
  civrules_status breakdown = CIVRULES_OK;
  std::string error;

  // The last result of each function that gives one.
  civrules::capi::List<civrules_fact_read> facts_read;
  civrules::capi::List<civrules_finding> findings;
  civrules::capi::HeldOutcome outcome;
  std::string message;
  std::string saved_state;
};

struct civrules_prepared {
  civrules::host::Prepared context;
  std::shared_ptr<civrules_world> world;
};
