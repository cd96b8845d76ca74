#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "engine/world.hpp"

// The game's numbers stay within these, whatever the rules or a save say, so that no sum overflows.
// A number beyond its cap counts as the cap, and a warning is added to GameFacts::warnings.

namespace civrules {

class GameFacts;

/// The cap on what a tile or a specialist yields of one output, either side of 0.
inline constexpr int max_yield = 10'000;
/// The cap on an effect's total as the formulas read it, either side of 0.
inline constexpr int max_effect = 1'000'000;
/// The cap on a cost, a city's output and stocks, and a unit's or a city's counts.
inline constexpr int max_stock = 10'000'000;
/// The cap on gold, bulbs, culture and years, either side of 0.
inline constexpr int max_amount = 1'000'000'000;

/// The kinds of number that are capped. Each has a warning of its own.
enum class CappedQuantity : std::uint8_t { yield, output, stock, amount, free_techs };

/// Warns that a number has passed the cap, the first time that one does. The warning names the
/// largest of the effects of the types in `causes` that hold in the context.
[[gnu::cold]] void report_cap(const GameFacts& game, CappedQuantity cap,
                              std::initializer_list<EffectType> causes = {},
                              const Context& context = {});

/// Whether a total from World::effect() can be used as it is. If not, call capped_effect().
inline bool is_within_cap(const World& world, EffectType type, int total) {
  return total >= -max_effect && total <= max_effect && !world.may_wrap(type);
}
[[gnu::cold]] int capped_effect(const GameFacts& game, EffectType type, const Context& context);

/// Clamps the number to `most` either side of 0, and warns if that changes it.
template <class Number>
[[gnu::always_inline]] inline int capped(const GameFacts& game, Number number, int most,
                                         CappedQuantity cap) {
  if (number < -most || number > most) [[unlikely]] {
    report_cap(game, cap);
    return number < 0 ? -most : most;
  }
  return static_cast<int>(number);
}

/// Caps a price, or an amount of gold or bulbs. The result is never negative.
template <class Number>
int as_amount(const GameFacts& game, Number amount) {
  return capped(game, std::max<Number>(amount, 0), max_amount, CappedQuantity::amount);
}

/// Caps what a tile or a specialist yields. `causes` and `context` are passed to report_cap().
inline int as_yield(const GameFacts& game, int amount, std::initializer_list<EffectType> causes,
                    const Context& context) {
  if (amount < -max_yield || amount > max_yield) [[unlikely]] {
    report_cap(game, CappedQuantity::yield, causes, context);
  }
  return std::clamp(amount, -max_yield, max_yield);
}

/// Caps a cost in shields or food, or a city's stock of them.
inline int as_stock(const GameFacts& game, std::int64_t amount) {
  return capped(game, amount, max_stock, CappedQuantity::stock);
}

/// So many percent of the amount, rounded toward 0 and capped.
inline int percent_of(const GameFacts& game, int amount, int percent) {
  return capped(game, std::int64_t{amount} * percent / 100, max_stock, CappedQuantity::output);
}

/// Adds to an amount of gold, bulbs, culture or years, and caps the sum.
inline int saturating_add(const GameFacts& game, int held, std::int64_t more) {
  return capped(game, held + more, max_amount, CappedQuantity::amount);
}

}  // namespace civrules
