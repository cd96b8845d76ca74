#include "author/export/lua/requirements.hpp"

#include <fmt/core.h>

#include "author/export/lua/discoveries.hpp"
#include "author/export/lua/formulas.hpp"
#include "author/export/sections/stock_lists.hpp"
#include "author/versions_text.hpp"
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
      case Kind::action: return expression("e.kind == \"Action\" and e.about == {}", action_name());
      case Kind::reason: return expression("e.reason and e.reason == {}", name());
      // No event's context has an output type or a specialist.
      case Kind::output_type:
      case Kind::specialist: return LuaTest{"false"};
      case Kind::undecided:
      case Kind::max_distance_sq:
      case Kind::tile_relation:
      case Kind::vision_layer:
      case Kind::intelligence: return maybe();

      case Kind::tech: return tech();
      case Kind::tech_flag: return is_local ? local_tech(passing_set(rules_.techs)) : probe();
      case Kind::min_techs: return min_techs();
      case Kind::government: return is_local ? event_is_about("Gov", single_name_set()) : probe();
      case Kind::achievement:
        return is_local ? event_is_about("Achievement", single_name_set()) : probe();
      case Kind::disaster: return event_is_about("Disaster", single_name_set());
      case Kind::diplomacy: return is_local ? unit_probe("relation") : probe();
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
      case Kind::variable:
        return is_local ? event_is_about("Variable", single_name_set()) : variable();
      case Kind::effect: return effect();

      case Kind::building:
      case Kind::site: return building();
      case Kind::building_genus: return event_is_about("Building", passing_set(rules_.buildings));
      case Kind::building_flag:
        return is_local ? event_is_about("Building", passing_set(rules_.buildings)) : probe();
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
      case Kind::min_foreign_pct:
      case Kind::counter: return probe();
      case Kind::min_veteran:
      case Kind::min_move_frags:
      case Kind::min_hit_points:
      case Kind::form_age:
      case Kind::activity: return unit_probe();

      case Kind::discovery:
        return is_local ? event_is_about("Discovery", single_name_set())
                        : group("held_" + value_text(rules_, test_));
      case Kind::knowledge:
        return group("value_" + rules_.knowledges[test_.as<CityKnowledgeId>()].name);
      case Kind::group_skill:
      case Kind::group_activity:
      case Kind::group_property:
        return group("trait_" + trait_key(rules_, test_.as<CityTraitId>()));
      case Kind::population: return population();
      case Kind::cell:
        return call("cell", tables_.refer_to(test_.as<CellQuantityId>()), test_of_number());

      case Kind::diplomacy_tile:
      case Kind::diplomacy_tile_other:
      case Kind::diplomacy_unit:
      case Kind::diplomacy_unit_other:
      case Kind::min_latitude:
      case Kind::max_latitude:
      case Kind::max_region_tiles:
      case Kind::main_biome:
      // The caller writes this one.
      case Kind::formula: break;
    }
    return unsupported();
  }

 private:
  static LuaTestResult maybe() { return LuaTest{"nil"}; }

  LuaTestResult unsupported() const {
    return fmt::format("a script of {} has no means to test {}", server_name(rules_.dialect),
                       describe(rules_, test_));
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

  std::string action_name() const {
    return lua_string(stock_value_text(rules_, test_).value_or(""));
  }
  std::string comparison() const {
    return fmt::format("{} {}", lua_operator(test_.comparison), test_.threshold);
  }
  bool asks_if_set() const {
    return test_.comparison == Comparison::not_equal && test_.threshold == 0;
  }
  std::string test_of_number() const {
    return fmt::format("function(n) return n {} end", comparison());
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
    return probe(test, test.range >= Range::player ? "player_probe" : "city_probe");
  }
  /// Scripts can ask for a unit's effects from 3.1 on.
  LuaTestResult unit_probe(std::string_view function = "unit_probe") {
    return rules_.dialect > Dialect::v3_0 ? probe(test_, function) : unsupported();
  }
  LuaTestResult probe(const Requirement& test, std::string_view function) {
    if (!is_stock(rules_, test)) {
      return unsupported();
    }
    if (!tables_.probes.are_available()) {
      return std::string(RequirementProbes::unavailable_reason);
    }
    return call(function, tables_.probes.add(test));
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

  /// The server's own count for the world is one short, and starts anew when a game is loaded.
  LuaTestResult min_techs() {
    if (test_.range != Range::world) {
      return test_.range == Range::player ? probe() : maybe();
    }
    list_all_techs(tables_);
    return call("min_techs_of_world", test_.value);
  }

  /// Under an event other than Tech_Researched, Local means the tech being researched, which a
  /// script cannot see.
  LuaTestResult local_tech(const std::string& names) const {
    return is_event(Event::tech_researched) ? event_is_about("Tech", names) : unsupported();
  }

  /// The script sees to the end of a turn after the next has begun, when each city is a turn older.
  LuaTestResult age() {
    if (!is_of_city()) {
      return test_.range == Range::local ? unit_probe() : probe();
    }
    Requirement later = test_;
    ++later.value;
    const LuaTestResult now = probe();
    return now ? call("city_probe", fmt::format("past_date and {} or {}", tables_.probes.add(later),
                                                tables_.probes.add(test_)))
               : now;
  }

  LuaTestResult group(const std::string& key) {
    tables_.needs_discoveries = true;
    return with_range_probe(asks_if_set()
                                ? call("group", lua_string(key), range())
                                : call("group", lua_string(key), range(), test_of_number()));
  }

  LuaTestResult population() const {
    return is_of_city()
               ? expression("e.city and 5000 * e.city.size * (e.city.size + 1) >= {}", test_.value)
               : unsupported();
  }

  LuaTestResult player_flag() {
    switch (test_.as<PlayerFlag>()) {
      case PlayerFlag::ai: return expression("e.player and not e.player:is_human()");
      case PlayerFlag::scenario_reserved: return LuaTest{"false"};
      case PlayerFlag::first_city: break;
    }
    return probe();
  }

  LuaTestResult player_state() const {
    return test_.as<PlayerState>() == PlayerState::barbarian
               ? expression("e.player and is_barbarian(e.player)")
               : call("has_capital");
  }

  LuaTestResult min_culture() {
    if (test_.range != Range::trade_route) {
      return with_range_probe(call("min_culture", test_.value, range()));
    }
    const LuaTestResult probed = probe();
    return probed && rules_.semantics.routes_leave_maybe ? expression("{} or nil", probed->code)
                                                         : probed;
  }

  LuaTestResult variable() {
    const std::string variable = lua_string(rules_.variables[test_.as<RuleVariableId>()].name);
    return with_range_probe(asks_if_set() ? call("variable", variable, range())
                                          : call("variable", variable, range(), test_of_number()));
  }

  /// A script can ask for an effect of a player, or of a city with its centre.
  LuaTestResult effect() const {
    const auto type = test_.as<EffectType>();
    const ContextSlots parts = event_ ? rules_.events[event_].parts
                                      : ContextSlots{ContextSlot::unit, ContextSlot::unit_type,
                                                     ContextSlot::other_player, ContextSlot::tile};
    bool is_supported = info_of(type).dialects.contains(rules_.dialect);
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

  LuaTestResult city_status() {
    const auto status = test_.as<CityStatus>();
    const bool counts_citizens = rules_.citizens.nationality && rules_.citizens.partisans_pct > 0;
    if (is_of_city() && status == CityStatus::owned_by_original) {
      return expression("e.city and e.city.original == e.city.owner");
    }
    if (is_of_city() && status == CityStatus::loyal && !counts_citizens) {
      return expression("e.city and e.city.original == e.player");
    }
    return probe();
  }

  LuaTestResult terrain() { return call("terrain_in", passing_set(rules_.terrains), range()); }

  LuaTestResult extra() {
    return test_.range == Range::local ? event_is_about("Extra", passing_set(rules_.extras))
                                       : call("extra_in", passing_set(rules_.extras), range());
  }

  LuaTestResult city_tile() const {
    if (test_.as<CityTileProperty>() == CityTileProperty::center) {
      return call("city_centre", range());
    }
    if (test_.as<CityTileProperty>() == CityTileProperty::claimed &&
        rules_.dialect > Dialect::v3_0) {
      return call("is_claimed", range());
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
    return unit_probe();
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
