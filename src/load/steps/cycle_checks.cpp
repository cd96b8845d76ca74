#include <algorithm>

#include "load/steps.hpp"

// Reports circular definitions, whose evaluation would never finish.

namespace civrules::load {
namespace {

/// A directed graph whose nodes are numbered from 0. Each edge has the span of the rule that makes
/// it.
class DependencyGraph {
 public:
  explicit DependencyGraph(std::size_t count) : edges_(count), states_(count) {}

  void add(std::size_t from, std::size_t to, Span span) { edges_[from].push_back({to, span}); }

  /// Calls `found(node, closing span, opening span)` once for each node at which a cycle starts.
  void find_cycles(const auto& found) {
    for (std::size_t start = 0; start < edges_.size(); ++start) {
      if (states_[start] == VisitState::unseen) {
        visit(start, found);
      }
    }
  }

 private:
  enum class VisitState : std::uint8_t { unseen, open, reported, done };
  struct Edge {
    std::size_t to;
    Span span;
  };

  void visit(std::size_t node, const auto& found) {
    states_[node] = VisitState::open;
    for (const Edge& edge : edges_[node]) {
      taken_[node] = edge.span;
      if (states_[edge.to] == VisitState::unseen) {
        visit(edge.to, found);
      } else if (states_[edge.to] == VisitState::open) {
        states_[edge.to] = VisitState::reported;
        found(edge.to, edge.span, taken_[edge.to]);
      }
    }
    states_[node] = VisitState::done;
  }

  std::vector<std::vector<Edge>> edges_;
  std::vector<VisitState> states_;
  std::map<std::size_t, Span> taken_;
};

void report_cycles(DependencyGraph& graph, Report& report, const auto& describe) {
  graph.find_cycles([&](std::size_t node, Span closing, Span opening) {
    Diagnostic& fault = report.add(Severity::error, code::self_reference, closing, describe(node));
    if (opening != closing) {
      fault.also(opening, "the circle starts here");
    }
  });
}

void check_techs(Loader& loader) {
  const auto& techs = loader.rules.techs;
  DependencyGraph graph(techs.size());
  loader.define(SectionTopic::tech, loader.rules.techs,
                [&](const Source& source, const Tech& tech) {
                  graph.add(TechId(source.id).index(), tech.req1.index(), source.span_of("req1"));
                  graph.add(TechId(source.id).index(), tech.req2.index(), source.span_of("req2"));
                });
  report_cycles(graph, loader.report, [&](std::size_t tech) {
    return fmt::format("the tech \"{}\" requires itself", techs[TechId(tech)].name);
  });
}

void check_unit_types(Loader& loader) {
  auto& types = loader.rules.unit_types;
  DependencyGraph graph(types.size());
  loader.define(SectionTopic::unit_type, types, [&](const Source& source, const UnitType& type) {
    if (type.obsolete_by) {
      graph.add(UnitTypeId(source.id).index(), type.obsolete_by.index(),
                source.span_of("obsolete_by"));
    }
  });
  report_cycles(graph, loader.report, [&](std::size_t type) {
    return fmt::format("the unit type \"{}\" makes itself obsolete", types[UnitTypeId(type)].name);
  });
}

/// The graph has a node for each effect type, followed by one for the obsolescence of each
/// building.
std::size_t node_of(BuildingId building) {
  return effect_type_count + building.index();
}

std::vector<std::size_t> nodes_read_by(const Ruleset& rules, const Requirement& test) {
  if (info_of(test.kind).value == ValueKind::relation) {
    const auto relation = test.as<Relation>();
    const bool is_embassy =
        relation == Relation::has_embassy || relation == Relation::hosts_embassy ||
        relation == Relation::has_team_embassy || relation == Relation::hosts_team_embassy;
    return is_embassy ? std::vector{index_of(EffectType::have_embassies)}
                      : std::vector<std::size_t>();
  }
  std::vector<std::size_t> nodes;
  if (test.kind == RequirementKind::building) {
    nodes = {node_of(test.as<BuildingId>())};
  } else if (test.kind == RequirementKind::min_culture) {
    nodes = {index_of(EffectType::performance)};
    if (test.range >= Range::player) {
      nodes.push_back(index_of(EffectType::national_performance));
    }
  } else if (test.kind == RequirementKind::player_state &&
             test.as<PlayerState>() == PlayerState::has_capital) {
    nodes = {index_of(EffectType::capital_city)};
  } else if (test.kind == RequirementKind::building_flag && test.range != Range::local) {
    for (const BuildingId id : rules.buildings.ids()) {
      if (rules.buildings[id].flags.contains(test.as<BuildingFlag>())) {
        nodes.push_back(node_of(id));
      }
    }
  }
  return nodes;
}

void check_evaluation(Loader& loader) {
  const Ruleset& rules = loader.rules;
  DependencyGraph graph(effect_type_count + rules.buildings.size());
  const auto add = [&](std::size_t from, const Condition& condition) {
    for_each_atom(condition, [&](const Condition& atom) {
      for (const std::size_t to : nodes_read_by(rules, atom.requirement)) {
        graph.add(from, to, atom.span);
      }
    });
  };
  using enum EffectType;
  for (const Effect& effect : rules.effects) {
    if (effect.type == performance || effect.type == national_performance ||
        effect.type == have_embassies || effect.type == capital_city) {
      add(index_of(effect.type), effect.condition);
    }
  }
  for (const BuildingId id : rules.buildings.ids()) {
    add(node_of(id), rules.buildings[id].obsolete_by);
  }
  report_cycles(graph, loader.report, [&](std::size_t node) {
    return node < effect_type_count
               ? fmt::format("the total of {} depends on itself through this requirement",
                             name_of(static_cast<EffectType>(node)))
               : fmt::format(
                     "whether \"{}\" is obsolete depends on itself through this requirement",
                     rules.buildings[BuildingId(node - effect_type_count)].name);
  });
}

}  // namespace

void check_cycles(Loader& loader) {
  check_techs(loader);
  check_unit_types(loader);
  check_evaluation(loader);
}

}  // namespace civrules::load
