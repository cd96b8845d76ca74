#include "engine/conditions/evaluate.hpp"

#include "engine/discoveries/cells.hpp"
#include "engine/world.hpp"

namespace civrules {
namespace {

using Op = Condition::Op;

Truth negate(Truth truth) {
  return static_cast<Truth>(index_of(Truth::yes) - index_of(truth));
}

/// Evaluates `all` or `any` by Kleene's logic. `decisive` is the value that ends the search.
Truth evaluate_chain(const World& world, const Condition& chain, const Context& context,
                     Truth decisive) {
  Truth result = negate(decisive);
  for (const Condition& operand : chain.operands) {
    const Truth truth = evaluate(world, operand, context);
    if (truth == decisive) {
      return truth;
    }
    result = truth == Truth::maybe ? truth : result;
  }
  return result;
}

/// Whether the operand holds for `condition.count` of the neighbours.
Truth evaluate_around(const World& world, const Condition& condition, const auto& neighbours,
                      auto context_of) {
  int certain = 0;
  int possible = 0;
  for (const auto neighbour : neighbours) {
    if (certain >= condition.count) {
      break;
    }
    const Truth truth = evaluate(world, condition.operand(), context_of(neighbour));
    certain += truth == Truth::yes ? 1 : 0;
    possible += truth != Truth::no ? 1 : 0;
  }
  if (certain >= condition.count) {
    return Truth::yes;
  }
  return possible >= condition.count ? Truth::maybe : Truth::no;
}

const World& neighbours_world(const World& world, const Context& context) {
  return context.round_start != nullptr ? *context.round_start : world;
}

Truth evaluate_cells(const World& world, const Condition& condition, const Context& context) {
  const CellLocation origin = cell_in(world, context);
  // A host tells what lies around a city's own cell, and no further.
  if (!origin || origin.index > 0) {
    return Truth::maybe;
  }
  if (origin.city) {
    const IdRange<Id<CellLocation>> around(world.city(origin.city).hosted->cells.size() - 1);
    return evaluate_around(world, condition, around, [&](Id<CellLocation> near) {
      const auto cell = static_cast<std::uint8_t>(near.index() + 1);
      return Context{.player = context.player, .city = origin.city, .cell = cell};
    });
  }
  return evaluate_around(world, condition, world.grid().neighbours(origin.tile), [&](TileId tile) {
    return Context{.player = context.player, .tile = tile};
  });
}

Truth evaluate_groups(const World& world, const Condition& condition, const Context& context) {
  if (!context.city) {
    return Truth::maybe;
  }
  return evaluate_around(world, condition, neighbour_groups(world, context.city),
                         [&](CityId city) { return world.context(city); });
}

}  // namespace

Truth evaluate(const World& world, const Condition& condition, const Context& context) {
  switch (condition.op) {
    case Op::atom: return evaluate(world, condition.requirement, context);
    case Op::all: return evaluate_chain(world, condition, context, Truth::no);
    case Op::any: return evaluate_chain(world, condition, context, Truth::yes);
    case Op::negation: return negate(evaluate(world, condition.operand(), context));
    case Op::certainly: return holds(world, condition.operand(), context) ? Truth::yes : Truth::no;
    case Op::neighbour_cells:
      return evaluate_cells(neighbours_world(world, context), condition, context);
    case Op::neighbour_groups:
      return evaluate_groups(neighbours_world(world, context), condition, context);
  }
  return Truth::maybe;
}

bool is_obsolete(const World& world, BuildingId building, PlayerId player, CityId city) {
  const TileId centre = city ? world.city(city).tile : TileId();
  return holds(world, world.rules().buildings[building].obsolete_by,
               {.player = player, .city = city, .building = building, .tile = centre});
}

}  // namespace civrules
