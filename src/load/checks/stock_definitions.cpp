#include <algorithm>

#include "load/checks/server_checks.hpp"
#include "load/steps.hpp"
#include "rules/conditions/definition_tests.hpp"

// Reports what Freeciv 3.0 to 3.2 refuse in a ruleset as a whole. A plugin may fix such a fault,
// but its own definitions are not checked.

namespace civrules::load {
namespace {

using Kind = RequirementKind;

class StockDefinitionChecker {
 public:
  explicit StockDefinitionChecker(RulesetLoader& loader)
      : loader_(loader), rules_(loader.rules), report_(loader.report) {}

  void check() {
    check_effects();
    check_stock_enablers(loader_);
    for_each_own(SectionTopic::tech, rules_.techs, &StockDefinitionChecker::check_tech);
    for_each_own(SectionTopic::building, rules_.buildings, &StockDefinitionChecker::check_building);
    for_each_own(SectionTopic::unit_type, rules_.unit_types,
                 &StockDefinitionChecker::check_unit_type);
    for_each_own(SectionTopic::unit_class, rules_.unit_classes,
                 &StockDefinitionChecker::check_unit_class);
    for_each_own(SectionTopic::terrain, rules_.terrains, &StockDefinitionChecker::check_terrain);
    for_each_own(SectionTopic::road, rules_.extras, &StockDefinitionChecker::check_road);
    for_each_own(SectionTopic::nation, rules_.nations, &StockDefinitionChecker::check_nation);
    check_start();
    check_roles();
    check_styles();
  }

 private:
  template <class Definition>
  void for_each_own(SectionTopic topic, const DefinitionCatalog<Definition>& catalog,
                    void (StockDefinitionChecker::*check_one)(const TopicSection&,
                                                              const Definition&)) {
    for (const TopicSection& section : loader_.sections(topic)) {
      if (section.id >= 0 && section.mode().stock) {
        (this->*check_one)(section, catalog[Id<Definition>(section.id)]);
      }
    }
  }
  Span start_of(RulesetPart part) const { return {loader_.ruleset_package().find(part)->file}; }
  const UnitType* first_with(UnitRole role) const {
    const auto found = std::ranges::find_if(
        rules_.unit_types, [&](const UnitType& type) { return type.roles.contains(role); });
    return found == rules_.unit_types.end() ? nullptr : &*found;
  }

  bool is_later() const { return rules_.dialect > Dialect::v3_0; }

  void check_effects() {
    using enum EffectType;
    constexpr BitSet<EffectType, effect_type_count> switches{
        any_government,     capital_city,      enable_nuke,       enable_space,   have_embassies,
        have_contacts,      no_anarchy,        nuke_proof,        reveal_cities,  reveal_map,
        size_unlimit,       ss_structural,     ss_component,      no_unhappy,     rapture_grow,
        has_senate,         inspire_partisans, happiness_to_gold, fanatics,       no_diplomacy,
        gov_center,         not_tech_source,   victory,           irrig_possible, mining_possible,
        transform_possible, irrig_tf_possible, mining_tf_possible};
    BitSet<EffectType, effect_type_count> raised;
    for (const Effect& effect : rules_.effects) {
      raised.set(effect.type, raised.contains(effect.type) || effect.value > 0);
    }
    for (const Effect& effect : rules_.effects) {
      if (effect.plugin || effect.section.empty()) {
        continue;
      }
      const bool is_rank = effect.type == capital_city && is_later();
      if (effect.value < 0 && !is_rank && (switches - raised).contains(effect.type)) {
        report_.error(code::bad_value, effect.span,
                      "{} is either on or off, and no effect turns on what this turns off",
                      name_of(effect.type));
      }
      if (effect.type == inspire_partisans && effect.value > 0 &&
          first_with(UnitRole::partisan) == nullptr) {
        report_.error(code::incomplete_rules, effect.span,
                      "Inspire_Partisans needs a unit type with the role Partisan");
      }
    }
  }

