#include "game/player/players.hpp"

// The [player<N>] and [research] sections.

#include <algorithm>

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "import/save_reader.hpp"
#include "load/load.hpp"
#include "mechanics/player/spaceship.hpp"
#include "mechanics/player/tech_tree.hpp"

namespace civrules::import {
namespace {

using syntax::EntrySet;
using syntax::Section;

bool has_player_flag(const Section& section, std::string_view name) {
  return std::ranges::any_of(section.values("flags"), [&](const syntax::EntryValue& flag) {
    return same_name(flag.text, name);
  });
}

/// A level may have another name in another version, and the loader knows them all.
AiLevel read_ai_level(SaveReader& save, const Section& section) {
  const auto level =
      load::resolve_requirement(save.rules, "AI", section.string("ai.level").value_or(""));
  return level ? level->as<AiLevel>() : AiLevel::easy;
}

PlayerIdentity read_identity(SaveReader& save, const Section& section) {
  const bool is_computer = has_player_flag(section, "ai");
  save.require_string(section, "nation");
  return {.nation = save.resolve(save.rules.nations, section, "nation", "nation"),
          .style = save.rules.styles.find(section.string("style_by_name").value_or("")),
          .ai = is_computer ? std::optional(read_ai_level(save, section)) : std::nullopt,
          .barbarian = parse_name<BarbarianKind>(section.string("ai.barb_type").value_or(""))
                           .value_or(BarbarianKind::none),
          .team = save.number(section, "team_no", -1),
          .alive = SaveReader::flag(section, "is_alive", true)};
}

void read_politics(SaveReader& save, const Section& section, PlayerId id) {
  game::PlayerData& data = save.game.data(id);
  if (const GovernmentId government =
          save.resolve(save.rules.governments, section, "government_name", "government")) {
    save.world.set_government(id, government);
  }
  data.target_government =
      save.resolve(save.rules.governments, section, "target_government_name", "government");
  data.revolution_ends = save.number(section, "revolution_finishes", -1);
  save.world.details(id).gold = save.number(section, "gold");
  data.infrastructure_points = std::max(save.number(section, "infrapts", 0), 0);
  data.rates.science = std::clamp(save.number(section, "rates.science"), 0, 100);
  data.rates.luxury = std::clamp(save.number(section, "rates.luxury"), 0, 100 - data.rates.science);
  data.rates.tax = 100 - data.rates.science - data.rates.luxury;

  const std::span<const EntrySet> rows = section.rows("multiplier");
  for (std::size_t i = 0; i < rows.size() && i < save.multipliers.size(); ++i) {
    if (const MultiplierId multiplier = save.multipliers[i]) {
      const Multiplier& bounds = save.rules.multipliers[multiplier];
      const int value = std::clamp(save.number(rows[i], "val"), bounds.start, bounds.stop);
      save.world.details(id).multipliers[multiplier] = value;
      data.requested_multipliers[multiplier] =
          std::clamp(save.number(rows[i], "target", value), bounds.start, bounds.stop);
      if (const int changed = save.number(rows[i], "changed", 0); changed > 0) {
        data.policy_changes.push_back({multiplier, changed});
      }
    }
  }
}

void read_player_history(SaveReader& save, const Section& section, PlayerId id) {
  PlayerDetails& details = save.world.details(id);
  details.turns_alive = save.number(section, "turns_alive", 0);
  details.history = save.number(section, "history", 0);
  details.had_first_city =
      SaveReader::flag(section, "got_first_city") || has_player_flag(section, "FirstCity");
  for (const BuildingId wonder :
       SaveReader::members(section, "lost_wonders", save.numbering.buildings)) {
    save.world.record_lost_wonder(id, wonder);
  }
  for (const EntrySet& row : section.rows("achievement")) {
    if (const AchievementId gained =
            save.resolve(save.rules.achievements, row, "name", "achievement")) {
      save.world.set_achievement(id, gained, true);
    }
  }

  game::PlayerData& data = save.game.data(id);
  data.huts_entered = save.number(section, "hut_count", 0);
  if (const Section* score = save.find(fmt::format("score{}", id.value()))) {
    data.units_built = save.number(*score, "units_built", 0);
    data.units_killed = save.number(*score, "units_killed", 0);
    data.units_lost = save.number(*score, "units_lost", 0);
  }
}

void read_spaceship(SaveReader& save, const Section& section, PlayerId id) {
  constexpr int launched = 2;
  Spaceship& ship = save.game.data(id).spaceship;
  const auto count = [&](std::string_view key, ShipPart part) {
    ship.parts[part] = std::clamp(save.number(section, key, 0), 0, complete_ship[part]);
  };
  count("spaceship.structurals", ShipPart::structural);
  count("spaceship.components", ShipPart::component);
  count("spaceship.modules", ShipPart::module);
  if (save.number(section, "spaceship.state", 0) >= launched) {
    ship.arrival_year =
        save.number(section, "spaceship.launch_year") +
        flight_years(ship.parts, save.world.settings()[Setting::spaceship_travel_pct]);
  }
}

void read_relations(SaveReader& save, const Section& section, PlayerId id) {
  const std::span<const EntrySet> rows = section.rows("diplstate");
  for (const PlayerId other : save.world.players()) {
    if (other == id || other.index() >= rows.size()) {
      continue;
    }
    const EntrySet& row = rows[other.index()];
    const auto state = parse_name<DiplomaticState>(row.string("current").value_or(""));
    save.world.set_diplomatic_state(id, other, state.value_or(DiplomaticState::war));
    save.world.details(id, other) = {.embassy = SaveReader::flag(row, "embassy"),
                                     .gives_vision = SaveReader::flag(row, "gives_shared_vision"),
                                     .gives_tiles = SaveReader::flag(row, "gives_shared_tiles"),
                                     .grievance_turns = save.number(row, "has_reason_to_cancel", 0),
                                     .contact_turns = save.number(row, "contact_turns_left", 0)};
    save.game.data(id).relation_records[other] = {
        .turns_left = save.number(row, "turns_left", 0),
        .first_contact_turn = save.number(row, "first_contact_turn", 0)};
  }
}

/// Returns nothing for Freeciv's "A_UNSET" and "A_NONE".
TechId tech_named(SaveReader& save, const EntrySet& row, std::string_view key) {
  const std::string_view name = row.string(key).value_or("");
  return name == "A_FUTURE" ? future_tech : save.rules.techs.find(name);
}

void read_research(SaveReader& save, const EntrySet& row, PlayerId id) {
  save.require_string(row, "done");
  for (const TechId tech : SaveReader::members(row, "done", save.techs)) {
    save.world.set_tech(id, tech, true);
  }
  save.world.set_future_techs(id, std::max(save.number(row, "futuretech", 0), 0));
  save.world.details(id).researching = tech_named(save, row, "now_name");

  game::ResearchProgress& research = save.game.research(id);
  save.game.bulbs(id) = save.number(row, "bulbs", 0);
  research.goal = tech_named(save, row, "goal_name");
  research.saved_target = tech_named(save, row, "saved_name");
  research.saved_bulbs = save.number(row, "bulbs_before", 0);
  research.just_discovered = SaveReader::flag(row, "got_tech");
  research.free_bulbs = std::max(save.number(row, "free_bulbs", 0), 0);
  for (std::size_t i = 1; i < save.techs.size(); ++i) {
    if (const auto bulbs = row.integer(fmt::format("vbs,{}", i)); bulbs && save.techs[i]) {
      research.bulbs_by_tech.grow_to(save.techs[i]) = *bulbs;
    }
  }
}

void read_researches(SaveReader& save) {
  const bool pooled = save.world.settings().is_on(Setting::team_pooled_research);
  for (const EntrySet& row : save.rows(save.section("research"), "r", "count")) {
    for (const PlayerId id : save.world.players()) {
      if (save.number(row, "number") == (pooled ? save.world.player(id).team : id.value())) {
        read_research(save, row, id);
      }
    }
  }
}

}  // namespace

void read_players(SaveReader& save) {
  std::vector<std::pair<PlayerId, const Section*>> sections;
  for (int number = 0; number < limits::players && !save.failed(); ++number) {
    if (const Section* section = save.find(fmt::format("player{}", number))) {
      const PlayerIdentity identity = read_identity(save, *section);
      if (!save.failed()) {
        const std::string name = game::name_for(save.game, identity.nation);
        sections.emplace_back(game::add_player(save.game, identity, name, PlayerId(number)),
                              section);
      }
    }
  }
  if (const Section& list = save.section("players");
      std::ssize(sections) < save.number(list, "nplayers")) {
    save.missing(list.span, "some of its players");
  }
  for (const auto& [id, section] : sections) {
    save.game.data(id).leader = printable(section->string("name").value_or(""));
    read_politics(save, *section, id);
    read_player_history(save, *section, id);
    read_spaceship(save, *section, id);
    read_relations(save, *section, id);
  }
  read_researches(save);
}

}  // namespace civrules::import
