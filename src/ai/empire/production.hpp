#pragma once

#include "ai/assessment/city_sites.hpp"

namespace civrules::ai {

/// The item that brings the city the most worth for its shields.
BuildItem best_product(const ActingPlayer& player, const EmpireSurvey& empire,
                       CitySiteEvaluator& sites, const SurveyedCity& city);

/// Sets best_product() in each city that has just finished something, is stuck, or is in danger.
void choose_production(const ActingPlayer& player, EmpireSurvey& empire, CitySiteEvaluator& sites);

}  // namespace civrules::ai