  void check_tech(const TopicSection& section, const Tech& tech) {
    constexpr RequirementKinds unchanging{
        Kind::none,           Kind::nation,        Kind::nation_group,
        Kind::style,          Kind::topology,      Kind::action,
        Kind::output_type,    Kind::specialist,    Kind::ai,
        Kind::server_setting, Kind::city_tile,     Kind::unit_type,
        Kind::unit_flag,      Kind::unit_class,    Kind::unit_class_flag,
        Kind::building_genus, Kind::building_flag, Kind::original_owner};
    for (const ConditionLiteral& row : literals(tech.research_reqs)) {
      const Kind kind = row.requirement().kind;
      const bool can_change =
          !unchanging.contains(kind) || row.requirement().range == Range::alliance;
      if (can_change && info_of(kind).dialects != dialects::ours) {
        report_.error(code::bad_value, row.atom->span,
                      "research_reqs cannot hold a {} requirement, which can change during a game",
                      name_of(kind));
      }
    }
    const auto message = section.string("bonus_message");
    const std::size_t slot = message ? message->text.find("%s") : 0;
    if (message && (slot == std::string_view::npos || slot != message->text.rfind("%s"))) {
      report_.error(code::bad_value, message->span, "a bonus_message must have exactly one %s");
    }
  }

  void check_building(const TopicSection& section, const Building& building) {
    const auto expect_genus = [&](bool applies, BuildingGenus genus, std::string_view what) {
      if (applies && building.genus != genus) {
        report_.error(code::bad_value, section.span_of("genus"), "{} must be of the genus {}", what,
                      name_of(genus));
      }
    };
    const bool from_3_2 = rules_.dialect >= Dialect::v3_2;
    const bool is_free = from_3_2 ? building.genus != BuildingGenus::improvement
                                  : is_later() && building.is_wonder();
    if (is_free && section.record().integer("upkeep").value_or(0) != 0) {
      report_.error(code::bad_value, section.span_of("upkeep"),
                    "a building of the genus {} cannot have upkeep", name_of(building.genus));
    }
    expect_genus(building.flags.contains(BuildingFlag::gold),
                 from_3_2 ? BuildingGenus::convert : BuildingGenus::special,
                 "a building with the flag Gold");
    expect_genus(building.flags.contains(BuildingFlag::disaster_proof), BuildingGenus::improvement,
                 "a building with the flag DisasterProof");
    expect_genus(spaceship_parts_.contains(BuildingId(section.id)), BuildingGenus::special,
                 "a part of a spaceship");
  }

  BuildingSet find_spaceship_parts() const {
    BuildingSet parts;
    for (const Effect& effect : rules_.effects) {
      if (effect.type < EffectType::ss_structural || effect.type > EffectType::ss_module) {
        continue;
      }
      for (const ConditionLiteral& row : literals(effect.condition)) {
        if (row.present && row.requirement().kind == Kind::building &&
            row.requirement().range <= Range::city) {
          parts.insert(row.requirement().as<BuildingId>());
        }
      }
    }
    return parts;
  }

  /// Reports missing keys that Freeciv requires although civrules does not need them.
  static void expect_keys(const TopicSection& section, std::span<const std::string_view> strings,
                          std::span<const std::string_view> numbers = {}) {
    for (const std::string_view key : strings) {
      section.expect_key(key, syntax::EntryValue::Kind::string);
    }
    for (const std::string_view key : numbers) {
      section.expect_key(key, syntax::EntryValue::Kind::integer);
    }
  }

  bool can_found_cities(UnitTypeId type) const {
    return std::ranges::any_of(rules_.enablers, [&](const ActionEnabler& enabler) {
      return enabler.action == id_of(Action::found_city) &&
             std::ranges::none_of(literals(enabler.actor), [&](const ConditionLiteral& row) {
               return excludes_unit_type(rules_, row, type);
             });
    });
  }

