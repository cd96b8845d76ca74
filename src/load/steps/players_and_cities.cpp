#include <algorithm>

#include "load/declarations.hpp"
#include "load/dialects/later_keys.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"

// Reads techs, buildings, governments and the other definitions that concern players and cities.

namespace civrules::load {
namespace {

void read_tech_class(RulesetLoader& loader, const FieldReader& fields, Tech& tech) {
  const auto name = fields.string("class");
  std::vector<std::string_view> names;
  for (const TopicSection& tech_class : loader.sections(SectionTopic::tech_class)) {
    const auto shown = without_qualifier(tech_class.record().string("name").value_or(""));
    names.push_back(tech_class.record().string("rule_name").value_or(shown));
  }
  fields.validate(!name || !names.empty(), "class",
                  "name a [techclass_*] section, and there is none");
  if (!names.empty()) {
    const auto position =
        name ? fields.choice("class", {without_qualifier(name->text), name->span}, names) : 0;
    loader.sections(SectionTopic::tech_class)[position.value_or(0)].read("cost_pct", tech.cost_pct,
                                                                         non_negative);
  }
}

void read_tech(RulesetLoader& loader, const FieldReader& fields, Tech& tech) {
  for (const auto& [key, req] : {std::pair("req1", &tech.req1), std::pair("req2", &tech.req2)}) {
    fields.read_required_name(key, *req);
    tech.disabled = tech.disabled || !*req;
    *req = *req ? *req : tech_none;
  }
  fields.read("root_req", tech.root_req);
  tech.research_reqs = read_requirements(loader, fields, ConditionUse::standing_rule, "research_");
  tech.flags = read_flags<TechFlag>(loader, fields, RequirementValueKind::tech_flag);
  tech.cost = fields.integer("cost", {0, 100'000'000});
  read_tech_class(loader, fields, tech);
}

void propagate_disabled(DefinitionCatalog<Tech>& techs) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const TechId id : techs.ids()) {
      Tech& tech = techs[id];
      if (!tech.disabled && (techs[tech.req1].disabled || techs[tech.req2].disabled)) {
        tech.disabled = changed = true;
      }
    }
  }
}

/// Up to 2.5 `obsolete_by` names one tech. A great wonder is obsolete once any player knows it.
Condition read_obsolescence(RulesetLoader& loader, const FieldReader& fields, BuildingGenus genus) {
  const bool may_be_a_tech = !fields.mode().stock || fields.mode().is_up_to(Dialect::v2_5);
  if (!fields.has("obsolete_by") || !may_be_a_tech) {
    return read_alternatives(loader, fields, "obsolete_by");
  }
  TechId tech;
  fields.read("obsolete_by", tech);
  if (!tech || tech == tech_none) {
    return Condition::never();
  }
  const bool is_great = genus == BuildingGenus::great_wonder;
  Requirement known =
      requirement_of(RequirementKind::tech, tech, is_great ? Range::world : Range::player);
  known.survives = is_great;
  const Span span = fields.span_of("obsolete_by");
  return Condition::any({Condition::atom(known, span)}, span);
}

void read_building(RulesetLoader& loader, const FieldReader& fields, Building& building) {
  fields.read_required_name("genus", building.genus);
  building.reqs = read_requirements(loader, fields);
  building.obsolete_by = read_obsolescence(loader, fields, building.genus);
  fields.read_required("build_cost", building.build_cost, non_negative);
  fields.read_required("upkeep", building.upkeep);
  fields.read_required("sabotage", building.sabotage, non_negative);
  building.flags = read_flags<BuildingFlag>(loader, fields, RequirementValueKind::building_flag);
  if (building.is_wonder() && building.upkeep != 0 && fields.mode().is({Dialect::v3_0})) {
    fields.report().warning(code::bad_value, fields.span_of("upkeep"),
                            "a wonder has no upkeep, so this is taken as 0");
    building.upkeep = 0;
  }
}

void read_policy(RulesetLoader& loader, const FieldReader& fields, Multiplier& policy) {
  constexpr IntegerBounds bounds{-10'000, 10'000};
  // Freeciv 3.0 checks the list, and then does nothing with it.
  if (Condition reqs = read_list(loader, fields, "reqs"); !fields.mode().is_up_to(Dialect::v3_0)) {
    policy.reqs = std::move(reqs);
  }
  read_later_key(fields, "minimum_turns", policy.minimum_turns, non_negative);
  const int errors = fields.report().error_count();
  policy.stop = 1;
  fields.read_required("start", policy.start, bounds);
  fields.read_required("stop", policy.stop, bounds);
  fields.read_required("step", policy.step, {1, bounds.max});
  policy.initial = policy.start;
  fields.read_required("default", policy.initial, bounds);
  fields.read("offset", policy.offset, bounds);
  fields.read("factor", policy.factor, bounds);
  const auto validate = [&](bool holds, std::string_view key, std::string_view rule) {
    if (!holds && fields.report().error_count() == errors) {
      fields.report().error(code::bad_value, fields.span_of(key), "\"{}\" must {}", key, rule);
    }
  };
  validate(policy.start < policy.stop, "stop", "be above \"start\"");
  validate((policy.stop - policy.start) % policy.step == 0, "step", "divide stop - start");
  validate(policy.initial >= policy.start && policy.initial <= policy.stop &&
               (policy.initial - policy.start) % policy.step == 0,
           "default", "be one of the steps from start to stop");
  validate(policy.factor != 0, "factor", "not be 0");
}

