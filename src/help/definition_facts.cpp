#include "help/definition_facts.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "help/story_words.hpp"
#include "rules/conditions/definition_tests.hpp"
#include "rules/wording.hpp"
#include "rules/words/condition_words.hpp"
#include "rules/words/term_words.hpp"

namespace civrules::help {
namespace {

std::string outputs_in_words(const OutputAmounts& outputs) {
  std::vector<std::string> amounts;
  for (const OutputType output : all_outputs) {
    if (outputs[output] != 0) {
      amounts.push_back(output == OutputType::shield
                            ? counted(outputs[output], "shield")
                            : fmt::format("{} {}", outputs[output], name_of(output)));
    }
  }
  return join_list(amounts, "and");
}

/// Such as "+50%". Empty for 0.
std::string signed_or_none(int amount, std::string_view unit) {
  return amount == 0 ? "" : fmt::format("{:+}{}", amount, unit);
}

/// Whether the action is one that a player would list among what a unit can do. Moving is not.
bool is_notable(const ActionType& action) {
  using enum ActionResult;
  constexpr BitSet<ActionResult> commonplace{
      unimplemented, permission,     move,         disembark, embark,
      enter_hut,     conquer_extras, board,        deboard,   load,
      unload,        recycle_unit,   disband_unit, home_city, upgrade_unit};
  return !commonplace.contains(action.result);
}

/// The enablers for building may be open to all, and leave it to each extra to say who builds it.
bool has_something_to_build(const Ruleset& rules, const ActionType& action, UnitTypeId type) {
  const bool builds_bases = action.activities.contains(Activity::base);
  if (!builds_bases && !action.activities.contains(Activity::road)) {
    return true;
  }
  return std::ranges::any_of(rules.extras, [&](const Extra& extra) {
    return extra.buildable &&
           extra.causes.contains(builds_bases ? ExtraCause::base : ExtraCause::road) &&
           std::ranges::none_of(literals(extra.reqs), [&](const ConditionLiteral& row) {
             return excludes_unit_type(rules, row, type);
           });
  });
}

/// Such as "the building Manhattan Project anywhere in the world".
LinkedText nuclear_conditions(const Ruleset& rules) {
  std::vector<LinkedText> ways;
  for (const Effect& effect : rules.effects) {
    if (effect.type == EffectType::enable_nuke && effect.value > 0) {
      ways.push_back(in_words(rules, effect.condition));
    }
  }
  return ways.empty() ? "what can never be" : join_linked(std::move(ways), "or");
}

std::string bonus_in_words(const CombatBonus& bonus) {
  switch (bonus.kind) {
    case CombatBonusKind::defense_multiplier:
      return fmt::format("{:+}% defence against ", bonus.value * 100);
    case CombatBonusKind::defense_multiplier_pct:
      return fmt::format("{:+}% defence against ", bonus.value);
    case CombatBonusKind::city_defense_pct:
      return fmt::format("{:+}% defence in a city against ", bonus.value);
    case CombatBonusKind::defense_divider:
      return fmt::format("Divides by {} the defence of ", 1 + bonus.value);
    case CombatBonusKind::defense_divider_pct:
      return fmt::format("Divides by {} the defence of ", decimal_text(100 + bonus.value, 100));
    case CombatBonusKind::firepower_1: break;
  }
  return "When it attacks, lowers the firepower of ";
}

std::string achievement_goal(const Achievement& achievement) {
  // In the order of AchievementKind.
  constexpr auto goals =
      name_list("launching a spaceship", "mapping {}% of the world", "citizens of {} nations",
                "a city with {} culture", "{} culture", "luck: a chance of {} in 10,000 each turn",
                "entering {} huts", "a city of size {}", "a literacy of {}%",
                "seeing {} continents", "destroying {} units", "{} gold");
  static_assert(goals.size() == count_of<AchievementKind>);
  return fmt::format(fmt::runtime(goals[index_of(achievement.kind)]), achievement.value);
}

/// Each overload of write() is for one kind of definition.
class FactWriter {
 public:
  FactWriter(const Ruleset& rules, const RulesetTables& tables, Article& article)
      : rules_(rules), tables_(tables), article_(article) {}

