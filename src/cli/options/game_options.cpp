#include "cli/options/game_options.hpp"

#include <utility>

#include <fmt/core.h>

#include "command/word_reader.hpp"
#include "game/setup_checks.hpp"

namespace civrules::cli {

std::vector<AiLevel> chosen_levels(const OptionValues& args) {
  const std::string text = args.text(option::level).value_or(std::string(name_of(AiLevel::normal)));
  std::vector<AiLevel> levels;
  for (const std::string_view word : split(text, ',')) {
    levels.push_back(
        static_cast<AiLevel>(args.index_among(option::level, trim(word), names_of<AiLevel>)));
  }
  return levels;
}

game::NewGameOptions game_options(const OptionValues& args, int default_players) {
  game::NewGameOptions options;
  const auto players = args.number(option::players, 1, limits::players).value_or(default_players);
  const std::vector<AiLevel> levels = chosen_levels(args);
  for (std::size_t seat = 0; std::cmp_less(seat, players); ++seat) {
    options.players.push_back({.ai = levels[seat % levels.size()]});
  }

  if (const auto text = args.text(option::size)) {
    const auto size = command::parse_map_size(*text);
    if (!size) {
      args.refuse(option::size,
                  fmt::format("\"{}\" is not a size such as 64x48, of at most {} tiles", *text,
                              limits::map_tiles));
    }
    options.width = size->x;
    options.height = size->y;
  }

  Settings trial;
  for (const std::string& assignment : args.all(option::set)) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      args.refuse(option::set, fmt::format("\"{}\" is not NAME=VALUE", assignment));
    }
    const auto& [name, value] = options.settings.emplace_back(trim(assignment.substr(0, equals)),
                                                              trim(assignment.substr(equals + 1)));
    if (const std::optional<game::Refusal> refusal = game::apply_setting(trial, name, value)) {
      args.refuse(option::set, refusal->text);
    }
  }
  return options;
}

}  // namespace civrules::cli