  void check_unit_type(const TopicSection& section, const UnitType& type) {
    expect_keys(section, name_list("graphic"));
    constexpr int longest_paradrop = 65'534;
    if (section.record().integer("firepower").value_or(1) < 1) {
      report_
          .error(code::bad_value, section.span_of("firepower"), "\"firepower\" must be at least 1")
          .hint("a unit that cannot attack has an \"attack\" of 0");
    }
    if (const int range = section.record().integer("paratroopers_range").value_or(0);
        range < 0 || range > longest_paradrop) {
      report_.error(code::bad_value, section.span_of("paratroopers_range"),
                    "\"paratroopers_range\" must be from 0 to {}", longest_paradrop);
    }
    if (section.record().integer("city_size").value_or(1) != type.city_size &&
        can_found_cities(UnitTypeId(section.id))) {
      report_.error(code::bad_value, section.span_of("city_size"),
                    "a unit that founds cities needs a \"city_size\" from 1 to {}",
                    limits::city_size);
    }
    if (type.flags.contains(UnitFlag::spy) && !type.flags.contains(UnitFlag::diplomat)) {
      report_.error(code::incomplete_rules, section.span_of("flags"),
                    "the flag Spy needs the flag Diplomat too");
    }
  }

  bool is_native_to_some(UnitClassId unit_class, bool water_only) const {
    return std::ranges::any_of(rules_.terrains,
                               [&](const Terrain& terrain) {
                                 return terrain.native_to.contains(unit_class) &&
                                        (terrain.is_water() || !water_only);
                               }) ||
           std::ranges::any_of(rules_.extras, [&](const Extra& extra) {
             return extra.flags.contains(ExtraFlag::native_tile) &&
                    extra.native_to.contains(unit_class);
           });
  }

  void check_unit_class(const TopicSection& section, const UnitClass& unit_class) {
    if (!unit_class.flags.contains(UnitClassFlag::build_anywhere) &&
        !is_native_to_some(UnitClassId(section.id), false)) {
      report_
          .error(code::incomplete_rules, section.span(), "the unit class \"{}\" can exist nowhere",
                 unit_class.name)
          .hint("list it under native_to of some terrain");
    }
  }

  void check_terrain(const TopicSection& section, const Terrain& terrain) {
    expect_keys(section, name_list("class", "identifier"),
                name_list("base_time", "transform_time", "color.r", "color.g", "color.b"));
    const Terrain& first =
        *std::ranges::find(rules_.terrains, terrain.identifier, &Terrain::identifier);
    if (&first != &terrain) {
      report_
          .error(code::duplicate, section.span_of("identifier"), "\"{}\" has this identifier too",
                 first.name)
          .also(first.span, "it is defined here");
    }
    if (terrain.animal &&
        !terrain.native_to.contains(rules_.unit_types[terrain.animal].unit_class)) {
      report_.error(code::bad_value, section.span_of("animal"),
                    "this animal is not native to \"{}\"", terrain.name);
    }
  }

  void check_road(const TopicSection& section, const Extra& extra) {
    for (const ExtraId id : extra.road->integrates) {
      const Extra& other = rules_.extras[id];
      if (id.value() != section.id &&
          !(other.road && other.road->integrates.contains(ExtraId(section.id)))) {
        report_
            .error(code::incomplete_rules, section.span_of("integrates"),
                   "\"{}\" must be a road that integrates with \"{}\" in turn", other.name,
                   extra.name)
            .also(other.span, "it is defined here");
      }
    }
  }

  void check_roots(const std::vector<TechId>& given, Span span) {
    const auto is_initial = [&](TechId tech) {
      return tech == tech_none ||
             std::ranges::count(given, tech) + std::ranges::count(rules_.start.techs, tech) > 0;
    };
    for (const TechId id : given) {
      const Tech& tech = rules_.techs[id];
      if (tech.root_req && !is_initial(tech.root_req)) {
        report_.error(code::incomplete_rules, span,
                      "the initial tech \"{}\" needs its root_req \"{}\" too", tech.name,
                      rules_.techs[tech.root_req].name);
      }
    }
  }

  void check_nation(const TopicSection& section, const Nation& nation) {
    if (nation.init_government && nation.init_government == rules_.revolution_government) {
      report_.error(code::bad_value, section.span_of("init_government"),
                    "a nation cannot start with the government of revolutions");
    }
    if (!nation.init_techs.empty()) {
      check_roots(nation.init_techs, section.span_of("init_techs"));
    }
  }

