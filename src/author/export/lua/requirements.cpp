#include "author/export/lua/requirements.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/export/sections/stock_lists.hpp"
#include "rules/conditions/definition_tests.hpp"
#include "rules/conditions/slots_read.hpp"
#include "rules/wording.hpp"

// The functions `req.*` are those of data/export/requirements.lua.

namespace civrules::author {
namespace {

using Kind = RequirementKind;
/// A test in Lua, or the reason why a script cannot make it.
using LuaTestResult = Result<LuaTest, std::string>;

/// Writes one requirement of an event effect as a Lua expression.
class RequirementWriter {
 public:
  RequirementWriter(LuaScriptTables& tables, const Requirement& test, EventId event)
      : tables_(tables), rules_(tables.rules), test_(test), event_(event) {}

  LuaTestResult write() {
    const bool is_local = test_.range == Range::local;
    switch (test_.kind) {
      case Kind::none:
      case Kind::event: return LuaTest{"true"};
      // No event's context has an action, an output type or a specialist.
      case Kind::action:
      case Kind::output_type:
      case Kind::specialist: return LuaTest{"false"};
      case Kind::undecided:
      case Kind::max_distance_sq:
      case Kind::tile_relation:
      case Kind::vision_layer:
      case Kind::intelligence: return maybe();

      case Kind::tech: return tech();
      case Kind::tech_flag: return is_local ? local_tech(passing_set(rules_.techs)) : probe();
      case Kind::min_techs:
        return test_.range == Range::team || test_.range == Range::alliance ? maybe() : probe();
      case Kind::government: return is_local ? maybe() : probe();
      case Kind::achievement:
        return is_local ? event_is_about("Achievement", single_name_set()) : probe();
      case Kind::disaster: return event_is_about("Disaster", single_name_set());
      case Kind::diplomacy: return is_local ? unsupported() : probe();
      case Kind::age: return age();
      case Kind::style:
      case Kind::ai:
      case Kind::nation:
      case Kind::nation_group:
      case Kind::nationality:
      case Kind::good:
      case Kind::topology:
      case Kind::server_setting: return probe();
      case Kind::min_cities: return call("min_cities", test_.value);
      case Kind::player_flag: return player_flag();
      case Kind::player_state: return player_state();
      case Kind::min_culture: return min_culture();
      case Kind::variable: return is_local ? unsupported() : variable();
      case Kind::effect: return effect();

      case Kind::building:
      case Kind::site: return building();
      case Kind::building_genus: return event_is_about("Building", passing_set(rules_.buildings));
      case Kind::building_flag:
        return is_local ? event_is_about("Building", passing_set(rules_.buildings)) : unsupported();
      case Kind::min_size: return is_of_city() ? call("min_size", test_.value) : probe();
      case Kind::original_owner: return call("founded_by", name());
      case Kind::city_status: return city_status();

      case Kind::terrain:
      case Kind::terrain_class:
      case Kind::terrain_flag:
      case Kind::terrain_alter: return is_beyond_tiles() ? probe() : terrain();
      case Kind::extra:
      case Kind::extra_flag:
      case Kind::road_flag:
      case Kind::base_flag: return is_beyond_tiles() ? probe() : extra();
      case Kind::city_tile: return city_tile();
      case Kind::city_nearby: return call("city_nearby", test_.value);
      case Kind::max_units_on_tile: return call("max_units", test_.value, range());
      case Kind::max_top_units_on_tile: return call("max_top_units", test_.value, range());

      case Kind::unit_type:
      case Kind::unit_flag:
      case Kind::unit_class:
      case Kind::unit_class_flag:
        return call("unit_type_in", passing_set(rules_.unit_types), range());
      case Kind::unit_state: return unit_state();

      case Kind::min_year: return expression("today().year >= {}", test_.value);
      case Kind::min_calendar_fragment: return expression("today().fragment >= {}", test_.value);

      case Kind::future_techs:
      case Kind::diplomacy_tile:
      case Kind::diplomacy_tile_other:
      case Kind::diplomacy_unit:
      case Kind::diplomacy_unit_other:
      case Kind::min_foreign_pct:
      case Kind::counter:
      case Kind::min_latitude:
      case Kind::max_latitude:
      case Kind::max_region_tiles:
      case Kind::min_veteran:
      case Kind::min_move_frags:
      case Kind::min_hit_points:
      case Kind::form_age:
      case Kind::reason:
      case Kind::formula:
      case Kind::activity: return unsupported();
      case Kind::discovery:
      case Kind::knowledge:
      case Kind::group_skill:
      case Kind::group_activity:
      case Kind::group_property:
      case Kind::population:
      case Kind::cell:
      case Kind::main_biome: break;
    }
    return std::string("Freeciv has no discoveries");
  }

 private:
  static LuaTestResult maybe() { return LuaTest{"nil"}; }

