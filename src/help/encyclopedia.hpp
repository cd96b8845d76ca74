#pragma once

#include <map>
#include <vector>

#include "help/article.hpp"
#include "mechanics/tables.hpp"

namespace civrules::help {

/// Writes the articles on a ruleset's techs, units and so on, from their definitions.
class Encyclopedia {
 public:
  /// The rules must outlive it.
  explicit Encyclopedia(const Ruleset& rules);

  const Ruleset& rules() const { return rules_; }
  /// The article on the ruleset as a whole.
  Article overview() const;
  Article article_on(DefinitionRef thing) const;
  /// The things of a kind that a player can meet. It leaves out what is only built in, such as an
  /// action without an enabler.
  std::vector<DefinitionRef> things_in_use(DefinitionKind kind) const;
  /// The things that cannot be had without this one.
  std::vector<DefinitionRef> allowed_by(DefinitionRef thing) const;

 private:
  /// The rules that require one thing, or that belong to it.
  struct Dependents {
    std::vector<DefinitionRef> allowed;
    /// Each with the row that names the thing.
    std::vector<std::pair<const Effect*, const Condition*>> effects;
    std::vector<EventEffectId> event_effects;
    std::vector<ActionEnablerId> enablers;
  };

  const Dependents& dependents_of(DefinitionRef thing) const;
  void index_requirements(DefinitionRef thing, const Condition& condition);
  void index_effect(const Effect& effect);
  void add_dependents(DefinitionRef thing, Article& article) const;

  const Ruleset& rules_;
  RulesetTables tables_;
  /// The effects that name no definition are under the null key.
  std::map<DefinitionRef, Dependents> dependents_;
};

}  // namespace civrules::help
