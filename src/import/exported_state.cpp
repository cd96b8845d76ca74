// Reads what the script of an exported ruleset keeps in a server's save, for the rules that it was
// exported from. data/export/state.lua says how it is written.

#include <algorithm>
#include <charconv>
#include <map>

#include "base/text.hpp"
#include "import/save_reader.hpp"
#include "rules/wording.hpp"

namespace civrules::import {
namespace {

/// The fields of a saved table, each as its text.
using SavedFields = std::map<std::string, std::string, std::less<>>;

std::string unescaped_name(std::string_view text) {
  std::string name;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char code = 0;
    const bool is_escape =
        text[at] == 'Z' && at + 2 < text.size() &&
        std::from_chars(&text[at + 1], &text[at + 2] + 1, code, 16).ec == std::errc();
    name += is_escape ? static_cast<char>(code) : text[at];
    at += is_escape ? 2 : 0;
  }
  return name;
}

/// `quoted` is a Lua string such as "city=12 rule:effect_gift".
SavedFields fields_of(std::string_view quoted) {
  SavedFields fields;
  for (const std::string_view item :
       split(quoted.size() >= 2 ? quoted.substr(1, quoted.size() - 2) : "", ' ')) {
    if (const std::size_t sign = item.find_first_of(":="); sign != std::string_view::npos) {
      fields[unescaped_name(item.substr(0, sign))] = unescaped_name(item.substr(sign + 1));
    }
  }
  return fields;
}

std::string_view text_in(const SavedFields& fields, std::string_view key) {
  const auto found = fields.find(key);
  return found != fields.end() ? found->second : std::string_view();
}

int bounded(std::string_view text, int least, int most = std::numeric_limits<int>::max()) {
  return static_cast<int>(std::clamp<std::int64_t>(parse_integer(text).value_or(0), least, most));
}

class ExportedStateReader {
 public:
  explicit ExportedStateReader(SaveReader& save)
      : save_(save), game_(save.game), world_(save.world), rules_(save.rules) {
    for (const OutcomeId id : rules_.outcomes.ids()) {
      outcomes_.emplace(qualified_name(rules_, rules_.outcomes[id]), id);
    }
    for (const EventEffectId id : rules_.event_effects.ids()) {
      effects_.emplace(qualified_name(rules_, rules_.event_effects[id]), id);
    }
  }

  /// `name` is a global's, less its prefix, such as "value_player3_fallen".
  void read(std::string_view name, std::string_view value) {
    const std::vector<std::string_view> words = split(name, '_');
    if (words.size() == 2 &&
        (words[0] == "delayed" || words[0] == "postponed" || words[0] == "choices")) {
      read_waiting(words[0] == "choices", parse_integer(words[1]).value_or(0), fields_of(value));
      return;
    }
    const std::optional<VariableHolder> holder =
        words.size() > 2 ? holder_named(words[1]) : std::nullopt;
    if (!holder) {
      return;
    }
    const std::string own = unescaped_name(name.substr(words[0].size() + words[1].size() + 2));
    if (words[0] == "value" || words[0] == "turns") {
      read_variable(*holder, rules_.variables.find(own), words[0] == "turns", value);
    } else if (const auto effect = effects_.find(own);
               words[0] == "once" && effect != effects_.end()) {
      game_.events.once.set_wait(effect->second, *holder, bounded(value, OnceLimits::for_ever));
    } else if (words[0] == "group" && holder->city) {
      read_group(holder->city, fields_of(value));
    }
  }

  void finish() {
    DeferredOutcomes& deferred = game_.events.deferred;
    for (const auto& [place, outcome] : delayed_) {
      deferred.delayed.push_back(outcome);
    }
    for (const auto& [place, outcome] : choices_) {
      deferred.choices.emplace_back(outcome).number = ++deferred.choices_asked;
    }
    deferred.drop_removed(world_);
  }

 private:
  template <class IdType>
  IdType present(std::string_view number) const {
    const IdType id(parse_integer(number) ? bounded(number, -1) : -1);
    return world_.has(id) ? id : IdType();
  }

  std::optional<VariableHolder> holder_named(std::string_view word) const {
    const auto number_after = [&](std::string_view kind) {
      return word.starts_with(kind) ? word.substr(kind.size()) : "";
    };
    const VariableHolder holder{present<PlayerId>(number_after("player")),
                                present<CityId>(number_after("city"))};
    return holder.player || holder.city || word == "world" ? std::optional(holder) : std::nullopt;
  }

  void read_variable(VariableHolder holder, RuleVariableId id, bool is_turns,
                     std::string_view text) {
    if (!id) {
      return;
    }
    VariableValue held = world_.variables(holder)[id];
    if (is_turns) {
      held.turns_left = bounded(text, 0);
    } else {
      held.value = std::clamp(parse_integer(text).value_or(0), -max_variable, max_variable);
    }
    world_.set_variable(holder, id, held);
  }

