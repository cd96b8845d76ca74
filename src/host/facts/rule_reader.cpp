#include "host/facts/rule_reader.hpp"

#include "base/text.hpp"
#include "rules/conditions/slots_read.hpp"

namespace civrules::host {
namespace {

// Each `facts_of` gives the names of facts, with spaces between them.

std::string_view facts_of(CityStatus status, const Ruleset& rules) {
  if (status == CityStatus::loyal && rules.citizens.nationality &&
      rules.citizens.partisans_pct > 0) {
    return "city.citizens city.size";
  }
  const bool by_founder = status == CityStatus::loyal || status == CityStatus::owned_by_original;
  return by_founder ? "city.founder" : "city.status";
}

std::string_view facts_of(CityTileProperty test) {
  switch (test) {
    case CityTileProperty::center: return "city.tile";
    case CityTileProperty::claimed: return "tile.owner";
    case CityTileProperty::extras_owned: return "tile.extras_owner";
    case CityTileProperty::worked: return "tile.worked_by";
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

std::string_view facts_of(Range range) {
  switch (range) {
    case Range::trade_route: return "city.route";
    case Range::continent: return "city.tile tile.terrain";
    case Range::team: return "player.team";
    case Range::alliance: return "player.diplomacy";
    default: return "";
  }
}

std::string_view facts_of(const HostFactNames& facts, Range range) {
  if (range == Range::local) {
    return facts.at_local;
  }
  return range < Range::player ? facts.at_place : facts.at_player;
}

/// Whether a requirement at this range reads the fact of things other than the context's own.
bool is_wide(RequiredFact fact, Range range) {
  const EntityKind subject = subject_of(fact);
  return !tile_facts.contains(fact) && subject != EntityKind::none &&
         range > (subject == EntityKind::player ? Range::player : Range::city);
}

}  // namespace

std::string_view facts_of(DiplomaticRelation relation) {
  switch (relation) {
    case DiplomaticRelation::gives_shared_vision:
    case DiplomaticRelation::receives_shared_vision: return "player.shared_vision";
    case DiplomaticRelation::has_real_embassy:
    case DiplomaticRelation::hosts_real_embassy: return "player.embassy";
    case DiplomaticRelation::has_embassy:
    case DiplomaticRelation::hosts_embassy: return "player.embassy player.diplomacy";
    case DiplomaticRelation::has_team_embassy:
    case DiplomaticRelation::hosts_team_embassy:
      return "player.embassy player.diplomacy player.team";
    case DiplomaticRelation::has_casus_belli:
    case DiplomaticRelation::provided_casus_belli: return "player.casus_belli";
    case DiplomaticRelation::has_contact: return "player.contact";
    case DiplomaticRelation::foreign: return "";
    default: return "player.diplomacy";
  }
}

void RuleReader::note(std::string_view facts, Span span, Range range) {
  if (facts.empty()) {
    return;
  }
  for (const std::string_view fact : split(facts, ' ')) {
    uses.push_back({fact, span});
    if (const std::optional<RequiredFact> required = parse_name<RequiredFact>(fact)) {
      (is_wide(*required, range) ? needs.of_all : needs.of_context).insert(*required);
    }
  }
}

void RuleReader::note(ContextSlots parts) {
  needs.parts |= parts;
  if (parts.contains(ContextSlot::tile)) {
    needs.of_context |= tile_facts;
  }
}

void RuleReader::note(Setting setting, Span span) {
  uses.push_back({"world.setting", span, static_cast<int>(setting)});
}

void RuleReader::note(CellQuantityId quantity, bool adjacent, Span span) {
  if (with_map_) {
    note("city.tile tile.terrain", span);
  } else {
    uses.push_back({adjacent ? "city.adjacent_cell" : "city.cell", span, quantity.value()});
  }
}

void RuleReader::read(const Requirement& test, bool adjacent, Span span) {
  const RequirementInfo& info = info_of(test.kind);
  note(facts_of(info.host_facts, test.range), span, test.range);
  note(facts_of(test.range), span);
  if (info.searches == RangeMembers::tiles && test.range >= Range::city) {
    note("city.tile city.radius_sq", span);
  }
  note(slots_needed(test, {}));
  read_name(test, adjacent, span);
  for (const NestedRule rule : nested_rules(rules_, test)) {
    nested.push_back({rule, std::holds_alternative<EffectType>(rule) &&
                                info.evaluates != NestedRules::named_effect &&
                                test.range != Range::city});
  }
}

/// Notes the facts that depend on which thing the requirement names.
void RuleReader::read_name(const Requirement& test, bool adjacent, Span span) {
  using enum RequirementValueKind;
  switch (info_of(test.kind).value) {
    case relation: return note(facts_of(test.as<DiplomaticRelation>()), span);
    case player_flag: return note(facts_of(test.as<PlayerFlag>()), span);
    case player_state:
      return note(test.as<PlayerState>() == PlayerState::barbarian ? "player.barbarian" : "", span);
    case city_status: return note(facts_of(test.as<CityStatus>(), rules_), span, test.range);
    case city_tile: return note(facts_of(test.as<CityTileProperty>()), span);
    case unit_state: return note(facts_of(test.as<UnitState>()), span);
    case cell_quantity: return note(test.as<CellQuantityId>(), adjacent, span);
    case knowledge: return read(rules_.knowledges[test.as<CityKnowledgeId>()], span);
    case formula: return read(rules_.compared_formulas[test.as<ComparedFormulaId>()], span);
    case setting: return note(test.as<Setting>(), span);
    case topology:
      if (!with_map_) {
        note(Setting::topology, span);
      }
      return;

    // With these, the row's `host_facts` are the same for every name.
    case nothing:
    case tech:
    case tech_flag:
    case number:
    case government:
    case achievement:
    case style:
    case ai_level:
    case nation:
    case nation_group:
    case building:
    case genus:
    case building_flag:
    case goods:
    case counter:
    case terrain:
    case terrain_class:
    case terrain_flag:
    case terrain_alteration:
    case extra:
    case extra_flag:
    case road_flag:
    case base_flag:
    case tile_relation:
    case unit_type:
    case unit_flag:
    case unit_class:
    case unit_class_flag:
    case activity:
    case action:
    case output:
    case specialist:
    case vision_layer:
    case intelligence:
    case event:
    case disaster:
    case reason:
    case variable:
    case effect_type:
    case discovery:
    case trait: return;
  }
}

void RuleReader::read(const Condition& condition, bool adjacent) {
  if (condition.op == Condition::Op::atom) {
    read(condition.requirement, adjacent, condition.span);
  }
  for (const Condition& operand : condition.operands) {
    read(operand, adjacent || condition.op == Condition::Op::neighbour_cells);
  }
  if (condition.op == Condition::Op::neighbour_groups) {
    note(with_map_ ? "city.tile" : "city.neighbour", condition.span);
    needs = needs | needs.widened();
  }
}

void RuleReader::read(const Formula& formula, Span span) {
  note(slots_read(formula));
  for_each_term(formula, [&](const Formula& term) {
    note(term.is_word() ? info_of(term).host_facts : "", span);
    if (term.op == Formula::Op::count) {
      counted.emplace_back(term.number);
    }
  });
}

void RuleReader::read(const ComparedFormula& sides, Span span) {
  read(sides.left, span);
  if (sides.right) {
    read(*sides.right, span);
  }
}

void RuleReader::read(const MessageTemplate& text, Span span) {
  for (const MessageSegment& part : text) {
    if (part.placeholder) {
      read(*part.placeholder, span);
    }
  }
}

void RuleReader::read(MessagePlaceholder placeholder, Span span) {
  note(slots_to_fill(placeholder));
  switch (placeholder) {
    case MessagePlaceholder::player:
    case MessagePlaceholder::other_player: return note("player.name", span);
    case MessagePlaceholder::city: return note("city.name", span);
    case MessagePlaceholder::terrain: return note("tile.terrain", span);
    case MessagePlaceholder::turn: return note("world.turn", span);
    case MessagePlaceholder::year:
      uses.push_back({"world.year", span});
      if (rules_.calendar.fragments > 0) {
        uses.push_back({"world.fragment", span});
      }
      return needs.of_context.insert(RequiredFact::year_text);
    default: return;
  }
}

void RuleReader::read(const Discovery& discovery) {
  read(discovery.gain);
  read(discovery.hold);
  read(discovery.spread);
  for (const DiscoveryFactor& factor : discovery.factors) {
    read(factor);
  }
  if (discovery.spread_pct.value_or(rules_.discovery.contact_pct) > 0) {
    note(with_map_ ? "city.tile" : "city.neighbour", discovery.span);
  }
}

void RuleReader::read(const DiscoveryFactor& factor) {
  if (factor.op == DiscoveryFactor::Op::cell || factor.op == DiscoveryFactor::Op::neighbourhood) {
    note(factor.quantity, false, factor.span);
    note(factor.quantity, factor.op == DiscoveryFactor::Op::neighbourhood, factor.span);
  }
  for (const DiscoveryFactor& operand : factor.operands) {
    read(operand);
  }
}

void RuleReader::read(const CityKnowledge& knowledge, Span span) {
  for (const DiscoveryFactor& factor : knowledge.factors) {
    read(factor);
  }
  if (knowledge.drive == CityKnowledge::Drive::farmland) {
    note(id_of(CellMeasure::arability), false, span);
    note(id_of(CellMeasure::accessibility), false, span);
  }
  note(knowledge.drive == CityKnowledge::Drive::population ? "city.size" : "", span);
}

}  // namespace civrules::host
