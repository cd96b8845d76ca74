#pragma once

#include <map>
#include <string>

#include "host/blob_line.hpp"
#include "host/host_state.hpp"

// The entries of a state blob that hold delayed outcomes, open choices and what `once` remembers.

namespace civrules::host {

std::string write_story_entries(const HostState& state);

class StoryEntryReader {
 public:
  /// The ids are those of `state`, and the names those of `host_rules`.
  StoryEntryReader(const HostState& state, const HostRules& host_rules);

  /// Returns false if the entry is of another type, or the rules lack its section. Throws if it is
  /// damaged or has an unknown id.
  bool read(const BlobLine& line);
  /// Throws if the entries do not fit together.
  void move_into(EventQueue& events);

 private:
  bool read_deferred(const BlobLine& line);
  void read_part(std::string_view key, std::string_view value, DeferredOutcome& deferred) const;
  bool read_once(const BlobLine& line, OnceScope scope);

  const HostState& state_;
  const HostRules& host_rules_;
  std::map<std::string, OutcomeId> outcomes_;
  std::map<std::string, EventEffectId> effects_;
  DeferredOutcomes deferred_;
  OnceLimits once_;
};

}  // namespace civrules::host
