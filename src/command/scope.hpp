#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "command/reader.hpp"
#include "game/commands.hpp"

namespace civrules::game {
class Game;
class View;
}  // namespace civrules::game

namespace civrules::command {

enum class Thing : std::uint8_t { player, city, unit };

/// The players, cities and units that a line can name. Any of them can also be given by its id, as
/// `@p0`, `@c3` or `@u12`. A scope lasts until the game changes.
class Scope {
 public:
  /// All that there is. A player's command must say who gives it.
  explicit Scope(const game::Game& game);
  /// What one player knows of. That player speaks, and its units are called `u12` and so on.
  explicit Scope(const game::View& view);

  /// What a command is for if it names nothing else.
  game::Subject implied;
  /// Words that may stand for tiles.
  std::vector<std::pair<std::string, TileId>> places;
  /// For a journal: a treaty can name a city that its player remembers, and that is gone.
  bool admits_gone_cities = false;

  const Ruleset& rules() const { return *rules_; }
  const Grid& grid() const { return *grid_; }

  game::Subject read(Reader& reader, Thing kind) const;
  /// The same, if it is there in full and may be commanded; otherwise it takes nothing.
  std::optional<game::Subject> accept_own(Reader& reader, Thing kind) const;
  /// `X,Y` or a place. If there is neither and it is not `needed`, nothing.
  TileId read_tile(Reader& reader, bool needed = true) const;
  /// `world`, a tile, or a thing of any kind.
  game::Subject read_subject(Reader& reader) const;
  /// One word that reads back as the subject.
  std::string word_for(const game::Subject& subject) const;
  /// Who gives commands to a city or a unit.
  PlayerId commander_of(const game::Subject& subject) const;

 private:
  struct Entry {
    std::string name;
    game::Subject subject;
    bool foreign = false;
  };
  struct Listing {
    std::vector<std::string_view> names;
    std::vector<game::Subject> subjects;

    void add_world();
  };

  Listing list(std::optional<Thing> kind, bool foreign_too) const;
  Listing list_game(std::optional<Thing> kind, std::optional<std::string_view> name) const;
  Listing shortlist(const Reader& reader, std::optional<Thing> kind, bool foreign_too) const;
  std::optional<game::Subject> accept_named(Reader& reader, std::optional<Thing> kind,
                                            bool foreign_too) const;
  std::string_view name_for(const game::Subject& subject) const;
  std::optional<game::Subject> accept_id(Reader& reader, std::optional<Thing> kind) const;

  const Ruleset* rules_;
  const Grid* grid_;
  /// Null in a player's scope.
  const game::Game* game_ = nullptr;
  /// Only in a player's scope. A whole game is asked as names are needed.
  std::vector<Entry> entries_;
};

/// What the console calls a unit: `u12`.
std::string unit_label(UnitId unit);

}  // namespace civrules::command
