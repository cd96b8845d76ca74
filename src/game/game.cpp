#include "game/game.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/core.h>

#include "base/fields.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "game/map/vision.hpp"
#include "rules/wording.hpp"

namespace civrules::game {
namespace {

template <class IdType, class Data>
IdType find_named(const IdVector<IdType, std::optional<Data>>& all, std::string_view name) {
  for (const IdType id : all.ids()) {
    if (all[id] && !name.empty() && same_name(all[id]->name, name)) {
      return id;
    }
  }
  return {};
}

}  // namespace

RandomStreams RandomStreams::of(std::uint64_t seed) {
  RandomStreams streams;
  const auto open = [&](std::string_view name, RandomStream& stream) {
    stream = RandomStream(seed, name);
  };
  fields(streams, open);
  return streams;
}

Game::Game(std::shared_ptr<const Ruleset> rules, std::uint64_t seed)
    : GameFacts(World(std::move(rules))),
      events(world.rules(), seed),
      state{.seed = seed, .random = RandomStreams::of(seed), .discovery_clock = {.seed = seed}} {
  state.revolutions.resize(world.rules().governments.size());
}

Game::Game(std::shared_ptr<const Ruleset> rules, GameSnapshot saved)
    : GameFacts(World(std::move(rules), std::move(saved.facts))),
      events(std::move(saved.events)),
      state(std::move(saved.state)),
      scripts(std::move(saved.scripts)) {
  city_names.add_all(state.cities);
  unit_names.add_all(state.units);
  recount_watchers(*this);
}

Game::Game(const Game& other)
    : GameFacts(other),
      events(other.events),
      state(other.state),
      scripts(other),
      outbox(other.outbox),
      city_names(other.city_names),
      unit_names(other.unit_names),
      vision_receivers(other.vision_receivers),
      units_built(other.units_built),
      buildings_built(other.buildings_built) {}

ExtraId Game::extra_being_placed(TileId id) const {
  const auto found = std::ranges::find(state.placements, id, &ExtraPlacement::tile);
  return found == state.placements.end() ? ExtraId() : found->extra;
}

const std::string& Game::name(BuildItem item) const {
  static const std::string nothing = "nothing";
  if (item.unit) {
    return rules().unit_types[item.unit].display_name;
  }
  return item.building ? rules().buildings[item.building].display_name : nothing;
}

std::uint64_t Game::state_hash() const {
  StateHasher hash;
  fields(*this, hash);
  return hash.value();
}

std::optional<ScriptState> Game::saved_scripts() const {
  std::vector<std::string> left_out;
  std::optional<ScriptState> saved = scripts.saved_state(*this, &left_out);
  for (const std::string& name : left_out) {
    if (warnings.is_first(mix(0, name))) {
      warnings.add({code::unsaved_script_state,
                    fmt::format("The scripts' {} cannot be saved, and is nil when the game is "
                                "opened again.",
                                printable(name))});
    }
  }
  return saved;
}

PlayerId find_player(const Game& game, std::string_view name) {
  return find_named(game.state.players, name);
}

CityId find_city(const Game& game, std::string_view name) {
  return game.city_names.find_first(name, game.state.cities);
}

UnitId find_unit(const Game& game, std::string_view name) {
  return game.unit_names.find_first(name, game.state.units);
}

void report_limit(const Game& game, std::string_view text) {
  const OutcomeId id = game.events.outcome_under_way();
  if (!id) {
    game.warnings.add({code::limit_exceeded, fmt::format("No more can be made: {}.", text)});
    return;
  }
  const Outcome& outcome = game.rules().outcomes[id];
  game.warnings.add({code::limit_exceeded,
                     fmt::format("The {} of [{}] is cut short: {}.", name_of(outcome.kind),
                                 qualified_name(game.rules(), outcome), text),
                     outcome.span});
}

}  // namespace civrules::game