  LuaTestResult unsupported() const {
    return fmt::format("a script of Freeciv 3.0 has no means to test {}", describe(rules_, test_));
  }

  template <class... Args>
  static LuaTestResult call(std::string_view function, const Args&... arguments) {
    return LuaTest{(fmt::format("req.{}(e", function) + ... + fmt::format(", {}", arguments)) +
                   ")"};
  }

  template <class... Args>
  static LuaTestResult expression(fmt::format_string<Args...> code, Args&&... args) {
    return LuaTest{fmt::format(code, std::forward<Args>(args)...), false};
  }

  std::string name() const { return lua_string(value_text(rules_, test_)); }
  std::string range() const { return lua_string(name_of(test_.range)); }
  bool is_of_city() const { return test_.range == Range::city; }
  bool is_beyond_tiles() const { return test_.range >= Range::city; }
  bool is_event(Event event) const { return event_ == id_of(event); }
  bool always_has_city() const {
    return event_ && rules_.events[event_].parts.contains(ContextSlot::city) &&
           !is_event(Event::unit_moved);
  }

  std::string comparison() const {
    const std::string_view sign = name_of(test_.comparison);
    const bool is_equality = test_.comparison <= Comparison::not_equal;
    const std::string_view equality = test_.comparison == Comparison::equal ? "==" : "~=";
    return fmt::format("{} {}", is_equality ? equality : sign, test_.threshold);
  }

  /// Adds a Lua set of the names of the definitions that pass, and gives the code that refers to
  /// it.
  template <class Definition>
  std::string passing_set(const DefinitionCatalog<Definition>& catalog) {
    std::vector<std::string> names;
    for (const Id<Definition> id : catalog.ids()) {
      if (passes(rules_, test_, id) == true) {
        names.push_back(lua_string(catalog[id].name));
      }
    }
    return tables_.lists.add(fmt::format("{} {}", name_of(test_.kind), value_text(rules_, test_)),
                             fmt::format("set_of({})", lua_table(names)));
  }

  std::string single_name_set() const { return fmt::format("set_of({{ {} }})", name()); }

  /// Tests whether the event is about a thing of this kind whose name is in the set.
  static LuaTestResult event_is_about(std::string_view kind, const std::string& names) {
    return call("about", lua_string(kind), names);
  }

  /// Has the server test the requirement, through an effect that the script reads. See probes.hpp.
  LuaTestResult probe() { return probe(test_); }
  LuaTestResult probe(const Requirement& test) {
    if (!is_stock(test)) {
      return unsupported();
    }
    if (!tables_.probes.are_available()) {
      return std::string(RequirementProbes::unavailable_reason);
    }
    return call(test.range >= Range::player ? "player_probe" : "city_probe",
                tables_.probes.add(test));
  }

  /// Adds the probe by which the script finds the players of a team or an alliance, for a test that
  /// it makes on each of them itself.
  LuaTestResult with_range_probe(LuaTestResult test) {
    if (test_.range != Range::team && test_.range != Range::alliance) {
      return test;
    }
    if (!tables_.probes.are_available()) {
      return std::string(RequirementProbes::unavailable_reason);
    }
    tables_.probes.add_range(test_.range);
    return test;
  }

  LuaTestResult tech() {
    if (test_.range == Range::local) {
      return local_tech(single_name_set());
    }
    return test_.range == Range::player ? call("tech", name()) : probe();
  }

  /// Under an event other than Tech_Researched, Local means the tech being researched, which a
  /// script cannot see.
  LuaTestResult local_tech(const std::string& names) const {
    return is_event(Event::tech_researched) ? event_is_about("Tech", names) : unsupported();
  }

  /// The script fires City_Turn after the next turn has begun, when each city is a turn older.
  LuaTestResult age() {
    if (test_.range == Range::local) {
      return unsupported();
    }
    Requirement later = test_;
    later.value += is_event(Event::city_turn) && is_of_city() ? 1 : 0;
    return probe(later);
  }

  LuaTestResult player_flag() {
    switch (test_.as<PlayerFlag>()) {
      case PlayerFlag::ai: return expression("not e.player:is_human()");
      case PlayerFlag::scenario_reserved: return LuaTest{"false"};
      case PlayerFlag::first_city: break;
    }
    return unsupported();
  }

  LuaTestResult player_state() const {
    return test_.as<PlayerState>() == PlayerState::barbarian ? LuaTest{"is_barbarian(e.player)"}
                                                             : call("has_capital");
  }

  LuaTestResult min_culture() {
    if (test_.range != Range::trade_route) {
      return with_range_probe(call("min_culture", test_.value, range()));
    }
    // Freeciv 3.0 never answers this with no.
    const LuaTestResult probed = probe();
    return probed ? expression("{} or nil", probed->code) : probed;
  }

