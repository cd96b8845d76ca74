#pragma once

#include <span>

#include "ai/assessment/empire_survey.hpp"

// Everything is valued in one unit, *worth*: the benefit per turn, with one gold at about 1.

namespace civrules::ai {

/// The worth of one point of each output. Food and shields are high because they become citizens
/// and cities.
inline constexpr EnumArray<OutputType, double, count_of<OutputType>> output_worth{
    {1.6, 1.4, 1.3, 1.0, 0.4, 1.5}};

/// What the effects would bring a city in a turn. Those of continent range or wider count for the
/// other cities too.
double worth_of(const ActingPlayer& player, const EmpireSurvey& empire, const SurveyedCity& city,
                std::span<const GrantedEffect> effects);
/// The worth of the building's effects, less its upkeep.
double worth_of(const ActingPlayer& player, const EmpireSurvey& empire, const SurveyedCity& city,
                BuildingId building);
/// The government's worth to the whole empire, estimated from sample_cities(). Only differences
/// between governments are meaningful.
double worth_of(const ActingPlayer& player, const EmpireSurvey& empire, GovernmentId government);

/// A few representative cities, from older to newer.
std::vector<const SurveyedCity*> sample_cities(const EmpireSurvey& empire);
/// A rough measure of all that the empire yields in a turn.
double empire_worth(const EmpireSurvey& empire);

}  // namespace civrules::ai
