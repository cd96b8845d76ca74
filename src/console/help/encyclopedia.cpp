#include "console/help/encyclopedia.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "console/text/string_helpers.hpp"
#include "rules/rule_descriptions.hpp"
#include "rules/wording.hpp"

namespace civrules::console {
namespace {

constexpr std::string_view about_the_rules = "rules";

/// The atom with which the condition requires exactly this kind and value, or null.
const Condition* atom_requiring(const Condition& condition, RequirementKind kind, int value) {
  for (const ConditionLiteral& literal : literals(condition)) {
    const Requirement& requirement = literal.requirement();
    if (literal.present && requirement.kind == kind && requirement.value == value) {
      return literal.atom;
    }
  }
  return nullptr;
}

std::vector<std::string> titles_where(const auto& catalog, auto wanted) {
  std::vector<std::string> titles;
  for (const auto& definition : catalog) {
    if (wanted(definition)) {
      titles.push_back(title_of(definition));
    }
  }
  return titles;
}

std::vector<std::string> titles_of(const auto& catalog, const auto& ids) {
  std::vector<std::string> titles;
  for (const auto id : ids) {
    titles.push_back(title_of(catalog[id]));
  }
  return titles;
}

std::string outputs_in_words(const OutputAmounts& outputs) {
  std::vector<std::string> amounts;
  for (const OutputType output : all_outputs) {
    if (outputs[output] != 0) {
      amounts.push_back(fmt::format("{} {}", outputs[output], name_of(output)));
    }
  }
  return join_list(amounts, "and");
}

/// Writes one kind of article with each overload of write().
class ArticleWriter {
 public:
  ArticleWriter(const Ruleset& rules, TextPage& page) : rules_(rules), page_(page) {}

  void write(TechId id) {
    const Tech& tech = rules_.techs[id];
    std::vector<TechId> needed{tech.req1, tech.req2};
    std::erase_if(needed, [](TechId req) { return !req || req == tech_none; });
    fact("Needs", tech.disabled ? std::vector<std::string>{"nothing can lead to it"}
                                : titles_of(rules_.techs, needed));
    fact("Also needs", tech.research_reqs);
    fact("Leads to", titles_where(rules_.techs, [&](const Tech& other) {
           return !other.disabled && (other.req1 == id || other.req2 == id);
         }));
    fact("Units", titles_where(rules_.unit_types,
                               [&](const UnitType& type) { return type.tech_req == id; }));
    write_benefits(RequirementKind::tech, id);
  }

  void write(UnitTypeId id) {
    const UnitType& type = rules_.unit_types[id];
    fact("Strength", fmt::format("attack {}, defence {}, {} hit points, firepower {}", type.attack,
                                 type.defense, type.hit_points, type.firepower));
    fact("Moves",
         fmt::format("{} a turn, as a {} unit", type.move_rate, title_of(rules_.class_of(id))));
    fact("Cost", counted(type.build_cost, "shield") +
                     (type.pop_cost > 0 ? " and " + counted(type.pop_cost, "citizen") : ""));
    fact("Upkeep", outputs_in_words(type.upkeep));
    fact("Carries", type.transport_capacity > 0 ? counted(type.transport_capacity, "unit") : "");
    fact("Needs tech",
         type.tech_req == tech_none ? "" : title_or_none(rules_.techs, type.tech_req));
    fact("Needs", title_or_none(rules_.buildings, type.building_req));
    fact("Needs", title_or_none(rules_.governments, type.government_req));
    fact("Needs", type.reqs);
    fact("Replaced by", title_or_none(rules_.unit_types, type.obsolete_by));
    std::vector<std::string> flags;
    for (const UnitFlag flag : type.flags) {
      flags.push_back(underscores_to_spaces(rules_.unit_flags[flag]));
    }
    fact("Marked", flags);
    write_benefits(RequirementKind::unit_type, id);
  }

  void write(BuildingId id) {
    const Building& building = rules_.buildings[id];
    fact("Cost", fmt::format("{}, then {} gold a turn", counted(building.build_cost, "shield"),
                             building.upkeep));
    if (building.is_wonder()) {
      fact("Wonder",
           building.genus == BuildingGenus::great_wonder ? "one in the world" : "one a player");
    }
    fact("Needs", building.reqs);
    if (!building.obsolete_by.operands.empty()) {
      fact("Obsolete by", building.obsolete_by);
    }
    write_benefits(RequirementKind::building, id);
  }

