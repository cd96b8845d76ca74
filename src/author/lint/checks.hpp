#pragma once

#include <span>

#include "author/lint/findings.hpp"
#include "rules/dialect.hpp"

// The checks, in the order in which lint.cpp runs them. A fault goes to the first that finds it.

namespace civrules {
struct Ruleset;
}

namespace civrules::author::lint {

class Reasoner;
struct Occasion;
struct Site;

// These look at how the rules are written.

/// A FALSE or a TRUE that was meant for a requirement and stands in a comment.
void check_negations(const SectionOutline& outline, Dialect dialect, Findings& findings);
/// A name that a list has twice, and a tech that is both prerequisites.
void check_repeated_names(const SectionOutline& outline, Findings& findings);

// These conclude something from what no rule does. `unloaded` is the text of the sections that have
// errors, and nothing is concluded about a name that occurs in it.

/// Variables, knowledges and traits that are tested and never set, or the reverse.
void check_state(const Ruleset& rules, std::span<const Site> sites, std::string_view unloaded,
                 Findings& findings);
/// `[outcome_*]`, `[units_*]` and `[cities_*]` that nothing names.
void check_unused_sections(const SectionOutline& outline, std::string_view unloaded,
                           Findings& findings);
/// Techs, buildings, governments, extras and discoveries that no player can come by. `scripts` is
/// the unloaded text and the Lua.
void check_progress(const Ruleset& rules, std::span<const Site> sites,
                    const SectionOutline& outline, std::string_view scripts, Findings& findings);

// These look at what the rules mean.

/// Requirements and outcomes that have nothing to look at or to act on.
void check_contexts(const Ruleset& rules, std::span<const Site> sites,
                    std::span<const Occasion> occasions, Findings& findings);
/// Requirements that cannot hold, or that add nothing.
void check_conditions(const Reasoner& reasoner, std::span<const Site> sites, Findings& findings);
/// Effects that are written twice, and enablers that allow nothing new.
void check_repeats(const Ruleset& rules, const SectionOutline& outline, Findings& findings);
/// Dice that never pass, and outcomes that their own requirements rule out.
void check_event_effects(const Reasoner& reasoner, Findings& findings);
/// Events that fire one another with nothing to stop them.
void check_event_loops(const Reasoner& reasoner, Findings& findings);
/// Discoveries that are lost as soon as they are gained.
void check_discoveries(const Reasoner& reasoner, Findings& findings);

}  // namespace civrules::author::lint
