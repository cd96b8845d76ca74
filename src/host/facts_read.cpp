#include "host/facts_read.hpp"

#include <map>

namespace civrules::host {
namespace {

// These give the names of facts, between spaces.

std::string_view facts_of(Relation relation) {
  switch (relation) {
    case Relation::gives_shared_vision:
    case Relation::receives_shared_vision: return "player.shared_vision";
    case Relation::has_real_embassy:
    case Relation::hosts_real_embassy: return "player.embassy";
    case Relation::has_embassy:
    case Relation::hosts_embassy: return "player.embassy player.diplomacy";
    case Relation::has_team_embassy:
    case Relation::hosts_team_embassy: return "player.embassy player.diplomacy player.team";
    case Relation::has_casus_belli:
    case Relation::provided_casus_belli: return "player.casus_belli";
    case Relation::has_contact: return "player.contact";
    case Relation::foreign: return "";
    default: return "player.diplomacy";
  }
}

std::string_view facts_of(CityStatus status, const Ruleset& rules) {
  if (status == CityStatus::loyal && rules.citizens.nationality &&
      rules.citizens.partisans_pct > 0) {
    return "city.citizens city.size";
  }
  const bool by_founder = status == CityStatus::loyal || status == CityStatus::owned_by_original;
  return by_founder ? "city.founder" : "city.status";
}

std::string_view facts_of(CityTile test) {
  switch (test) {
    case CityTile::center: return "city.tile";
    case CityTile::claimed: return "tile.owner";
    case CityTile::extras_owned: return "tile.extras_owner";
    case CityTile::worked: return "tile.worked_by";
    default: return "city.tile tile.terrain";
  }
}

std::string_view facts_of(UnitState state) {
  switch (state) {
    case UnitState::transported:
    case UnitState::transporting: return "unit.transport";
    case UnitState::has_home_city: return "unit.home";
    case UnitState::moved_this_turn: return "unit.moved";
    case UnitState::on_domestic_tile: return "unit.tile tile.owner";
    default: return "unit.tile tile.terrain tile.extra";
  }
}

std::string_view facts_of(PlayerFlag flag) {
  switch (flag) {
    case PlayerFlag::ai: return "player.ai_level";
    case PlayerFlag::first_city: return "player.had_first_city";
    default: return "";
  }
}

std::string_view facts_of_age(Range range) {
  switch (range) {
    case Range::local: return "world.turn unit.turn_born";
    case Range::city: return "world.turn city.turn_founded";
    default: return "player.age";
  }
}

std::string_view facts_of(Range range) {
  switch (range) {
    case Range::trade_route: return "city.route";
    case Range::continent: return "city.tile tile.terrain";
    case Range::team: return "player.team";
    case Range::alliance: return "player.diplomacy";
    default: return "";
  }
}

std::string_view facts_of(const Requirement& requirement, const Ruleset& rules) {
  using enum RequirementKind;
  const bool local = requirement.range == Range::local;
  // At Local, these test a part of the context.
  const auto unless_local = [&](std::string_view facts) { return local ? "" : facts; };
  switch (requirement.kind) {
    case tech:
    case tech_flag: return local ? "player.researching" : "player.tech";
    case min_techs: return "player.tech";
    case future_techs: return "player.future_techs";
    case government: return unless_local("player.government");
    case achievement: return unless_local("player.achievement");
    case style: return "player.style";
    case ai: return "player.ai_level";
    case nation:
    case nation_group: return "player.nation";
    case player_flag: return facts_of(requirement.as<PlayerFlag>());
    case player_state:
      return requirement.as<PlayerState>() == PlayerState::barbarian ? "player.barbarian" : "";
    case diplomacy: return facts_of(requirement.as<Relation>());
    case diplomacy_tile:
    case diplomacy_tile_other: return "tile.owner";
    case diplomacy_unit:
    case diplomacy_unit_other:
    case max_units_on_tile: return "unit.tile";
    case max_top_units_on_tile: return "unit.tile unit.transport";
    case building:
    case site:
    case building_flag: return unless_local("city.building");
    case min_size:
    case population: return "city.size";
    case min_culture:
      return requirement.range >= Range::player ? "city.history player.history" : "city.history";
    case min_foreign_pct: return "city.citizens city.size";
    case nationality: return "city.citizens player.nation";
    case original_owner: return "city.founder player.nation";
    case city_status: return facts_of(requirement.as<CityStatus>(), rules);
    case good: return "city.route city.route_goods";
    case counter: return "city.counter";
    case age: return facts_of_age(requirement.range);
    case terrain:
    case terrain_class:
    case terrain_flag:
    case terrain_alter:
    case max_region_tiles:
    case tile_relation: return "tile.terrain";
    case extra:
    case extra_flag:
    case road_flag:
    case base_flag: return unless_local("tile.extra");
    case city_tile: return facts_of(requirement.as<CityTile>());
    case city_nearby: return "city.tile";
    case unit_type:
    case unit_flag:
    case unit_class:
    case unit_class_flag: return unless_local("unit.tile");
    case unit_state: return facts_of(requirement.as<UnitState>());
    case min_veteran: return "unit.veteran";
    case min_move_frags: return "unit.moves";
    case min_hit_points: return "unit.hit_points";
    case form_age: return "world.turn unit.turn_formed";
    case activity: return "unit.activity";
    case min_year: return "world.year";
    case min_calendar_fragment: return "world.fragment";

    // These read the context, the shape of the map, what the engine keeps, or facts with a name.
    case none:
    case min_cities:
    case building_genus:
    case min_latitude:
    case max_latitude:
    case max_distance_sq:
    case action:
    case output_type:
    case specialist:
    case vision_layer:
    case intelligence:
    case topology:
    case server_setting:
    case event:
    case disaster:
    case variable:
    case effect:
    case discovery:
    case knowledge:
    case group_skill:
    case group_activity:
    case group_property:
    case cell:
    case main_biome:
    case undecided: break;
  }
  return "";
}

/// Whether the kind tests a terrain or its extras, which at City means those of the city's area.
bool tests_ground(RequirementKind kind) {
  using enum RequirementKind;
  constexpr BitSet<RequirementKind, requirement_kind_count> kinds{
      terrain, terrain_class, terrain_flag, terrain_alter, extra, extra_flag, road_flag, base_flag};
  return kinds.contains(kind);
}

class FactFinder {
 public:
  FactFinder(const Rulebook& book, bool with_map)
      : book_(book), rules_(book.rules()), with_map_(with_map) {}

