#include "host/state_blob.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include <fmt/core.h>

#include "host/blob_line.hpp"
#include "host/facts/fact_table.hpp"
#include "host/story_entries.hpp"

namespace civrules::host {
namespace {

constexpr std::string_view signature = "civrules-state\t";
constexpr int version = 1;
constexpr std::int64_t last_day = std::numeric_limits<std::int64_t>::max();

/// The last line of a blob, which holds the 64-bit FNV-1a hash of all that comes before it.
std::string checksum_line(std::string_view body) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : body) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  }
  return fmt::format("end\t{:016x}\n", hash);
}

class BlobWriter {
 public:
  explicit BlobWriter(const HostState& state) : state_(state), world_(state.world) {}

  std::string write() {
    text_ = fmt::format("{}{}\n", signature, version);
    line("clock", state_.clock.seed, "", state_.clock.today, state_.events.times_posted());
    for (const EventId event : world_.rules().events.ids()) {
      if (const std::int64_t count = state_.events.times_fired(event); count > 0) {
        line("fired", 0, name(HostNameKind::event, event), count);
      }
    }
    write_set("tech_ever", 0, HostNameKind::tech,
              world_.facts().techs_ever_known - TechSet{tech_none});
    write_set("wonder_ever", 0, HostNameKind::building, world_.facts().wonders_ever_built);
    write_variables("world_variable", 0, {});
    for (const auto& [host_id, id] : in_order(state_.players, world_.players())) {
      write_set("lost_wonder", host_id, HostNameKind::building, world_.player(id).lost_wonders);
      write_variables("player_variable", host_id, {.player = id});
    }
    for (const auto& [host_id, id] : in_order(state_.cities, world_.cities())) {
      write_variables("city_variable", host_id, {.city = id});
      write_group(host_id, world_.city(id).group);
    }
    text_ += write_story_entries(state_);
    return text_ + checksum_line(text_);
  }

 private:
  template <class IdType>
  static std::map<HostId, IdType> in_order(const HostIdMap<IdType>& id_map,
                                           std::span<const IdType> ids) {
    std::map<HostId, IdType> sorted;
    for (const IdType id : ids) {
      sorted.emplace(*id_map.host_id(id), id);
    }
    return sorted;
  }

  std::string name(HostNameKind kind, auto key) const {
    return escaped(state_.host_rules->name(kind, key));
  }

  void line(std::string_view entry, HostId id, std::string_view name, auto... numbers) {
    text_ += blob_line(entry, id, name, numbers...);
  }

  void write_set(std::string_view entry, HostId id, HostNameKind kind, const auto& members) {
    for (const auto member : members) {
      line(entry, id, name(kind, member));
    }
  }

  void write_variables(std::string_view entry, HostId id, VariableHolder holder) {
    const VariableValues& variables = world_.variables(holder);
    for (const RuleVariableId each : variables.ids()) {
      if (const auto [value, turns_left] = variables[each]; value != 0 || turns_left != 0) {
        line(entry, id, name(HostNameKind::variable, each), value, turns_left);
      }
    }
  }

  void write_group(HostId city, const CityDiscoveryState& group) {
    for (const DiscoveryId id : group.discoveries.ids()) {
      if (const CityDiscoveryState::DiscoveryProgress& made = group.discoveries[id];
          made != CityDiscoveryState::DiscoveryProgress()) {
        line("discovery", city, name(HostNameKind::discovery, id), made.held, made.announced,
             made.due);
      }
    }
    for (const CityKnowledgeId id : group.knowledges.ids()) {
      const CityDiscoveryState::KnowledgeLevel level =
          group.knowledges[id].value_or(CityDiscoveryState::KnowledgeLevel{0, 0});
      if (group.knowledges[id] || world_.rules().knowledges[id].initial_value > 0) {
        line("knowledge", city, name(HostNameKind::knowledge, id), level.value, level.limit);
      }
    }
    write_set("trait", city, HostNameKind::trait, group.traits);
    for (const DiscoveryModifier modifier : values_of<DiscoveryModifier>()) {
      if (group.modifiers[modifier] != 0) {
        line("modifier", city, name(HostNameKind::modifier, modifier), group.modifiers[modifier]);
      }
    }
  }

