#include "author/lint/claims.hpp"

#include <algorithm>

#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

using Op = Condition::Op;
using Ways = std::vector<Claims>;

constexpr std::size_t most_ways = 64;
constexpr std::size_t most_claims = 40;

/// One way, that asks for nothing.
Ways always() {
  return Ways(1);
}

Ways both(const Ways& first, const Ways& second) {
  if (first.size() * second.size() > most_ways) {
    return first;
  }
  Ways product;
  for (const Claims& start : first) {
    for (const Claims& rest : second) {
      Claims& way = product.emplace_back(start);
      way.insert(way.end(), rest.begin(), rest.end());
      way.resize(std::min(way.size(), most_claims));
    }
  }
  return product;
}

Ways either(Ways first, const Ways& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first.size() > most_ways ? always() : first;
}

/// The ways in which the condition gives yes, or else no.
Ways ways_to(bool yes, const Condition& condition) {
  switch (condition.op) {
    case Op::atom: return {{{condition.requirement, yes, condition.span}}};
    case Op::negation: return ways_to(!yes, condition.operand());
    case Op::certainly: return yes ? ways_to(yes, condition.operand()) : always();
    case Op::neighbour_cells:
    case Op::neighbour_groups: return {{{{}, yes, condition.span, &condition}}};
    case Op::all:
    case Op::any: break;
  }
  const bool takes_all = (condition.op == Op::all) == yes;
  Ways ways = takes_all ? always() : Ways();
  for (const Condition& operand : condition.operands) {
    const Ways more = ways_to(yes, operand);
    ways = takes_all ? both(ways, more) : either(std::move(ways), more);
  }
  return ways;
}

bool are_same(const Condition& a, const Condition& b) {
  return a.op == b.op && a.count == b.count && a.requirement == b.requirement &&
         std::ranges::equal(a.operands, b.operands, are_same);
}

}  // namespace

Ways ways_of(const Condition& condition) {
  return ways_to(true, condition);
}

Claims rows_of(const Condition& condition) {
  Claims rows;
  for (const Condition* part : conjuncts(condition)) {
    if (as_literal(*part).atom == nullptr || rows.size() == most_claims) {
      continue;
    }
    if (const Claims way = ways_of(*part).front(); !way.empty()) {
      rows.push_back(way.front());
    }
  }
  return rows;
}

bool have_same_test(const Claim& a, const Claim& b) {
  if (a.around != nullptr || b.around != nullptr) {
    return a.around != nullptr && b.around != nullptr && are_same(*a.around, *b.around);
  }
  return a.test == b.test && a.test.kind != RequirementKind::undecided;
}

std::string describe(const Ruleset& rules, const Claim& claim) {
  const std::string sign = claim.present ? "" : "not ";
  if (claim.around != nullptr) {
    return sign + civrules::describe(rules, *claim.around);
  }
  if (!is_written_as_row(claim.test.kind) && claim.span.file) {
    return sign + std::string(rules.sources.text(claim.span));
  }
  Requirement written = claim.test;
  if (written.range == Range::tile && !dialects::mainline(Dialect::v3_2).contains(rules.dialect)) {
    written.range = Range::local;
  }
  return sign + civrules::describe(rules, written);
}

}  // namespace civrules::author::lint