  void write(GovernmentId id) {
    fact("Needs", rules_.governments[id].reqs);
    write_benefits(RequirementKind::government, id);
  }

  void write(TerrainId id) {
    const Terrain& terrain = rules_.terrains[id];
    fact("Yields", outputs_in_words(terrain.output));
    fact("Costs", counted(terrain.movement_cost, "move") + " to enter");
    fact("Defence", bonus(terrain.defense_bonus, "%"));
    fact("Irrigation", bonus(terrain.irrigation_food, " food"));
    fact("Mine", bonus(terrain.mining_shields, " shields"));
    fact("Cultivate", title_or_none(rules_.terrains, terrain.cultivate.result));
    fact("Plant", title_or_none(rules_.terrains, terrain.plant.result));
    fact("Transform", title_or_none(rules_.terrains, terrain.transform.result));
    fact("Resources", titles_of(rules_.extras, terrain.resources));
    write_benefits(RequirementKind::terrain, id);
  }

  void write(ExtraId id) {
    const Extra& extra = rules_.extras[id];
    fact("Adds", extra.resource ? outputs_in_words(extra.resource->output) : "");
    fact("Defence", bonus(extra.defense_bonus, "%"));
    if (extra.buildable) {
      fact("Needs", extra.reqs);
    }
    write_benefits(RequirementKind::extra, id);
  }

  void write(SpecialistId id) {
    fact("Needs", rules_.specialists[id].reqs);
    write_benefits(RequirementKind::specialist, id);
  }

  void write(DiscoveryId id) {
    const Discovery& discovery = rules_.discoveries[id];
    fact("Needs", discovery.gain);
    fact("Kept with", discovery.hold);
    fact("Gives", discovery.gain_effects);
    fact("When lost", discovery.loss_effects);
    write_benefits(RequirementKind::discovery, id);
  }

  void write(EventId id) {
    for (const EventEffect& effect : rules_.event_effects) {
      if (effect.event == id) {
        const auto& dice = effect.chance;
        const std::string chance =
            dice ? fmt::format(", {} in {}", dice->high - dice->low, dice->sides) : "";
        page_.add_text(in_words(rules_, rules_.outcomes[effect.outcome]) + chance +
                           condition_suffix(effect.condition, nullptr),
                       style::plain, "  - ");
      }
    }
  }

  void write(CityKnowledgeId id) { write_benefits(RequirementKind::knowledge, id); }
  void write(AchievementId id) { write_benefits(RequirementKind::achievement, id); }
  void write(DisasterId id) { fact("Strikes with", rules_.disasters[id].reqs); }
  void write(NationId id) { fact("Leaders", rules_.nations[id].leaders); }

  void write(UnitClassId id) {
    fact("Units", titles_where(rules_.unit_types,
                               [&](const UnitType& type) { return type.unit_class == id; }));
    write_benefits(RequirementKind::unit_class, id);
  }
  void write(MultiplierId id) {
    const Multiplier& policy = rules_.multipliers[id];
    fact("Runs",
         fmt::format("from {} to {} in steps of {}", policy.start, policy.stop, policy.step));
  }

  void write_victories() {
    for (const Effect& effect : rules_.effects) {
      if (effect.type == EffectType::victory && effect.value > 0) {
        fact("You win with", effect.condition);
      }
    }
  }

 private:
  static std::string bonus(int amount, std::string_view unit) {
    return amount == 0 ? "" : fmt::format("{:+}{}", amount, unit);
  }
  static std::string title_or_none(const auto& catalog, auto id) {
    return id ? title_of(catalog[id]) : "";
  }

  void fact(std::string_view label, const std::string& text) {
    if (!text.empty()) {
      page_.add_text(text, style::plain, fmt::format("  {:<13}", label));
    }
  }
  void fact(std::string_view label, const std::vector<std::string>& names) {
    fact(label, join_list(names, "and"));
  }
  void fact(std::string_view label, const Condition& condition) {
    fact(label, in_words(rules_, condition));
  }
  void fact(std::string_view label, const std::vector<DiscoveryEffect>& effects) {
    std::vector<std::string> words;
    for (const DiscoveryEffect& effect : effects) {
      words.push_back(in_words(rules_, effect));
    }
    fact(label, words);
  }

