#include "command/question.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "game/execute.hpp"
#include "load/name_lookup.hpp"
#include "rules/wording.hpp"

namespace civrules::command {
namespace {

using game::Game;
using game::Subject;
using Matter = Question::Matter;

enum class Kind : std::uint8_t { effect, event, rule, discovery, build };
constexpr auto kind_words = name_list("effect", "event", "rule", "discovery", "build");
constexpr auto kind_nouns =
    name_list("effect type", "event", "rule", "discovery", "unit or building");

enum class Detail : std::uint8_t {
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
  vision
};
constexpr auto detail_words = name_list("for", "against", "at", "about", "unit_type", "building",
                                        "specialist", "action", "extra", "activity", "vision");

/// All that can be asked about, by name.
class Matters {
 public:
  Matters(const Ruleset& rules, std::optional<Kind> only) : only_(only) {
    for (const EffectTypeInfo& info : effect_types()) {
      add(Kind::effect, info.name, info.type);
    }
    for (const EventId id : rules.events.ids()) {
      add(Kind::event, rules.events[id].name, id);
    }
    const auto sections = event_effect_names(rules);
    for (const EventEffectId id : sections.ids()) {
      add(Kind::rule, sections[id], id);
    }
    for (const EffectId id : rules.effects.ids()) {
      add(Kind::rule, qualified_name(rules, rules.effects[id].plugin, rules.effects[id].section),
          id);
    }
    for (const EffectId id : rules.effects.ids()) {
      add(Kind::rule, rules.effects[id].plugin ? rules.effects[id].section : "", id);
    }
    for (const DiscoveryId id : rules.discoveries.ids()) {
      add(Kind::discovery, rules.discoveries[id].name, id);
    }
    for (const BuildingId id : rules.buildings.ids()) {
      add(Kind::build, rules.buildings[id].name, BuildItem(id));
    }
    for (const UnitTypeId id : rules.unit_types.ids()) {
      add(Kind::build, rules.unit_types[id].name, BuildItem(id));
    }
  }

  Matter read(Reader& reader) const {
    const std::vector<std::string_view> names(names_.begin(), names_.end());
    return matters_[reader.name(
        only_ ? kind_nouns[index_of(*only_)] : "effect type, event, rule or discovery", names)];
  }

 private:
  void add(Kind kind, std::string_view name, Matter matter) {
    if (kind == only_.value_or(kind) && !name.empty()) {
      names_.emplace_back(name);
      matters_.push_back(matter);
    }
  }

  std::optional<Kind> only_;
  std::vector<std::string> names_;
  std::vector<Matter> matters_;
};

Matter read_matter(Reader& reader, const Ruleset& rules) {
  const auto word = reader.is_at_quote() ? std::nullopt : reader.accept(kind_words);
  if (const EventEffectId section = accept_qualified_section(reader, rules)) {
    return section;
  }
  return Matters(rules, word ? std::optional(static_cast<Kind>(*word)) : std::nullopt).read(reader);
}

EventId event_of(const Ruleset& rules, const Matter& matter) {
  if (const auto* effect = std::get_if<EventEffectId>(&matter)) {
    return rules.event_effects[*effect].event;
  }
  return std::holds_alternative<EventId>(matter) ? std::get<EventId>(matter) : EventId();
}

bool needs_city(const Matter& matter) {
  return std::holds_alternative<DiscoveryId>(matter) || std::holds_alternative<BuildItem>(matter);
}

/// What the game supplies when it asks about this matter.
Slots parts_of(const Ruleset& rules, const Matter& matter) {
  if (const EventId event = event_of(rules, matter)) {
    return rules.events[event].parts;
  }
  if (needs_city(matter)) {
    return {Slot::city};
  }
  const auto* effect = std::get_if<EffectId>(&matter);
  return info_of(effect != nullptr ? rules.effects[*effect].type : std::get<EffectType>(matter))
      .context;
}

Subject narrowest(const Subject& implied, Slots parts) {
  if (implied.unit && parts.contains(Slot::unit)) {
    return {.unit = implied.unit};
  }
  if (implied.city && parts.contains(Slot::city)) {
    return {.city = implied.city};
  }
  return {.player = implied.player};
}

/// A player may remember what is no longer there, and an id may name nothing.
Subject existing(const Subject& subject, const Reader& reader, const Game& game) {
  if ((subject.player && !game.world.has(subject.player)) ||
      (subject.city && !game.world.has(subject.city)) ||
      (subject.unit && !game.world.has(subject.unit))) {
    reader.refuse("that is not in the game");
  }
  return subject;
}

/// Whether the next word is a detail, and not a subject that happens to be named like one.
bool is_at_detail(Reader reader, const Scope& scope) {
  Reader as_subject = reader;
  for (const Thing kind : {Thing::player, Thing::city, Thing::unit}) {
    if (!reader.peek().starts_with('@') && scope.accept_own(as_subject, kind)) {
      return false;
    }
  }
  return reader.accept(detail_words) || reader.accept(names_of<Output>);
}

[[noreturn]] void refuse_as_detail(Reader& reader) {
  const std::string word = reader.word("detail");
  const std::string output = load::suggestion(word, names_of<Output>);
  reader.refuse(fmt::format("no detail is named \"{}\"", word),
                output.empty() ? load::choices(word, detail_words) : output);
}

class DetailReader {
 public:
  DetailReader(Reader& reader, const Game& game, const Scope& scope, Context& context)
      : reader_(reader), game_(game), rules_(game.rules()), scope_(scope), context_(context) {}

