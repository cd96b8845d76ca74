#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "command/word_reader.hpp"
#include "game/commands.hpp"

namespace civrules::game {
class Game;
class View;
}  // namespace civrules::game

namespace civrules::command {

/// The kinds of game::CommandSubject that have names and ids.
enum class CommandSubjectKind : std::uint8_t { player, city, unit };

/// Resolves the names of players, cities and units in a line, in both directions. Any of them can
/// also be given by its id, as `@p0`, `@c3` or `@u12`. It is valid until the game changes.
class SubjectNameResolver {
 public:
  /// Everything in the game. A player's command must then name the player who gives it.
  explicit SubjectNameResolver(const game::Game& game);
  /// Only what the viewer knows of. The viewer gives the commands, and units are called `u12` and
  /// so on.
  explicit SubjectNameResolver(const game::View& view);

  /// The player, city or unit that a command applies to if it names none.
  game::CommandSubject implied;
  /// Words that may stand for tiles.
  std::vector<std::pair<std::string, TileId>> places;
  /// For a journal: a treaty can name a city that its player remembers, and that is gone.
  bool admits_gone_cities = false;

  const Ruleset& rules() const { return *rules_; }
  const MapGrid& grid() const { return *grid_; }

  game::CommandSubject read(WordReader& reader, CommandSubjectKind kind) const;
  /// Like read(), but only for an id or the full name of a subject that is not foreign. Otherwise
  /// it consumes and returns nothing.
  std::optional<game::CommandSubject> accept_own(WordReader& reader, CommandSubjectKind kind) const;
  /// Reads `X,Y` or one of `places`. If there is neither, it throws if `needed` and otherwise
  /// returns no tile.
  TileId read_tile(WordReader& reader, bool needed = true) const;
  /// Reads `world`, a tile, a player, a city or a unit.
  game::CommandSubject read_subject(WordReader& reader) const;
  /// One word that reads back as the subject.
  std::string word_for(const game::CommandSubject& subject) const;
  /// The player who gives commands to the city or unit.
  PlayerId commander_of(const game::CommandSubject& subject) const;

 private:
  struct KnownName {
    std::string name;
    game::CommandSubject subject;
    bool foreign = false;
  };
  /// Parallel lists: `names[i]` names `subjects[i]`.
  struct NameList {
    std::vector<std::string_view> names;
    std::vector<game::CommandSubject> subjects;

    void add_world();
  };

  NameList list(std::optional<CommandSubjectKind> kind, bool foreign_too) const;
  NameList list_game(std::optional<CommandSubjectKind> kind,
                     std::optional<std::string_view> name) const;
  NameList shortlist(const WordReader& reader, std::optional<CommandSubjectKind> kind,
                     bool foreign_too) const;
  std::optional<game::CommandSubject> accept_named(WordReader& reader,
                                                   std::optional<CommandSubjectKind> kind,
                                                   bool foreign_too) const;
  std::string_view name_for(const game::CommandSubject& subject) const;
  std::optional<game::CommandSubject> accept_id(WordReader& reader,
                                                std::optional<CommandSubjectKind> kind) const;

  const Ruleset* rules_;
  const MapGrid* grid_;
  /// Null if it was made from a view.
  const game::Game* game_ = nullptr;
  /// Filled only from a view. Otherwise names are looked up in `game_` on demand.
  std::vector<KnownName> entries_;
};

/// What the console calls a unit: `u12`.
std::string unit_label(UnitId unit);

}  // namespace civrules::command
