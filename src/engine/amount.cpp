#include "engine/amount.hpp"

#include <algorithm>

namespace civrules {
namespace {

std::int64_t unbounded(const World& world, const Amount& amount, const Context& context,
                       Random& random) {
  // In order, since each may draw.
  const auto operand = [&](std::size_t i) -> std::int64_t {
    return i < amount.operands.size() ? evaluate(world, amount.operands[i], context, random) : 0;
  };
  const std::int64_t a = operand(0);
  const std::int64_t b = operand(1);
  switch (amount.op) {
    case Amount::Op::number: return amount.number;
    case Amount::Op::size: return context.city ? world.city(context.city).size : 0;
    case Amount::Op::cities:
      return context.player ? std::ssize(world.player(context.player).cities) : 0;
    case Amount::Op::turn: return world.date().turn;
    case Amount::Op::add: return a + b;
    case Amount::Op::subtract: return a - b;
    case Amount::Op::multiply: return a * b;
    case Amount::Op::divide: return b == 0 ? 0 : a / b;
    case Amount::Op::min: return std::min(a, b);
    case Amount::Op::max: return std::max(a, b);
    case Amount::Op::random: return random.below(a);
  }
  return 0;
}

}  // namespace

int evaluate(const World& world, const Amount& amount, const Context& context, Random& random) {
  constexpr std::int64_t bound = 1'000'000'000;
  return static_cast<int>(std::clamp(unbounded(world, amount, context, random), -bound, bound));
}

}  // namespace civrules
