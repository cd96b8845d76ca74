#include <algorithm>

#include "author/lsp/completion.hpp"
#include "load/discoveries/discovery_words.hpp"

namespace civrules::author::lsp {
namespace {

namespace words = load::discovery_words;

Candidates functions_of(const auto& table) {
  Candidates all;
  for (const auto& row : table) {
    if (!row.help.starts_with("An older name")) {
      all.push_back({std::string(row.name), CandidateKind::function, std::string(row.help)});
    }
  }
  return all;
}

Candidates formula_candidates(std::string_view before, const Vocabulary& vocabulary) {
  Candidates all;
  for (const FormulaWord& word : formula_words()) {
    if (!word.argument.empty() && trim(before).ends_with(fmt::format("{}(", word.name))) {
      return word.op == Formula::Op::variable ? vocabulary.names(RequirementValueKind::variable)
                                              : vocabulary.sections("target_");
    }
    all.push_back({std::string(word.name), CandidateKind::keyword, std::string(word.help)});
  }
  return all + candidates_of(name_list("min", "max", "rand"), CandidateKind::function);
}

Candidates message_candidates(std::string_view before, const Vocabulary& vocabulary) {
  if (before.ends_with(fmt::format("{{{}:", name_of(MessagePlaceholder::variable)))) {
    return vocabulary.names(RequirementValueKind::variable);
  }
  return before.ends_with('{') ? candidates_of(names_of<MessagePlaceholder>, CandidateKind::keyword)
                               : Candidates();
}

Candidates operator_candidates(StringLanguage language) {
  if (language != StringLanguage::condition) {
    return language == StringLanguage::factor
               ? candidates_of(name_list("INV", "SQ"), CandidateKind::keyword)
               : Candidates();
  }
  Candidates all = candidates_of(name_list("NOT", "AND", "OR"), CandidateKind::keyword);
  for (const words::NeighbourOperator& row : words::neighbour_operators) {
    all.push_back({std::string(row.name), CandidateKind::keyword});
  }
  return all;
}

Candidates function_candidates(StringLanguage language) {
  if (language != StringLanguage::condition) {
    return language == StringLanguage::factor ? functions_of(words::factors)
                                              : functions_of(words::group_effects);
  }
  return Candidates{
             {"has", CandidateKind::function, "A requirement, as in has: Tech, Writing, Player."},
             {"group_has_knowledge", CandidateKind::function,
              "The city has this much of the knowledge."},
             {"group_population", CandidateKind::function, "The city has this many people."}} +
         functions_of(words::cell_conditions);
}

/// The names of the things of one sort in a list that mixes several.
Candidates names_of_sort(const auto& things, auto sort) {
  Candidates all;
  for (const auto& thing : things) {
    if (thing.kind == sort) {
      all.push_back({thing.name});
    }
  }
  return all;
}

Candidates first_argument_candidates(std::string_view function, const Vocabulary& vocabulary) {
  const Ruleset& rules = vocabulary.index().rules();
  if (function.find("knowledge") != std::string_view::npos) {
    return vocabulary.names(RequirementValueKind::knowledge);
  }
  for (const auto& table :
       {std::span<const words::CellQueryInfo>(words::cell_conditions), {words::factors}}) {
    if (const auto row = std::ranges::find(table, function, &words::CellQueryInfo::name);
        row != table.end() && row->quantity.empty()) {
      return names_of_sort(rules.cell_quantities, row->kind);
    }
  }
  const auto* effect =
      std::ranges::find(words::group_effects, function, &words::DiscoveryEffectInfo::name);
  const bool names_trait =
      effect != words::group_effects.end() && (effect->kind == DiscoveryEffect::Kind::add_trait ||
                                               effect->kind == DiscoveryEffect::Kind::remove_trait);
  return names_trait ? names_of_sort(rules.traits, effect->trait) : Candidates();
}

/// `earlier` are the arguments before the one being typed.
Candidates argument_candidates(std::string_view function, std::span<const std::string_view> earlier,
                               const Vocabulary& vocabulary) {
  const auto argument = [&](std::size_t position) { return trim(earlier[position]); };
  if (function == "has") {
    return earlier.empty()       ? vocabulary.requirement_types()
           : earlier.size() == 1 ? vocabulary.requirement_names(argument(0))
           : earlier.size() == 2 ? vocabulary.requirement_ranges(argument(0), argument(1))
                                 : Candidates();
  }
  if (function == "apply") {
    return earlier.empty() ? vocabulary.outcome_types()
                           : vocabulary.values(values_of_outcome(argument(0)));
  }
  return earlier.empty() ? first_argument_candidates(function, vocabulary) : Candidates();
}

/// The language of discoveries: `[OPERATOR] function: argument, argument`.
Completion complete_call(const RequestPlace& place, TextRange string, StringLanguage language,
                         const Vocabulary& vocabulary) {
  const std::string_view before = TextRange{string.start, place.offset}.of(place.text);
  const std::size_t start = before.find_last_of("()[]") + 1;
  const std::size_t colon = before.find(':', start);
  const TextRange word = identifier_at(place.text, place.offset);
  if (before.substr(0, start).ends_with('[')) {
    return {word, operator_candidates(language)};
  }
  if (colon == std::string_view::npos) {
    return {word, function_candidates(language)};
  }
  const std::vector<std::string_view> arguments = split(before.substr(colon + 1), ',');
  // A name may have spaces in it.
  const std::string_view typed = arguments.back().substr(
      std::min(arguments.back().find_first_not_of(' '), arguments.back().size()));
  const std::string_view after = TextRange{place.offset, string.end}.of(place.text);
  return {{place.offset - typed.size(),
           place.offset + trim(after.substr(0, after.find_first_of(",)<>=!"))).size()},
          argument_candidates(trim(before.substr(start, colon - start)),
                              std::span(arguments).first(arguments.size() - 1), vocabulary)};
}

}  // namespace

Completion complete_in_string(const RequestPlace& place, TextRange string, StringLanguage language,
                              const Vocabulary& vocabulary) {
  const TextRange word = identifier_at(place.text, place.offset);
  const std::string_view before = TextRange{string.start, word.start}.of(place.text);
  switch (language) {
    case StringLanguage::formula: return {word, formula_candidates(before, vocabulary)};
    case StringLanguage::message: return {word, message_candidates(before, vocabulary)};
    default: return complete_call(place, string, language, vocabulary);
  }
}

}  // namespace civrules::author::lsp
