#pragma once

#include <span>

#include "author/lint/findings.hpp"
#include "rules/dialect.hpp"

// The checks, in the order in which lint.cpp runs them. Only the first check to find a fault at a
// place reports it.

namespace civrules {
struct Ruleset;
}

namespace civrules::author::lint {

class ContradictionProver;
struct MissingParts;
struct ConditionInContext;

// These look at how the rules are written.

/// A FALSE or a TRUE that was meant as a value of a requirement's row, but is in a comment.
void check_negations(const SectionOutline& outline, Dialect dialect, LintFindings& findings);
/// A name that a list has twice, and a tech that is both prerequisites.
void check_repeated_names(const SectionOutline& outline, LintFindings& findings);

// These report what no rule does. `unloaded` is the text of the sections that have errors. A name
// that occurs in it is not reported, as the missing rule may be there.

/// Variables, knowledges and traits that are tested and never set, or the reverse.
void check_variables(const Ruleset& rules, std::span<const ConditionInContext> uses,
                     std::string_view unloaded, LintFindings& findings);
/// Sections such as `[outcome_*]` and `[target_*]` that nothing names.
void check_unused_sections(const Ruleset& rules, const SectionOutline& outline,
                           std::string_view unloaded, LintFindings& findings);
/// Techs, buildings, governments, extras and discoveries that no player can obtain. `scripts` is
/// the unloaded text and the Lua scripts, which may give whatever they name.
void check_reachability(const Ruleset& rules, std::span<const ConditionInContext> uses,
                        const SectionOutline& outline, std::string_view scripts,
                        LintFindings& findings);

// These look at what the rules mean.

/// Requirements and outcomes that need a part, such as a city, that their context never has.
void check_contexts(const Ruleset& rules, std::span<const ConditionInContext> uses,
                    std::span<const MissingParts> missing_parts, LintFindings& findings);
/// Requirements that cannot hold, or that add nothing.
void check_conditions(const ContradictionProver& prover, std::span<const ConditionInContext> uses,
                      LintFindings& findings);
/// Effects for an action that no enabler allows, or allows only where the effect cannot hold.
/// `unloaded` is as above.
void check_action_effects(const ContradictionProver& prover, std::string_view unloaded,
                          LintFindings& findings);
/// Effects that are written twice, and enablers that allow nothing new.
void check_repeated_rules(const Ruleset& rules, const SectionOutline& outline,
                          LintFindings& findings);
/// Dice that never pass, and outcomes that their own requirements rule out.
void check_event_effects(const ContradictionProver& prover, LintFindings& findings);
/// Formula requirements that no value meets, targets that pick nothing, and choices that may have
/// no open option.
void check_stories(const ContradictionProver& prover, LintFindings& findings);
/// Events that fire one another with nothing to stop them.
void check_event_loops(const ContradictionProver& prover, LintFindings& findings);
/// Discoveries that are lost as soon as they are gained.
void check_discoveries(const ContradictionProver& prover, LintFindings& findings);

}  // namespace civrules::author::lint
