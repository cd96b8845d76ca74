#include "host/story_entries.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "host/host_context.hpp"
#include "rules/wording.hpp"

namespace civrules::host {
namespace {

/// For each `OnceScope`.
constexpr auto once_entries = name_list("world_once", "player_once", "city_once");

/// Each rule by its name. The outcomes that one discovery has share a name, so the second gets a
/// prime after it, and so on.
template <class IdType>
std::map<std::string, IdType> by_name(const Ruleset& rules, const auto& list) {
  std::map<std::string, IdType> ids;
  for (const IdType id : list.ids()) {
    std::string name = qualified_name(rules, list[id]);
    while (!ids.try_emplace(name, id).second) {
      name += '\'';
    }
  }
  return ids;
}

/// Calls `visit(key, map, id)` for each part that goes by one of the host's ids.
void for_each_mapped_part(const HostState& state, auto& parts, const auto& visit) {
  visit("player", state.players, parts.player);
  visit("other_player", state.players, parts.other_player);
  visit("city", state.cities, parts.city);
  visit("unit", state.units, parts.unit);
}

/// Calls `visit(key, kind, id)` for each part that goes by a name, except the reason and the
/// effect.
void for_each_part_by_name(auto& deferred, const auto& visit) {
  visit("event", HostNameKind::event, deferred.event);
  visit("unit_type", HostNameKind::unit_type, deferred.parts.unit_type);
  KeptParts::for_each_topic(deferred.parts, [&](std::string_view key, RequirementKind kind,
                                                auto& id) { visit(key, kind_of_topic(kind), id); });
}

/// Fields such as `city=7`, each after a tab.
std::string parts_text(const HostState& state, const DeferredOutcome& deferred) {
  const Ruleset& rules = state.world.rules();
  const KeptParts& parts = deferred.parts;
  std::string text;
  const auto add = [&](std::string_view key, const std::string& value) {
    text += value.empty() ? "" : fmt::format("\t{}={}", key, escaped(value));
  };
  for_each_mapped_part(state, parts, [&](std::string_view key, const auto& map, auto id) {
    add(key, id ? std::to_string(*map.host_id(id)) : "");
  });
  add("tile", parts.tile ? std::to_string(parts.tile.value()) : "");
  add("other_tile", parts.other_tile ? std::to_string(parts.other_tile.value()) : "");
  for_each_part_by_name(deferred, [&](std::string_view key, HostNameKind kind, auto id) {
    add(key, state.host_rules->name(kind, id));
  });
  add("reason", state.host_rules->name(HostNameKind::reason, parts.reason));
  add("effect", deferred.effect ? qualified_name(rules, rules.event_effects[deferred.effect]) : "");
  return text;
}

std::string deferred_lines(const HostState& state) {
  const Ruleset& rules = state.world.rules();
  DeferredOutcomes all = state.events.deferred;
  all.drop_removed(state.world);
  IdVector<OutcomeId, std::string> names(rules.outcomes.size());
  for (const auto& [name, id] : by_name<OutcomeId>(rules, rules.outcomes)) {
    names[id] = escaped(name);
  }
  std::string text =
      all.choices_asked > 0 ? blob_line("choices_asked", 0, "", all.choices_asked) : "";
  for (const DeferredOutcome& each : all.delayed) {
    text += blob_line("delayed", each.draw_key, names[each.outcome], each.turns_left,
                      parts_text(state, each));
  }
  for (const DeferredOutcome& each : all.choices) {
    text += blob_line("choice", each.draw_key, names[each.outcome], each.number,
                      parts_text(state, each));
  }
  return text;
}

std::string once_lines(const HostState& state, EventEffectId effect) {
  const EventEffect& rule = state.world.rules().event_effects[effect];
  const OnceLimits::Waits& waits = state.events.once.waits(effect);
  std::map<HostId, int> turns{{0, waits.world}};
  const auto add_all = [&](const auto& map, const auto& table) {
    for (const auto id : table.ids()) {
      if (state.world.has(id)) {
        turns[*map.host_id(id)] = table[id];
      }
    }
  };
  add_all(state.players, waits.players);
  add_all(state.cities, waits.cities);
  std::string text;
  for (const auto& [holder, wait] : turns) {
    if (wait != 0) {
      text += blob_line(once_entries[index_of(*rule.once)], holder,
                        escaped(qualified_name(state.world.rules(), rule)), wait);
    }
  }
  return text;
}

}  // namespace

std::string write_story_entries(const HostState& state) {
  std::string text = deferred_lines(state);
  const auto& effects = state.world.rules().event_effects;
  for (const EventEffectId id : effects.ids()) {
    text += effects[id].once ? once_lines(state, id) : "";
  }
  return text;
}

StoryEntryReader::StoryEntryReader(const HostState& state, const HostRules& host_rules)
    : state_(state),
      host_rules_(host_rules),
      outcomes_(by_name<OutcomeId>(host_rules.rules(), host_rules.rules().outcomes)),
      effects_(by_name<EventEffectId>(host_rules.rules(), host_rules.rules().event_effects)),
      once_(host_rules.rules()) {}

bool StoryEntryReader::read(const BlobLine& line) {
  if (line.entry() == "choices_asked") {
    deferred_.choices_asked = line.number<std::int64_t>(0, 0, max_variable);
    return true;
  }
  if (const auto scope = index_of_name(once_entries, line.entry())) {
    return read_once(line, static_cast<OnceScope>(*scope));
  }
  return (line.entry() == "delayed" || line.entry() == "choice") && read_deferred(line);
}

bool StoryEntryReader::read_deferred(const BlobLine& line) {
  const bool is_choice = line.entry() == "choice";
  const auto outcome = outcomes_.find(line.name());
  if (outcome == outcomes_.end() ||
      (is_choice && host_rules_.rules().outcomes[outcome->second].kind != OutcomeKind::choice)) {
    return false;
  }
  DeferredOutcome deferred{.outcome = outcome->second, .draw_key = line.id()};
  if (is_choice) {
    deferred.number = line.number<std::int64_t>(0, 1, max_variable);
  } else {
    deferred.turns_left = line.number<int>(0, 1, std::numeric_limits<int>::max());
  }
  for (const std::string_view field : line.after(1)) {
    const std::size_t equals = field.find('=');
    read_part(field.substr(0, equals), field.substr(equals + 1), deferred);
  }
  (is_choice ? deferred_.choices : deferred_.delayed).push_back(deferred);
  return true;
}

/// A part whose name the rules now lack is left out, like one that is gone.
void StoryEntryReader::read_part(std::string_view key, std::string_view value,
                                 DeferredOutcome& deferred) const {
  KeptParts& parts = deferred.parts;
  const std::string name = unescaped(value);
  for_each_mapped_part(state_, parts, [&](std::string_view own, const auto& map, auto& id) {
    id = own == key ? map.find(parse_field<HostId>(value)) : id;
  });
  for_each_part_by_name(deferred,
                        [&]<class IdType>(std::string_view own, HostNameKind kind, IdType& id) {
                          id = own == key ? IdType(host_rules_.position(kind, name)) : id;
                        });
  if (key == "tile" || key == "other_tile") {
    (key == "tile" ? parts.tile : parts.other_tile) = state_.find_tile(parse_field<HostId>(value));
  } else if (key == "reason") {
    parts.reason = parse_name<EventReason>(name);
  } else if (const auto effect = effects_.find(name); key == "effect" && effect != effects_.end()) {
    deferred.effect = effect->second;
  }
}

bool StoryEntryReader::read_once(const BlobLine& line, OnceScope scope) {
  const auto effect = effects_.find(line.name());
  if (effect == effects_.end() || host_rules_.rules().event_effects[effect->second].once != scope) {
    return false;
  }
  once_.set_wait(effect->second,
                 {scope == OnceScope::player ? state_.players.find(line.id()) : PlayerId(),
                  scope == OnceScope::city ? state_.cities.find(line.id()) : CityId()},
                 line.number<int>(0, OnceLimits::for_ever, std::numeric_limits<int>::max()));
  return true;
}

void StoryEntryReader::move_into(EventQueue& events) {
  if (!deferred_.fits(host_rules_.rules())) {
    throw HostError(HostErrorKind::bad_state, "the state's choices are not numbered in order");
  }
  events.deferred = std::move(deferred_);
  events.once = std::move(once_);
}

}  // namespace civrules::host
