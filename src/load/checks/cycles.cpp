#include <fmt/core.h>

#include "load/steps.hpp"
#include "rules/conditions/nested_rules.hpp"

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

std::string describe_cycle(const Ruleset& rules, std::size_t node) {
  if (node < effect_type_count) {
    return fmt::format("the total of {} depends on itself through this requirement",
                       name_of(static_cast<EffectType>(node)));
  }
  if (const std::size_t first_goods = number_of(rules, GoodsId(0)); node >= first_goods) {
    return fmt::format("whether a city provides \"{}\" depends on itself through this requirement",
                       rules.goods[GoodsId(node - first_goods)].name);
  }
  return fmt::format("whether \"{}\" is obsolete depends on itself through this requirement",
                     rules.buildings[BuildingId(node - effect_type_count)].name);
}

void check_evaluation(RulesetLoader& loader) {
  const Ruleset& rules = loader.rules;
  DependencyGraph graph(nested_rule_count(rules));
  const auto add = [&](NestedRule from, const Condition& condition) {
    for_each_atom(condition, [&](const Condition& atom) {
      // An Effect requirement in a rule of this graph is an error of its own.
      if (info_of(atom.requirement.kind).evaluates == NestedRules::named_effect) {
        return;
      }
      for (const NestedRule to : nested_rules(rules, atom.requirement)) {
        graph.add(number_of(rules, from), number_of(rules, to), atom.span);
      }
    });
  };
  using enum EffectType;
  for (const Effect& effect : rules.effects) {
    if (effect.type == performance || effect.type == national_performance ||
        effect.type == culture_pct || effect.type == have_embassies ||
        effect.type == capital_city) {
      add(effect.type, effect.condition);
    }
  }
  for (const BuildingId id : rules.buildings.ids()) {
    add(id, rules.buildings[id].obsolete_by);
  }
  for (const GoodsId id : rules.goods.ids()) {
    add(id, rules.goods[id].reqs);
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