  const HostState& state_;
  const World& world_;
  std::string text_;
};

/// Checks the header line and the checksum line, and returns the lines between them.
std::vector<std::string_view> entries_of(std::string_view blob) {
  if (!blob.starts_with(signature)) {
    throw HostError(HostErrorKind::bad_state, "this is not a saved state of civrules");
  }
  const std::string_view written = blob.substr(0, blob.find('\n')).substr(signature.size());
  if (parse_field<unsigned>(written) > version) {
    throw HostError(HostErrorKind::bad_state,
                    "the state is of version {}, and this release reads up to {}", written,
                    version);
  }
  const std::string_view body =
      blob.substr(0, blob.size() - std::min(blob.size(), checksum_line("").size()));
  if (!body.ends_with('\n') || blob.substr(body.size()) != checksum_line(body)) {
    throw HostError(HostErrorKind::bad_state, "the state is damaged or cut short");
  }
  const std::vector<std::string_view> lines = split(body, '\n');
  return {lines.begin() + 1, lines.end() - 1};
}

/// Resets the facts that a blob holds. Of the history of techs and wonders, it keeps only what
/// players know and cities have at present.
void clear_engine_part(WorldFacts& facts, const Ruleset& rules) {
  const VariableValues unset(rules.variables.size());
  facts.variables = unset;
  facts.techs_ever_known = {tech_none};
  facts.wonders_ever_built = {};
  for (std::optional<Player>& player : facts.players) {
    if (player) {
      player->variables = unset;
      player->wonders = player->lost_wonders = {};
      facts.techs_ever_known |= player->techs;
    }
  }
  for (std::optional<City>& city : facts.cities) {
    if (!city) {
      continue;
    }
    city->variables = unset;
    city->group = initial_group_state(rules);
    for (const BuildingId id : city->buildings) {
      if (rules.buildings[id].is_wonder()) {
        facts.players[city->owner]->wonders.insert(id);
      }
      facts.wonders_ever_built.set(id, rules.buildings[id].genus == BuildingGenus::great_wonder);
    }
  }
}

/// Reads entries into a copy of the facts, so that a bad one changes nothing.
struct BlobReader {
  const HostState& state;
  const HostRules& host_rules;
  WorldFacts facts;
  DiscoveryClock clock;
  std::int64_t times_posted = 0;
  std::map<EventId, std::int64_t> times_fired;

  /// Returns false if the type of entry, or the thing that it names, is not known.
  bool read(const BlobLine& line) {
    if (line.entry() == "clock") {
      clock = {line.id(), line.number<std::int64_t>(0, 0, last_day)};
      times_posted = line.number<std::int64_t>(1, 0, largest_total);
      return true;
    }
    const auto type = std::ranges::find(entry_types, line.entry(), &BlobEntryType::entry);
    const int named = type == entry_types.end() ? -1 : host_rules.position(type->kind, line.name());
    if (named >= 0) {
      (this->*type->read)(line, named);
    }
    return named >= 0;
  }

  Player& player(const BlobLine& line) { return *facts.players[state.players.find(line.id())]; }
  City& city(const BlobLine& line) { return *facts.cities[state.cities.find(line.id())]; }

  static VariableValue variable(const BlobLine& line) {
    return {line.number<std::int64_t>(0, -2 * largest_total, 2 * largest_total),
            line.number<int>(1, 0, std::numeric_limits<int>::max())};
  }

