#pragma once

#include <optional>
#include <string>

#include "host/state.hpp"

namespace civrules::host {

/// A context in a host's terms. An empty name is a part left out.
struct Situation {
  std::optional<HostId> player;
  std::optional<HostId> other_player;
  std::optional<HostId> city;
  std::optional<HostId> unit;
  std::optional<HostId> tile;
  std::optional<HostId> other_tile;
  std::string building;
  std::string unit_type;
  std::string output;
  std::string specialist;
  std::string action;
  std::string extra;
  std::string activity;
  std::string vision_layer;
  std::string intelligence;
  /// What an event is about. Other questions pass over it, so that an outcome's situation can be
  /// asked about as it is.
  std::string thing;
  /// Unless this is set, a city brings its owner and tile, and a unit its owner, type and tile and
  /// the city there.
  bool exact = false;
};

/// These throw at an id or a name that is not known.
Context resolve(const State& state, const Situation& situation);
/// Cities and units bring only the parts that the event can have.
Context resolve(const State& state, const Situation& situation, EventId event);

/// The two sides of an action. Each has the other's player and tile as its own other ones.
struct Sides {
  Context actor;
  Context target;
};
Sides resolve(const State& state, const Situation& actor, const Situation& target);

Situation situation_of(const State& state, const Context& context);

/// An effect's total. Throws if that does not fit an `int`.
int checked_effect(const World& world, EffectType type, const Context& context);

/// A situation that is resolved once, and again only after a change that can matter to it, such as
/// a new owner or new rules. It must not outlive its state.
class Prepared {
 public:
  Prepared(const State& state, Situation situation);

  bool is_current() const { return *revision_ == seen_; }
  /// Throws if something that the situation names is gone.
  void refresh();
  /// It must be current. Throws as checked_effect() does.
  int effect(EffectType type) const {
    const World& world = state_->world;
    if (world.may_wrap(type)) [[unlikely]] {
      return checked_effect(world, type, context_);
    }
    return usual_city_ ? world.effect(type, usual_city_) : world.effect(type, context_);
  }
  std::optional<int> cached_effect(EffectType type) const noexcept {
    if (*revision_ != seen_as_usual_) [[unlikely]] {
      return std::nullopt;
    }
    return state_->world.cached_effect(type, usual_city_);
  }

 private:
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  const State* state_;
  const std::uint64_t* revision_;
  std::uint64_t seen_ = 0;
  /// Set if the context is just this city's usual one, for which the world has a short cut.
  CityId usual_city_;
  /// As `seen_` if it is set, and else never current: one test then serves for both.
  std::uint64_t seen_as_usual_ = never;
  Context context_;
  /// Out of line, so that a query touches little memory.
  std::unique_ptr<const Situation> situation_;
};

}  // namespace civrules::host
