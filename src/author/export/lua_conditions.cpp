#include "author/export/lua_conditions.hpp"

#include "author/export/lua_requirements.hpp"
#include "rules/conditions/slots_read.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

using Op = Condition::Op;

struct Expression {
  enum class Form : std::uint8_t { primary, comparison, conjunction, disjunction };

  std::string code;
  Form form = Form::primary;

  std::string operand_of(Form outer) const {
    const bool is_chain = form >= Form::conjunction;
    const bool is_clear = outer == form || (outer >= Form::conjunction && !is_chain);
    return form == Form::primary || is_clear ? code : "(" + indented(code) + ")";
  }
};
using Form = Expression::Form;

class ConditionWriter {
 public:
  ConditionWriter(ScriptTables& tables, EventId event, Obstacles& obstacles)
      : tables_(tables), event_(event), obstacles_(obstacles) {}

  /// What is true if the condition is yes, or if not `wanted`, no.
  Expression write(const Condition& condition, bool wanted) {
    switch (condition.op) {
      case Op::all: return chain(condition, wanted, wanted);
      case Op::any: return chain(condition, wanted, !wanted);
      case Op::negation: return write(condition.operand(), !wanted);
      case Op::certainly: {
        const Expression holds = write(condition.operand(), true);
        return wanted ? holds
                      : Expression{"not " + holds.operand_of(Form::primary), Form::comparison};
      }
      case Op::neighbour_cells:
      case Op::neighbour_groups:
        obstacles_.push_back({condition.span, "Freeciv has no discoveries, nor their neighbours"});
        return {};
      case Op::atom: break;
    }
    const Expression stands = atom(condition, wanted);
    const Requirement& test = condition.requirement;
    if (test.kind != RequirementKind::building) {
      return stands;
    }
    const Condition& obsolete_by = tables_.rules.buildings[test.as<BuildingId>()].obsolete_by;
    if (obsolete_by.operands.empty()) {
      return stands;
    }
    return join({stands, write(Condition::certainly(obsolete_by), !wanted)}, wanted);
  }

 private:
  Expression chain(const Condition& condition, bool wanted, bool needs_all) {
    std::vector<Expression> parts;
    for (const Condition& operand : condition.operands) {
      parts.push_back(write(operand, wanted));
    }
    return join(parts, needs_all);
  }

  static Expression join(const std::vector<Expression>& parts, bool needs_all) {
    if (parts.size() < 2) {
      return parts.empty() ? Expression{needs_all ? "true" : "false"} : parts.front();
    }
    Expression whole{.form = needs_all ? Form::conjunction : Form::disjunction};
    for (const Expression& part : parts) {
      if (!whole.code.empty()) {
        whole.code += needs_all ? "\nand " : "\nor ";
      }
      whole.code += part.operand_of(whole.form);
    }
    return whole;
  }

  Expression atom(const Condition& condition, bool wanted) {
    const Requirement& test = condition.requirement;
    const auto lua = lua_requirement(tables_, test, event_);
    if (!lua) {
      obstacles_.push_back({condition.span, lua.error()});
      return {};
    }
    std::string operand = lua->is_primary ? lua->code : "(" + lua->code + ")";
    const bool is_declared = event_ > id_of(Event::turn_start);
    if (reads_neighbours(test) && (event_ == id_of(Event::city_turn) || is_declared)) {
      operand = in_round(test, operand);
    }
    return wanted ? Expression{operand} : Expression{operand + " == false", Form::comparison};
  }

  /// The script runs each test that it finds in its lists under "Neighbours: " for every city,
  /// before a round of City_Turn.
  std::string in_round(const Requirement& test, const std::string& code) {
    const std::string name = "Neighbours: " + describe(tables_.rules, test);
    tables_.lists.add(name, fmt::format("function(e) return {} end", code));
    const std::string before = fmt::format("at_round_start(e, {})", lua_string(name));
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

  ScriptTables& tables_;
  EventId event_;
  Obstacles& obstacles_;
};

}  // namespace

std::string lua_condition(ScriptTables& tables, const Condition& condition, EventId event,
                          Obstacles& obstacles) {
  const Expression holds = ConditionWriter(tables, event, obstacles).write(condition, true);
  return fmt::format("function(e)\n  return {}\nend", indented(indented(holds.code)));
}

}  // namespace civrules::author