  std::vector<FactRead> read_all() {
    read_effects();
    read_lists();
    read_discoveries();
    std::vector<FactRead> all;
    for (const auto& [key, span] : found_) {
      all.push_back({key.first, key.second, span});
    }
    return all;
  }

 private:
  void note(std::string_view facts, Span span, const std::string& name = {}) {
    for (const std::string_view fact : split(facts, ' ')) {
      if (!fact.empty()) {
        found_.try_emplace({fact, name}, span);
      }
    }
  }

  void note(CellQuantityId quantity, bool adjacent, Span span) {
    if (with_map_) {
      note("city.tile tile.terrain", span);
    } else {
      note(adjacent ? "city.adjacent_cell" : "city.cell", span,
           book_.name(Kind::quantity, quantity));
    }
  }

  void read(const Requirement& requirement, bool adjacent, Span span) {
    using enum RequirementKind;
    const RequirementKind kind = requirement.kind;
    note(facts_of(requirement, rules_), span);
    note(facts_of(requirement.range), span);
    if (info_of(kind).value == ValueKind::relation) {
      note(facts_of(requirement.as<Relation>()), span);
    } else if (tests_ground(kind) && requirement.range >= Range::city) {
      note("city.tile city.radius_sq", span);
    } else if (kind == cell || kind == main_biome) {
      note(requirement.as<CellQuantityId>(), adjacent, span);
    } else if (kind == knowledge) {
      read(rules_.knowledges[requirement.as<KnowledgeId>()], span);
    } else if (kind == server_setting) {
      note("world.setting", span, book_.name(Kind::setting, requirement.as<Setting>()));
    } else if (kind == topology && !with_map_) {
      note("world.setting", span, book_.name(Kind::setting, Setting::topology));
    }
  }

