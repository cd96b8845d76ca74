#pragma once

#include "ai/assessment/city_sites.hpp"

// A founder or a soldier that stands sentry in a port is waiting for a ferry. Passengers and
// ferries share no other state. A ferry with soldiers aboard stays in port until their army sails.

namespace civrules::ai {

/// Sends ferries to fetch waiting passengers and land them where they can settle or fight. Ferries
/// with nobody to carry explore.
void direct_ferries(const ActingPlayer& player, const EmpireSurvey& empire,
                    CitySiteEvaluator& sites);
/// How many of the waiting passengers the player's ferries have no room for.
int berths_lacking(const ActingPlayer& player, const EmpireSurvey& empire);
bool carries_soldiers(const ActingPlayer& player, UnitId ferry);
/// Sends a ship to the nearest port on its sea. There it unloads, and stands sentry.
void return_to_port(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ship);

}  // namespace civrules::ai
