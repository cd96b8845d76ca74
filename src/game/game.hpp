#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "engine/event_queue.hpp"
#include "engine/world.hpp"
#include "game/bounds.hpp"
#include "game/messages.hpp"
#include "game/name_index.hpp"
#include "game/state.hpp"
#include "game/tables.hpp"
#include "game/unit/search_buffer.hpp"
#include "game/warnings.hpp"

namespace civrules::game {

/// A game's fields, for a reader of saved games to fill in.
struct Snapshot {
  explicit Snapshot(const Ruleset& rules) : events(rules, 0) {}

  Facts facts;
  EventQueue events;
  State state;

  static void fields(auto& self, auto& visit) {
    visit("facts", self.facts);
    visit("events", self.events);
    visit("state", self.state);
  }
};

/// One game, as a value: a copy plays on by itself. As with a World, each thread needs its own.
///
/// setup.hpp makes one, execute.hpp changes it, and a View shows it to a player. The mechanics are
/// plain functions over it, by subject in the subfolders: those that take a `const Game&` are the
/// formulas, for anyone to call. They work from the present state and keep nothing, so that asking
/// never changes how a game goes on.
class Game {
 public:
  /// No map and no players. The ruleset must be fit for play: see setup.hpp.
  Game(std::shared_ptr<const Ruleset> rules, std::uint64_t seed);
  /// Goes on from what `fields` gave under the same rules.
  Game(std::shared_ptr<const Ruleset> rules, Snapshot saved);

  World world;
  EventQueue events;
  State state;

  // Not part of the state.
  Mail mail;
  /// Even a question may meet a cap.
  mutable Warnings warnings;
  /// Derived, and kept up by set_name().
  NameIndex<CityId> city_names;
  NameIndex<UnitId> unit_names;
  /// Derived: for each player, those who see what it sees, itself first.
  IdVector<PlayerId, std::vector<PlayerId>> audiences;
  /// The cities that have lost a tile during the present command.
  std::vector<CityId> unsettled_cities;
  mutable std::vector<SearchBuffer> spare_buffers;

  const Ruleset& rules() const { return world.rules(); }
  const Tables& tables() const { return *tables_; }
  const Settings& settings() const { return world.settings(); }
  const Grid& grid() const { return world.grid(); }
  int turn() const { return world.date().turn; }
  bool is_over() const { return state.ending.has_value(); }

  const Player& player(PlayerId id) const { return world.player(id); }
  const City& city(CityId id) const { return world.city(id); }
  const Unit& unit(UnitId id) const { return world.unit(id); }
  const Tile& tile(TileId id) const { return world.tile(id); }
  bool has(TileId id) const { return world.facts().tiles.contains(id); }

  const PlayerData& data(PlayerId id) const { return *state.players[id]; }
  const CityData& data(CityId id) const { return *state.cities[id]; }
  const UnitData& data(UnitId id) const { return *state.units[id]; }
  const Research& research(PlayerId id) const { return data(data(id).research_holder).research; }
  PlayerData& data(PlayerId id) { return *state.players[id]; }
  CityData& data(CityId id) { return *state.cities[id]; }
  UnitData& data(UnitId id) { return *state.units[id]; }
  Research& research(PlayerId id) { return data(data(id).research_holder).research; }

  /// An effect's total in a context, or in the usual one of a player, a city or a unit.
  int effect(EffectType type, const Context& context = {}) const {
    const int total = uses(type) ? world.effect(type, context) : 0;
    return is_within_cap(world, type, total) ? total : capped_effect(*this, type, context);
  }
  int effect(EffectType type, CityId id) const {
    const int total = uses(type) ? world.effect(type, id) : 0;
    return is_within_cap(world, type, total) ? total
                                             : capped_effect(*this, type, world.context(id));
  }
  template <class Tag>
  int effect(EffectType type, Id<Tag> id) const {
    return uses(type) ? effect(type, world.context(id)) : 0;
  }
  bool uses(EffectType type) const { return tables_->effects_used.contains(type); }

  /// Queues an event. Its outcomes apply when the command, or the step of the turn, is done.
  void fire(Event event, const Context& context) { events.fire(world, event, context); }

  /// Sends a sentence to a person. Computer players get none.
  template <class... Args>
  void tell(PlayerId to, News news, TileId where, fmt::format_string<Args...> text,
            Args&&... args) {
    if (to && !player(to).ai) {
      mail.send(to, {turn(), news, fmt::format(text, std::forward<Args>(args)...), where});
    }
  }
  /// The same to the owner of a city or a unit, whose name is the first argument of the text.
  template <class... Args>
  void tell(CityId id, fmt::format_string<const std::string&, Args...> text, Args&&... args) {
    tell(city(id).owner, News::city, city(id).tile, text, name(id), std::forward<Args>(args)...);
  }
  template <class... Args>
  void tell(UnitId id, fmt::format_string<const std::string&, Args...> text, Args&&... args) {
    tell(unit(id).owner, News::unit, unit(id).tile, text, name(id), std::forward<Args>(args)...);
  }
  void tell_everyone(News news, const std::string& text);

  /// What players read. A unit goes by its type.
  const std::string& name(PlayerId id) const { return data(id).name; }
  const std::string& name(CityId id) const { return data(id).name; }
  const std::string& name(UnitId id) const { return world.type_of(id).display_name; }
  const std::string& name(Item item) const;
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
  /// For writing only, and only between commands. It matches `Snapshot`.
  static void fields(const Game& self, auto& visit) {
    visit("facts", self.world.facts());
    visit("events", self.events);
    visit("state", self.state);
  }

 private:
  std::shared_ptr<const Tables> tables_;
};

/// By name, ignoring case. Nothing if there is none.
PlayerId find_player(const Game& game, std::string_view name);
CityId find_city(const Game& game, std::string_view name);
UnitId find_unit(const Game& game, std::string_view name);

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

/// A copy of a list of ids, for a loop whose body may change the list.
template <class List>
auto copy_of(const List& list) {
  std::vector<std::remove_cvref_t<decltype(*list.begin())>> copy;
  if constexpr (requires { list.data(); }) {
    copy.assign(list.begin(), list.end());
  } else {
    for (const auto id : list) {
      copy.push_back(id);
    }
  }
  return copy;
}

}  // namespace civrules::game
