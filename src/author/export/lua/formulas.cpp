#include "author/export/lua/formulas.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/versions_text.hpp"

namespace civrules::author {
namespace {

/// A `Formula` as a Lua expression.
struct LuaFormula {
  std::string code;
  /// An upper bound on its absolute value.
  double bound = 0;
  /// Whether it needs brackets as an operand of `*` or `-`.
  bool is_sum = false;

  std::string bracketed() const { return is_sum ? "(" + code + ")" : code; }
};

class FormulaWriter {
 public:
  FormulaWriter(LuaScriptTables& tables, Span place, ExportProblems& problems)
      : tables_(tables), rules_(tables.rules), place_(place), problems_(problems) {}

  /// Lua's own operators wrap at 64 bits, so a step that could get there calls a function that
  /// checks.
  LuaFormula write(const Formula& formula) {
    constexpr double safe_bound = 0x1p62;
    if (formula.operands.empty()) {
      const auto [least, most] = possible_values(formula);
      return {formula.is_number() ? std::to_string(formula.number) : word(formula),
              std::max(-static_cast<double>(least), static_cast<double>(most))};
    }
    const LuaFormula a = write(formula.operands.front());
    const LuaFormula b =
        formula.operands.size() > 1 ? write(formula.operands.back()) : LuaFormula();
    const auto call = [&](std::string_view function, double bound) {
      return LuaFormula{fmt::format("{}({}, {})", function, a.code, b.code),
                        std::min(bound, 2 * safe_bound)};
    };
    const auto step = [&](std::string_view function, std::string code, double bound, bool is_sum) {
      return bound > safe_bound ? call(function, bound)
                                : LuaFormula{std::move(code), bound, is_sum};
    };
    switch (formula.op) {
      case Formula::Op::add: return step("add", a.code + " + " + b.code, a.bound + b.bound, true);
      case Formula::Op::subtract:
        return step("subtract", a.code + " - " + b.bracketed(), a.bound + b.bound, true);
      case Formula::Op::multiply:
        return step("multiply", a.bracketed() + " * " + b.bracketed(), a.bound * b.bound, false);
      case Formula::Op::divide: return call("divide", a.bound);
      case Formula::Op::min: return call("min", std::max(a.bound, b.bound));
      case Formula::Op::max: return call("max", std::max(a.bound, b.bound));
      default: return {"rand(" + a.code + ")", a.bound};
    }
  }

 private:
  std::string word(const Formula& term) {
    switch (term.op) {
      case Formula::Op::turn: return "today().turn";
      case Formula::Op::count:
        return fmt::format("count_of(e, {})", tables_.refer_to(EventTargetId(term.number)));
      case Formula::Op::variable: {
        const RuleVariableId id(term.number);
        tables_.left_out.check(requirement_of(RequirementKind::variable, id, Range::player), false,
                               place_, problems_);
        return fmt::format("nearest_value(e, {})", lua_string(rules_.variables[id].name));
      }
      default: break;
    }
    if (!prepare_to_read(term.op)) {
      problems_.push_back({place_, fmt::format("a script of {} cannot read \"{}\"",
                                               server_name(rules_.dialect), info_of(term).name)});
    }
    return fmt::format("{}(e)", info_of(term).name);
  }

  bool prepare_to_read(Formula::Op word) {
    if (word == Formula::Op::techs) {
      list_all_techs(tables_);
    }
    return word != Formula::Op::food && word != Formula::Op::shields &&
           (word != Formula::Op::bulbs || rules_.dialect >= Dialect::v3_2) &&
           (word != Formula::Op::hit_points || add_hit_point_probes(tables_));
  }

  LuaScriptTables& tables_;
  const Ruleset& rules_;
  Span place_;
  ExportProblems& problems_;
};

}  // namespace

std::string lua_number(LuaScriptTables& tables, const Formula& formula, AmountRange range,
                       Span place, ExportProblems& problems) {
  std::string code = FormulaWriter(tables, place, problems).write(formula).code;
  const AmountRange values = possible_values(formula);
  if (values.min < range.min || values.max > range.max) {
    code = fmt::format("within({}, {}, {})", code, range.min, range.max);
  } else if (formula.is_number()) {
    return code;
  }
  return fmt::format("function(e) return {} end", code);
}

std::string lua_comparison(LuaScriptTables& tables, const Requirement& test, Span place,
                           ExportProblems& problems) {
  const ComparedFormula& sides = tables.rules.compared_formulas[test.as<ComparedFormulaId>()];
  std::string parts;
  for (const ContextSlot slot : slots_read(sides)) {
    parts +=
        fmt::format("e.{} and ", slot == ContextSlot::other_tile ? "other_tile" : name_of(slot));
  }
  FormulaWriter writer(tables, place, problems);
  const std::string left = writer.write(sides.left).code;
  return fmt::format(
      "req.formula(e, function() return {}{} {} {} end)", parts, left,
      lua_operator(test.comparison),
      sides.right ? writer.write(*sides.right).code : std::to_string(test.threshold));
}

std::string_view lua_operator(Comparison comparison) {
  if (comparison > Comparison::not_equal) {
    return name_of(comparison);
  }
  return comparison == Comparison::equal ? "==" : "~=";
}

void list_all_techs(LuaScriptTables& tables) {
  const auto& techs = tables.rules.techs;
  tables.lists.add("all techs", lua_set(techs, [&](const Tech& tech) {
                     return &tech != &techs[tech_none] && !tech.disabled;
                   }));
}

bool add_hit_point_probes(LuaScriptTables& tables) {
  if (tables.rules.dialect < Dialect::v3_1 || !tables.probes.are_available()) {
    return false;
  }
  std::vector<std::string> names;
  for (const UnitType& type : tables.rules.unit_types) {
    while (std::ssize(names) < type.hit_points) {
      names.push_back(tables.probes.add(
          {.kind = RequirementKind::min_hit_points, .value = static_cast<int>(names.size()) + 1}));
    }
  }
  tables.lists.add("hit points", lua_table(names));
  return true;
}

}  // namespace civrules::author