  void read(const Condition& condition, bool adjacent = false) {
    if (condition.op == Condition::Op::atom) {
      read(condition.requirement, adjacent, condition.span);
    } else if (condition.op == Condition::Op::neighbour_groups) {
      note(with_map_ ? "city.tile" : "city.neighbour", condition.span);
    }
    for (const Condition& operand : condition.operands) {
      read(operand, adjacent || condition.op == Condition::Op::neighbour_cells);
    }
  }

  void read(const Factor& factor) {
    if (factor.op == Factor::Op::cell || factor.op == Factor::Op::neighbourhood) {
      note(factor.quantity, false, factor.span);
      note(factor.quantity, factor.op == Factor::Op::neighbourhood, factor.span);
    }
    for (const Factor& operand : factor.operands) {
      read(operand);
    }
  }

  void read(const Amount& amount, Span span) {
    note(amount.op == Amount::Op::size ? "city.size" : "", span);
    note(amount.op == Amount::Op::turn ? "world.turn" : "", span);
    for (const Amount& operand : amount.operands) {
      read(operand, span);
    }
  }

  void read(Placeholder placeholder, Span span) {
    switch (placeholder) {
      case Placeholder::player:
      case Placeholder::other_player: return note("player.name", span);
      case Placeholder::city: return note("city.name", span);
      case Placeholder::terrain: return note("tile.terrain", span);
      case Placeholder::turn: return note("world.turn", span);
      case Placeholder::year: return note("world.year", span);
      default: return;
    }
  }

  void read_effects() {
    for (const Effect& effect : rules_.effects) {
      read(effect.condition);
      note(effect.multiplier ? "player.multiplier" : "", effect.span);
    }
    for (const EventEffect& effect : rules_.event_effects) {
      read(effect.condition);
    }
    for (const Outcome& outcome : rules_.outcomes) {
      read(outcome.amount, outcome.span);
      for (const MessagePart& part : outcome.message) {
        if (part.placeholder) {
          read(*part.placeholder, outcome.span);
        }
      }
    }
  }

  void read_lists() {
    for (const Kind kind : values_of<Kind>()) {
      for (const Definition& definition : book_.list(kind)) {
        if (definition.needs) {
          read(*definition.needs);
        }
      }
    }
    for (const Enabler& enabler : rules_.enablers) {
      read(enabler.actor);
      read(enabler.target);
    }
    for (const ActionType& action : rules_.actions) {
      read(action.amendments);
    }
  }

  void read_discoveries() {
    for (const Discovery& discovery : rules_.discoveries) {
      read(discovery.hold);
      for (const Factor& factor : discovery.factors) {
        read(factor);
      }
      if (rules_.discovery.contact_pct > 0) {
        note(with_map_ ? "city.tile" : "city.neighbour", discovery.span);
      }
    }
  }

  void read(const Knowledge& knowledge, Span span) {
    for (const Factor& factor : knowledge.factors) {
      read(factor);
    }
    if (knowledge.drive == Knowledge::Drive::farmland) {
      note(id_of(Measure::arability), false, span);
      note(id_of(Measure::accessibility), false, span);
    }
    note(knowledge.drive == Knowledge::Drive::population ? "city.size" : "", span);
  }

  const Rulebook& book_;
  const Ruleset& rules_;
  bool with_map_;
  std::map<std::pair<std::string_view, std::string>, Span> found_;
};

}  // namespace

std::vector<FactRead> facts_read(const Rulebook& book, bool with_map) {
  return FactFinder(book, with_map).read_all();
}

}  // namespace civrules::host
