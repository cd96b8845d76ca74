#pragma once

#include <memory>

#include "base/random.hpp"
#include "rules/ruleset.hpp"

namespace civrules::testing {

/// A few of every kind of definition, with random flags and no rules.
Ruleset random_definitions(RandomStream& random);

Requirement random_requirement(const Ruleset& rules, RandomStream& random, RequirementKind kind,
                               Range range);

/// Effects, enablers and event effects that between them use every kind of requirement at every
/// range, alone and under every operator.
std::shared_ptr<const Ruleset> random_rules(RandomStream& random);

}  // namespace civrules::testing
