#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "author/export/draft.hpp"

namespace civrules::author {

/// Lets a script test requirements for which Freeciv's Lua API has no function. Each becomes a
/// probe: an effect with that requirement, whose value is one bit of a total that the script can
/// read.
///
/// Probes use the user effects that the ruleset leaves free. Without any, they use the calendar's
/// effect types: Freeciv itself evaluates those without a player, so no probe changes the date.
class RequirementProbes {
 public:
  explicit RequirementProbes(const Ruleset& rules);

  static constexpr std::string_view unavailable_reason =
      "it needs a probe, and the ruleset's own calendar effects leave no type free for one";

  /// False if the ruleset's own effects leave no effect type free for probes.
  bool are_available() const { return !types_.empty(); }
  /// Adds a probe for the requirement. Returns the Lua string by which the script refers to it.
  std::string add(const Requirement& test);
  /// Lets the script tell who is in a player's team or alliance.
  void add_range(Range range);

  /// Adds the policy slider by which people answer choices, with room for so many options. False if
  /// there are too few effect types to read it by.
  bool add_slider(std::size_t options);
  bool has_slider() const { return slider_stop_ > 0; }

  /// Adds the probe effects to the draft. Returns the Lua that gives each one's effect type and
  /// bit.
  std::string write(ExportDraft& draft) const;

 private:
  std::string write_slider(ExportDraft& draft) const;

  const Ruleset& rules_;
  std::vector<EffectType> types_;
  std::set<Requirement> tests_;
  std::size_t slider_stop_ = 0;
};

}  // namespace civrules::author
