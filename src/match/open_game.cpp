#include "match/open_game.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "game/city/buildings.hpp"
#include "game/messages/tell.hpp"
#include "import/freeciv_save.hpp"
#include "match/new_game.hpp"
#include "match/replay.hpp"
#include "script/interpreter.hpp"

namespace civrules::match {
namespace {

/// Returns the value, or else adds the error to the report and returns nothing.
template <class Value>
std::optional<Value> reported(Result<Value, Failure> result, DiagnosticCode code, Report& report) {
  if (!result) {
    report.error(code, {}, "{}", result.error().reason);
    return std::nullopt;
  }
  return std::move(*result);
}

template <class Value>
std::optional<Value> reported(Result<Value, store::SaveError> result, Report& report) {
  if (!result) {
    report.error(result.error().code, {}, "{}", result.error().reason);
    return std::nullopt;
  }
  return std::move(*result);
}

/// Replays the commands that a crash left after the last stored state. The mechanics may have
/// changed since, so it continues past a refused command, and tells whoever gave it.
void replay_after_crash(OpenedGame& opened, std::span<const store::JournalEntry> tail,
                        const std::string& path, Report& report) {
  game::Game& game = opened.game;
  std::vector<std::pair<PlayerId, game::Message>> refused;
  bool is_as_recorded = true;
  for (const store::JournalEntry& entry : tail) {
    const ReplayedCommand result = replay_command(game, entry);
    is_as_recorded = is_as_recorded && result.is_as_recorded;
    if (const std::optional<game::Refusal>& refusal =
            result.refusal ? result.refusal : result.hidden_obstacle) {
      refused.emplace_back(entry.actor, game::message_of(entry.turn, news::replayed_command_refused,
                                                         entry.command, entry.turn, *refusal));
    }
  }
  if (is_as_recorded) {
    return;
  }
  report.warning(code::damaged_save, {},
                 "{} was not closed properly. This release has replayed its last {}, and the "
                 "result differs from the one recorded.",
                 path, counted(tail.size(), "command"));
  for (const auto& [actor, message] : refused) {
    report.warning(code::damaged_save, {}, "{}", message.text);
    if (game.world.has(actor)) {
      tell(game, actor, {}, message.category, message);
    } else {
      opened.refused_edits.push_back(message.text);
    }
  }
}

std::shared_ptr<const Ruleset> load_stored(const store::RulesSource& source, Report& report) {
  load::FileSystem files(source.files);
  return load::load_ruleset(source.request, files, report);
}

/// The rules with their paths anonymised, as a save holds them. Nothing if they do not load in that
/// form, since the save could then never be opened.
std::optional<store::RulesSource> anonymised(const store::RulesSource& source) {
  store::RulesSource renamed = without_absolute_paths(source);
  Report ignored;
  return load_stored(renamed, ignored) ? std::optional(std::move(renamed)) : std::nullopt;
}

struct LoadedSave {
  store::SaveFile file;
  store::RulesSource rules;
  store::StoredGame state;
};

std::optional<LoadedSave> read_own_save(const std::string& path, store::SaveFileAccess access,
                                        store::SaveCheckpoint checkpoint, Report& report) {
  auto file = reported(store::SaveFile::open(path, access), report);
  auto source = file ? reported(file->rules(), report) : std::nullopt;
  auto rules = source ? load_stored(*source, report) : nullptr;
  auto state = rules ? reported(file->game(checkpoint, std::move(rules)), report) : std::nullopt;
  if (state) {
    script::start(state->game);
  }
  return state ? std::optional(LoadedSave{std::move(*file), std::move(*source), std::move(*state)})
               : std::nullopt;
}

/// Makes up the seat records that format 1 lacks. If the game began with several people it was
/// served, so their seats are reserved.
store::SavedSeatStates seats_at_start(const LoadedSave& stored) {
  const auto first =
      stored.file.game(store::SaveCheckpoint::first, stored.state.game.world.shared_rules());
  store::SavedSeatStates seats;
  for (const PlayerId player : first ? first->game.world.players() : std::span<const PlayerId>()) {
    if (!first->game.player(player).ai) {
      seats[player].is_reserved = true;
    }
  }
  return seats.size() > 1 ? seats : store::SavedSeatStates();
}

std::optional<OpenedGame> open_own_save(const std::string& path, store::SaveFileAccess access,
                                        Report& report) {
  std::optional<LoadedSave> stored =
      read_own_save(path, access, store::SaveCheckpoint::latest, report);
  auto seats = stored ? reported(stored->file.seats(stored->state.game), report) : std::nullopt;
  if (!seats) {
    return std::nullopt;
  }
  if (stored->file.id().empty() && seats->empty()) {
    seats = seats_at_start(*stored);
  }
  OpenedGame opened{.game = std::move(stored->state.game),
                    .rules = std::move(stored->rules),
                    .seats = std::move(*seats)};
  replay_after_crash(opened, stored->state.tail, path, report);
  if (access == store::SaveFileAccess::write) {
    opened.file = std::move(stored->file);
    // Format 1 stored absolute paths, which the next write removes.
    if (auto renamed = has_absolute_paths(opened.rules) ? anonymised(opened.rules) : std::nullopt) {
      opened.file->replace_rules(std::move(*renamed));
    }
  }
  return opened;
}

/// A scenario without a map is only a choice of settings.
Result<game::Game, Failure> generate(const import::ImportedGame& imported,
                                     const OpenGameOptions& open_options) {
  const game::Game& bare = imported.game;
  game::NewGameOptions options{.seed = open_options.seed,
                               .players = open_options.seats,
                               .settings = {{"startunits", bare.settings().start_units}}};
  for (const SettingInfo& info : setting_table()) {
    options.settings.emplace_back(info.name,
                                  format_setting(info.setting, bare.settings()[info.setting]));
  }
  options.prepare = [&](game::Game& game) { run_saved_script(game, imported.script); };
  return match::new_game(bare.world.shared_rules(), options);
}

Result<game::Game, Failure> with_players(import::ImportedGame imported,
                                         const OpenGameOptions& open_options) {
  game::Game& game = imported.game;
  const bool needs_players = game.world.players().empty() && !open_options.seats.empty();
  if (needs_players && game.grid().size() == 0) {
    return generate(imported, open_options);
  }
  game.scripts.observer = open_options.script_observer;
  script::start(game);
  run_saved_script(game, imported.script);
  if (open_options.resumes_play) {
    for (const PlayerId player : game.world.players()) {
      rank_capitals(game, player);
    }
  }
  if (!needs_players) {
    return std::move(game);
  }
  if (std::optional<Failure> refusal =
          game::start_game(game, open_options.seats, imported.start_positions)) {
    return std::move(*refusal);
  }
  return std::move(game);
}

/// The request for the rules of a Freeciv save. A name stands for the ruleset of the save's own
/// version where the data path has one.
load::RulesetRequest request_for(const import::FreecivSave& save, load::RulesetRequest request) {
  request.data_path = load::with_version_first(std::move(request.data_path), save.version());
  if (!request.ruleset.empty()) {
    return request;
  }
  const auto loads = [&](std::string ruleset) {
    Report ignored;
    request.ruleset = std::move(ruleset);
    return load::load_ruleset(request, ignored) != nullptr;
  };
  if (save.other_ruleset().empty() || loads(save.ruleset()) || !loads(save.other_ruleset())) {
    request.ruleset = save.ruleset();
  }
  return request;
}

/// Says so if a ruleset that was looked up by name is for another version than the save. Returns
/// false if it is the save's own choice and is older, since Freeciv refuses that too.
bool suits_version(const import::FreecivSave& save, const Ruleset& rules, const std::string& chosen,
                   Report& report) {
  if (rules.dialect == save.version() || load::is_path(chosen)) {
    return true;
  }
  const bool suits = !chosen.empty() || rules.dialect > save.version();
  report.add(suits ? Severity::warning : Severity::error, code::unsupported_version, {},
             fmt::format("this was saved by Freeciv {0}, but the ruleset {1} that was found is for "
                         "version {2}; name the data folder of version {0} with --data or "
                         "FREECIV_DATA_PATH",
                         name_of(save.version()), rules.name, name_of(rules.dialect)));
  return suits;
}

std::optional<OpenedGame> open_freeciv_save(const std::string& path,
                                            const OpenGameOptions& open_options, Report& report) {
  const auto save = import::FreecivSave::open(path, report);
  if (!save) {
    return std::nullopt;
  }
  store::RulesSource source{request_for(*save, open_options.request)};
  auto rules = load_and_record(source, report);
  if (!rules || !suits_version(*save, *rules, open_options.request.ruleset, report)) {
    return std::nullopt;
  }
  auto imported = save->import(std::move(rules), open_options.seed, report);
  auto game =
      imported ? reported(with_players(std::move(*imported), open_options), code::bad_value, report)
               : std::nullopt;
  return game ? std::optional(OpenedGame{std::move(*game), std::move(source)}) : std::nullopt;
}

}  // namespace

std::optional<OpenedGame> open_game(const std::string& path, const OpenGameOptions& open_options,
                                    Report& report) {
  return store::is_sqlite_file(path) ? open_own_save(path, open_options.access, report)
                                     : open_freeciv_save(path, open_options, report);
}

std::shared_ptr<const Ruleset> load_and_record(store::RulesSource& source, Report& report) {
  load::FileSystem files;
  files.start_recording();
  auto rules = load::load_ruleset(source.request, files, report);
  source.files = files.recording();
  return rules;
}

std::optional<Failure> save_as(const std::string& path, OpenedGame& opened) {
  const auto rules = anonymised(opened.rules);
  if (!rules) {
    return Failure("{} cannot be made: the rules do not load from a copy of their files.", path);
  }
  auto file = store::SaveFile::create(path, *rules, opened.game, opened.seats);
  if (!file) {
    return Failure{file.error().reason};
  }
  opened.file = std::move(*file);
  return std::nullopt;
}

std::optional<ReplayedGame> replay_game(const std::string& path, Report& report) {
  std::optional<LoadedSave> stored =
      read_own_save(path, store::SaveFileAccess::read, store::SaveCheckpoint::first, report);
  if (!stored) {
    return std::nullopt;
  }
  auto latest = reported(
      stored->file.game(store::SaveCheckpoint::latest, stored->state.game.world.shared_rules()),
      report);
  if (!latest) {
    return std::nullopt;
  }
  auto& [game, journal] = stored->state;
  const auto tail = std::span(journal).last(std::min(latest->tail.size(), journal.size()));
  std::optional<Failure> departure =
      replay_journal(game, std::span(journal).first(journal.size() - tail.size()));
  if (!departure && game.state_hash() != latest->game.state_hash()) {
    departure = Failure("the journal does not lead to the state that is stored for turn {}",
                        latest->game.turn());
  }
  if (!departure) {
    departure = replay_journal(game, tail);
  }
  if (departure) {
    report.error(code::damaged_save, {}, "the replay departs from {}: {}", path, departure->reason)
        .hint("a game that another release began may be sound, and yet not replay");
    return std::nullopt;
  }
  return ReplayedGame{std::move(game), journal.size()};
}

}  // namespace civrules::match
