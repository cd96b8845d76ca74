#pragma once

#include "engine/atoms/requirement_in_context.hpp"
#include "engine/derived_facts.hpp"

namespace civrules::atoms {

inline const Player& player_of(const RequirementInContext& atom, PlayerId id) {
  return atom.world.player(id);
}

/// What Tech and TechFlag test at Local: the event's tech, or else the one being researched.
inline Truth local_tech(const RequirementInContext& atom, auto test) {
  if (atom.context.topic.kind == RequirementKind::tech) {
    return truth_of(test(TechId(atom.context.topic.value)));
  }
  return atom.some_player([&](const RequirementInContext& /*self*/, PlayerId id) {
    const TechId target = player_of(atom, id).researching;
    return target && test(target);
  });
}

inline Truth tech(const RequirementInContext& atom) {
  const auto named = atom.named<TechId>();
  if (atom.range() == Range::local) {
    return local_tech(atom, [&](TechId id) { return id == named; });
  }
  if (atom.requirement.survives) {
    return truth_of(atom.world.facts().techs_ever_known.contains(named));
  }
  return atom.some_player([&](const RequirementInContext& /*self*/, PlayerId id) {
    return player_of(atom, id).techs.contains(named);
  });
}

inline Truth tech_flag(const RequirementInContext& atom) {
  const auto flagged = [&](TechId id) {
    return definition_tests::has_tech_flag(atom.rules(), atom.requirement, id);
  };
  if (atom.range() == Range::local) {
    return local_tech(atom, flagged);
  }
  return atom.some_player_alive_or_dead([&](const RequirementInContext& /*self*/, PlayerId id) {
    return std::ranges::any_of(player_of(atom, id).techs, flagged);
  });
}

inline Truth min_techs(const RequirementInContext& atom) {
  if (atom.range() == Range::world) {
    return truth_of(atom.world.facts().techs_ever_known.size() - 1 >= atom.number());
  }
  // Freeciv loads Team and Alliance, but never decides them.
  if (atom.range() != Range::player || !atom.context.player) {
    return Truth::maybe;
  }
  return truth_of(player_of(atom, atom.context.player).tech_count() >= atom.number());
}

inline bool has_future_techs(const RequirementInContext& atom, PlayerId id) {
  return player_of(atom, id).future_techs >= atom.number();
}

inline bool has_government(const RequirementInContext& atom, PlayerId id) {
  return player_of(atom, id).government == atom.named<GovernmentId>();
}

inline bool has_achievement(const RequirementInContext& atom, PlayerId id) {
  return player_of(atom, id).achievements.contains(atom.named<AchievementId>());
}

inline bool has_style(const RequirementInContext& atom, PlayerId id) {
  return player_of(atom, id).style == atom.named<NationStyleId>();
}

inline bool has_ai_level(const RequirementInContext& atom, PlayerId id) {
  return player_of(atom, id).ai == atom.named<AiLevel>();
}

inline bool is_of_nation(const RequirementInContext& atom, PlayerId id) {
  const Player& player = player_of(atom, id);
  const bool counts = player.alive || atom.requirement.survives || atom.range() != Range::world;
  return counts && player.nation == atom.named<NationId>();
}

inline bool has_nation_in_group(const RequirementInContext& atom, PlayerId id) {
  const NationId nation = player_of(atom, id).nation;
  return nation && definition_tests::is_in_nation_group(atom.rules(), atom.requirement, nation);
}

inline bool has_cities(const RequirementInContext& atom, PlayerId id) {
  return std::ssize(player_of(atom, id).cities) >= atom.number();
}

inline bool has_player_flag(const RequirementInContext& atom, PlayerId id) {
  switch (atom.named<PlayerFlag>()) {
    case PlayerFlag::ai: return player_of(atom, id).ai.has_value();
    case PlayerFlag::scenario_reserved: return false;
    case PlayerFlag::first_city: return player_of(atom, id).had_first_city;
  }
  return false;
}

inline bool is_in_player_state(const RequirementInContext& atom, PlayerId id) {
  switch (atom.named<PlayerState>()) {
    case PlayerState::barbarian: return player_of(atom, id).is_barbarian();
    case PlayerState::has_capital: return static_cast<bool>(capital_of(atom.world, id));
  }
  return false;
}

/// Whether the relation holds: at Local from `subject` to `object`, and at other ranges from a
/// player in range of `subject` to anybody.
inline Truth relation(const RequirementInContext& atom, PlayerId subject, PlayerId object) {
  const World& world = atom.world;
  const auto named = atom.named<DiplomaticRelation>();
  if (atom.range() == Range::local) {
    return subject && object ? truth_of(relation_holds(world, named, subject, object))
                             : Truth::maybe;
  }
  return atom.some_player_around(subject, [&](const RequirementInContext& /*self*/, PlayerId from) {
    return std::ranges::any_of(world.players(), [&](PlayerId to) {
      return world.player(to).alive && relation_holds(world, named, from, to);
    });
  });
}

inline Truth tile_owner_relation(const RequirementInContext& atom, PlayerId object) {
  return atom.context.tile ? relation(atom, atom.world.tile(atom.context.tile).owner, object)
                           : Truth::maybe;
}

inline Truth unit_owner_relation(const RequirementInContext& atom, PlayerId object) {
  if (!atom.context.tile) {
    return Truth::maybe;
  }
  Truth best = Truth::no;
  for (const UnitId unit : atom.world.tile(atom.context.tile).units) {
    best = std::max(best, relation(atom, atom.world.unit(unit).owner, object));
  }
  return best;
}

inline Truth variable(const RequirementInContext& atom) {
  const auto passes = [&](VariableHolder holder) {
    return atom.passes(atom.world.variables(holder)[atom.named<RuleVariableId>()].value);
  };
  if (atom.range() == Range::city) {
    return atom.some_city(
        [&](const RequirementInContext& /*self*/, CityId id) { return passes({.city = id}); });
  }
  if (atom.range() == Range::world && passes({})) {
    return Truth::yes;
  }
  return atom.some_player_alive_or_dead(
      [&](const RequirementInContext& /*self*/, PlayerId id) { return passes({.player = id}); });
}

}  // namespace civrules::atoms