  void write(const Tech& tech, TechId id) {
    if (rules_.research.cost_style == TechCostStyle::civ_1_2) {
      article_.add("Cost", fmt::format("{} bulbs for each tech known", rules_.research.base_cost));
    } else if (!tech.disabled) {
      article_.add("Cost", fmt::format("{:.0f} bulbs, before effects and settings",
                                       tables_.techs[id].list_price));
    }
    std::set<TechId> needed{tech.req1, tech.req2, tech.root_req};
    std::erase_if(needed, [&](TechId each) { return each == tech_none || each == id; });
    article_.add("Needs", tech.disabled ? "nothing can lead to it"
                                        : join_linked(links_to(rules_, needed), "and"));
    needs("Also needs", tech.research_reqs);
    article_.add_names("Leads to", links_where(rules_, rules_.techs, [&](TechId later) {
                         const Tech& other = rules_.techs[later];
                         return !other.disabled && (other.req1 == id || other.req2 == id);
                       }));
    article_.add_lines("Traits", flag_lines(tech.flags, rules_.tech_flags));
  }

  void write(const UnitType& type, UnitTypeId id) {
    article_.add("Strength",
                 fmt::format("attack {}, defence {}, {}, firepower {}", type.attack, type.defense,
                             counted(type.hit_points, "hit point"), type.firepower));
    article_.add("Moves", fmt::format("{} a turn, in the class ", type.move_rate) +
                              link_to(rules_, type.unit_class));
    article_.add("Fuel", type.fuel > 0 ? counted(type.fuel, "turn") : "");
    article_.add("Cost",
                 counted(type.build_cost, "shield") +
                     (type.pop_cost > 0 ? " and " + counted(type.pop_cost, "citizen") : ""));
    article_.add("Upkeep", outputs_in_words(type.upkeep));
    if (type.transport_capacity > 0) {
      article_.add("Carries", counted(type.transport_capacity, "unit") + ": " +
                                  join_linked(links_to(rules_, type.cargo), "or"));
    }
    needs("Needs", prerequisites_of(type));
    if (tables_.unit_types[id].may_do.contains(Action::explode_nuclear)) {
      article_.add("Also needs", nuclear_conditions(rules_));
    }
    article_.add("Replaced by", link_to(rules_, type.obsolete_by));
    article_.add_names("Replaces", links_where(rules_, rules_.unit_types, [&](UnitTypeId older) {
                         return rules_.unit_types[older].obsolete_by == id;
                       }));
    article_.add("Converts to", link_to(rules_, type.convert_to));
    write_actions(type, id);
    std::vector<ArticleLine> traits = flag_lines(type.flags, rules_.unit_flags);
    for (const CombatBonus& bonus : type.bonuses) {
      const Condition opponent =
          Condition::atom(requirement_of(RequirementKind::unit_flag, bonus.flag, Range::local));
      traits.push_back({bonus_in_words(bonus) + in_words(rules_, opponent) + "."});
    }
    article_.add_lines("Traits", std::move(traits));
  }

  void write(const UnitClass& unit_class, UnitClassId id) {
    article_.add_names("Units", links_where(rules_, rules_.unit_types, [&](UnitTypeId type) {
                         return rules_.unit_types[type].unit_class == id;
                       }));
    article_.add_names("Moves on", links_where(rules_, rules_.terrains, [&](TerrainId terrain) {
                         return rules_.terrains[terrain].native_to.contains(id);
                       }));
    if (unit_class.hp_loss_pct > 0) {
      article_.add("Loses", fmt::format("{}% of its hit points each turn away from a city or base",
                                        unit_class.hp_loss_pct));
    }
    article_.add_lines("Traits", flag_lines(unit_class.flags, rules_.unit_class_flags));
  }

