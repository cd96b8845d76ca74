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
#include "game/scripts/game_scripts.hpp"
#include "game/state.hpp"
#include "game/unit/path_search_buffer.hpp"
#include "mechanics/game_facts.hpp"

namespace civrules::game {

/// The stored fields of a game. A save reader fills one in and constructs a Game from it.
struct GameSnapshot {
  explicit GameSnapshot(const Ruleset& rules) : events(rules, 0) {}

  WorldFacts facts;
  EventQueue events;
  GameState state;
  std::optional<ScriptState> scripts;

  static void fields(auto& self, auto& visit) {
    visit("facts", self.facts);
    visit("events", self.events);
    visit("state", self.state);
    visit("scripts", self.scripts);
  }
};

/// One game, as a value: a copy is independent of the original. As with a World, each thread needs
/// its own.
///
/// setup.hpp creates a game, execute.hpp changes it, and a View shows it to a player. The game
/// logic is free functions over a Game, grouped by subject in the subfolders. They get their
/// numbers from the formulas in src/mechanics, which accept a Game directly.
class Game final : public GameFacts {
 public:
  /// Creates a game with no map and no players. The ruleset must pass unfit_for_play() in
  /// setup_checks.hpp.
  Game(std::shared_ptr<const Ruleset> rules, std::uint64_t seed);
  /// Restores a game from what `fields` wrote under the same ruleset.
  Game(std::shared_ptr<const Ruleset> rules, GameSnapshot saved);
  /// Copy a game only between commands. The copy lacks what its scripts cannot save.
  Game(const Game& other);
  Game(Game&&) = default;
  Game& operator=(const Game& other) { return *this = Game(other); }
  Game& operator=(Game&&) = default;
  ~Game() = default;

  EventQueue events;
  GameState state;
  GameScripts scripts;

  // The members below are not saved or hashed.
  Outbox outbox;
  /// Indexes for lookup by name. set_name() keeps them up to date.
  NameIndex<CityId> city_names;
  NameIndex<UnitId> unit_names;
  /// For each player, the players who share its vision, starting with itself.
  IdVector<PlayerId, std::vector<PlayerId>> vision_receivers;
  /// The cities that have lost a worked tile during the current command.
  std::vector<CityId> cities_to_rearrange;
  /// How many of each have been built since the game was made or loaded.
  IdVector<UnitTypeId, std::int64_t> units_built;
  IdVector<BuildingId, std::int64_t> buildings_built;
  /// Buffers that path searches borrow, so that a search need not allocate.
  mutable std::vector<PathSearchBuffer> search_buffer_pool;
  /// The route that the last check of a GoTo found, so that applying it need not search again.
  mutable std::vector<TileId> checked_route;

  bool is_over() const { return state.ending.has_value(); }

  const PlayerData& data(PlayerId id) const { return *state.players[id]; }
  const CityData& data(CityId id) const { return *state.cities[id]; }
  const UnitData& data(UnitId id) const { return *state.units[id]; }
  const ResearchProgress& research(PlayerId id) const {
    return data(world.research_holder(id)).research;
  }
  PlayerData& data(PlayerId id) { return *state.players[id]; }
  CityData& data(CityId id) { return *state.cities[id]; }
  UnitData& data(UnitId id) { return *state.units[id]; }
  ResearchProgress& research(PlayerId id) { return data(world.research_holder(id)).research; }
  int bulbs(PlayerId id) const { return world.bulbs(id); }
  int& bulbs(PlayerId id) { return world.details(world.research_holder(id)).bulbs; }

  // The GameFacts interface, through which the formulas read the state.
  bool allows_new_cities() const override { return state.new_cities_allowed; }
  ExtraId extra_being_placed(TileId id) const override;
  TaxRates rates(PlayerId id) const override { return data(id).rates; }
  Spaceship spaceship(PlayerId id) const override { return data(id).spaceship; }
  const MapMemory* map_memory(PlayerId id) const override { return &data(id).map; }
  std::span<const KnownCity> known_cities(PlayerId id) const override {
    return data(id).known_cities;
  }
  const SpecialistCounts& specialists(CityId id) const override { return data(id).specialists; }
  bool was_happy(CityId id) const override { return data(id).was_happy; }
  BuildItem production(CityId id) const override { return data(id).production; }
  int airlifts(CityId id) const override { return data(id).airlifts; }
  int turn_plague(CityId id) const override { return data(id).turn_plague; }
  ExtraId activity_target(UnitId id) const override { return data(id).activity_target; }
  bool has_paradropped(UnitId id) const override { return data(id).paradropped; }

  /// Queues an event. Its outcomes are applied after the current command or step of the turn.
  void fire(Event event, const Context& context) { events.fire(world, event, context); }

  /// The name shown to players. For a unit, this is the name of its type.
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

  /// A hash of the stored state. Games with equal hashes respond alike to the same commands.
  std::uint64_t state_hash() const;
  /// Visits the stored fields for writing, in the layout of GameSnapshot. Call it only between
  /// commands.
  static void fields(const Game& self, auto& visit) {
    visit("facts", self.world.facts());
    visit("events", self.events);
    visit("state", self.state);
    if (self.scripts.state) {
      visit("scripts", self.saved_scripts());
    }
  }

 private:
  /// It warns of the variables that cannot be saved.
  std::optional<ScriptState> saved_scripts() const;
};

/// These look up a name, ignoring case. They return an empty id if there is no match.
PlayerId find_player(const Game& game, std::string_view name);
CityId find_city(const Game& game, std::string_view name);
UnitId find_unit(const Game& game, std::string_view name);

/// Adds a warning that a limit was reached. It names the outcome being applied, if there is one.
void report_limit(const Game& game, std::string_view text);

/// Removes and returns a random entry. The list must not be empty.
template <class Entry>
Entry take_random(RandomStream& random, std::vector<Entry>& entries) {
  const auto at = entries.begin() + random.below(entries.size());
  const Entry taken = *at;
  entries.erase(at);
  return taken;
}

}  // namespace civrules::game
