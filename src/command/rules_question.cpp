#include "command/rules_question.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "game/command/subject.hpp"
#include "load/name_lookup.hpp"
#include "rules/wording.hpp"

namespace civrules::command {
namespace {

using game::CommandSubject;
using game::Game;

enum class QuestionKind : std::uint8_t { effect, event, rule, discovery, build };
constexpr auto kind_words = name_list("effect", "event", "rule", "discovery", "build");
constexpr auto kind_nouns =
    name_list("effect type", "event", "rule", "discovery", "unit or building");

enum class QuestionDetailKind : std::uint8_t {
  player,
  other_player,
  tile,
  topic,
  unit_type,
  building,
  specialist,
  action,
  extra,
  activity,
  vision,
  reason
};
constexpr auto detail_words =
    name_list("for", "against", "at", "about", "unit_type", "building", "specialist", "action",
              "extra", "activity", "vision", "reason");

/// The names of everything that a question can be about, optionally of one kind only.
class QuestionTargetNames {
 public:
  QuestionTargetNames(const Ruleset& rules, std::optional<QuestionKind> only) : only_(only) {
    for (const EffectTypeInfo& info : effect_types()) {
      add(QuestionKind::effect, info.name, info.type);
    }
    for (const EventId id : rules.events.ids()) {
      add(QuestionKind::event, rules.events[id].name, id);
    }
    const auto sections = event_effect_names(rules);
    for (const EventEffectId id : sections.ids()) {
      add(QuestionKind::rule, sections[id], id);
    }
    for (const EffectId id : rules.effects.ids()) {
      add(QuestionKind::rule, qualified_name(rules, rules.effects[id]), id);
    }
    for (const EffectId id : rules.effects.ids()) {
      add(QuestionKind::rule, rules.effects[id].plugin ? rules.effects[id].section : "", id);
    }
    add_sections(rules, rules.targets);
    add_sections(rules, rules.choices);
    add_sections(rules, rules.options);
    for (const DiscoveryId id : rules.discoveries.ids()) {
      add(QuestionKind::discovery, rules.discoveries[id].name, id);
    }
    for (const BuildingId id : rules.buildings.ids()) {
      add(QuestionKind::build, rules.buildings[id].name, BuildItem(id));
    }
    for (const UnitTypeId id : rules.unit_types.ids()) {
      add(QuestionKind::build, rules.unit_types[id].name, BuildItem(id));
    }
  }

  QuestionTarget read(WordReader& reader) const {
    const std::vector<std::string_view> names(names_.begin(), names_.end());
    return targets_[reader.name(
        only_ ? kind_nouns[index_of(*only_)] : "effect type, event, rule or discovery", names)];
  }

 private:
  void add(QuestionKind kind, std::string_view name, QuestionTarget target) {
    if (kind == only_.value_or(kind) && !name.empty()) {
      names_.emplace_back(name);
      targets_.push_back(target);
    }
  }

  void add_sections(const Ruleset& rules, const auto& list) {
    for (const auto id : list.ids()) {
      add(QuestionKind::rule, list[id].section, id);
      add(QuestionKind::rule, list[id].plugin ? qualified_name(rules, list[id]) : "", id);
    }
  }

  std::optional<QuestionKind> only_;
  std::vector<std::string> names_;
  std::vector<QuestionTarget> targets_;
};

QuestionTarget read_target(WordReader& reader, const Ruleset& rules) {
  const auto word = reader.is_at_quote() ? std::nullopt : reader.accept(kind_words);
  if (const EventEffectId section = accept_qualified_section(reader, rules)) {
    return section;
  }
  return QuestionTargetNames(rules,
                             word ? std::optional(static_cast<QuestionKind>(*word)) : std::nullopt)
      .read(reader);
}

EventId event_of(const Ruleset& rules, const QuestionTarget& target) {
  if (const auto* effect = std::get_if<EventEffectId>(&target)) {
    return rules.event_effects[*effect].event;
  }
  return std::holds_alternative<EventId>(target) ? std::get<EventId>(target) : EventId();
}

bool needs_city(const QuestionTarget& target) {
  return std::holds_alternative<DiscoveryId>(target) || std::holds_alternative<BuildItem>(target);
}

/// The context slots that the game fills when it evaluates this target.
ContextSlots parts_of(const Ruleset& rules, const QuestionTarget& target) {
  if (const EventId event = event_of(rules, target)) {
    return rules.events[event].parts;
  }
  if (needs_city(target)) {
    return {ContextSlot::city};
  }
  if (const auto* effect = std::get_if<EffectId>(&target)) {
    return info_of(rules.effects[*effect].type).context;
  }
  const auto* type = std::get_if<EffectType>(&target);
  return type != nullptr ? info_of(*type).context : ContextSlots{ContextSlot::city};
}

CommandSubject narrowest(const CommandSubject& implied, ContextSlots parts) {
  if (implied.unit && parts.contains(ContextSlot::unit)) {
    return {.unit = implied.unit};
  }
  if (implied.city && parts.contains(ContextSlot::city)) {
    return {.city = implied.city};
  }
  return {.player = implied.player};
}

/// Returns the subject, or throws a CommandParseError if it is not in the game. A player may
/// remember a city that is gone, and an id may name nothing.
CommandSubject existing(const CommandSubject& subject, const WordReader& reader, const Game& game) {
  if ((subject.player && !game.world.has(subject.player)) ||
      (subject.city && !game.world.has(subject.city)) ||
      (subject.unit && !game.world.has(subject.unit))) {
    reader.refuse("that is not in the game");
  }
  return subject;
}

/// Whether the next word is a detail, and not a subject that happens to be named like one.
bool is_at_detail(WordReader reader, const SubjectNameResolver& scope) {
  WordReader as_subject = reader;
  for (const CommandSubjectKind kind :
       {CommandSubjectKind::player, CommandSubjectKind::city, CommandSubjectKind::unit}) {
    if (!reader.peek().starts_with('@') && scope.accept_own(as_subject, kind)) {
      return false;
    }
  }
  return reader.accept(detail_words) || reader.accept(names_of<OutputType>);
}

[[noreturn]] void refuse_as_detail(WordReader& reader) {
  const std::string word = reader.word("detail");
  const std::string output = load::suggestion(word, names_of<OutputType>);
  reader.refuse(fmt::format("no detail is named \"{}\"", word),
                output.empty() ? load::choices(word, detail_words) : output);
}

/// Reads the value of a detail into a context.
class QuestionDetailReader {
 public:
  QuestionDetailReader(WordReader& reader, const Game& game, const SubjectNameResolver& scope,
                       Context& context)
      : reader_(reader), game_(game), rules_(game.rules()), scope_(scope), context_(context) {}