  void write(const Building& building, BuildingId /*id*/) {
    if (!building.conversion) {
      article_.add(
          "Cost",
          counted(building.build_cost, "shield") +
              (building.upkeep == 0 ? "" : fmt::format(", then {} gold a turn", building.upkeep)));
    }
    if (building.is_wonder()) {
      article_.add("Wonder", building.genus == BuildingGenus::great_wonder ? "one in the world"
                                                                           : "one a player");
    }
    needs("Needs", building.reqs);
    if (!building.obsolete_by.operands.empty()) {
      needs("Obsolete by", building.obsolete_by);
    }
    article_.add_lines("Traits", flag_lines(building.flags, rules_.building_flags));
  }

  void write(const Terrain& terrain, TerrainId /*id*/) {
    const std::string yields = outputs_in_words(terrain.output);
    article_.add("Yields", yields.empty() ? "nothing" : yields);
    article_.add("Costs", counted(terrain.movement_cost, "move") + " to enter");
    article_.add("Defence", signed_or_none(terrain.defense_bonus, "%"));
    if (terrain.alterations.contains(TerrainAlteration::irrigate)) {
      work("Irrigation", signed_or_none(terrain.irrigation_food, " food"), terrain.irrigation_time);
    }
    if (terrain.alterations.contains(TerrainAlteration::mine)) {
      work("Mine",
           signed_or_none(terrain.mining_shields,
                          terrain.mining_shields == 1 ? " shield" : " shields"),
           terrain.mining_time);
    }
    work("Cultivate", link_to(rules_, terrain.cultivate.result), terrain.cultivate.time);
    work("Plant", link_to(rules_, terrain.plant.result), terrain.plant.time);
    work("Transform", link_to(rules_, terrain.transform.result), terrain.transform.time);
    article_.add_names("Resources", links_to(rules_, terrain.resources));
    article_.add_names("Open to", links_to(rules_, terrain.native_to));
    article_.add_lines("Traits", flag_lines(terrain.flags, rules_.terrain_flags));
  }

  void write(const Extra& extra, ExtraId id) {
    article_.add("Adds", extra.resource ? outputs_in_words(extra.resource->output) : "");
    article_.add_names("Found on", links_where(rules_, rules_.terrains, [&](TerrainId terrain) {
                         return std::ranges::count(rules_.terrains[terrain].resources, id) > 0;
                       }));
    article_.add("Defence", signed_or_none(extra.defense_bonus, "%"));
    if (extra.road && extra.road->move_cost >= 0) {
      article_.add("Costs", fmt::format("{}/{} of a move to follow", extra.road->move_cost,
                                        rules_.movement.fragments));
    }
    if (extra.road) {
      article_.add("Adds", outputs_in_words(extra.road->output_constant));
      article_.add("May add", outputs_in_words(extra.road->output_increment));
    }
    if (extra.buildable) {
      needs("Needs", extra.reqs);
    }
    article_.add_lines("Traits", flag_lines(extra.flags, rules_.extra_flags));
  }

  void write(const Discovery& discovery, DiscoveryId /*id*/) {
    if (can_never_hold(discovery.gain)) {
      article_.add("Comes", "only when it is given, or by spreading");
    } else {
      needs("Needs", discovery.gain);
    }
    if (rules_.discovery.days_per_turn > 0 && !can_never_hold(discovery.gain)) {
      const std::int64_t turns = (discovery.days - 1) / rules_.discovery.days_per_turn + 1;
      article_.add("Takes", "at most " + counted(turns, "turn"));
    }
    needs("Kept with", discovery.hold);
    article_.add_names("Gives", changes_in_words(rules_, discovery.gain_effects));
    article_.add_names("When lost", changes_in_words(rules_, discovery.loss_effects));
    if (discovery.spread_pct) {
      article_.add("Spreads",
                   fmt::format("with a {}% chance a turn from each neighbour that has it",
                               *discovery.spread_pct));
    }
    needs("Spreads with", discovery.spread);
    article_.add_names("Drives out", links_to(rules_, discovery.drives_out));
    article_.add_names("Kept out by", links_to(rules_, discovery.kept_out_by));
  }

