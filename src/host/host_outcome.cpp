#include "host/host_outcome.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "base/utf8.hpp"
#include "rules/wording.hpp"

namespace civrules::host {
namespace {

std::optional<HostNameKind> kind_named_by(OutcomeValue value) {
  switch (value) {
    case OutcomeValue::tech_or_count: return HostNameKind::tech;
    case OutcomeValue::variable: return HostNameKind::variable;
    case OutcomeValue::building: return HostNameKind::building;
    case OutcomeValue::extra: return HostNameKind::extra;
    case OutcomeValue::terrain: return HostNameKind::terrain;
    case OutcomeValue::discovery: return HostNameKind::discovery;
    case OutcomeValue::event: return HostNameKind::event;
    case OutcomeValue::relation: return HostNameKind::diplomatic_state;
    case OutcomeValue::nothing:
    case OutcomeValue::choice_section:
    case OutcomeValue::label:
    case OutcomeValue::amount:
    case OutcomeValue::units_section:
    case OutcomeValue::cities_section:
    case OutcomeValue::text: break;
  }
  return std::nullopt;
}

/// Turns the rows of a Units or Cities outcome into cells.
class OutcomeTableWriter {
 public:
  OutcomeTableWriter(const HostRules& host_rules, std::vector<OutcomeTableCell>& cells)
      : host_rules_(host_rules), cells_(cells) {}

  void add_row(const UnitRecord& unit) {
    add_start(unit);
    add("type_by_name", HostNameKind::unit_type, unit.type);
    add_candidates(unit);
    add("nationality", unit.nationality);
    add("veteran", unit.veteran);
    add("hp", unit.hit_points);
    add("moves", unit.moves);
    add("fuel", unit.fuel);
    add("homecity", unit.home_city);
    add("born", unit.born);
    add("activity", HostNameKind::activity, unit.activity);
    add("activity_count", unit.activity_points);
    add("activity_tgt", HostNameKind::extra, unit.activity_target);
    add("transported_by", unit.transported_by);
    add("carrying", HostNameKind::goods, unit.carrying);
    add("ord_map", unit.rank_on_tile);
    add("ord_city", unit.rank_in_home);
    add("moved", unit.moved);
    add("paradropped", unit.paradropped);
    ++row_;
  }

  void add_row(const CityRecord& city) {
    add_start(city);
    if (city.name) {
      add_name("name", printable(*city.name));
    }
    add("original", city.founder);
    add("size", city.size);
    add("city_radius_sq", city.radius_sq);
    add("food_stock", city.food_stock);
    add("shield_stock", city.shield_stock);
    add("history", city.history);
    add("was_happy", city.was_happy);
    add("rapture", city.rapture_turns);
    add("anarchy", city.disorder_turns);
    add("turn_founded", city.turn_founded);
    add("turn_plague", city.turn_plague);
    add("turn_last_built", city.turn_last_built);
    add("airlift", city.airlifts);
    add("steal", city.tech_thefts);
    add("did_buy", city.did_buy);
    add("did_sell", city.did_sell);
    add("currently_building", city.production);
    add("changed_from", city.changed_from);
    add("before_change_shields", city.before_change_shields);
    add("caravan_shields", city.caravan_shields);
    add("disbanded_shields", city.disbanded_shields);
    add("last_turns_shield_surplus", city.last_shield_surplus);
    add_lists(city);
    ++row_;
  }

  void add(std::string_view column, HostNameKind kind, auto key, std::int64_t value = 0) {
    if (key) {
      add_name(column, host_rules_.name(kind, key), value);
    }
  }

 private:
  void add_name(std::string_view column, std::string_view name, std::int64_t value = 0) {
    cells_.push_back({row_, column, std::string(name), value});
  }

  template <std::integral Number>
  void add(std::string_view column, const std::optional<Number>& number) {
    if (number) {
      add_name(column, "", *number);
    }
  }

