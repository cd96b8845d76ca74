#include "import/freeciv_save.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "game/setup_checks.hpp"
#include "game/state_check.hpp"
#include "import/cities_and_units.hpp"
#include "import/decompress.hpp"
#include "import/save_reader.hpp"

namespace civrules::import {
namespace {

using syntax::EntrySet;
using syntax::Section;

/// What `savefile.version` is in Freeciv 3.0. Each release since 2.4 has added 10.
constexpr int format_of_3_0 = 40;

std::string release_of(const Section& header) {
  if (const auto revision = header.string("revision")) {
    return fmt::format("Freeciv {}", *revision);
  }
  const bool is_newer = header.integer("version").value_or(0) > format_of_3_0;
  return is_newer ? "a Freeciv after 3.0" : "a Freeciv before 3.0";
}

/// Parses only up to the [savefile] section, since another version's syntax may differ.
bool is_save_of_3_0(syntax::SourceText source, Report& report) {
  const Span start{source.file};
  Report ignored;
  const syntax::SectionFile head =
      syntax::read_section_file(source, {.stop_after = "savefile"}, ignored);
  const Section* header = head.find("savefile");
  if (header == nullptr) {
    report.error(code::damaged_save, start,
                 "this is not a saved game of civrules or Freeciv, or it is cut off at its start");
    return false;
  }
  // `reason` follows `version`. A header that lacks it is cut off, which is reported later.
  if (header->integer("version") != format_of_3_0 && header->peek("reason") != nullptr) {
    report
        .error(code::unsupported_version, header->span,
               "this was saved by {}, and only saves of version 3.0 can be imported",
               release_of(*header))
        .hint("Freeciv 3.0 can load an older save and write it again");
    return false;
  }
  return true;
}

void read_settings(SaveReader& save) {
  Settings settings = save.world.settings();
  for (const EntrySet& row : save.rows(save.section("settings"), "set", "set_count")) {
    const std::string_view name = save.string(row, "name");
    const syntax::SectionEntry* value = row.find("value");
    // Settings that we do not know are about Freeciv's server, and not about the game.
    if (value == nullptr || (!find_setting(name) && name != "startunits")) {
      continue;
    }
    if (const std::optional<game::Refusal> refusal =
            game::apply_setting(settings, name, value->value().text)) {
      // Freeciv ignores it too, and one of its own scenarios has such a value.
      save.report.warning(code::damaged_save, value->value().span,
                          "the save's value for {} is ignored: {}", name, refusal->text);
    }
  }
  save.world.set_settings(settings);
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

void read_cities_and_units(SaveReader& save) {
  std::vector<OwnedRecord<CityRecord>> cities;
  std::vector<OwnedRecord<UnitRecord>> units;
  for (const PlayerId owner : save.world.players()) {
    const Section& section = save.section(fmt::format("player{}", owner.value()));
    for (const EntrySet& row : save.rows(section, "c", "ncities")) {
      cities.push_back(
          {owner, load::read_city_record(row, save.rules, save.numbering, save.report)});
    }
    for (const EntrySet& row : save.rows(section, "u", "nunits")) {
      units.push_back(
          {owner, load::read_unit_record(row, save.rules, save.numbering, save.report)});
    }
  }
  if (save.failed()) {
    return;
  }
  if (const std::optional<Failure> refusal = add_cities_and_units(save.game, cities, units)) {
    save.report.error(code::damaged_save, save.section("players").span, "{}", refusal->reason);
  }
}

bool has_players(SaveReader& save) {
  const Section& game = save.section("game");
  return SaveReader::flag(game, "save_players", true) &&
         game.string("server_state") != "S_S_INITIAL";
}

}  // namespace

std::optional<FreecivSave> FreecivSave::open(const std::string& path, Report& report) {
  std::optional<std::string> text = read_decompressed(path, report);
  if (!text) {
    return std::nullopt;
  }
  const FileId id = report.sources().add(path, std::move(*text));
  const syntax::SourceText source{id, report.sources().text(id)};
  if (!is_save_of_3_0(source, report)) {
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
  FreecivSave save(std::move(file), Span{id});
  if (save.ruleset().empty()) {
    report.error(code::damaged_save, Span{id},
                 "the save is cut off or damaged: it names no ruleset");
    return std::nullopt;
  }
  return save;
}

std::string FreecivSave::ruleset() const {
  const Section* header = file_.find("savefile");
  return std::string(header != nullptr ? header->string("rulesetdir").value_or("") : "");
}

std::optional<ImportedGame> FreecivSave::import(std::shared_ptr<const Ruleset> rules,
                                                std::uint64_t seed, Report& report) const {
  if (const std::optional<Failure> refusal = game::unfit_for_play(*rules)) {
    report.error(code::incomplete_rules, {}, "{}", refusal->reason);
    return std::nullopt;
  }
  ImportedGame imported{game::Game(std::move(rules), seed)};
  SaveReader save(file_, start_, imported.game, report);
  read_settings(save);
  if (const Section* scenario = save.find("scenario")) {
    imported.game.state.new_cities_allowed = !SaveReader::flag(*scenario, "prevent_new_cities");
  }
  if (!save.failed() && read_map(save)) {
    imported.start_positions = read_start_positions(save);
    if (has_players(save)) {
      for (const auto step : {read_game_history, read_players, read_territory,
                              read_cities_and_units, read_player_maps}) {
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
  return save.failed() ? std::nullopt : std::optional(std::move(imported));
}

}  // namespace civrules::import