  LuaTestResult variable() {
    const std::string variable = lua_string(rules_.variables[test_.as<RuleVariableId>()].name);
    if (test_.comparison == Comparison::not_equal && test_.threshold == 0) {
      return with_range_probe(call("variable", variable, range()));
    }
    return with_range_probe(call("variable", variable, range(),
                                 fmt::format("function(n) return n {} end", comparison())));
  }

  /// A script can ask for an effect of a player, or of a city with its centre.
  LuaTestResult effect() const {
    const auto type = test_.as<EffectType>();
    const ContextSlots parts = event_ ? rules_.events[event_].parts : ContextSlots();
    bool is_supported = info_of(type).dialects.contains(Dialect::v3_0);
    for (const Effect& effect : rules_.effects) {
      for_each_atom(effect.condition, [&](const Condition& atom) {
        const ContextSlots read =
            effect.type == type ? slots_read(atom.requirement) & parts : ContextSlots();
        is_supported = is_supported &&
                       !read.intersects({ContextSlot::unit, ContextSlot::unit_type,
                                         ContextSlot::other_player, ContextSlot::building}) &&
                       (!read.contains(ContextSlot::tile) || always_has_city());
      });
    }
    if (!is_supported) {
      return unsupported();
    }
    return expression("req.effect(e, \"{}\") {}", name_of(type), comparison());
  }

  LuaTestResult building() {
    if (test_.range == Range::local) {
      return event_is_about("Building", single_name_set());
    }
    if (test_.range == Range::cardinal || test_.range == Range::adjacent) {
      return LuaTest{"false"};
    }
    if (test_.survives || test_.range == Range::trade_route) {
      return probe();
    }
    return with_range_probe(call("building", name(), range()));
  }

  LuaTestResult city_status() const {
    const auto status = test_.as<CityStatus>();
    const bool counts_citizens = rules_.citizens.nationality && rules_.citizens.partisans_pct > 0;
    if (is_of_city() && status == CityStatus::owned_by_original) {
      return expression("e.city and e.city.original == e.city.owner");
    }
    if (is_of_city() && status == CityStatus::loyal && !counts_citizens) {
      return expression("e.city and e.city.original == e.player");
    }
    return unsupported();
  }

  LuaTestResult terrain() { return call("terrain_in", passing_set(rules_.terrains), range()); }

  LuaTestResult extra() {
    if (test_.range == Range::local && (is_event(Event::hut) || is_event(Event::hut_frighten))) {
      return unsupported();
    }
    return test_.range == Range::local ? maybe()
                                       : call("extra_in", passing_set(rules_.extras), range());
  }

  LuaTestResult city_tile() const {
    if (test_.as<CityTileProperty>() == CityTileProperty::center) {
      return call("city_centre", range());
    }
    // A city's centre is always claimed.
    return test_.as<CityTileProperty>() == CityTileProperty::claimed && always_has_city()
               ? expression("e.tile and true")
               : unsupported();
  }

  LuaTestResult unit_state() {
    switch (test_.as<UnitState>()) {
      case UnitState::transported: return call("is_transported");
      case UnitState::transporting: return call("is_transporting");
      case UnitState::has_home_city: return call("has_home");
      case UnitState::on_livable_tile: return call("can_live_here");
      case UnitState::on_native_tile:
      case UnitState::in_native_extra: return call("in_habitat", habitats());
      case UnitState::on_domestic_tile:
      case UnitState::moved_this_turn: break;
    }
    return unsupported();
  }

  std::string habitats() {
    const bool of_bases = test_.as<UnitState>() == UnitState::in_native_extra;
    std::vector<std::string> habitats;
    for (const UnitClassId id : rules_.unit_classes.ids()) {
      const auto is_member = [&](const UnitType& type) { return type.unit_class == id; };
      const auto is_native = [&](const Terrain& terrain) {
        return !of_bases && terrain.native_to.contains(id);
      };
      const auto makes_native = [&](const Extra& extra) {
        return extra.native_to.contains(id) &&
               (of_bases ? extra.base.has_value() : extra.flags.contains(ExtraFlag::native_tile));
      };
      habitats.push_back(lua_block(std::array{"types = " + lua_set(rules_.unit_types, is_member),
                                              "terrains = " + lua_set(rules_.terrains, is_native),
                                              "extras = " + lua_set(rules_.extras, makes_native)}));
    }
    return tables_.lists.add(value_text(rules_, test_), lua_block(habitats));
  }

  LuaScriptTables& tables_;
  const Ruleset& rules_;
  const Requirement& test_;
  EventId event_;
};

}  // namespace

LuaTestResult lua_requirement(LuaScriptTables& tables, const Requirement& test, EventId event) {
  return RequirementWriter(tables, test, event).write();
}

}  // namespace civrules::author
