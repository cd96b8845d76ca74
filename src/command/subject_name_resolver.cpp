#include "command/subject_name_resolver.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "game/game.hpp"
#include "game/view.hpp"

namespace civrules::command {
namespace {

using game::CommandSubject;

constexpr auto nouns = name_list("player", "city", "unit");
constexpr std::string_view initials = "pcu";
constexpr std::string_view whole_world = "world";

CommandSubjectKind kind_of(const CommandSubject& subject) {
  if (subject.unit) {
    return CommandSubjectKind::unit;
  }
  return subject.city ? CommandSubjectKind::city : CommandSubjectKind::player;
}

int number_of(const CommandSubject& subject) {
  return std::max({subject.player.value(), subject.city.value(), subject.unit.value()});
}

CommandSubject subject_of(CommandSubjectKind kind, std::int64_t number) {
  return {.player = kind == CommandSubjectKind::player ? PlayerId(number) : PlayerId(),
          .city = kind == CommandSubjectKind::city ? CityId(number) : CityId(),
          .unit = kind == CommandSubjectKind::unit ? UnitId(number) : UnitId()};
}

bool is_same(const CommandSubject& a, const CommandSubject& b) {
  return a.player == b.player && a.city == b.city && a.unit == b.unit;
}

}  // namespace

SubjectNameResolver::SubjectNameResolver(const game::Game& game)
    : rules_(&game.rules()), grid_(&game.grid()), game_(&game) {}

SubjectNameResolver::SubjectNameResolver(const game::View& view)
    : implied{.player = view.me()}, rules_(&view.rules()), grid_(&view.grid()) {
  entries_.push_back({view.name(view.me()), {.player = view.me()}});
  for (const PlayerId other : view.others()) {
    entries_.push_back({view.name(other), {.player = other}, true});
  }
  for (const KnownCity& city : view.known_cities()) {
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

/// With a `name`, it lists only the cities and units of that name. Players are always listed.
SubjectNameResolver::NameList SubjectNameResolver::list_game(
    std::optional<CommandSubjectKind> kind, std::optional<std::string_view> name) const {
  const game::Game& game = *game_;
  NameList listing;
  const auto add = [&](std::string_view its_name, const CommandSubject& subject) {
    if (!its_name.empty() && (!kind || kind == kind_of(subject))) {
      listing.names.push_back(its_name);
      listing.subjects.push_back(subject);
    }
  };
  for (const PlayerId player : game.world.players()) {
    add(game.name(player), {.player = player});
  }
  const auto add_city = [&](CityId city) { add(game.name(city), {.city = city}); };
  const auto add_unit = [&](UnitId unit) { add(game.data(unit).name, {.unit = unit}); };
  if (name) {
    std::ranges::for_each(game.city_names.find(*name, game.state.cities), add_city);
    std::ranges::for_each(game.unit_names.find(*name, game.state.units), add_unit);
  } else {
    std::ranges::for_each(game.world.cities(), add_city);
    for (const PlayerId player : game.world.players()) {
      std::ranges::for_each(game.player(player).units, add_unit);
    }
  }
  return listing;
}

SubjectNameResolver::NameList SubjectNameResolver::list(std::optional<CommandSubjectKind> kind,
                                                        bool foreign_too) const {
  if (game_ != nullptr) {
    return list_game(kind, std::nullopt);
  }
  NameList listing;
  for (const KnownName& entry : entries_) {
    if ((!kind || kind == kind_of(entry.subject)) && (foreign_too || !entry.foreign)) {
      listing.names.emplace_back(entry.name);
      listing.subjects.push_back(entry.subject);
    }
  }
  return listing;
}

/// Like list(), but faster where the next word must be a whole name: only its matches are listed.
SubjectNameResolver::NameList SubjectNameResolver::shortlist(const WordReader& reader,
                                                             std::optional<CommandSubjectKind> kind,
                                                             bool foreign_too) const {
  const bool is_one_word = game_ != nullptr && !reader.is_casual() && !reader.at_end();
  return is_one_word ? list_game(kind, reader.peek()) : list(kind, foreign_too);
}

std::optional<CommandSubject> SubjectNameResolver::accept_named(
    WordReader& reader, std::optional<CommandSubjectKind> kind, bool foreign_too) const {
  NameList listing = shortlist(reader, kind, foreign_too);
  if (!kind) {
    listing.add_world();
  }
  const auto found = reader.accept(listing.names);
  return found ? std::optional(listing.subjects[*found]) : std::nullopt;
}

void SubjectNameResolver::NameList::add_world() {
  names.insert(names.begin(), whole_world);
  subjects.insert(subjects.begin(), CommandSubject());
}

std::optional<CommandSubject> SubjectNameResolver::accept_id(
    WordReader& reader, std::optional<CommandSubjectKind> kind) const {
  if (reader.is_at_quote() || !reader.peek().starts_with('@')) {
    return std::nullopt;
  }
  const std::string word = reader.word("id");
  const std::size_t initial = word.size() > 2 ? initials.find(word[1]) : std::string_view::npos;
  const auto number = initial < initials.size() ? parse_integer(word.substr(2)) : std::nullopt;
  if (!number || *number < 0 || *number > std::numeric_limits<int>::max()) {
    reader.refuse(fmt::format("\"{}\" is not an id", word), "ids look like @p0, @c3 and @u12");
  }
  const CommandSubject subject = subject_of(static_cast<CommandSubjectKind>(initial), *number);
  const bool exists = game_ == nullptr || game_->world.has(subject.player) ||
                      game_->world.has(subject.city) || game_->world.has(subject.unit) ||
                      (admits_gone_cities && subject.city);
  if (!exists || (kind && kind != kind_of(subject))) {
    reader.refuse(fmt::format("there is no {} {}", nouns[kind ? index_of(*kind) : initial], word));
  }
  return subject;
}

CommandSubject SubjectNameResolver::read(WordReader& reader, CommandSubjectKind kind) const {
  if (const auto subject = accept_id(reader, kind)) {
    return *subject;
  }
  if (const auto subject = reader.at_end() ? std::nullopt : accept_named(reader, kind, true)) {
    return *subject;
  }
  const NameList listing = list(kind, true);
  return listing.subjects[reader.name(nouns[index_of(kind)], listing.names)];
}

std::optional<CommandSubject> SubjectNameResolver::accept_own(WordReader& reader,
                                                              CommandSubjectKind kind) const {
  if (const auto subject = accept_id(reader, kind)) {
    return subject;
  }
  return accept_named(reader, kind, false);
}

TileId SubjectNameResolver::read_tile(WordReader& reader, bool needed) const {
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

CommandSubject SubjectNameResolver::read_subject(WordReader& reader) const {
  if (const auto subject = accept_id(reader, std::nullopt)) {
    return *subject;
  }
  if (reader.is_at_tile()) {
    return {.tile = reader.tile(grid())};
  }
  if (const auto subject =
          reader.at_end() ? std::nullopt : accept_named(reader, std::nullopt, true)) {
    return *subject;
  }
  NameList listing = list(std::nullopt, true);
  listing.add_world();
  return listing.subjects[reader.name("player, city or unit", listing.names)];
}

/// Empty if it has none.
std::string_view SubjectNameResolver::name_for(const CommandSubject& subject) const {
  if (game_ == nullptr) {
    const auto entry = std::ranges::find_if(
        entries_, [&](const KnownName& other) { return is_same(other.subject, subject); });
    return entry != entries_.end() ? entry->name : std::string_view();
  }
  if (game_->world.has(subject.unit)) {
    return game_->data(subject.unit).name;
  }
  if (game_->world.has(subject.city)) {
    return game_->name(subject.city);
  }
  return game_->world.has(subject.player) ? game_->name(subject.player) : std::string_view();
}

std::string SubjectNameResolver::word_for(const CommandSubject& subject) const {
  if (number_of(subject) < 0) {
    return subject.tile ? tile_text(grid(), subject.tile) : std::string(whole_world);
  }
  if (const std::string_view name = name_for(subject); !name.empty()) {
    const NameList listing =
        game_ != nullptr ? list_game(std::nullopt, name) : list(std::nullopt, true);
    const auto namesakes = std::ranges::count_if(
        listing.names, [&](std::string_view other) { return same_name(other, name); });
    if (namesakes == 1 && !same_name(name, whole_world) && name.find(',') == std::string::npos) {
      return as_word(name);
    }
  }
  return fmt::format("@{}{}", initials[index_of(kind_of(subject))], number_of(subject));
}

PlayerId SubjectNameResolver::commander_of(const CommandSubject& subject) const {
  if (game_ == nullptr) {
    return implied.player;
  }
  if (subject.unit) {
    return game_->unit(subject.unit).owner;
  }
  return game_->world.has(subject.city) ? game_->city(subject.city).owner : PlayerId();
}

std::string unit_label(UnitId unit) {
  return fmt::format("u{}", unit.value());
}

}  // namespace civrules::command
