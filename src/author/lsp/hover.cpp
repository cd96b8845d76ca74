#include "author/lsp/hover.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "author/lsp/completion.hpp"
#include "author/lsp/section_text.hpp"
#include "base/utf8.hpp"
#include "help/story_words.hpp"
#include "load/name_lookup.hpp"
#include "rules/words/condition_words.hpp"
#include "rules/words/term_words.hpp"

namespace civrules::author::lsp {
namespace {

/// So that no text of a ruleset becomes a link, a picture or HTML. An underscore within a word
/// means nothing in Markdown.
std::string markdown_escaped(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto is_letter = [&](std::size_t i) {
      return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
    };
    const bool is_special =
        std::string_view("\\`*[]<>&#~|").find(text[at]) != std::string_view::npos ||
        (text[at] == '_' && !(is_letter(at - 1) && is_letter(at + 1)));
    escaped += is_special ? std::string{'\\', text[at]} : std::string{text[at]};
  }
  return escaped;
}

/// The numbers come first, since a pop-up may show only a few lines.
std::string hover_text(const help::Article& article, HoverFormat format) {
  constexpr std::size_t most_lines = 12;
  const bool is_markdown = format == HoverFormat::markdown;
  const auto text_of = [&](std::string_view text) {
    return is_markdown ? markdown_escaped(printable(text)) : printable(text);
  };
  std::string text =
      fmt::format("{0}{1}{0}{2}\n\n", is_markdown ? "**" : "", text_of(article.title),
                  article.noun.empty() ? "" : fmt::format(" ({})", article.noun));
  for (const auto& [label, lines] : article.facts) {
    text += fmt::format("- {}:", label);
    for (const help::ArticleLine& line :
         std::span(lines).first(std::min(lines.size(), most_lines))) {
      text += lines.size() == 1 ? " " : fmt::format("\n{:{}}- ", "", 2 * line.depth + 2);
      text += text_of(line.text.plain());
    }
    text += lines.size() > most_lines
                ? fmt::format("\n  - and {} more\n", lines.size() - most_lines)
                : "\n";
  }
  for (const std::string_view paragraph : split(article.text, '\n')) {
    text += trim(paragraph).empty() ? "" : fmt::format("\n{}\n", text_of(trim(paragraph)));
  }
  return std::string(trim(text));
}

template <class Flag>
help::Article flag_article(const Ruleset& rules, const NameUse& use, const FlagNames<Flag>& names,
                           const auto& bearers) {
  const auto flag = static_cast<Flag>(use.id);
  help::Article article{
      std::string(names[flag]), use.kind,
      std::string(names.help(flag).empty() ? flag_in_words(flag) : names.help(flag))};
  article.add_names("Borne by", links_where(rules, bearers, [&](auto id) {
                      return bearers[id].flags.contains(flag);
                    }));
  return article;
}

std::optional<help::Article> article_on(const NameUse& use, ProjectIndex& index) {
  const Ruleset& rules = index.rules();
  const RequirementValueKind kind = value_kind_of(use.kind).value_or(RequirementValueKind::nothing);
  if (const auto definitions = use.kind == load::multiplier_noun ? DefinitionKind::multiplier
                                                                 : definition_kind_of(kind)) {
    return index.encyclopedia().article_on({*definitions, use.id});
  }
  switch (kind) {
    case RequirementValueKind::unit_flag:
      return flag_article(rules, use, rules.unit_flags, rules.unit_types);
    case RequirementValueKind::unit_class_flag:
      return flag_article(rules, use, rules.unit_class_flags, rules.unit_classes);
    case RequirementValueKind::terrain_flag:
      return flag_article(rules, use, rules.terrain_flags, rules.terrains);
    case RequirementValueKind::extra_flag:
      return flag_article(rules, use, rules.extra_flags, rules.extras);
    case RequirementValueKind::tech_flag:
      return flag_article(rules, use, rules.tech_flags, rules.techs);
    case RequirementValueKind::building_flag:
      return flag_article(rules, use, rules.building_flags, rules.buildings);
    default: return std::nullopt;
  }
}

/// What the section whose header holds `name` defines or does.
std::optional<help::Article> article_on_section(Span name, ProjectIndex& index) {
  const Ruleset& rules = index.rules();
  const auto is_it = [&](const auto& rule) {
    return rule.span.file == name.file && rule.span.offset + 1 == name.offset;
  };
  for (const DefinitionKind kind : values_of<DefinitionKind>()) {
    for (const DefinitionRef thing : all_of_kind(rules, kind)) {
      if (is_it(definition_of(rules, thing))) {
        return index.encyclopedia().article_on(thing);
      }
    }
  }
  help::Article article{std::string(rules.sources.text(name))};
  std::vector<help::ArticleLine> lines;
  if (const auto effect = std::ranges::find_if(rules.effects, is_it);
      effect != rules.effects.end()) {
    lines.push_back({in_words(rules, *effect)});
  } else if (const auto enabler = std::ranges::find_if(rules.enablers, is_it);
             enabler != rules.enablers.end()) {
    lines.push_back({link_to(rules, enabler->action) + ", for " + in_words(rules, *enabler)});
  } else if (const auto event = std::ranges::find_if(rules.event_effects, is_it);
             event != rules.event_effects.end()) {
    help::add_story(rules, *event, lines);
  } else if (const auto outcome = std::ranges::find_if(rules.outcomes, is_it);
             outcome != rules.outcomes.end()) {
    help::add_story(rules, OutcomeId(outcome - rules.outcomes.begin()), lines);
  }
  article.add_lines("Does", std::move(lines));
  return article.facts.empty() ? std::nullopt : std::optional(article);
}

/// For the words of the language itself, the help that their completion has.
std::optional<std::pair<help::Article, TextRange>> help_on_word(const RequestPlace& place,
                                                                ProjectIndex& index) {
  const Completion completion = completion_at(place, index);
  for (const Candidate& candidate : completion.candidates) {
    if (!candidate.help.empty() && same_name(candidate.word, completion.range.of(place.text))) {
      help::Article article{candidate.word, "", candidate.help};
      const SectionCursor cursor = section_cursor(place.text, place.offset);
      if (cursor.place == SectionCursor::Place::cell && find_requirement_kind(candidate.word)) {
        std::vector<LinkedText> ranges;
        for (Candidate& range :
             Vocabulary(index, place.document.path, load::ConditionUse::standing_rule)
                 .requirement_ranges(candidate.word, "")) {
          ranges.emplace_back(std::move(range.word));
        }
        article.add("Ranges", join_linked(std::move(ranges), "or"));
      }
      return std::pair(std::move(article), completion.range);
    }
  }
  return std::nullopt;
}

std::optional<std::pair<help::Article, TextRange>> help_on_name(const RequestPlace& place,
                                                                ProjectIndex& index) {
  const NameUse* use = index.use_at(place.document.path, place.offset);
  if (use == nullptr) {
    return std::nullopt;
  }
  auto article = use->kind == load::section_noun
                     ? article_on_section(index.uses_of(index.symbol_of(*use)).front().span, index)
                     : article_on(*use, index);
  if (!article) {
    return std::nullopt;
  }
  return std::pair(std::move(*article),
                   TextRange{use->span.offset, use->span.offset + use->span.length});
}

}  // namespace

Json hover(const RequestPlace& place, HoverFormat format) {
  const auto index = place.workspace.current(place.document.project);
  if (index->analysis().rules() == nullptr) {
    return nullptr;
  }
  auto found = help_on_name(place, *index);
  found = found ? found : help_on_word(place, *index);
  if (!found) {
    return nullptr;
  }
  return {{"contents",
           {{"kind", format == HoverFormat::markdown ? "markdown" : "plaintext"},
            {"value", hover_text(found->first, format)}}},
          {"range", LineIndex(place.text).json_of(found->second)}};
}

}  // namespace civrules::author::lsp