  /// Returns the value's name.
  std::string read(QuestionDetailKind detail, EventId event) {
    switch (detail) {
      case QuestionDetailKind::player: return player(context_.player);
      case QuestionDetailKind::other_player: return player(context_.other_player);
      case QuestionDetailKind::tile:
        context_.tile = scope_.read_tile(reader_);
        return tile_text(game_.grid(), context_.tile);
      case QuestionDetailKind::topic: return topic(event);
      case QuestionDetailKind::unit_type:
        return named(context_.unit_type, "unit type", rules_.unit_types);
      case QuestionDetailKind::building:
        return named(context_.building, "building", rules_.buildings);
      case QuestionDetailKind::specialist:
        return named(context_.specialist, "specialist", rules_.specialists);
      case QuestionDetailKind::action: return named(context_.action, "action", rules_.actions);
      case QuestionDetailKind::extra: return named(context_.extra, "extra", rules_.extras);
      case QuestionDetailKind::activity: return term(context_.activity, "activity");
      case QuestionDetailKind::vision: return term(context_.vision_layer, "vision layer");
      case QuestionDetailKind::reason: return term(context_.reason, "reason");
    }
    return {};
  }

 private:
  std::string player(PlayerId& id) {
    id = existing(scope_.read(reader_, CommandSubjectKind::player), reader_, game_).player;
    return game_.name(id);
  }

  std::string named(auto& id, std::string_view noun, const auto& catalog) {
    id = reader_.name(noun, catalog);
    return catalog[id].name;
  }

  template <class Enum>
  std::string term(std::optional<Enum>& value, std::string_view noun) {
    return std::string(name_of(value.emplace(reader_.term<Enum>(noun))));
  }

  std::string topic(EventId event) {
    const auto kind = event ? rules_.events[event].topic : std::nullopt;
    if (!kind) {
      reader_.refuse("only an event such as Tech_Researched is about something");
    }
    const auto names = value_names(rules_, info_of(*kind).value);
    const std::size_t position = reader_.name(lower_case(name_of(*kind)), names);
    context_.set_topic({*kind, static_cast<int>(position)});
    return std::string(names[position]);
  }

  WordReader& reader_;
  const Game& game_;
  const Ruleset& rules_;
  const SubjectNameResolver& scope_;
  Context& context_;
};

}  // namespace

EventEffectId accept_qualified_section(WordReader& reader, const Ruleset& rules) {
  for (const EventEffectId id : rules.event_effects.ids()) {
    const EventEffect& rule = rules.event_effects[id];
    if (same_name(reader.peek(), qualified_name(rules, rule))) {
      reader.word("section");
      return id;
    }
  }
  return {};
}

std::string read_details(WordReader& reader, const Game& game, const SubjectNameResolver& scope,
                         Context& context, EventId event) {
  QuestionDetailReader details(reader, game, scope, context);
  for (std::string words;;) {
    const std::string_view comma = words.empty() ? "" : ", ";
    if (const auto output = reader.accept(names_of<OutputType>)) {
      context.output = static_cast<OutputType>(*output);
      words += fmt::format("{}{}", comma, name_of(*context.output));
    } else if (const auto detail = reader.accept(detail_words)) {
      words += fmt::format("{}{} {}", comma, detail_words[*detail],
                           details.read(static_cast<QuestionDetailKind>(*detail), event));
    } else {
      return words;
    }
  }
}

RulesQuestion read_question(WordReader& reader, const Game& game,
                            const SubjectNameResolver& scope) {
  const QuestionTarget target = read_target(reader, game.rules());
  const CommandSubject subject =
      existing(reader.at_end() || is_at_detail(reader, scope)
                   ? narrowest(scope.implied, parts_of(game.rules(), target))
                   : scope.read_subject(reader),
               reader, game);
  RulesQuestion question{target, context_of(game, subject), scope.word_for(subject)};
  if (needs_city(target)) {
    if (!question.context.city) {
      reader.refuse("that question is about a city", "name one after the thing that you ask about");
    }
    question.context = game.world.context(question.context.city);
    question.where = game.name(question.context.city);
  } else if (const std::string details = read_details(reader, game, scope, question.context,
                                                      event_of(game.rules(), target));
             !details.empty()) {
    question.where += fmt::format(" ({})", details);
  }
  if (!reader.at_end() && !needs_city(target)) {
    refuse_as_detail(reader);
  }
  reader.finish();
  return question;
}

}  // namespace civrules::command
