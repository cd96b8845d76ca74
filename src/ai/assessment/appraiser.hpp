#pragma once

#include <array>
#include <optional>

#include "ai/assessment/unit_types.hpp"
#include "ai/assessment/valuation.hpp"

namespace civrules::ai {

/// Prices what a thing grants: its effects, the events that it lets fire, and what it unlocks.
/// These lead to one another, so it follows them only so far. The player must have a city, except
/// for total_of().
class Appraiser {
 public:
  Appraiser(const ActingPlayer& player, const EmpireSurvey& empire)
      : player_(player), view_(player.view), empire_(empire) {}

  // These give the worth in a turn.

  /// Less its upkeep.
  double worth_of(BuildingId building, const SurveyedCity& city);
  double worth_of(TechId tech);
  /// Only differences between governments are meaningful.
  double worth_of(GovernmentId government);
  /// `cities` is how many cities like `city` could use what is unlocked.
  double worth_of(const Grants& grants, const SurveyedCity& city, double cities = 1);
  /// Only what its events bring.
  double worth_of(UnitTypeId type, const SurveyedCity& city);
  /// Only what its events bring.
  double worth_of_events(TechId tech);
  /// Whether a building that the city has is worse than none.
  bool does_harm(BuildingId building, const SurveyedCity& city);
  /// Whether the player has or is building another of what is being appraised. Then what it can
  /// gain only once is worth nothing.
  bool has_another() const { return has_another_; }

  // These give all that would come in the turns that are counted, in gold.

  /// `times` is how often the outcome is expected in those turns.
  double total_of(const OutcomeForecast& forecast, double times = 1);
  double total_of(OutcomeId outcome, const Context& context, double times, bool is_aimed = false);
  /// For one firing of the rule in the city, whether or not its requirements hold.
  double total_of_firing(EventEffectId rule, const SurveyedCity& city);
  /// For all the rules of an event that a rule fires.
  double total_of(EventId event, const Context& context, double times);

 private:
  /// 0 if the chain of appraisals is too long, or has taken too many steps.
  double nested(const auto& appraise);

  /// Appraises with has_another() set for the item.
  double as_one_of_its_kind(BuildItem item, const SurveyedCity& city, const auto& appraise);
  /// `type` is that of the unit which grants them, if one does.
  double worth_of_events(const Grants& grants, const SurveyedCity& city, UnitTypeId type = {});
  /// What the rule's outcome gains by one more of what its amount reads.
  double total_of_greater_amount(const GrantedEvent& event, const Context& context, double times);
  double worth_of(const GrantedEvent& event, const SurveyedCity& city, UnitTypeId type);
  double worth_of_unlocks(const Grants& grants, const SurveyedCity& city, double cities);
  double worth_of_unlocked(BuildingId building, const SurveyedCity& city, double cities);
  double worth_of_unlocked(UnitTypeId type, const SurveyedCity& city);
  /// How often the rule would fire in the turns that are counted, if it had so many occasions.
  double expected_firings(EventEffectId id, const Context& context, double occasions) const;
  /// A context with these parts, in which the player's own things stand in for the real ones.
  Context imagined_context(ContextSlots parts, const SurveyedCity& city, UnitTypeId type) const;
  double all_cities() const;

  const ActingPlayer& player_;
  const game::View& view_;
  const EmpireSurvey& empire_;
  int depth_ = 0;
  int steps_left_ = 0;
  /// Whether techs are being weighed, so that what needs further techs counts too.
  bool looks_ahead_ = false;
  bool has_another_ = false;
  std::optional<double> present_government_;
  /// The merit of the best type that the player can build now, for each purpose.
  std::array<std::optional<double>, unit_purpose_count> merits_;
};

}  // namespace civrules::ai