  void check_start() {
    for (const FieldReader& options :
         loader_.named_sections(RulesetPart::game, "options", PluginFileScope::file_of_that_name)) {
      check_roots(rules_.start.techs, options.span_of("global_init_techs"));
    }
    if (!rules_.revolution_government) {
      report_.error(code::missing_key, start_of(RulesetPart::governments),
                    "this file has no [governments] with \"during_revolution\"");
    } else if (rules_.start.government == rules_.revolution_government) {
      report_.error(code::bad_value, rules_.governments[rules_.start.government].span,
                    "the government of revolutions cannot be the default_government too");
    }
  }

  void check_roles() {
    const Span file = start_of(RulesetPart::units);
    if (std::ranges::none_of(rules_.unit_types,
                             [](auto& type) { return type.flags.contains(UnitFlag::settlers); })) {
      report_.error(code::incomplete_rules, file, "no unit type has the flag Settlers");
    }
    for (const UnitRole role :
         {UnitRole::explorer_start_unit, UnitRole::ferryboat, UnitRole::first_build}) {
      if (is_later() && first_with(role) == nullptr) {
        report_.error(code::incomplete_rules, file, "no unit type has the role {}", name_of(role));
      }
    }
    for (const UnitRole role : {UnitRole::ferryboat, UnitRole::barbarian_boat}) {
      const UnitType* boat = first_with(role);
      if (boat != nullptr && !is_native_to_some(boat->unit_class, true)) {
        report_.error(code::bad_value, boat->span, "the first {} must be able to move at sea",
                      name_of(role));
      }
    }
    if (first_with(UnitRole::barbarian) == nullptr) {
      return;
    }
    for (const UnitRole role : {UnitRole::barbarian_leader, UnitRole::barbarian_build,
                                UnitRole::barbarian_boat, UnitRole::barbarian_sea}) {
      if (first_with(role) == nullptr) {
        report_.error(code::incomplete_rules, first_with(UnitRole::barbarian)->span,
                      "barbarians need a unit type with the role {}", name_of(role));
      }
    }
    for (const UnitType& type : rules_.unit_types) {
      if (type.roles.contains(UnitRole::barbarian_boat)) {
        check_barbarian_boat(type);
      }
    }
  }

  void check_barbarian_boat(const UnitType& boat) {
    constexpr Flags<UnitRole> crew{UnitRole::barbarian_leader, UnitRole::barbarian_sea,
                                   UnitRole::barbarian_sea_tech};
    if (boat.transport_capacity < 2) {
      report_.error(code::bad_value, boat.span, "a BarbarianBoat must carry at least two units");
    }
    for (const UnitType& type : rules_.unit_types) {
      if (type.roles.intersects(crew) && !boat.cargo.contains(type.unit_class)) {
        report_.error(code::bad_value, boat.span, "this BarbarianBoat cannot carry \"{}\"",
                      type.name);
      }
    }
  }

  /// Each style needs a basic city style: one that requires nothing but that style.
  void check_styles() {
    for (const TopicSection& section : loader_.sections(SectionTopic::style)) {
      const auto is_basic = [&](const TopicSection& city_style) {
        const std::vector<FieldReader> rows = city_style.rows("reqs");
        return !rows.empty() && std::ranges::all_of(rows, [&](const FieldReader& row) {
          return same_name(row.record().string("type").value_or(""), name_of(Kind::style)) &&
                 find_value(rules_, RequirementValueKind::style,
                            row.record().string("name").value_or("")) == section.id;
        });
      };
      if (section.id >= 0 && section.mode().stock &&
          std::ranges::none_of(loader_.sections(SectionTopic::city_style), is_basic)) {
        report_.error(code::incomplete_rules, section.span(), "this style has no basic city style")
            .hint("add a [citystyle_*] whose only requirement is this Style");
      }
    }
  }

  RulesetLoader& loader_;
  const Ruleset& rules_;
  Report& report_;
  BuildingSet spaceship_parts_ = find_spaceship_parts();
};

}  // namespace

void check_stock_definitions(RulesetLoader& loader) {
  StockDefinitionChecker(loader).check();
}

}  // namespace civrules::load
