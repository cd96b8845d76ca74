#include "engine/atoms/cities.hpp"
#include "engine/atoms/players.hpp"
#include "engine/atoms/tiles.hpp"
#include "engine/atoms/units.hpp"
#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/events/formula_value.hpp"

namespace civrules {

Truth evaluate(const World& world, const Requirement& requirement, const Context& context) {
  using namespace atoms;
  using namespace definition_tests;
  using Kind = RequirementKind;
  const RequirementInContext atom{world, requirement, context};
  const bool local = requirement.range == Range::local;
  switch (requirement.kind) {
    case Kind::none:
    case Kind::event: return Truth::yes;
    case Kind::undecided: return Truth::maybe;

    case Kind::tech: return tech(atom);
    case Kind::tech_flag: return tech_flag(atom);
    case Kind::min_techs: return min_techs(atom);
    case Kind::future_techs: return atom.some_player_alive_or_dead(has_future_techs);
    case Kind::government: return local ? atom.is_topic() : atom.some_player(has_government);
    case Kind::achievement:
      return local ? atom.is_topic() : atom.some_player_alive_or_dead(has_achievement);
    case Kind::style: return atom.some_player(has_style);
    case Kind::ai: return atom.some_player(has_ai_level);
    case Kind::nation: return atom.some_player_alive_or_dead(is_of_nation);
    case Kind::nation_group: return atom.some_player(has_nation_in_group);
    case Kind::min_cities: return atom.some_player(has_cities);
    case Kind::player_flag: return atom.some_player(has_player_flag);
    case Kind::player_state: return atom.some_player(is_in_player_state);
    case Kind::diplomacy: return relation(atom, context.player, context.other_player);
    case Kind::diplomacy_tile: return tile_owner_relation(atom, context.player);
    case Kind::diplomacy_tile_other: return tile_owner_relation(atom, context.other_player);
    case Kind::diplomacy_unit: return unit_owner_relation(atom, context.player);
    case Kind::diplomacy_unit_other: return unit_owner_relation(atom, context.other_player);
    case Kind::variable: return local ? atom.is_topic() : variable(atom);

    case Kind::building: return building(atom);
    case Kind::site: return site(atom);
    case Kind::building_genus: return building_genus(atom);
    case Kind::building_flag: return building_flag(atom);
    case Kind::min_size: return atom.some_city(has_size);
    case Kind::min_culture: return min_culture(atom);
    case Kind::min_foreign_pct: return some_city_or_maybe(atom, has_foreign_share);
    case Kind::nationality: return atom.some_city(has_nationality);
    case Kind::original_owner: return original_owner(atom);
    case Kind::city_status: return city_status(atom);
    case Kind::good: return atom.some_city(receives_goods);
    case Kind::counter: return atom.some_city(has_reached_checkpoint);
    case Kind::population: return atom.some_city(has_population);
    case Kind::discovery: return local ? atom.is_topic() : some_group(atom);
    case Kind::knowledge:
    case Kind::group_skill:
    case Kind::group_activity:
    case Kind::group_property: return some_group(atom);

    case Kind::terrain: return some_terrain<is_named<TerrainId>>(atom);
    case Kind::terrain_class: return some_terrain<is_of_terrain_class>(atom);
    case Kind::terrain_flag: return some_terrain<has_terrain_flag>(atom);
    case Kind::terrain_alter: return some_terrain<allows_alteration>(atom);
    case Kind::extra: return some_extra<is_named<ExtraId>, &TerrainWithExtras::extras>(atom);
    case Kind::extra_flag: return some_extra<has_extra_flag, &TerrainWithExtras::extra_flags>(atom);
    case Kind::road_flag: return some_extra<has_road_flag, &TerrainWithExtras::road_flags>(atom);
    case Kind::base_flag: return some_extra<has_base_flag, &TerrainWithExtras::base_flags>(atom);
    case Kind::city_tile: return city_tile(atom);
    case Kind::max_units_on_tile: return atom.some_tile(has_at_most_units);
    case Kind::max_top_units_on_tile: return atom.some_tile(has_at_most_uncarried_units);
    case Kind::min_latitude: return latitude(atom, Comparison::at_least);
    case Kind::max_latitude: return latitude(atom, Comparison::at_most);
    case Kind::max_distance_sq: return max_distance(atom);
    case Kind::max_region_tiles: return max_region_tiles(atom);
    case Kind::tile_relation: return tile_relation(atom);
    case Kind::city_nearby: return atom.some_tile(has_city_nearby);
    case Kind::cell: return cell(atom);
    case Kind::main_biome: return is_main_biome(atom);

    case Kind::unit_type: return some_unit_type<is_named<UnitTypeId>>(atom);
    case Kind::unit_flag: return some_unit_type<has_unit_flag>(atom);
    case Kind::unit_class: return some_unit_type<is_of_unit_class>(atom);
    case Kind::unit_class_flag: return some_unit_type<has_unit_class_flag>(atom);
    case Kind::unit_state: return unit_state(atom);
    case Kind::min_veteran: return unit_has_at_least(atom, &UnitDetails::veteran);
    case Kind::min_move_frags: return unit_has_at_least(atom, &UnitDetails::moves);
    case Kind::min_hit_points: return unit_has_at_least(atom, &UnitDetails::hit_points);
    case Kind::age: return age(atom);
    case Kind::form_age: return turns_since(atom, &UnitDetails::turn_formed);
    case Kind::activity: return activity(atom);

    // For these three, an empty part of the context gives no, not maybe.
    case Kind::action: return truth_of(context.action == atom.named<ActionId>());
    case Kind::output_type: return truth_of(context.output == atom.named<OutputType>());
    case Kind::specialist: return truth_of(context.specialist == atom.named<SpecialistId>());
    case Kind::vision_layer: return atom.is_named(context.vision_layer);
    case Kind::intelligence: return atom.is_named(context.intelligence);
    case Kind::disaster: return atom.is_topic();
    case Kind::reason: return atom.is_named(context.reason);
    case Kind::formula:
      return compare(world, world.rules().compared_formulas[atom.named<ComparedFormulaId>()],
                     requirement.comparison, requirement.threshold, context);

    case Kind::min_year: return truth_of(world.date().year >= atom.number());
    case Kind::min_calendar_fragment: return truth_of(world.date().fragment >= atom.number());
    case Kind::topology:
      return truth_of(world.settings().includes(Setting::topology, atom.named<TopologyFlag>()));
    case Kind::server_setting: return truth_of(world.settings().is_on(atom.named<Setting>()));
    case Kind::effect:
      return truth_of(atom.passes(effect_total(world, atom.named<EffectType>(), context)));
  }
  return Truth::maybe;
}

}  // namespace civrules
