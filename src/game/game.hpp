#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/copy_of.hpp"
#include "engine/events/event_queue.hpp"
#include "game/messages/outbox.hpp"
#include "game/name_index.hpp"
#include "game/state.hpp"
#include "game/unit/search_buffer.hpp"
#include "mechanics/game_facts.hpp"

namespace civrules::game {

/// A game's fields, for a reader of saved games to fill in.
struct GameSnapshot {
  explicit GameSnapshot(const Ruleset& rules) : events(rules, 0) {}

  Facts facts;
  EventQueue events;
  GameState state;

  static void fields(auto& self, auto& visit) {
    visit("facts", self.facts);
    visit("events", self.events);
    visit("state", self.state);
  }
};

/// One game, as a value: a copy plays on by itself. As with a World, each thread needs its own.
///
/// setup.hpp makes one, execute.hpp changes it, and a View shows it to a player. What happens in a
/// game is done by plain functions over it, by subject in the subfolders. They take their numbers
/// from the formulas of src/mechanics, to which a Game can be passed as it is.
class Game final : public GameFacts {
 public:
  /// No map and no players. The ruleset must be fit for play: see setup.hpp.
  Game(std::shared_ptr<const Ruleset> rules, std::uint64_t seed);
  /// Goes on from what `fields` gave under the same rules.
  Game(std::shared_ptr<const Ruleset> rules, GameSnapshot saved);

  EventQueue events;
  GameState state;

  // Not part of the state.
  Outbox outbox;
  /// Derived, and kept up by set_name().
  NameIndex<CityId> city_names;
  NameIndex<UnitId> unit_names;
  /// Derived: for each player, those who see what it sees, itself first.
  IdVector<PlayerId, std::vector<PlayerId>> vision_receivers;
  /// The cities that have lost a tile during the present command.
  std::vector<CityId> cities_to_rearrange;
  mutable std::vector<SearchBuffer> search_buffer_pool;

  bool is_over() const { return state.ending.has_value(); }

  const PlayerData& data(PlayerId id) const { return *state.players[id]; }
  const CityData& data(CityId id) const { return *state.cities[id]; }
  const UnitData& data(UnitId id) const { return *state.units[id]; }
  const Research& research(PlayerId id) const { return data(data(id).research_holder).research; }
  PlayerData& data(PlayerId id) { return *state.players[id]; }
  CityData& data(CityId id) { return *state.cities[id]; }
  UnitData& data(UnitId id) { return *state.units[id]; }
  Research& research(PlayerId id) { return data(data(id).research_holder).research; }

  // The facts that the formulas ask for, from the state.
  bool allows_new_cities() const override { return state.new_cities_allowed; }
  int gold(PlayerId id) const override { return data(id).gold; }
  TaxRates rates(PlayerId id) const override { return data(id).rates; }
  PlayerId research_holder(PlayerId id) const override { return data(id).research_holder; }
  Spaceship spaceship(PlayerId id) const override { return data(id).spaceship; }
  const MapMemory* map_memory(PlayerId id) const override { return &data(id).map; }
  std::span<const KnownCity> known_cities(PlayerId id) const override {
    return data(id).known_cities;
  }
  const Specialists& specialists(CityId id) const override { return data(id).specialists; }
  bool was_happy(CityId id) const override { return data(id).was_happy; }
  BuildItem production(CityId id) const override { return data(id).production; }
  int shield_stock(CityId id) const override { return data(id).shield_stock; }
  int airlifts(CityId id) const override { return data(id).airlifts; }
  int turn_plague(CityId id) const override { return data(id).turn_plague; }
  ExtraId activity_target(UnitId id) const override { return data(id).activity_target; }
  bool has_paradropped(UnitId id) const override { return data(id).paradropped; }

  /// Queues an event. Its outcomes apply when the command, or the step of the turn, is done.
  void fire(Event event, const Context& context) { events.fire(world, event, context); }

  /// What players read. A unit goes by its type.
  const std::string& name(PlayerId id) const { return data(id).name; }
  const std::string& name(CityId id) const { return data(id).name; }
  const std::string& name(UnitId id) const { return world.type_of(id).display_name; }
  const std::string& name(BuildItem item) const;
  void set_name(CityId id, std::string name) {
    city_names.add(name, id);
    data(id).name = std::move(name);
  }
  void set_name(UnitId id, std::string name) {
    unit_names.add(name, id);
    data(id).name = std::move(name);
  }

  /// Equal for two games that will go on alike.
  std::uint64_t state_hash() const;
  /// For writing only, and only between commands. It matches `GameSnapshot`.
  static void fields(const Game& self, auto& visit) {
    visit("facts", self.world.facts());
    visit("events", self.events);
    visit("state", self.state);
  }
};

/// By name, ignoring case. Nothing if there is none.
PlayerId find_player(const Game& game, std::string_view name);
CityId find_city(const Game& game, std::string_view name);
UnitId find_unit(const Game& game, std::string_view name);

/// Warns that the outcome under way has reached a limit; or that the game has, if there is none.
void report_limit(const Game& game, std::string_view text);

/// Such as "4000 BCE".
std::string year_text(const Ruleset& rules, const Date& date);

/// Removes one at random from a list that is not empty.
template <class Entry>
Entry take_random(Random& random, std::vector<Entry>& entries) {
  const auto at = entries.begin() + random.below(entries.size());
  const Entry taken = *at;
  entries.erase(at);
  return taken;
}

}  // namespace civrules::game
