#include <algorithm>

#include "author/lsp/completion.hpp"
#include "author/lsp/scenario_names.hpp"
#include "command/command.hpp"

namespace civrules::author::lsp {
namespace {

/// The game of the test in which a line stands. The analysis may be a few keys behind the text.
const game::Game& game_at(std::string_view before, const std::vector<game::Game>& games) {
  const auto tests = std::ranges::count_if(split(before, '\n'), [](std::string_view line) {
    return lower_case(trim(line)).starts_with("test ");
  });
  return games[std::min(static_cast<std::size_t>(tests), games.size() - 1)];
}

Candidates first_words() {
  Candidates all = candidates_of(header_keywords, CandidateKind::keyword) +
                   candidates_of(name_list("test", "expect", "autoplay"), CandidateKind::keyword);
  for (const command::CommandVerb& verb : command::verbs()) {
    all.push_back({std::string(verb.name), CandidateKind::function,
                   fmt::format("{} {}\n{}", verb.name, verb.operands, verb.help)});
  }
  return all;
}

}  // namespace

Completion complete_in_scenario(const RequestPlace& place, ProjectIndex& index) {
  const std::size_t line_start = place.text.substr(0, place.offset).rfind('\n') + 1;
  const std::string_view line = TextRange{line_start, place.offset}.of(place.text);
  const bool is_in_quotes = std::ranges::count(line, '"') % 2 == 1;
  const std::size_t start = is_in_quotes ? line.rfind('"') : line.find_last_of(" \t") + 1;
  const auto earlier = command::split_words(line.substr(0, start));
  if (!earlier || (!is_in_quotes && line.find('#') != std::string_view::npos)) {
    return {};
  }
  const std::size_t end =
      std::min(place.text.find_first_of(is_in_quotes ? "\"\r\n" : " \t\r\n", place.offset),
               place.text.size());
  const bool is_closed = place.text.substr(end).starts_with('"');
  Completion completion{.range = {line_start + start + (is_in_quotes ? 1 : 0),
                                  is_in_quotes && !is_closed ? place.offset : end},
                        .after = is_closed ? "" : "\"",
                        .quotes_phrases = !is_in_quotes};
  if (earlier->empty()) {
    completion.candidates = first_words();
  } else if (const auto& games = index.analysis().games; !games.empty()) {
    completion.candidates =
        candidates_of(words_after(*earlier, game_at(place.text.substr(0, line_start), games)));
  }
  return completion;
}

}  // namespace civrules::author::lsp
