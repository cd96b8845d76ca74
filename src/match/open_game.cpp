#include "match/open_game.hpp"

#include <algorithm>

#include "command/command.hpp"
#include "game/execute.hpp"
#include "store/freeciv/save.hpp"

namespace civrules::match {
namespace {

using game::Refusal;

/// The value, or else nothing, with the refusal in the report.
template <class Value>
std::optional<Value> reported(Result<Value, Refusal> result, Code code, Report& report) {
  if (!result) {
    report.error(code, {}, "{}", result.error().reason);
    return std::nullopt;
  }
  return std::move(*result);
}

/// Says where the game first departs from what the journal tells.
game::Verdict replay(game::Game& game, std::span<const store::JournalEntry> journal) {
  for (const store::JournalEntry& entry : journal) {
    const auto order = command::parse(entry.command, game);
    if (!order || execute(game, entry.actor, order->command)) {
      return game::refuse("on turn {}, \"{}\" is refused", entry.turn, entry.command);
    }
    if (entry.state_hash && *entry.state_hash != game.state_hash()) {
      return game::refuse("on turn {}, the state differs after \"{}\"", entry.turn, entry.command);
    }
  }
  game.mail = {};
  return std::nullopt;
}

struct Stored {
  store::SaveFile file;
  store::RulesSource rules;
  store::StoredGame state;
};

std::optional<Stored> read_ours(const std::string& path, store::Access access, store::Moment moment,
                                Report& report) {
  auto file = reported(store::SaveFile::open(path, access), code::damaged_save, report);
  auto source = file ? reported(file->rules(), code::damaged_save, report) : std::nullopt;
  if (!source) {
    return std::nullopt;
  }
  load::Files files(source->files);
  auto rules = load::load_ruleset(source->request, files, report);
  auto state = rules ? reported(file->game(moment, std::move(rules)), code::damaged_save, report)
                     : std::nullopt;
  return state ? std::optional(Stored{std::move(*file), std::move(*source), std::move(*state)})
               : std::nullopt;
}

std::optional<OpenedGame> open_ours(const std::string& path, store::Access access, Report& report) {
  std::optional<Stored> stored = read_ours(path, access, store::Moment::latest, report);
  if (!stored) {
    return std::nullopt;
  }
  OpenedGame opened{stored->state.game, std::move(stored->rules)};
  if (const game::Verdict departure = replay(opened.game, stored->state.tail)) {
    opened.game = std::move(stored->state.game);
    report.warning(
        code::damaged_save, {},
        "{} was not closed properly, and its last {} commands cannot be replayed exactly: {}. "
        "It opens as it was before them.",
        path, stored->state.tail.size(), departure->reason);
  }
  if (access == store::Access::write) {
    opened.file = std::move(stored->file);
  }
  return opened;
}

/// A scenario without a map is only a choice of settings.
Result<game::Game, Refusal> generate(const game::Game& bare, const Opening& opening) {
  game::Options options{.seed = opening.seed,
                        .seats = opening.seats,
                        .settings = {{"startunits", bare.settings().start_units}}};
  for (const SettingInfo& info : setting_table()) {
    options.settings.emplace_back(info.name,
                                  format_setting(info.setting, bare.settings()[info.setting]));
  }
  return game::new_game(bare.world.shared_rules(), options);
}

Result<game::Game, Refusal> with_players(store::ImportedGame imported, const Opening& opening) {
  game::Game& game = imported.game;
  if (!game.world.players().empty() || opening.seats.empty()) {
    return std::move(game);
  }
  if (game.grid().size() == 0) {
    return generate(game, opening);
  }
  if (game::Verdict refusal = game::start_game(game, opening.seats, imported.start_positions)) {
    return std::move(*refusal);
  }
  return std::move(game);
}

std::optional<OpenedGame> open_freecivs(const std::string& path, const Opening& opening,
                                        Report& report) {
  const auto save = store::FreecivSave::open(path, report);
  if (!save) {
    return std::nullopt;
  }
  store::RulesSource source{opening.request};
  if (source.request.ruleset.empty()) {
    source.request.ruleset = save->ruleset();
  }
  auto rules = load_and_record(source, report);
  auto imported = rules ? save->import(std::move(rules), opening.seed, report) : std::nullopt;
  auto game = imported
                  ? reported(with_players(std::move(*imported), opening), code::bad_value, report)
                  : std::nullopt;
  return game ? std::optional(OpenedGame{std::move(*game), std::move(source)}) : std::nullopt;
}

}  // namespace

std::optional<OpenedGame> open_game(const std::string& path, const Opening& opening,
                                    Report& report) {
  return store::is_sqlite_file(path) ? open_ours(path, opening.access, report)
                                     : open_freecivs(path, opening, report);
}

std::shared_ptr<const Ruleset> load_and_record(store::RulesSource& source, Report& report) {
  load::Files files;
  files.start_recording();
  auto rules = load::load_ruleset(source.request, files, report);
  source.files = files.recording();
  return rules;
}

std::optional<Replayed> replay_game(const std::string& path, Report& report) {
  std::optional<Stored> stored = read_ours(path, store::Access::read, store::Moment::first, report);
  if (!stored) {
    return std::nullopt;
  }
  auto latest =
      reported(stored->file.game(store::Moment::latest, stored->state.game.world.shared_rules()),
               code::damaged_save, report);
  if (!latest) {
    return std::nullopt;
  }
  auto& [game, journal] = stored->state;
  const auto tail = std::span(journal).last(std::min(latest->tail.size(), journal.size()));
  game::Verdict departure = replay(game, std::span(journal).first(journal.size() - tail.size()));
  if (!departure && game.state_hash() != latest->game.state_hash()) {
    departure = game::refuse("the journal does not lead to the state that is stored for turn {}",
                             latest->game.turn());
  }
  if (!departure) {
    departure = replay(game, tail);
  }
  if (departure) {
    report.error(code::damaged_save, {}, "the replay departs from {}: {}", path, departure->reason);
    return std::nullopt;
  }
  return Replayed{std::move(game), journal.size()};
}

}  // namespace civrules::match