  void fired(const BlobLine& line, int named) {
    times_fired[EventId(named)] = line.number<std::int64_t>(0, 0, largest_total);
  }
  void tech_ever(const BlobLine& /*line*/, int named) {
    facts.techs_ever_known.insert(TechId(named));
  }
  void wonder_ever(const BlobLine& /*line*/, int named) {
    facts.wonders_ever_built.insert(BuildingId(named));
  }
  void lost_wonder(const BlobLine& line, int named) {
    player(line).lost_wonders.insert(BuildingId(named));
  }
  void world_variable(const BlobLine& line, int named) {
    facts.variables[RuleVariableId(named)] = variable(line);
  }
  void player_variable(const BlobLine& line, int named) {
    player(line).variables[RuleVariableId(named)] = variable(line);
  }
  void city_variable(const BlobLine& line, int named) {
    city(line).variables[RuleVariableId(named)] = variable(line);
  }
  void discovery(const BlobLine& line, int named) {
    city(line).group.discoveries[DiscoveryId(named)] = {line.number<bool>(0, 0, 1),
                                                        line.number<bool>(1, 0, 1),
                                                        line.number<std::int64_t>(2, 0, last_day)};
  }
  void knowledge(const BlobLine& line, int named) {
    const CityDiscoveryState::KnowledgeLevel level{line.number<int>(0, 0, max_knowledge),
                                                   line.number<int>(1, 0, max_knowledge)};
    city(line).group.knowledges[CityKnowledgeId(named)] =
        level.limit > 0 ? std::optional(level) : std::nullopt;
  }
  void trait(const BlobLine& line, int named) { city(line).group.set(CityTraitId(named), true); }
  void modifier(const BlobLine& line, int named) {
    city(line).group.modifiers[static_cast<DiscoveryModifier>(named)] =
        line.number<int>(0, -max_modifier, max_modifier);
  }

  struct BlobEntryType {
    std::string_view entry;
    HostNameKind kind;
    void (BlobReader::*read)(const BlobLine&, int named);
  };
  static constexpr std::array<BlobEntryType, 11> entry_types{{
      {"fired", HostNameKind::event, &BlobReader::fired},
      {"tech_ever", HostNameKind::tech, &BlobReader::tech_ever},
      {"wonder_ever", HostNameKind::building, &BlobReader::wonder_ever},
      {"lost_wonder", HostNameKind::building, &BlobReader::lost_wonder},
      {"world_variable", HostNameKind::variable, &BlobReader::world_variable},
      {"player_variable", HostNameKind::variable, &BlobReader::player_variable},
      {"city_variable", HostNameKind::variable, &BlobReader::city_variable},
      {"discovery", HostNameKind::discovery, &BlobReader::discovery},
      {"knowledge", HostNameKind::knowledge, &BlobReader::knowledge},
      {"trait", HostNameKind::trait, &BlobReader::trait},
      {"modifier", HostNameKind::modifier, &BlobReader::modifier},
  }};
};

}  // namespace

std::string write_blob(const HostState& state) {
  return BlobWriter(state).write();
}

int read_blob(HostState& state, std::string_view blob) {
  return read_blob(state, blob, state.host_rules, state.world.facts());
}

int read_blob(HostState& state, std::string_view blob, std::shared_ptr<const HostRules> host_rules,
              WorldFacts facts) {
  clear_engine_part(facts, host_rules->rules());
  BlobReader reader{state, *host_rules, std::move(facts), state.clock};
  StoryEntryReader stories(state, *host_rules);
  int dropped = 0;
  for (const std::string_view text : entries_of(blob)) {
    const BlobLine line(text);
    dropped += reader.read(line) || stories.read(line) ? 0 : 1;
  }

  EventQueue events(host_rules->rules(), reader.clock.seed);
  stories.move_into(events);
  events.fix_dice(state.events.fixed_roll());
  events.set_times_posted(reader.times_posted);
  for (const auto& [event, count] : reader.times_fired) {
    events.set_times_fired(event, count);
  }
  state.replace_world(std::move(host_rules), std::move(reader.facts));
  state.events = std::move(events);
  state.clock = reader.clock;
  return dropped;
}

}  // namespace civrules::host
