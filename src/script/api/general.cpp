// Chance, texts, the calendar, settings and versions.

#include "base/text.hpp"
#include "engine/events/message.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

/// The last release of the ruleset's version that our mechanics are held to.
std::string version_of(const Game& game) {
  switch (game.rules().dialect) {
    case Dialect::v3_0: return "3.0.6";
    case Dialect::v3_1: return "3.1.4";
    case Dialect::v3_2: return "3.2.6";
    default: return std::string(name_of(game.rules().dialect));
  }
}

int compare_versions(const Game& /*game*/, std::string_view a, std::string_view b) {
  const auto numbers = [](std::string_view version) {
    std::vector<std::int64_t> parts;
    for (const std::string_view part : split(version, '.')) {
      parts.push_back(
          parse_integer(part.substr(0, part.find_first_not_of("0123456789"))).value_or(0));
    }
    return parts;
  };
  return (numbers(a) > numbers(b) ? 1 : 0) - (numbers(a) < numbers(b) ? 1 : 0);
}

std::optional<std::string> setting_text(const Game& game, std::string_view name) {
  if (name == "startunits") {
    return game.settings().start_units;
  }
  if (dialects::mainline(Dialect::v3_2).contains(game.rules().dialect) &&
      (name == "wrap" || name == "topology")) {
    return format_setting(Setting::topology, game.settings()[Setting::topology] &
                                                 (name == "wrap" ? wrap_bits : ~wrap_bits));
  }
  const std::optional<Setting> setting = find_setting(name);
  if (!setting || name != lower_case(name)) {
    return std::nullopt;
  }
  if (info_of(*setting).type == SettingInfo::Type::toggle) {
    return game.settings().is_on(*setting) ? "ENABLED" : "DISABLED";
  }
  return format_setting(*setting, game.settings()[*setting]);
}

/// Freeciv checks nothing, so a range that runs backwards gives numbers from `low` down.
std::int64_t random_between(Game& game, int low, int high) {
  const std::int64_t count = std::int64_t{high} - low + 1;
  return count >= 0 ? low + draw(game, count) : low - 1 - draw(game, -count);
}

void add_text_functions(ApiFunctions& api) {
  for (const char* name : {"_", "N_"}) {
    api.query(name, [](const Game&, std::string_view text) { return text; });
  }
  api.query("Q_", [](const Game&, std::string_view text) {
    return text.starts_with('?') ? text.substr(text.find(':') + 1) : text;
  });
  api.query("PL_", [](const Game&, std::string_view one, std::string_view many, int count) {
    return count == 1 ? one : many;
  });
  for (const char* name : {"fc_version", "name_version"}) {
    api.query(name, [](const Game& game) { return "Freeciv version " + version_of(game); });
  }
  api.query("version_string", version_of);
  api.query("comparable_version", version_of);
  api.query("versions_compare", compare_versions);
}

void add_game_functions(ApiFunctions& api) {
  api.query("game.current_turn",
            [](ApiCall& call) { return call.is_loading ? 0 : call.game.turn(); });
  api.query("game.turn",
            [](ApiCall& call) { return call.is_loading ? 0 : std::max(0, call.game.turn() - 1); });
  api.query("game.current_year", [](const Game& game) { return game.world.date().year; });
  api.query("game.current_fragment", [](const Game& game) { return game.world.date().fragment; });
  api.query("game.current_year_text",
            [](const Game& game) { return year_text(game.rules(), game.world.date()); });
  api.query("game.rulesetdir", [](const Game& game) { return game.rules().name; });
  api.query("game.ruleset_name", [](const Game& game) { return title_of(game.rules()); });
  api.query("game.autoupgrade_veteran_loss",
            [](const Game& game) { return game.rules().combat.autoupgrade_veteran_loss; });
  api.query("game.upgrade_veteran_loss",
            [](const Game& game) { return game.rules().combat.upgrade_veteran_loss; });
  for (const char* name : {"game.info", "find.game_info"}) {
    api.query(name, [](const Game&) { return ScriptObject{ScriptType::game_info}; });
  }
  api.query("luadata.get_str", [](const Game& game, std::string_view field) {
    const auto found = game.rules().scripts.data.find(field);
    return found != game.rules().scripts.data.end() ? std::optional(found->second) : std::nullopt;
  });
}

}  // namespace

void add_general_functions(ApiFunctions& api) {
  add_text_functions(api);
  add_game_functions(api);
  api.query("random", random_between);
  api.query("server.setting.get", setting_text);
  api.query("server.started", [](ApiCall& call) { return !call.is_loading; });
  // A script writes no file, and a game here has neither sound nor pictures.
  api.query("server.save", [](const Game&) { return false; });
  api.query("server.play_music", [](const Game&) { return true; });
  api.query("server.popup_image", [](const Game&) { return true; });
}

}  // namespace civrules::script