  void add(std::string_view column, const std::optional<ProductionTarget>& product) {
    if (product) {
      std::visit(Overloaded{[&](UnitTypeId type) { add(column, HostNameKind::unit_type, type, 0); },
                            [&](BuildingId building) {
                              add(column, HostNameKind::building, building, 1);
                            }},
                 *product);
    }
  }

  void add_start(const auto& record) {
    add_name("id", name_of(record.target));
    add("x", record.x);
    add("y", record.y);
  }

  void add_candidates(const UnitRecord& unit) {
    if (!unit.type_from_role && !unit.type_from_flag) {
      return;
    }
    add_name("pick", name_of(unit.pick));
    for (const UnitType& type : host_rules_.rules().unit_types) {
      if (has_role_and_flag_of(unit, type)) {
        add_name("candidate", type.name);
      }
    }
  }

  void add_lists(const CityRecord& city) {
    for (const BuildingId building : city.buildings.value_or(BuildingSet())) {
      add("improvements", HostNameKind::building, building);
    }
    for (const auto& [specialist, count] : city.specialists) {
      add("specialists", HostNameKind::specialist, specialist, count);
    }
    for (const auto& [player, count] : city.citizens) {
      add_name("citizens", std::to_string(player), count);
    }
    for (const TradeRouteRecord& route : city.routes) {
      add_name("traderoute", name_of(route.direction), route.partner);
      add("route_good", HostNameKind::goods, route.goods, route.partner);
    }
    for (const ProductionTarget& product : city.worklist) {
      add("worklist", std::optional(product));
    }
  }

  const HostRules& host_rules_;
  std::vector<OutcomeTableCell>& cells_;
  std::size_t row_ = 0;
};

}  // namespace

HostOutcome host_outcome_of(const HostState& state, const QueuedOutcome& queued,
                            const PlaceholderValues& names) {
  const HostRules& host_rules = *state.host_rules;
  const Outcome& outcome = host_rules.rules().outcomes[queued.outcome];
  HostOutcome host_outcome{.status = queued.status,
                           .kind = name_of(outcome.kind),
                           .rule = printable(qualified_name(host_rules.rules(), outcome)),
                           .place = host_rules.place(outcome.span),
                           .event = host_rules.name(HostNameKind::event, queued.event),
                           .host_context = host_context_of(state, queued.context),
                           .amount = queued.amount,
                           .draw = queued.draw};
  if (!queued.fault.empty()) {
    host_outcome.fault = printable(fault_report(host_rules.rules(), queued));
  }
  if (const auto kind = kind_named_by(info_of(outcome.kind).value); kind && outcome.named >= 0) {
    host_outcome.name = host_rules.list(*kind)[outcome.named].name;
  } else if (outcome.kind == OutcomeKind::label_tile) {
    host_outcome.name = printable(render_text(state.world, outcome.label, queued.context, names));
  } else if (outcome.kind == OutcomeKind::choice) {
    host_outcome.name = printable(qualified_name(
        host_rules.rules(), host_rules.rules().choices[outcome.as<EventChoiceId>()]));
    host_outcome.amount =
        queued.status == QueuedOutcome::Status::applied ? state.events.deferred.choices_asked : 0;
  }
  if (!outcome.message.empty() && queued.status != QueuedOutcome::Status::skipped) {
    for (const PlayerId reader : audience_of(state.world, queued)) {
      host_outcome.audience.push_back(*state.players.host_id(reader));
    }
    std::ranges::sort(host_outcome.audience);
  }

  OutcomeTableWriter table(host_rules, host_outcome.table);
  for (const UnitRecord& unit : queued.units) {
    table.add_row(unit);
  }
  for (const CityRecord& city : queued.cities) {
    table.add_row(city);
  }
  if (outcome.kind == OutcomeKind::give_tech && outcome.named < 0) {
    for (const TechId tech : queued.named_techs) {
      table.add("except", HostNameKind::tech, tech);
    }
  }
  return host_outcome;
}

}  // namespace civrules::host
