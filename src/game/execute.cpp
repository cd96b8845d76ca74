#include "game/execute.hpp"

#include "game/command/handlers.hpp"
#include "game/messages/tell.hpp"
#include "game/outcome/choices.hpp"
#include "game/outcome/outcomes.hpp"
#include "game/unit/orders.hpp"

namespace civrules::game {
namespace {

template <class Order>
concept OperatorCommand = requires(Game& game, const Order& order) { apply(game, order); };

template <class Order>
concept UnitCommand = requires(const Order& order) { UnitId{order.unit}; };

template <class Order>
concept CityCommand = requires(const Order& order) { CityId{order.city}; };

/// A command whose `check` takes a FogObserver, and so can fail for a reason that its actor cannot
/// see.
template <class Order>
concept DependsOnHiddenFacts = requires(const Game& game, const Order& order) {
  check(game, FogObserver(game), PlayerId(), order);
};
/// These have no `check`. They are named, so that any other command without one fails to compile.
template <class Order>
concept NeverRefused = std::is_same_v<Order, AllowDisbanding> || std::is_same_v<Order, Surrender>;

std::optional<Refusal> check_actor(const Game& game, PlayerId actor) {
  if (!game.world.has(actor)) {
    return refuse(refusal::needs_actor);
  }
  if (game.is_over()) {
    return refuse(refusal::game_over);
  }
  return require(game.player(actor).alive, refusal::out_of_game);
}

template <OperatorCommand Order>
std::optional<Refusal> validate_command(const Game& game, PlayerId actor, const Order& order) {
  return actor == the_operator ? check(game, order) : refuse(refusal::operator_only);
}

template <class Order>
std::optional<Refusal> validate_command(const Game& game, PlayerId actor, const Order& order) {
  if (std::optional<Refusal> refused = check_actor(game, actor)) {
    return refused;
  }
  // One answer whether it exists or not, or a player could probe for what it has not seen.
  if constexpr (UnitCommand<Order>) {
    if (!game.world.has(order.unit) || game.unit(order.unit).owner != actor) {
      return refuse(refusal::no_such_unit);
    }
  } else if constexpr (CityCommand<Order>) {
    if (!game.world.has(order.city) || game.city(order.city).owner != actor) {
      return refuse(refusal::no_such_city);
    }
  }
  if constexpr (NeverRefused<Order>) {
    return {};
  } else if constexpr (DependsOnHiddenFacts<Order>) {
    return check(game, FogObserver(game, actor), actor, order);
  } else {
    return check(game, actor, order);
  }
}

template <class Order>
std::optional<Refusal> check_with_full_knowledge(const Game& game, PlayerId actor,
                                                 const Order& order) {
  if constexpr (DependsOnHiddenFacts<Order>) {
    return check(game, FogObserver(game), actor, order);
  } else {
    return {};
  }
}

template <class Order>
void fail_command(Game& game, PlayerId actor, const Order& order, const Refusal& why) {
  if constexpr (UnitCommand<Order>) {
    tell(game, actor, game.unit(order.unit).tile, NewsCategory::unit, why);
  } else if constexpr (CityCommand<Order>) {
    tell(game, actor, game.city(order.city).tile, NewsCategory::city, why);
  } else {
    tell(game, actor, {}, NewsCategory::politics, why);
  }
  if constexpr (requires { fail(game, actor, order); }) {
    fail(game, actor, order);
  }
}

template <class Order>
void apply_command(Game& game, PlayerId actor, const Order& order) {
  if constexpr (OperatorCommand<Order>) {
    apply(game, order);
  } else {
    if constexpr (UnitCommand<Order> && !std::is_same_v<Order, NameUnit>) {
      cancel_order(game, order.unit);
    }
    if (const std::optional<Refusal> obstacle = check_with_full_knowledge(game, actor, order)) {
      fail_command(game, actor, order, *obstacle);
    } else {
      apply(game, actor, order);
    }
  }
}

}  // namespace

bool is_operator_command(const Command& command) {
  return std::visit([]<class Order>(const Order& /*order*/) { return OperatorCommand<Order>; },
                    command);
}

std::optional<Refusal> validate(const Game& game, PlayerId actor, const Command& command) {
  return std::visit([&](const auto& order) { return validate_command(game, actor, order); },
                    command);
}

std::optional<Refusal> hidden_obstacle(const Game& game, PlayerId actor, const Command& command) {
  return std::visit(
      [&](const auto& order) { return check_with_full_knowledge(game, actor, order); }, command);
}

std::optional<Refusal> execute(Game& game, PlayerId actor, const Command& command) {
  if (std::optional<Refusal> refused = validate(game, actor, command)) {
    return refused;
  }
  const int turn = game.turn();
  const std::int64_t choices_before = game.events.deferred.choices_asked;
  std::visit([&](const auto& order) { apply_command(game, actor, order); }, command);
  apply_pending_outcomes(game);
  if (game.turn() == turn) {
    extend_unseen_choices(game, actor, choices_before);
  }
  return {};
}

}  // namespace civrules::game
