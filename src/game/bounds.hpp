#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "engine/world.hpp"

// The game's numbers stay within these, whatever the rules or a save say, so that no sum overflows.
// A number beyond its cap counts as the cap, and the game gets a warning.

namespace civrules::game {

class Game;

/// For what a tile or a specialist yields of one output, either side of 0.
inline constexpr int max_yield = 10'000;
/// For an effect's total as the mechanics take it, either side of 0.
inline constexpr int max_effect = 1'000'000;
/// For a cost, a city's output and stocks, and a unit's or a city's counts.
inline constexpr int max_stock = 10'000'000;
/// For gold, bulbs, culture and years, either side of 0.
inline constexpr int max_amount = 1'000'000'000;

enum class Cap : std::uint8_t { yield, output, stock, amount, free_techs };

/// Warns that the cap has been met, the first time that it is. Of the effects of these types that
/// hold, it blames the largest.
[[gnu::cold]] void report_cap(const Game& game, Cap cap,
                              std::initializer_list<EffectType> causes = {},
                              const Context& context = {});
/// Warns of a limit that the outcome under way has met, if there is one, or else the game.
void report_limit(const Game& game, std::string_view text);

/// Whether World::effect()'s total can be taken as it is. If not, capped_effect() gives it.
inline bool is_within_cap(const World& world, EffectType type, int total) {
  return total >= -max_effect && total <= max_effect && !world.may_wrap(type);
}
[[gnu::cold]] int capped_effect(const Game& game, EffectType type, const Context& context);

template <class Number>
[[gnu::always_inline]] inline int capped(const Game& game, Number number, int most, Cap cap) {
  if (number < -most || number > most) [[unlikely]] {
    report_cap(game, cap);
    return number < 0 ? -most : most;
  }
  return static_cast<int>(number);
}

/// A price, or an amount of gold or bulbs. None is below 0.
template <class Number>
int as_amount(const Game& game, Number amount) {
  return capped(game, std::max<Number>(amount, 0), max_amount, Cap::amount);
}

/// What a tile or a specialist yields. `causes` and `context` as for report_cap().
inline int as_yield(const Game& game, int amount, std::initializer_list<EffectType> causes,
                    const Context& context) {
  if (amount < -max_yield || amount > max_yield) [[unlikely]] {
    report_cap(game, Cap::yield, causes, context);
  }
  return std::clamp(amount, -max_yield, max_yield);
}

/// A cost in shields or food, or a city's stock of them.
inline int as_stock(const Game& game, std::int64_t amount) {
  return capped(game, amount, max_stock, Cap::stock);
}

/// Rounded toward 0.
inline int percent_of(const Game& game, int amount, int percent) {
  return capped(game, std::int64_t{amount} * percent / 100, max_stock, Cap::output);
}

inline int saturating_add(const Game& game, int held, std::int64_t more) {
  return capped(game, held + more, max_amount, Cap::amount);
}

}  // namespace civrules::game