  void read_group(CityId city, const SavedFields& fields) {
    CityDiscoveryState group = world_.city(city).group;
    for (const DiscoveryId id : rules_.discoveries.ids()) {
      const std::string& name = rules_.discoveries[id].name;
      group.discoveries[id] = {
          fields.contains("held_" + name), fields.contains("told_" + name),
          std::max<std::int64_t>(parse_integer(text_in(fields, "due_" + name)).value_or(0), 0)};
    }
    for (const CityKnowledgeId id : rules_.knowledges.ids()) {
      const std::string& name = rules_.knowledges[id].name;
      group.knowledges[id].reset();
      if (fields.contains("value_" + name)) {
        group.knowledges[id] = {
            bounded(text_in(fields, "value_" + name), 0, max_knowledge),
            bounded(text_in(fields, "limit_" + name), knowledge_unit, max_knowledge)};
      }
    }
    constexpr auto kinds = name_list("trait_skill_", "trait_activity_", "trait_property_");
    for (const CityTraitId id : rules_.traits.ids()) {
      const CityTrait& trait = rules_.traits[id];
      group.set(id, fields.contains(std::string(kinds[index_of(trait.kind)]) + trait.name));
    }
    for (const std::string_view name : names_of<DiscoveryModifier>) {
      constexpr int most = max_modifier;
      group.modifiers[*parse_name<DiscoveryModifier>(name)] =
          bounded(text_in(fields, "modifier_" + std::string(name)), -most, most);
    }
    world_.set_group(city, std::move(group));
  }

  void read_waiting(bool is_choice, std::int64_t place, const SavedFields& fields) {
    const auto outcome = outcomes_.find(text_in(fields, "rule"));
    if (outcome == outcomes_.end() ||
        (is_choice && rules_.outcomes[outcome->second].kind != OutcomeKind::choice)) {
      return;
    }
    if (!is_choice && rules_.outcomes[outcome->second].target &&
        text_in(fields, "stage") == "picked") {
      save_.note_loss("what was about to happen to a target's pick is dropped", "outcomes");
      return;
    }
    const auto tile = [&](std::string_view key) {
      const int index = fields.contains(key) ? bounded(text_in(fields, key), -1) : -1;
      return TileId(index < world_.grid().size() ? index : -1);
    };
    Context context{.player = present<PlayerId>(text_in(fields, "player")),
                    .other_player = present<PlayerId>(text_in(fields, "other_player")),
                    .city = present<CityId>(text_in(fields, "city")),
                    .tile = tile("tile"),
                    .unit = present<UnitId>(text_in(fields, "unit")),
                    .unit_type = rules_.unit_types.find(text_in(fields, "unit_type")),
                    .other_tile = tile("other_tile"),
                    .reason = parse_name<EventReason>(text_in(fields, "reason"))};
    KeptParts parts(context);
    KeptParts::for_each_topic(parts, [&]<class IdType>(auto, RequirementKind kind, IdType& id) {
      if (name_of(kind) == text_in(fields, "kind")) {
        const auto at =
            index_of_name(value_names(rules_, info_of(kind).value), text_in(fields, "about"));
        id = at ? IdType(*at) : IdType();
      }
    });
    (is_choice ? choices_ : delayed_)
        .emplace(place, DeferredOutcome{.outcome = outcome->second,
                                        .parts = parts,
                                        .draw_key = static_cast<std::uint64_t>(place),
                                        .turns_left = bounded(text_in(fields, "turns"), 1)});
  }

  SaveReader& save_;
  game::Game& game_;
  World& world_;
  const Ruleset& rules_;
  std::map<std::string, OutcomeId, std::less<>> outcomes_;
  std::map<std::string, EventEffectId, std::less<>> effects_;
  // By their place in the script's list.
  std::multimap<std::int64_t, DeferredOutcome> delayed_;
  std::multimap<std::int64_t, DeferredOutcome> choices_;
};

}  // namespace

void read_exported_state(SaveReader& save) {
  constexpr std::string_view prefix = "civrules_";
  const syntax::Section* script = save.find("script");
  if (script == nullptr) {
    return;
  }
  ExportedStateReader reader(save);
  for (const std::string_view line : split(script->string("vars").value_or(""), '\n')) {
    if (const std::size_t sign = line.find('=');
        line.starts_with(prefix) && sign != std::string_view::npos) {
      reader.read(line.substr(prefix.size(), sign - prefix.size()), trim(line.substr(sign + 1)));
    }
  }
  reader.finish();
}

}  // namespace civrules::import
