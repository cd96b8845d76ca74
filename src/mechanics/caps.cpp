#include "mechanics/caps.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "engine/conditions/effect_totals.hpp"
#include "mechanics/game_facts.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

std::pair<std::string_view, int> subject_and_limit(CappedQuantity cap) {
  switch (cap) {
    case CappedQuantity::yield: return {"A tile's or a specialist's yield", max_yield};
    case CappedQuantity::output:
      return {"A city's output, or a percentage of some figure,", max_stock};
    case CappedQuantity::stock: return {"A cost, or a city's stock,", max_stock};
    case CappedQuantity::free_techs:
      return {"The count of techs that a building gives", limits::techs};
    case CappedQuantity::amount: break;
  }
  return {"An amount of gold, bulbs, culture or years", max_amount};
}

/// Of the effects that hold and are written in a file, the one that adds or takes most; or null.
const Effect* largest_effect(const World& world, std::initializer_list<EffectType> types,
                             const Context& context) {
  const Effect* largest = nullptr;
  double most = 0;
  for (const EffectType type : types) {
    for (const EffectId id : world.effects_that_hold(type, context)) {
      const Effect& effect = world.rules().effects[id];
      const double share = std::abs(exact_contribution(world, effect, context.player));
      if (share > most && !effect.section.empty()) {
        largest = &effect;
        most = share;
      }
    }
  }
  return largest;
}

void warn_of_cap(const GameFacts& game, std::string_view subject, int limit, const Effect* cause) {
  RuleWarning warning{
      code::limit_exceeded,
      fmt::format("{} has passed the limit of {}, and counts as that much.", subject, limit)};
  if (cause != nullptr) {
    warning.text +=
        fmt::format(" The largest effect on it is [{}].", qualified_name(game.rules(), *cause));
    warning.rule = cause->span;
  }
  game.warnings.add(std::move(warning));
}

}  // namespace

void report_cap(const GameFacts& game, CappedQuantity cap, std::initializer_list<EffectType> causes,
                const Context& context) {
  // The keys below effect_type_count belong to capped_effect().
  const std::size_t key = effect_type_count + 2 * index_of(cap) + (causes.size() > 0 ? 1 : 0);
  if (game.warnings.is_first(key)) {
    const auto [subject, limit] = subject_and_limit(cap);
    warn_of_cap(game, subject, limit, largest_effect(game.world, causes, context));
  }
}

int capped_effect(const GameFacts& game, EffectType type, const Context& context) {
  const double total = exact_effect(game.world, type, context);
  if (std::abs(total) > max_effect && game.warnings.is_first(index_of(type))) {
    warn_of_cap(game, fmt::format("The total of {}", name_of(type)), max_effect,
                largest_effect(game.world, {type}, context));
  }
  return static_cast<int>(std::clamp<double>(total, -max_effect, max_effect));
}

}  // namespace civrules