  void write(const Multiplier& policy, MultiplierId /*id*/) {
    article_.add("Runs", fmt::format("from {} to {} in steps of {}, starting at {}", policy.start,
                                     policy.stop, policy.step, policy.initial));
    needs("Needs", policy.reqs);
  }

  void write(const Achievement& achievement, AchievementId /*id*/) {
    article_.add("Gained by", achievement_goal(achievement) +
                                  (achievement.unique ? ", before anybody else" : ""));
    article_.add("Gives", signed_or_none(achievement.culture, " culture"));
  }

  void write(const Disaster& disaster, DisasterId /*id*/) {
    // In the order of DisasterEffect.
    constexpr auto harms =
        name_list("a building", "a citizen, unless it is the last", "the stored food",
                  "the stored shields", "a tile, to pollution", "a tile, to fallout", "a citizen");
    std::vector<LinkedText> losses;
    for (const DisasterEffect harm : disaster.damage) {
      losses.emplace_back(std::string(harms[index_of(harm)]));
    }
    needs("Strikes with", disaster.reqs);
    article_.add_names("A city loses", std::move(losses));
  }

  void write(const Nation& nation, NationId /*id*/) {
    article_.add("Leaders", join_list(nation.leaders, "and"));
    article_.add_names("Groups", links_to(rules_, nation.groups));
    article_.add("Style", link_to(rules_, nation.style));
    article_.add_names("Starts with", {link_to(rules_, nation.init_government),
                                       join_linked(links_to(rules_, nation.init_techs), "and"),
                                       join_linked(links_to(rules_, nation.init_buildings), "and"),
                                       join_linked(links_to(rules_, nation.init_units), "and")});
  }

  void write(const CityCounter& counter, CityCounterId /*id*/) {
    article_.add("Reached at", std::to_string(counter.checkpoint));
  }

  /// The other kinds have only requirements, or nothing of their own.
  void write(const auto& definition, auto /*id*/) {
    if constexpr (requires { definition.reqs; }) {
      needs("Needs", definition.reqs);
    }
  }

 private:
  void needs(std::string_view label, const Condition& condition) {
    article_.add(label, in_words(rules_, condition));
  }

  void work(std::string_view label, const LinkedText& result, int turns) {
    if (!result.empty()) {
      article_.add(label, result + ", in " + counted(turns, "turn"));
    }
  }

  /// A ruleset may have several actions with one result, of which the first stands for all.
  void write_actions(const UnitType& type, UnitTypeId id) {
    std::set<std::pair<ActionResult, BitSet<Activity>>> listed;
    article_.add_names("Actions", links_where(rules_, rules_.actions, [&](ActionId each) {
                         const ActionType& action = rules_.actions[each];
                         return tables_.unit_types[id].may_do_exactly[each.index()] &&
                                is_notable(action) && has_something_to_build(rules_, action, id) &&
                                (action.result != ActionResult::attack || type.attack > 0) &&
                                (action.result == ActionResult::nothing ||
                                 listed.emplace(action.result, action.activities).second);
                       }));
  }

  /// A ruleset's own flag goes by its name too, since other articles say "marked" with it.
  template <class Flag>
  static std::vector<ArticleLine> flag_lines(const Flags<Flag>& flags,
                                             const FlagNames<Flag>& names) {
    std::vector<ArticleLine> lines;
    for (const Flag flag : flags) {
      const std::string_view help = trim(names.help(flag));
      if (index_of(flag) >= count_of<Flag>) {
        lines.push_back({fmt::format("Marked {}{}{}", underscores_to_spaces(names[flag]),
                                     help.empty() ? "." : ": ", help)});
      } else if (!flag_in_words(flag).empty()) {
        lines.push_back({std::string(flag_in_words(flag))});
      }
    }
    return lines;
  }

  const Ruleset& rules_;
  const RulesetTables& tables_;
  Article& article_;
};

}  // namespace

void add_own_facts(const Ruleset& rules, const RulesetTables& tables, DefinitionRef thing,
                   Article& article) {
  visit_definition(rules, thing, [&](const auto& definition, auto id) {
    FactWriter(rules, tables, article).write(definition, id);
  });
}

}  // namespace civrules::help
