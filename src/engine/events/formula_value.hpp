#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/random.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/world.hpp"

// What formulas come to in a world.

namespace civrules {

/// `random` may be null for a formula without rand().
AmountResult value_of(const World& world, const Formula& formula, const Context& context,
                      RandomStream* random = nullptr);
/// A range that holds every value that the formula could take now, whatever rand() returns.
AmountRange bounds_of(const World& world, const Formula& formula, const Context& context);

/// The city's value if it is set there, else the player's, else the world's.
std::int64_t nearest_value(const World& world, RuleVariableId variable, const Context& context);

/// Tests a Formula requirement. Maybe if a side lacks a part that it reads, or has no value.
Truth compare(const World& world, const ComparedFormula& sides, Comparison comparison,
              std::int64_t threshold, const Context& context);

/// Works out the numbers of one rule, and keeps the first fault among them.
class RuleNumbers {
 public:
  /// The arguments must outlive it.
  RuleNumbers(const World& world, const Context& context, RandomStream* random = nullptr)
      : world_(world), context_(context), random_(random) {}

  /// `noun` is what a fault calls the number. After a fault the result is the number in the range
  /// that is nearest to 0.
  std::int64_t operator()(const Formula& formula, std::string_view noun, AmountRange range) {
    const bool is_plain =
        formula.is_number() && range.min <= formula.number && formula.number <= range.max;
    return is_plain ? formula.number : work_out(formula, noun, range);
  }

  /// Such as "its amount divides by 0". Empty if there has been none.
  std::string fault;

 private:
  std::int64_t work_out(const Formula& formula, std::string_view noun, AmountRange range);

  const World& world_;
  const Context& context_;
  RandomStream* random_;
};

/// The fault that the outcome's amount would have now whatever rand() returns. Empty if none.
std::string certain_fault(const World& world, const Outcome& outcome, const Context& context);

/// The rolls for which an effect with this chance fires now.
RollRange roll_range(const RandomRange& chance, RuleNumbers& numbers);

}  // namespace civrules
