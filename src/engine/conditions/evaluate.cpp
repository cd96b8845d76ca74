#include "engine/conditions/evaluate.hpp"

#include "engine/discoveries/cells.hpp"
#include "engine/world.hpp"

namespace civrules {
namespace {

using Op = Condition::Op;

Truth evaluate_chain(const World& world, const Condition& chain, const Context& context,
                     Truth decisive) {
  return all_or_any(decisive, chain.operands,
                    [&](const Condition& operand) { return evaluate(world, operand, context); });
}

/// Whether the operand holds for `condition.count` of the neighbours.
Truth evaluate_around(const World& world, const Condition& condition, const auto& neighbours,
                      auto context_of) {
  return holds_for_at_least(condition.count, neighbours, [&](auto neighbour) {
    return evaluate(world, condition.operand(), context_of(neighbour));
  });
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
    case Op::certainly: return truth_of(holds(world, condition.operand(), context));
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
