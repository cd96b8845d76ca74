#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "game/game.hpp"
#include "import/freeciv_save.hpp"
#include "load/outcomes/records.hpp"

namespace civrules::import {

/// Reads the entries of a Freeciv save, and holds the game that they are imported into. It reports
/// an entry that is missing or wrong, and returns a harmless value so that reading can continue.
class SaveReader {
 public:
  SaveReader(const syntax::SectionFile& file, Span start, Dialect written_by, game::Game& target,
             Report& faults);

  game::Game& game;
  World& world;
  const Ruleset& rules;
  Report& report;
  /// The version of Freeciv that wrote the save.
  Dialect version;

  // What the save's indices and bit strings refer to.
  load::SaveNumbering numbering;
  std::vector<TechId> techs;
  std::vector<MultiplierId> multipliers;

  bool failed() const { return report.error_count() > errors_before_; }

  /// The section of that name, or null. section() reports an error instead.
  const syntax::Section* find(std::string_view name) const { return file_.find(name); }
  const syntax::Section& section(std::string_view name);
  std::string_view string(const syntax::EntrySet& record, std::string_view key);
  /// Reports an error if the string is missing. Call it before a function that allows that.
  void require_string(const syntax::EntrySet& record, std::string_view key) { string(record, key); }
  /// The number, clamped to plus or minus a billion. It is an error if it is missing and there is
  /// no fallback.
  int number(const syntax::EntrySet& record, std::string_view key,
             std::optional<int> fallback = {});
  static bool flag(const syntax::EntrySet& record, std::string_view key, bool fallback = false) {
    return record.boolean(key).value_or(fallback);
  }
  /// The rows of a table, which must be as many as the entry `count_key` says.
  std::span<const syntax::EntrySet> rows(const syntax::Section& section, std::string_view table,
                                         std::string_view count_key);

  /// The definition that a string names. `kind` is for the message.
  template <class Definition>
  Id<Definition> resolve(const DefinitionCatalog<Definition>& catalog,
                         const syntax::EntryValue& name, std::string_view kind) {
    const Id<Definition> id = catalog.find(name.text);
    if (!id) {
      unknown(name, kind);
    }
    return id;
  }
  /// The same for the string under `key`. An absent key gives nothing, and is not an error.
  template <class Definition>
  Id<Definition> resolve(const DefinitionCatalog<Definition>& catalog,
                         const syntax::EntrySet& record, std::string_view key,
                         std::string_view kind) {
    const syntax::SectionEntry* entry = record.find(key);
    return entry != nullptr ? resolve(catalog, entry->value(), kind) : Id<Definition>();
  }

  /// The members of `order` whose character in a bit string is 1.
  template <class IdType>
  static std::vector<IdType> members(const syntax::EntrySet& record, std::string_view key,
                                     const std::vector<IdType>& order) {
    const std::string_view bits = record.string(key).value_or("");
    std::vector<IdType> found;
    for (std::size_t i = 0; i < bits.size() && i < order.size(); ++i) {
      if (bits[i] == '1' && order[i]) {
        found.push_back(order[i]);
      }
    }
    return found;
  }

  void missing(Span where, std::string_view what);
  void unknown(const syntax::EntryValue& name, std::string_view kind);

  /// Notes that something of the save is dropped or changed. `noun` is what each call counts, such
  /// as "units", if anything.
  void note_loss(std::string what, std::string_view noun = {}) {
    ++losses_[{std::move(what), noun}];
  }
  /// Gives one warning for each kind of loss.
  void report_losses();

  /// The word that an index in the column `key` stands for, by the vector `list` of [savefile].
  /// Empty if there is none.
  std::string_view listed_word(const syntax::EntrySet& row, std::string_view key,
                               std::string_view list);

 private:
  void read_numbering();

  const syntax::SectionFile& file_;
  Span start_;
  int errors_before_;
  syntax::Section empty_;
  std::map<std::pair<std::string, std::string_view>, int> losses_;
};

// The steps of an import, in their order.

void read_settings(SaveReader& save);
/// False if the save has no map, or a faulty one.
bool read_map(SaveReader& save);
std::vector<game::StartPosition> read_start_positions(SaveReader& save);
/// Reads everything about the players but their cities and units.
void read_players(SaveReader& save);
/// Reads borders, worked tiles and what each player knows.
void read_territory(SaveReader& save);
void read_cities_and_units(SaveReader& save);
/// Reads what each player remembers of fogged tiles. The cities and units must exist by then, since
/// they decide what is in sight.
void read_player_maps(SaveReader& save);
/// The variables, discoveries and waiting outcomes of a game that was played with exported rules.
void read_exported_state(SaveReader& save);

}  // namespace civrules::import
