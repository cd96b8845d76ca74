#include <algorithm>

#include <fmt/core.h>

#include "load/steps.hpp"
#include "rules/conditions/definition_tests.hpp"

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

void check_techs(RulesetLoader& loader) {
  const auto& techs = loader.rules.techs;
  DependencyGraph graph(techs.size());
  loader.define(SectionTopic::tech, loader.rules.techs,
                [&](const TopicSection& section, const Tech& tech) {
                  graph.add(TechId(section.id).index(), tech.req1.index(), section.span_of("req1"));
                  graph.add(TechId(section.id).index(), tech.req2.index(), section.span_of("req2"));
                });
  report_cycles(graph, loader.report, [&](std::size_t tech) {
    return fmt::format("the tech \"{}\" requires itself", techs[TechId(tech)].name);
  });
}

void check_unit_types(RulesetLoader& loader) {
  auto& types = loader.rules.unit_types;
  DependencyGraph graph(types.size());
  loader.define(SectionTopic::unit_type, types,
                [&](const TopicSection& section, const UnitType& type) {
                  if (type.obsolete_by) {
                    graph.add(UnitTypeId(section.id).index(), type.obsolete_by.index(),
                              section.span_of("obsolete_by"));
                  }
                });
  report_cycles(graph, loader.report, [&](std::size_t type) {
    return fmt::format("the unit type \"{}\" makes itself obsolete", types[UnitTypeId(type)].name);
  });
}

/// The graph has a node for each effect type, then one for the obsolescence of each building, and
/// then one for the requirements of each kind of goods.
std::size_t node_of(BuildingId building) {
  return effect_type_count + building.index();
}

std::size_t node_of(const Ruleset& rules, GoodsId goods) {
  return effect_type_count + rules.buildings.size() + goods.index();
}

std::vector<std::size_t> nodes_of_flagged_buildings(const Ruleset& rules, const Requirement& test) {
  std::vector<std::size_t> nodes;
  for (const BuildingId id : rules.buildings.ids()) {
    if (test.range != Range::local && passes(rules, test, id) == true) {
      nodes.push_back(node_of(id));
    }
  }
  return nodes;
}

std::vector<std::size_t> nodes_read_by(const Ruleset& rules, const Requirement& test) {
  const auto only_if = [](bool is_read, std::size_t node) {
    return std::vector<std::size_t>(is_read ? 1 : 0, node);
  };
  constexpr BitSet embassies{DiplomaticRelation::has_embassy, DiplomaticRelation::hosts_embassy,
                             DiplomaticRelation::has_team_embassy,
                             DiplomaticRelation::hosts_team_embassy};
  switch (info_of(test.kind).evaluates) {
    case NestedRules::obsolescence: return {node_of(test.as<BuildingId>())};
    case NestedRules::obsolescence_of_flagged: return nodes_of_flagged_buildings(rules, test);
    case NestedRules::culture_effects:
      if (test.range < Range::player) {
        return {index_of(EffectType::performance), index_of(EffectType::culture_pct)};
      }
      return {index_of(EffectType::performance), index_of(EffectType::national_performance),
              index_of(EffectType::culture_pct)};
    case NestedRules::embassy_effect:
      return only_if(embassies.contains(test.as<DiplomaticRelation>()),
                     index_of(EffectType::have_embassies));
    case NestedRules::capital_effect:
      return only_if(test.as<PlayerState>() == PlayerState::has_capital,
                     index_of(EffectType::capital_city));
    case NestedRules::goods_requirements:
      return only_if(rules.semantics.self_provided_goods &&
                         rules.goods[test.as<GoodsId>()].flags.contains(GoodsFlag::self_provided),
                     node_of(rules, test.as<GoodsId>()));
    // No rule of this graph may have an Effect requirement.
    case NestedRules::named_effect:
    case NestedRules::nothing: break;
  }
  return {};
}

std::string describe_cycle(const Ruleset& rules, std::size_t node) {
  if (node < effect_type_count) {
    return fmt::format("the total of {} depends on itself through this requirement",
                       name_of(static_cast<EffectType>(node)));
  }
  if (const std::size_t first_goods = node_of(rules, GoodsId(0)); node >= first_goods) {
    return fmt::format("whether a city provides \"{}\" depends on itself through this requirement",
                       rules.goods[GoodsId(node - first_goods)].name);
  }
  return fmt::format("whether \"{}\" is obsolete depends on itself through this requirement",
                     rules.buildings[BuildingId(node - effect_type_count)].name);
}

void check_evaluation(RulesetLoader& loader) {
  const Ruleset& rules = loader.rules;
  DependencyGraph graph(effect_type_count + rules.buildings.size() + rules.goods.size());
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
        effect.type == culture_pct || effect.type == have_embassies ||
        effect.type == capital_city) {
      add(index_of(effect.type), effect.condition);
    }
  }
  for (const BuildingId id : rules.buildings.ids()) {
    add(node_of(id), rules.buildings[id].obsolete_by);
  }
  for (const GoodsId id : rules.goods.ids()) {
    add(node_of(rules, id), rules.goods[id].reqs);
  }
  report_cycles(graph, loader.report,
                [&](std::size_t node) { return describe_cycle(rules, node); });
}

}  // namespace

void check_cycles(RulesetLoader& loader) {
  check_techs(loader);
  check_unit_types(loader);
  check_evaluation(loader);
}

}  // namespace civrules::load
