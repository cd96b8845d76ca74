#include "import/freeciv_save.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "game/setup_checks.hpp"
#include "game/state_check.hpp"
#include "import/decompress.hpp"
#include "import/save_reader.hpp"
#include "syntax/encoding.hpp"

namespace civrules::import {
namespace {

using syntax::EntrySet;
using syntax::Section;

/// The releases whose saves are imported, by `savefile.version`.
constexpr std::array<std::pair<int, Dialect>, 3> save_formats{
    {{40, Dialect::v3_0}, {50, Dialect::v3_1}, {60, Dialect::v3_2}}};

std::optional<Dialect> version_of(const Section& header) {
  const auto* found = std::ranges::find(save_formats, header.integer("version").value_or(0),
                                        &std::pair<int, Dialect>::first);
  return found != save_formats.end() ? std::optional(found->second) : std::nullopt;
}

void report_unknown_version(const Section& header, Report& report) {
  const bool is_older = header.integer("version").value_or(0) < save_formats.front().first;
  const auto revision = header.string("revision");
  const std::string_view unnamed = is_older ? "an older Freeciv" : "another Freeciv";
  Diagnostic& fault =
      report.error(code::unsupported_version, header.span,
                   "this was saved by {}, and only saves of versions {} to {} can be imported",
                   revision ? fmt::format("Freeciv {}", *revision) : std::string(unnamed),
                   name_of(save_formats.front().second), name_of(save_formats.back().second));
  if (is_older) {
    fault.hint("those versions can load an older save and write it again");
  }
}

/// Parses only up to the [savefile] section, since another version's syntax may differ.
std::optional<Dialect> read_version(syntax::SourceText source, Report& report) {
  Report ignored;
  const syntax::SectionFile head =
      syntax::read_section_file(source, {.stop_after = "savefile"}, ignored);
  const Section* header = head.find("savefile");
  if (header == nullptr) {
    report.error(code::damaged_save, Span{source.file},
                 "this is not a saved game of civrules or Freeciv, or it is cut off at its start");
    return std::nullopt;
  }
  const std::optional<Dialect> version = version_of(*header);
  // `reason` follows `version`, so a header that lacks it may be cut off within the number.
  if (!version && header->peek("reason") == nullptr) {
    report.error(code::damaged_save, header->span,
                 "the save is cut off or damaged: it names no version that is known");
  } else if (!version) {
    report_unknown_version(*header, report);
  }
  return version;
}

void read_game_history(SaveReader& save) {
  const Section& game = save.section("game");
  save.world.set_date(
      {.turn = std::max(save.number(game, "turn"), 1), .year = save.number(game, "year")});
  game::GameState& state = save.game.state;
  state.skipped_year_0 = SaveReader::flag(game, "year_0_hack");
  state.warming = {save.number(game, "globalwarming", 0), save.number(game, "warminglevel", 0)};
  state.winter = {save.number(game, "nuclearwinter", 0), save.number(game, "coolinglevel", 0)};
  for (const TechId tech : SaveReader::members(game, "global_advances", save.techs)) {
    save.world.record_tech_ever_known(tech);
  }
  for (const BuildingId wonder : SaveReader::members(save.section("players"), "destroyed_wonders",
                                                     save.numbering.buildings)) {
    save.world.record_wonder_ever_built(wonder);
  }
  if (const Section* counts = save.find("ruledata")) {
    for (const EntrySet& row : counts->rows("government")) {
      if (const GovernmentId id = save.rules.governments.find(row.string("name").value_or(""))) {
        state.revolutions.grow_to(id) = std::max(save.number(row, "changes", 0), 0);
      }
    }
  }
}

void note_unimported_sections(SaveReader& save) {
  if (const Section* scenario = save.find("scenario");
      scenario != nullptr && !scenario->string("datafile").value_or("").empty()) {
    save.note_loss("the scenario's Lua reads the ruleset's data, and not its own `datafile`");
  }
  for (int i = 0; save.find(fmt::format("treaty{}", i)) != nullptr; ++i) {
    save.note_loss("treaties under discussion are dropped", "meetings");
  }
}

bool has_players(SaveReader& save) {
  const Section& game = save.section("game");
  return SaveReader::flag(game, "save_players", true) &&
         game.string("server_state") != "S_S_INITIAL";
}

}  // namespace

std::optional<FreecivSave> FreecivSave::open(const std::string& path, Report& report) {
  std::optional<std::string> bytes = read_decompressed(path, report);
  if (!bytes) {
    return std::nullopt;
  }
  auto text = syntax::to_utf8(std::move(*bytes));
  if (!text) {
    report.error(code::damaged_save, Span{report.sources().add(path, "")},
                 "this is not a saved game of civrules or Freeciv, or it is damaged: it {}",
                 text.error().reason);
    return std::nullopt;
  }
  const FileId id = report.sources().add(path, std::move(*text));
  const syntax::SourceText source{id, report.sources().text(id)};
  const std::optional<Dialect> version = read_version(source, report);
  if (!version) {
    return std::nullopt;
  }
  Report faults;
  syntax::SectionFile file = syntax::read_section_file(source, {}, faults);
  const auto& found = faults.diagnostics();
  if (const auto first = std::ranges::find(found, Severity::error, &Diagnostic::severity);
      first != found.end()) {
    report.error(code::damaged_save, first->span, "the save is cut off or damaged: {}",
                 first->message);
    return std::nullopt;
  }
  FreecivSave save(std::move(file), Span{id}, *version);
  if (save.ruleset().empty()) {
    report.error(code::damaged_save, Span{id},
                 "the save is cut off or damaged: it names no ruleset");
    return std::nullopt;
  }
  return save;
}

std::string FreecivSave::header_string(std::string_view key) const {
  const Section* header = file_.find("savefile");
  return std::string(header != nullptr ? header->string(key).value_or("") : "");
}

std::optional<ImportedGame> FreecivSave::import(std::shared_ptr<const Ruleset> rules,
                                                std::uint64_t seed, Report& report) const {
  if (const std::optional<Failure> refusal = game::unfit_for_play(*rules)) {
    report.error(code::incomplete_rules, {}, "{}", refusal->reason);
    return std::nullopt;
  }
  ImportedGame imported{game::Game(std::move(rules), seed)};
  SaveReader save(file_, start_, version_, imported.game, report);
  read_settings(save);
  if (const Section* scenario = save.find("scenario")) {
    imported.game.state.new_cities_allowed = !SaveReader::flag(*scenario, "prevent_new_cities");
  }
  if (!save.failed() && read_map(save)) {
    imported.start_positions = read_start_positions(save);
    if (has_players(save)) {
      for (const auto step : {read_game_history, read_players, read_territory,
                              read_cities_and_units, read_player_maps, read_exported_state}) {
        if (!save.failed()) {
          step(save);
        }
      }
    }
  }
  // Without this check, the game could be saved in a file that does not open.
  if (const auto fault = save.failed() ? std::nullopt : game::find_state_fault(imported.game)) {
    report.error(code::damaged_save, start_, "the save does not add up: {}", *fault);
  }
  if (save.failed()) {
    return std::nullopt;
  }
  imported.script = read_script(save);
  imported.game.state.imported_ids = {static_cast<int>(imported.game.state.units.size()),
                                      static_cast<int>(imported.game.state.cities.size())};
  note_unimported_sections(save);
  save.report_losses();
  return imported;
}

}  // namespace civrules::import
