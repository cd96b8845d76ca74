#include "engine/random_rules.hpp"

#include <algorithm>
#include <string>

#include "rules/wording.hpp"

namespace civrules::testing {
namespace {

using Kind = RequirementKind;

/// Other rules read these types, so they get only rules that read no others.
constexpr std::array inner_types{EffectType::performance, EffectType::national_performance,
                                 EffectType::have_embassies, EffectType::capital_city};
constexpr std::size_t outer_type_count = 60;

template <class Definition>
void define(DefinitionCatalog<Definition>& catalog, int count, auto adjust) {
  for (int i = 0; i < count; ++i) {
    Definition definition;
    definition.name = definition.display_name = "thing" + std::to_string(i);
    adjust(definition);
    catalog.add(std::move(definition));
  }
}

template <class Definition>
void define(DefinitionCatalog<Definition>& catalog, int count) {
  define(catalog, count, [](Definition& /*definition*/) {});
}

template <class Key, std::size_t Capacity>
void scatter(BitSet<Key, Capacity>& set, std::size_t count, RandomStream& random) {
  for (std::size_t i = 0; i < count; ++i) {
    set.set(Key(i), random.chance(40));
  }
}

void define_landscape(Ruleset& rules, RandomStream& random) {
  rules.cell_quantities.add({{"hilliness"}});
  rules.cell_quantities.add({{"forest"}, CellQuantity::Kind::biome, cell_unit});
  define(rules.terrains, 4, [&](Terrain& terrain) {
    terrain.terrain_class = rules.terrains.size() == 1 ? TerrainClass::oceanic : TerrainClass::land;
    scatter(terrain.flags, count_of<TerrainFlag>, random);
    scatter(terrain.alterations, count_of<TerrainAlteration>, random);
    scatter(terrain.native_to, 2, random);
    terrain.resources.assign(random.below(2), ExtraId(3));
    terrain.cell.add(random.below(3));
    terrain.cell.add(random.below(3));
  });
  define(rules.extras, 4, [&](Extra& extra) {
    scatter(extra.flags, count_of<ExtraFlag>, random);
    scatter(extra.native_to, 2, random);
  });
  scatter(rules.extras[ExtraId(0)].road.emplace().flags, count_of<RoadFlag>, random);
  rules.extras[ExtraId(1)].base.emplace().flags.insert(BaseFlag::no_aggressive);
  rules.extras[ExtraId(3)].resource.emplace();
}

bool reads_other_rules(Kind kind) {
  return info_of(kind).value == RequirementValueKind::relation || kind == Kind::min_culture ||
         kind == Kind::player_state || kind == Kind::effect || kind == Kind::building ||
         kind == Kind::building_flag;
}

Range random_range(Kind kind, RandomStream& random) {
  const Ranges ranges = info_of(kind).ranges;
  return *std::next(ranges.begin(), random.below(ranges.size()));
}

Condition random_atom(const Ruleset& rules, RandomStream& random, bool may_read_rules) {
  // Half of the atoms are of the kinds that real rulesets lean on, and the cache remembers.
  constexpr std::array common{Kind::tech,       Kind::building,    Kind::site,
                              Kind::government, Kind::variable,    Kind::terrain,
                              Kind::unit_class, Kind::output_type, Kind::min_size};
  const Kind kind = random.chance(50) ? random.pick(common)
                                      : static_cast<Kind>(random.below(requirement_kind_count));
  if (!may_read_rules && reads_other_rules(kind)) {
    return random_atom(rules, random, may_read_rules);
  }
  return Condition::atom(random_requirement(rules, random, kind, random_range(kind, random)));
}

Condition random_condition(const Ruleset& rules, RandomStream& random, int depth) {
  const auto operand = [&] { return random_condition(rules, random, depth - 1); };
  switch (depth == 0 ? 0 : random.below(12)) {
    case 1:
    case 2:
    case 3: return Condition::all({operand(), operand()});
    case 4:
    case 5: return Condition::any({operand(), operand()});
    case 6:
    case 7: return Condition::negation(operand());
    case 8: return Condition::certainly(operand());
    case 9: {
      const auto around =
          random.chance(50) ? Condition::Op::neighbour_cells : Condition::Op::neighbour_groups;
      return Condition::at_least(1 + random.below(2), around, operand());
    }
    default: return random_atom(rules, random, true);
  }
}

void add_effect(Ruleset& rules, RandomStream& random, EffectType type, Condition condition) {
  rules.effects.add({.type = type,
                     .value = random.below(1'000'000) - 300'000,
                     .multiplier = random.chance(5) ? MultiplierId(0) : MultiplierId(),
                     .condition = std::move(condition)});
}

EffectType random_outer_type(RandomStream& random) {
  // One type gets enough effects to span several words.
  const auto type = static_cast<EffectType>(random.chance(20) ? 0 : random.below(outer_type_count));
  return std::ranges::count(inner_types, type) > 0 ? random_outer_type(random) : type;
}

/// A building goes out of date by plain facts, or by an earlier building: so there is no circle.
void add_obsolescence(Ruleset& rules, RandomStream& random) {
  for (const BuildingId id : rules.buildings.ids()) {
    std::vector<Condition>& causes = rules.buildings[id].obsolete_by.operands;
    if (random.chance(50)) {
      causes.push_back(random_atom(rules, random, false));
    }
    if (id.index() > 0 && random.chance(30)) {
      causes.push_back(
          Condition::atom(requirement_of(Kind::building, BuildingId(random.below(id.index())),
                                         random_range(Kind::building, random))));
    }
  }
}

}  // namespace

Ruleset random_definitions(RandomStream& random) {
  Ruleset rules;
  define(rules.techs, 5, [&](Tech& tech) { scatter(tech.flags, count_of<TechFlag>, random); });
  define(rules.buildings, 6, [&](Building& building) {
    building.genus = static_cast<BuildingGenus>(rules.buildings.size() % 3);
    scatter(building.flags, count_of<BuildingFlag>, random);
  });
  define(rules.governments, 3);
  define(rules.multipliers, 1, [](Multiplier& multiplier) { multiplier.factor = 50; });
  define(rules.specialists, 2);
  define(rules.styles, 2);
  define(rules.nation_groups, 2);
  define(rules.nations, 3, [&](Nation& nation) { nation.groups.emplace_back(random.below(2)); });
  define(rules.goods, 2);
  define(rules.disasters, 2);
  define(rules.achievements, 2);
  define(rules.counters, 1, [](CityCounter& counter) { counter.checkpoint = 2; });
  define(rules.unit_classes, 2,
         [&](UnitClass& each) { scatter(each.flags, count_of<UnitClassFlag>, random); });
  define(rules.unit_types, 3, [&](UnitType& type) {
    type.unit_class = UnitClassId(random.below(2));
    scatter(type.flags, count_of<UnitFlag>, random);
  });
  define(rules.variables, 2);
  define(rules.dice, 2);
  for (const Formula::Op word : {Formula::Op::size, Formula::Op::gold, Formula::Op::cities}) {
    rules.compared_formulas.add({{std::string(info_of(Formula{word}).name)}, {word}});
  }
  define(rules.discoveries, 2);
  define(rules.knowledges, 2);
  rules.traits.add({{"trait"}});
  define_landscape(rules, random);
  rules.start.government = GovernmentId(0);
  rules.citizens.nationality = true;
  return rules;
}

Requirement random_requirement(const Ruleset& rules, RandomStream& random, Kind kind, Range range) {
  Requirement requirement{.kind = kind, .range = range};
  const RequirementValueKind value = info_of(kind).value;
  const std::size_t choices = value_names(rules, value).size();
  requirement.value = random.below(choices == 0 ? 4 : choices);
  if (kind == Kind::formula) {
    requirement.value = random.below(rules.compared_formulas.size());
  }
  if (kind == Kind::effect) {
    requirement.value = static_cast<int>(random.pick(inner_types));
  }
  if (kind == Kind::variable || kind == Kind::knowledge || kind == Kind::cell ||
      kind == Kind::effect || kind == Kind::formula) {
    requirement.comparison = random.pick(values_of<Comparison>());
    requirement.threshold = random.below(3);
  }
  const bool has_past =
      kind == Kind::tech || kind == Kind::nation || value == RequirementValueKind::building;
  const Range widest_needed =
      value == RequirementValueKind::building ? Range::player : Range::world;
  requirement.survives = has_past && range >= widest_needed && random.chance(30);
  return requirement;
}

std::shared_ptr<const Ruleset> random_rules(RandomStream& random) {
  Ruleset rules = random_definitions(random);
  rules.semantics = {random.chance(50), random.chance(50), random.chance(50), random.chance(50)};
  add_obsolescence(rules, random);
  for (const EffectType type : inner_types) {
    add_effect(rules, random, type, random_atom(rules, random, false));
    add_effect(rules, random, type, random_atom(rules, random, false));
  }
  for (const RequirementInfo& info : requirement_kinds()) {
    for (const Range range : info.ranges) {
      const Condition atom = Condition::atom(random_requirement(rules, random, info.kind, range));
      add_effect(rules, random, random_outer_type(random),
                 random.chance(50) ? atom : Condition::negation(atom));
    }
  }
  for (int i = 0; i < 150; ++i) {
    add_effect(rules, random, random_outer_type(random), random_condition(rules, random, 3));
    rules.event_effects.add(
        {.event = EventId(random.below(2)), .condition = random_condition(rules, random, 2)});
    // The first action has more enablers than a word holds, most of them hard to meet.
    const bool crowded = random.chance(50);
    rules.enablers.add(
        {.action = ActionId(crowded ? 0 : 1 + random.below(30)),
         .actor = random_condition(rules, random, 2),
         .target = crowded && i < 145 ? Condition::never() : random_condition(rules, random, 2)});
  }
  return std::make_shared<const Ruleset>(std::move(rules));
}

}  // namespace civrules::testing
