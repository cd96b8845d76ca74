#include "author/export/lua/conditions.hpp"

#include <fmt/core.h>

#include "author/export/lua/formulas.hpp"
#include "author/export/lua/requirements.hpp"
#include "rules/conditions/slots_read.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

using Op = Condition::Op;

/// The outermost operator of a Lua expression, which decides where it needs brackets.
enum class LuaOperatorForm : std::uint8_t { primary, comparison, conjunction, disjunction };

/// A Boolean Lua expression.
struct LuaCondition {
  std::string code;
  LuaOperatorForm form = LuaOperatorForm::primary;

  /// The code, bracketed if need be, as an operand of the `outer` operator.
  std::string operand_of(LuaOperatorForm outer) const {
    const bool is_chain = form >= LuaOperatorForm::conjunction;
    const bool is_clear = outer == form || (outer >= LuaOperatorForm::conjunction && !is_chain);
    return form == LuaOperatorForm::primary || is_clear ? code : "(" + indented(code) + ")";
  }
};

class ConditionWriter {
 public:
  ConditionWriter(LuaScriptTables& tables, EventId event, ExportProblems& problems)
      : tables_(tables), event_(event), problems_(problems) {}

  /// Returns an expression that is true if the condition gives yes, or with `wanted` false, if it
  /// gives no.
  LuaCondition write(const Condition& condition, bool wanted) {
    switch (condition.op) {
      case Op::all: return chain(condition, wanted, wanted);
      case Op::any: return chain(condition, wanted, !wanted);
      case Op::negation: return write(condition.operand(), !wanted);
      case Op::certainly: {
        const LuaCondition holds = write(condition.operand(), true);
        return wanted ? holds
                      : LuaCondition{"not " + holds.operand_of(LuaOperatorForm::primary),
                                     LuaOperatorForm::comparison};
      }
      case Op::neighbour_cells:
      case Op::neighbour_groups: return neighbours(condition, wanted);
      case Op::atom: break;
    }
    const LuaCondition tested = atom(condition, wanted);
    const Requirement& test = condition.requirement;
    if (test.kind != RequirementKind::building) {
      return tested;
    }
    const Condition& obsolete_by = tables_.rules.buildings[test.as<BuildingId>()].obsolete_by;
    if (obsolete_by.operands.empty()) {
      return tested;
    }
    return join({tested, write(Condition::certainly(obsolete_by), !wanted)}, wanted);
  }

 private:
  LuaCondition chain(const Condition& condition, bool wanted, bool needs_all) {
    std::vector<LuaCondition> parts;
    for (const Condition& operand : condition.operands) {
      parts.push_back(write(operand, wanted));
    }
    return join(parts, needs_all);
  }

  static LuaCondition join(const std::vector<LuaCondition>& parts, bool needs_all) {
    if (parts.size() < 2) {
      return parts.empty() ? LuaCondition{needs_all ? "true" : "false"} : parts.front();
    }
    LuaCondition whole{.form =
                           needs_all ? LuaOperatorForm::conjunction : LuaOperatorForm::disjunction};
    for (const LuaCondition& part : parts) {
      if (!whole.code.empty()) {
        whole.code += needs_all ? "\nand " : "\nor ";
      }
      whole.code += part.operand_of(whole.form);
    }
    return whole;
  }

  /// It is yes if enough neighbours give yes, and no if too few give anything but no.
  LuaCondition neighbours(const Condition& condition, bool wanted) {
    tables_.needs_discoveries = true;
    const LuaCondition each =
        ConditionWriter(tables_, {}, problems_).write(condition.operand(), wanted);
    std::string passing = fmt::format(
        "req.{}_around(e, function(e)\n  return {}\nend)",
        condition.op == Op::neighbour_cells ? "cells" : "groups",
        indented(wanted ? each.code : "not " + each.operand_of(LuaOperatorForm::primary)));
    if (may_be_in_round()) {
      passing = cached_for_round(
          fmt::format("{}{}", wanted ? "" : "not against ", describe(tables_.rules, condition)),
          passing);
    }
    return {fmt::format("({} or {}) {} {}", passing, wanted ? "-1" : "math.huge",
                        wanted ? ">=" : "<", condition.count),
            LuaOperatorForm::comparison};
  }

  LuaCondition atom(const Condition& condition, bool wanted) {
    const Requirement& test = condition.requirement;
    tables_.left_out.check(test, wanted, condition.span, problems_);
    const auto lua = test.kind == RequirementKind::formula
                         ? LuaTest{lua_comparison(tables_, test, condition.span, problems_)}
                         : lua_requirement(tables_, test, event_);
    if (!lua) {
      problems_.push_back({condition.span, lua.error()});
      return {};
    }
    std::string operand = lua->is_primary ? lua->code : "(" + lua->code + ")";
    if (reads_neighbours(test) && may_be_in_round()) {
      operand = at_round_start(test, operand);
    }
    return wanted ? LuaCondition{operand}
                  : LuaCondition{operand + " == false", LuaOperatorForm::comparison};
  }

  bool may_be_in_round() const {
    return event_ == id_of(Event::city_turn) || (event_ && !is_built_in(event_));
  }

  /// Makes a test of neighbours use its answer from the start of the round. Before each round of
  /// City_Turn, the script caches for every city the tests listed under "Neighbours: ".
  std::string cached_for_round(const std::string& description, const std::string& code) {
    const std::string name = "Neighbours: " + description;
    tables_.lists.add(name, fmt::format("function(e) return {} end", code));
    return fmt::format("at_round_start(e, {})", lua_string(name));
  }

  std::string at_round_start(const Requirement& test, const std::string& code) {
    std::string before = cached_for_round(describe(tables_.rules, test), code);
    // An event that City_Turn has fired also sees what that has just done to the city itself.
    Requirement own = test;
    own.range = info_of(test.kind).ranges.contains(Range::tile) ? Range::tile : Range::city;
    if (test.kind == RequirementKind::building) {
      own.range = Range::city;
    }
    if (event_ == id_of(Event::city_turn) || own == test) {
      return before;
    }
    const auto now = lua_requirement(tables_, own, event_);
    return now ? fmt::format("(({}) or {})", now->code, before) : before;
  }

  LuaScriptTables& tables_;
  EventId event_;
  ExportProblems& problems_;
};

}  // namespace

std::string lua_condition(LuaScriptTables& tables, const Condition& condition, EventId event,
                          ExportProblems& problems) {
  const LuaCondition holds = ConditionWriter(tables, event, problems).write(condition, true);
  return fmt::format("function(e)\n  return {}\nend", indented(indented(holds.code)));
}

}  // namespace civrules::author