  /// Gives the value's name.
  std::string read(Detail detail, EventId event) {
    switch (detail) {
      case Detail::player: return player(context_.player);
      case Detail::other_player: return player(context_.other_player);
      case Detail::tile:
        context_.tile = scope_.read_tile(reader_);
        return tile_text(game_.grid(), context_.tile);
      case Detail::topic: return topic(event);
      case Detail::unit_type: return named(context_.unit_type, "unit type", rules_.unit_types);
      case Detail::building: return named(context_.building, "building", rules_.buildings);
      case Detail::specialist: return named(context_.specialist, "specialist", rules_.specialists);
      case Detail::action: return named(context_.action, "action", rules_.actions);
      case Detail::extra: return named(context_.extra, "extra", rules_.extras);
      case Detail::activity: return term(context_.activity, "activity");
      case Detail::vision: return term(context_.vision_layer, "vision layer");
    }
    return {};
  }

 private:
  std::string player(PlayerId& id) {
    id = existing(scope_.read(reader_, Thing::player), reader_, game_).player;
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
    context_.topic = {*kind, static_cast<int>(position)};
    if (kind == RequirementKind::building) {
      context_.building = BuildingId(position);
    }
    return std::string(names[position]);
  }

  Reader& reader_;
  const Game& game_;
  const Ruleset& rules_;
  const Scope& scope_;
  Context& context_;
};

}  // namespace

EventEffectId accept_qualified_section(Reader& reader, const Ruleset& rules) {
  for (const EventEffectId id : rules.event_effects.ids()) {
    const EventEffect& rule = rules.event_effects[id];
    if (same_name(reader.peek(), qualified_name(rules, rule.plugin, rule.section))) {
      reader.word("section");
      return id;
    }
  }
  return {};
}

std::string read_details(Reader& reader, const Game& game, const Scope& scope, Context& context,
                         EventId event) {
  DetailReader details(reader, game, scope, context);
  for (std::string words;;) {
    const std::string_view comma = words.empty() ? "" : ", ";
    if (const auto output = reader.accept(names_of<Output>)) {
      context.output = static_cast<Output>(*output);
      words += fmt::format("{}{}", comma, name_of(*context.output));
    } else if (const auto detail = reader.accept(detail_words)) {
      words += fmt::format("{}{} {}", comma, detail_words[*detail],
                           details.read(static_cast<Detail>(*detail), event));
    } else {
      return words;
    }
  }
}

Question read_question(Reader& reader, const Game& game, const Scope& scope) {
  const Matter matter = read_matter(reader, game.rules());
  const Subject subject = existing(reader.at_end() || is_at_detail(reader, scope)
                                       ? narrowest(scope.implied, parts_of(game.rules(), matter))
                                       : scope.read_subject(reader),
                                   reader, game);
  Question question{matter, context_of(game, subject), scope.word_for(subject)};
  if (needs_city(matter)) {
    if (!question.context.city) {
      reader.refuse("that question is about a city", "name one after the thing that you ask about");
    }
    question.context = game.world.context(question.context.city);
    question.where = game.name(question.context.city);
  } else if (const std::string details = read_details(reader, game, scope, question.context,
                                                      event_of(game.rules(), matter));
             !details.empty()) {
    question.where += fmt::format(" ({})", details);
  }
  if (!reader.at_end() && !needs_city(matter)) {
    refuse_as_detail(reader);
  }
  reader.finish();
  return question;
}

}  // namespace civrules::command
