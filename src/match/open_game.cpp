#include "match/open_game.hpp"

#include "store/freeciv/save.hpp"

namespace civrules::match {

std::optional<game::Game> open_game(const std::string& path, const load::Request& request,
                                    std::uint64_t seed, Report& report) {
  const auto save = store::FreecivSave::open(path, report);
  if (!save) {
    return std::nullopt;
  }
  load::Request wanted = request;
  wanted.ruleset = request.ruleset.empty() ? save->ruleset() : request.ruleset;
  auto rules = load::load_ruleset(wanted, report);
  auto imported = rules ? save->import(std::move(rules), seed, report) : std::nullopt;
  return imported ? std::optional(std::move(imported->game)) : std::nullopt;
}

}  // namespace civrules::match