void read_goods(RulesetLoader& loader, const FieldReader& fields, Goods& goods) {
  goods.reqs = read_requirements(loader, fields);
  fields.read("from_pct", goods.from_pct);
  fields.read("to_pct", goods.to_pct);
  fields.read("onetime_pct", goods.onetime_pct);
  goods.flags = fields.terms<GoodsFlag>("flags");
}

void read_achievement_kind(const FieldReader& fields, Achievement& achievement) {
  const auto name = fields.string("type");
  if (!name || name->text.empty()) {
    return;
  }
  const bool knows_all =
      !fields.mode().stock || fields.mode().is(dialects::mainline(Dialect::v3_2));
  const auto names =
      std::span(names_of<AchievementKind>)
          .first(knows_all ? count_of<AchievementKind> : index_of(AchievementKind::killer));
  const auto position = fields.choice("type", *name, names);
  achievement.kind = position ? static_cast<AchievementKind>(*position) : AchievementKind::lucky;
  // An achievement of an unknown type is never gained.
  achievement.value = position ? achievement.value : 0;
}

void read_achievement(const FieldReader& fields, Achievement& achievement) {
  fields.read("unique", achievement.unique);
  fields.read("value", achievement.value, any_number);
  read_achievement_kind(fields, achievement);
  fields.read("culture", achievement.culture);
  fields.read("first_msg", achievement.first_message);
  if (!achievement.unique && fields.mode().stock) {
    fields.expect_key("cons_msg", syntax::EntryValue::Kind::string);
  }
  fields.read("cons_msg", achievement.later_message);
}

void read_event(const FieldReader& fields, EventType& event) {
  constexpr auto names = name_list("other_player", "city", "unit", "tile");
  constexpr std::array<ContextSlots, names.size()> slots{
      {{ContextSlot::other_player},
       {ContextSlot::city, ContextSlot::tile},
       {ContextSlot::unit, ContextSlot::unit_type, ContextSlot::tile},
       {ContextSlot::tile}}};
  event.parts = {ContextSlot::player};
  for (const Token part : fields.strings("parts")) {
    if (const auto position = fields.choice("parts", part, names)) {
      event.parts |= slots[*position];
    }
  }
}

void read_clauses(RulesetLoader& loader) {
  // In the order of TreatyClauseKind.
  constexpr auto types = name_list("Ceasefire", "Peace", "Alliance", "Advance", "Gold", "City",
                                   "Map", "Seamap", "Vision", "Embassy", "SharedTiles");
  static_assert(types.size() == count_of<TreatyClauseKind>);
  BitSet<TreatyClauseKind> written;
  for (const TopicSection& section : loader.sections(SectionTopic::clause)) {
    TreatyClauseRules clause{read_list(loader, section, "giver_reqs"),
                             read_list(loader, section, "receiver_reqs")};
    if (knows_key(section, "either_reqs")) {
      clause.either_reqs = read_list(loader, section, "either_reqs");
    }
    const auto name = section.required_string("type");
    const std::size_t known = section.mode().is({Dialect::v3_1})
                                  ? index_of(TreatyClauseKind::shared_tiles)
                                  : types.size();
    const auto position =
        name ? section.choice("type", *name, std::span(types).first(known)) : std::nullopt;
    if (!position) {
      continue;
    }
    const auto kind = static_cast<TreatyClauseKind>(*position);
    // A plugin's section replaces the ruleset's.
    if (written.contains(kind) && !section.origin().plugin) {
      section.report().error(code::contradiction, name->span,
                             "another section has the clause \"{}\" too", name->text);
    }
    written.insert(kind);
    loader.rules.diplomacy.clauses[kind] = std::move(clause);
  }
}

/// civrules does not use these requirement lists, but Freeciv refuses a ruleset over a fault in
/// them.
void check_unused_lists(RulesetLoader& loader) {
  for (const SectionTopic topic :
       {SectionTopic::style, SectionTopic::city_style, SectionTopic::music_style}) {
    for (const TopicSection& section : loader.sections(topic)) {
      read_list(loader, section, "reqs");
    }
  }
}

}  // namespace

void read_players_and_cities(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  loader.define(SectionTopic::tech, rules.techs, read_tech);
  propagate_disabled(rules.techs);
  loader.define(SectionTopic::building, rules.buildings, read_building);
  loader.define(SectionTopic::government, rules.governments,
                [&](const FieldReader& fields, Government& form) {
                  form.reqs = read_requirements(loader, fields);
                });
  loader.define(SectionTopic::multiplier, rules.multipliers, read_policy);
  loader.define(SectionTopic::specialist, rules.specialists,
                [&](const FieldReader& fields, Specialist& kind) {
                  kind.reqs = read_requirements(loader, fields);
                });
  loader.define(SectionTopic::goods, rules.goods, read_goods);
  loader.define(SectionTopic::disaster, rules.disasters,
                [&](const FieldReader& fields, Disaster& disaster) {
                  disaster.reqs = read_requirements(loader, fields);
                  fields.read("frequency", disaster.frequency, non_negative);
                  disaster.damage = fields.terms<DisasterEffect>("effects");
                });
  loader.define(SectionTopic::achievement, rules.achievements, read_achievement);
  loader.define(SectionTopic::counter, rules.counters,
                [](const FieldReader& fields, CityCounter& counter) {
                  fields.read("type", counter.kind);
                  fields.read("def", counter.initial);
                  fields.read("checkpoint", counter.checkpoint);
                });
  loader.define(SectionTopic::event, rules.events, read_event);
  read_clauses(loader);
  check_unused_lists(loader);
}

}  // namespace civrules::load