  std::string condition_suffix(const Condition& condition, const Condition* omitted) const {
    const std::string words = in_words(rules_, condition, omitted);
    return words.empty() ? "" : ", with " + words;
  }

  /// Lists what the thing allows, and the effects that require it, grouped by type.
  void write_benefits(RequirementKind kind, auto id) {
    fact("Allows", things_allowed_by(rules_, kind, id.value()));

    std::map<EffectType, std::vector<std::string>> lines;
    for (const Effect& effect : rules_.effects) {
      if (const Condition* atom = atom_requiring(effect.condition, kind, id.value())) {
        lines[effect.type].push_back(
            fmt::format("{:+}{}", effect.value, condition_suffix(effect.condition, atom)));
      }
    }
    write_effects(lines);
  }

  void write_effects(const std::map<EffectType, std::vector<std::string>>& lines) {
    for (const auto& [type, amounts] : lines) {
      page_.add_text(underscores_to_spaces(name_of(type)), style::heading, "  ");
      page_.add_text(info_of(type).help, style::faint, "    ");
      for (const std::string& amount : amounts) {
        page_.add_text(amount, style::plain, "    ");
      }
    }
  }

  const Ruleset& rules_;
  TextPage& page_;
};

/// Calls `visit` with the singular name, the plural name and the catalog of each kind.
void for_each_kind(const Ruleset& rules, auto visit) {
  visit("tech", "techs", rules.techs);
  visit("unit", "units", rules.unit_types);
  visit("class of unit", "classes", rules.unit_classes);
  visit("building", "buildings", rules.buildings);
  visit("government", "governments", rules.governments);
  visit("policy", "policies", rules.multipliers);
  visit("terrain", "terrains", rules.terrains);
  visit("extra", "extras", rules.extras);
  visit("specialist", "specialists", rules.specialists);
  visit("discovery", "discoveries", rules.discoveries);
  visit("knowledge", "knowledges", rules.knowledges);
  visit("event", "events", rules.events);
  visit("achievement", "achievements", rules.achievements);
  visit("disaster", "disasters", rules.disasters);
  visit("nation", "nations", rules.nations);
}

}  // namespace

std::vector<std::string> things_allowed_by(const Ruleset& rules, RequirementKind kind, int value) {
  const auto requires_it = [&](const auto& other) {
    return atom_requiring(other.reqs, kind, value) != nullptr;
  };
  std::vector<std::string> allowed;
  for (const std::vector<std::string>& titles :
       {titles_where(rules.buildings, requires_it), titles_where(rules.unit_types, requires_it),
        titles_where(rules.governments, requires_it), titles_where(rules.extras, requires_it)}) {
    allowed.insert(allowed.end(), titles.begin(), titles.end());
  }
  return allowed;
}

std::vector<std::string_view> article_names(const Ruleset& rules) {
  std::vector<std::string_view> names{about_the_rules};
  for_each_kind(rules, [&](std::string_view, std::string_view plural, const auto& catalog) {
    names.push_back(plural);
    for (const NamedDefinition& thing : catalog) {
      names.insert(names.end(), {thing.name, title_of(thing)});
    }
  });
  return names;
}

void write_articles(const Ruleset& rules, std::string_view name, TextPage& page) {
  if (same_name(name, about_the_rules)) {
    page.add_heading(title_of(rules));
    page.add_text(trim(rules.help));
    ArticleWriter(rules, page).write_victories();
  }
  for_each_kind(rules, [&](std::string_view noun, std::string_view plural, const auto& catalog) {
    if (same_name(name, plural)) {
      page.add_heading(fmt::format("The {} of {}", plural, title_of(rules)));
      const std::vector<std::string> titles = titles_where(
          catalog, [&](const NamedDefinition& thing) { return &thing != &rules.techs[tech_none]; });
      page.add_text(titles.empty() ? "There are none." : join_list(titles, "and") + ".");
    }
    for (const auto id : catalog.ids()) {
      const NamedDefinition& thing = catalog[id];
      if (same_name(name, thing.name) || same_name(name, title_of(thing))) {
        page.add_heading(fmt::format("{} ({})", title_of(thing), noun));
        if (!thing.help.empty()) {
          page.add_text(trim(thing.help));
        }
        ArticleWriter(rules, page).write(id);
      }
    }
  });
}

}  // namespace civrules::console
