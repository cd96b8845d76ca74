#include "command/scope.hpp"

#include <algorithm>
#include <limits>

#include "game/game.hpp"
#include "game/view.hpp"

namespace civrules::command {
namespace {

using game::Subject;

constexpr auto nouns = name_list("player", "city", "unit");
constexpr std::string_view initials = "pcu";
constexpr std::string_view whole_world = "world";

Thing kind_of(const Subject& subject) {
  if (subject.unit) {
    return Thing::unit;
  }
  return subject.city ? Thing::city : Thing::player;
}

int number_of(const Subject& subject) {
  return std::max({subject.player.value(), subject.city.value(), subject.unit.value()});
}

Subject subject_of(Thing kind, std::int64_t number) {
  return {.player = kind == Thing::player ? PlayerId(number) : PlayerId(),
          .city = kind == Thing::city ? CityId(number) : CityId(),
          .unit = kind == Thing::unit ? UnitId(number) : UnitId()};
}

bool is_same(const Subject& a, const Subject& b) {
  return a.player == b.player && a.city == b.city && a.unit == b.unit;
}

}  // namespace

Scope::Scope(const game::Game& game) : rules_(&game.rules()), grid_(&game.grid()), game_(&game) {
  for (const PlayerId player : game.world.players()) {
    entries_.push_back({game.name(player), {.player = player}});
  }
  for (const CityId city : game.world.cities()) {
    entries_.push_back({game.name(city), {.city = city}});
  }
  for (const PlayerId player : game.world.players()) {
    for (const UnitId unit : game.player(player).units) {
      if (const std::string& name = game.data(unit).name; !name.empty()) {
        entries_.push_back({name, {.unit = unit}});
      }
    }
  }
}

Scope::Scope(const game::View& view)
    : implied{.player = view.me()}, rules_(&view.rules()), grid_(&view.grid()) {
  entries_.push_back({view.name(view.me()), {.player = view.me()}});
  for (const PlayerId other : view.others()) {
    entries_.push_back({view.name(other), {.player = other}, true});
  }
  for (const game::KnownCity& city : view.known_cities()) {
    entries_.push_back({city.name, {.city = city.id}, !view.owns(city.id)});
  }
  for (const UnitId unit : view.player().units) {
    entries_.push_back({unit_label(unit), {.unit = unit}});
    if (const std::string& name = view.data(unit).name; !name.empty()) {
      entries_.push_back({name, {.unit = unit}});
    }
  }
  for (const game::SeenUnit& unit : view.foreign_units()) {
    entries_.push_back({unit_label(unit.id), {.unit = unit.id}, true});
  }
}

Scope::Listing Scope::list(std::optional<Thing> kind, bool foreign_too) const {
  Listing listing;
  for (const Entry& entry : entries_) {
    if ((!kind || kind == kind_of(entry.subject)) && (foreign_too || !entry.foreign)) {
      listing.names.emplace_back(entry.name);
      listing.subjects.push_back(entry.subject);
    }
  }
  return listing;
}

std::optional<Subject> Scope::accept_id(Reader& reader, std::optional<Thing> kind) const {
  if (reader.is_at_quote() || !reader.peek().starts_with('@')) {
    return std::nullopt;
  }
  const std::string word = reader.word("id");
  const std::size_t initial = word.size() > 2 ? initials.find(word[1]) : std::string_view::npos;
  const auto number = initial < initials.size() ? parse_integer(word.substr(2)) : std::nullopt;
  if (!number || *number < 0 || *number > std::numeric_limits<int>::max()) {
    reader.refuse(fmt::format("\"{}\" is not an id", word), "ids look like @p0, @c3 and @u12");
  }
  const Subject subject = subject_of(static_cast<Thing>(initial), *number);
  const bool exists = game_ == nullptr || game_->world.has(subject.player) ||
                      game_->world.has(subject.city) || game_->world.has(subject.unit);
  if (!exists || (kind && kind != kind_of(subject))) {
    reader.refuse(fmt::format("there is no {} {}", nouns[kind ? index_of(*kind) : initial], word));
  }
  return subject;
}

Subject Scope::read(Reader& reader, Thing kind) const {
  if (const auto subject = accept_id(reader, kind)) {
    return *subject;
  }
  const Listing listing = list(kind, true);
  return listing.subjects[reader.name(nouns[index_of(kind)], listing.names)];
}

std::optional<Subject> Scope::accept_own(Reader& reader, Thing kind) const {
  if (const auto subject = accept_id(reader, kind)) {
    return subject;
  }
  const Listing listing = list(kind, false);
  const auto found = reader.accept(listing.names);
  return found ? std::optional(listing.subjects[*found]) : std::nullopt;
}

TileId Scope::read_tile(Reader& reader, bool needed) const {
  if (reader.is_at_tile() || (needed && places.empty())) {
    return reader.tile(grid());
  }
  std::vector<std::string_view> names;
  for (const auto& [name, tile] : places) {
    names.emplace_back(name);
  }
  const auto found = needed ? reader.name("place", names) : reader.accept(names);
  return found ? places[*found].second : TileId();
}

Subject Scope::read_subject(Reader& reader) const {
  if (const auto subject = accept_id(reader, std::nullopt)) {
    return *subject;
  }
  if (reader.is_at_tile()) {
    return {.tile = reader.tile(grid())};
  }
  Listing listing = list(std::nullopt, true);
  listing.names.insert(listing.names.begin(), whole_world);
  listing.subjects.insert(listing.subjects.begin(), Subject());
  return listing.subjects[reader.name("player, city or unit", listing.names)];
}

std::string Scope::word_for(const Subject& subject) const {
  if (number_of(subject) < 0) {
    return subject.tile ? tile_text(grid(), subject.tile) : std::string(whole_world);
  }
  const auto entry = std::ranges::find_if(
      entries_, [&](const Entry& other) { return is_same(other.subject, subject); });
  if (entry != entries_.end()) {
    const std::string& name = entry->name;
    const auto namesakes = std::ranges::count_if(
        entries_, [&](const Entry& other) { return same_name(other.name, name); });
    if (namesakes == 1 && !same_name(name, whole_world) && name.find(',') == std::string::npos) {
      return as_word(name);
    }
  }
  return fmt::format("@{}{}", initials[index_of(kind_of(subject))], number_of(subject));
}

PlayerId Scope::commander_of(const Subject& subject) const {
  if (game_ == nullptr) {
    return implied.player;
  }
  return subject.unit ? game_->unit(subject.unit).owner : game_->city(subject.city).owner;
}

std::string unit_label(UnitId unit) {
  return fmt::format("u{}", unit.value());
}

}  // namespace civrules::command
