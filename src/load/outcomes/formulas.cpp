#include "load/outcomes/formulas.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include <fmt/core.h>

#include "load/declarations.hpp"
#include "load/load.hpp"
#include "load/outcomes/named_sections.hpp"
#include "syntax/expression.hpp"

namespace civrules::load {
namespace {

struct FormulaFunction {
  std::string_view name;
  Formula::Op op;
  std::size_t operands;
};

constexpr auto formula_functions = std::to_array<FormulaFunction>({
    {"rand", Formula::Op::random, 1},
    {"min", Formula::Op::min, 2},
    {"max", Formula::Op::max, 2},
});

Formula combine(Formula::Op op, Formula left, Formula right) {
  Formula result{.op = op};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

/// Turns the text of formulas into `Formula`s, and reports what is wrong with it.
class FormulaReader {
 public:
  /// Gives the id of the variable or target that a word names. For an unknown name it reports an
  /// error and gives -1.
  using NameLookup = std::function<int(Formula::Op, Token)>;

  FormulaReader(Report& report, NameLookup look_up, bool may_be_random)
      : report_(report), look_up_(std::move(look_up)), may_be_random_(may_be_random) {}

  Formula read(const syntax::LocatedString& text, std::string_view part) {
    const auto expression = syntax::parse_formula(text, part, report_);
    return expression ? convert(*expression) : Formula();
  }

  /// Reads two formulas with a sign between them. Nothing after an error.
  std::optional<FormulaComparison> read_comparison(const syntax::LocatedString& text) {
    constexpr std::string_view signs = "<>=!";
    const std::string_view whole = text.chars();
    const std::size_t start = std::min(whole.find_first_of(signs), whole.size());
    const std::size_t end = std::min(whole.find_first_not_of(signs, start), whole.size());
    const std::string_view sign = whole.substr(start, end - start);
    const auto comparison = parse_name<Comparison>(sign == "==" ? "=" : sign);
    if (!comparison || whole.find_first_of(signs, end) != std::string_view::npos) {
      report_.error(code::bad_value, text.span(), "cannot read the comparison \"{}\"", whole)
          .hint("write a formula, one of = != < <= > >=, and another");
      return std::nullopt;
    }
    const int errors = report_.error_count();
    FormulaComparison result{.comparison = *comparison};
    ComparedFormula& sides = result.sides;
    sides.name = trim(whole.substr(0, start));
    sides.left = read(text, whole.substr(0, start));
    Formula right = read(text, whole.substr(end));
    if (const auto constant = constant_value(right); constant && *constant) {
      result.threshold = **constant;
    } else {
      sides.right = std::move(right);
      sides.right_text = trim(whole.substr(end));
    }
    return report_.error_count() == errors ? std::optional(std::move(result)) : std::nullopt;
  }

 private:
  Formula convert(const syntax::Expression& formula) {
    using enum Formula::Op;
    if (formula.kind == syntax::Expression::Kind::call) {
      return formula.name.text[0] <= '9' ? to_number(formula.name) : to_call(formula);
    }
    Formula result = convert(formula.operands[0]);
    if (formula.kind == syntax::Expression::Kind::prefix) {
      return result.is_number() ? Formula{.number = -result.number}
                                : combine(subtract, {}, std::move(result));
    }
    for (std::size_t i = 1; i < formula.operands.size(); ++i) {
      const auto op =
          std::array{add, subtract, multiply,
                     divide}[std::string_view("+-*/").find(formula.arguments[i - 1].text)];
      const int errors = report_.error_count();
      Formula operand = convert(formula.operands[i]);
      if (op == divide && operand.is_number() && operand.number == 0 &&
          report_.error_count() == errors) {
        report_.error(code::bad_value, formula.operands[i].span, "this divides by 0");
      }
      result = combine(op, std::move(result), std::move(operand));
    }
    return result;
  }

  Formula to_number(Token digits) {
    const auto number = parse_integer(digits.text);
    if (!number) {
      report_.error(code::bad_value, digits.span, "a number can be {} at most",
                    std::numeric_limits<std::int64_t>::max());
    }
    return {.number = number.value_or(0)};
  }

  Formula to_call(const syntax::Expression& call) {
    const auto is_named = [&](const auto& row) { return same_name(row.name, call.name.text); };
    if (const auto word = std::ranges::find_if(formula_words(), is_named);
        word != formula_words().end()) {
      return to_word(*word, call);
    }
    const auto* function = std::ranges::find_if(formula_functions, is_named);
    if (function == formula_functions.end()) {
      report_unknown(call.name);
      return {};
    }
    if (call.operands.size() != function->operands) {
      report_.error(code::bad_value, call.span, "{} takes {} in brackets", function->name,
                    function->operands == 1 ? "one number" : "two numbers");
      return {};
    }
    if (function->op == Formula::Op::random && !may_be_random_) {
      report_.error(code::bad_value, call.span, "rand() cannot stand here")
          .hint("give the effect a req_random_range, or the target a chance");
    }
    Formula formula{.op = function->op};
    for (const syntax::Expression& operand : call.operands) {
      formula.operands.push_back(convert(operand));
    }
    return formula;
  }

  Formula to_word(const FormulaWord& word, const syntax::Expression& call) {
    if (word.argument.empty() && call.operands.empty()) {
      return {.op = word.op};
    }
    if (word.argument.empty() || call.operands.size() != 1 || !call.operands[0].operands.empty()) {
      report_.error(code::bad_value, call.span, "{} takes {} in brackets", word.name,
                    word.argument.empty() ? "nothing" : "one name");
      return {};
    }
    const int id = look_up_(word.op, call.operands[0].name);
    return id < 0 ? Formula() : Formula{.op = word.op, .number = id};
  }

  void report_unknown(Token name) {
    std::vector<std::string_view> names;
    std::vector<std::string> forms;
    for (const FormulaWord& word : formula_words()) {
      names.push_back(word.name);
      forms.push_back(word.argument.empty() ? std::string(word.name)
                                            : fmt::format("{}({})", word.name, word.argument));
    }
    forms.insert(forms.end(), {"rand(n)", "min(a, b)", "max(a, b)"});
    const std::string near = suggestion(name.text, names);
    report_.error(code::unknown_name, name.span, "a formula knows no \"{}\"", name.text).advice =
        near.empty() ? "it knows " + join_list(forms, "and") : near;
  }

  Report& report_;
  NameLookup look_up_;
  bool may_be_random_;
};

FormulaReader reader_for(RulesetLoader& loader, const SectionOrigin& origin, bool may_be_random) {
  const auto look_up = [&loader, &origin](Formula::Op op, Token name) {
    return op == Formula::Op::variable
               ? find_or_declare_variable(loader, name, origin).value()
               : find_section_id(loader.target_sections, name, "target_", origin).value();
  };
  return {*origin.report, look_up, may_be_random};
}

/// A token's span may include its quotes.
syntax::LocatedString located(Token token) {
  if (token.span.length == token.text.size() + 2) {
    token.span = {token.span.file, token.span.offset + 1, token.span.length - 2};
  }
  return syntax::LocatedString(token);
}

}  // namespace

Formula read_formula(RulesetLoader& loader, const syntax::LocatedString& text,
                     const SectionOrigin& origin, bool may_be_random) {
  return reader_for(loader, origin, may_be_random).read(text, text.chars());
}

Formula read_number(RulesetLoader& loader, const FieldReader& section,
                    const syntax::EntryValue& value, const ExpectedNumber& expected) {
  Report& report = section.report();
  const int errors = report.error_count();
  Formula formula{.number = value.number};
  if (value.is_string()) {
    formula =
        read_formula(loader, section.text_of(value), section.origin(), expected.may_be_random);
  } else if (value.kind != syntax::EntryValue::Kind::integer) {
    report.error(code::wrong_type, value.span,
                 "\"{}\" must be a whole number, or a formula in quotes", expected.noun);
  }
  const std::optional<AmountResult> constant = constant_value(formula);
  if (!constant || report.error_count() != errors) {
    return formula;
  }
  const AmountResult fitted = check_range(*constant, expected.range);
  if (!fitted) {
    report.error(code::bad_value, value.span, "[{}] cannot work: {}", section.section_name(),
                 fault_text(expected.noun, expected.range, fitted.error()));
  }
  return fitted ? Formula{.number = *fitted} : formula;
}

std::optional<Formula> read_number(RulesetLoader& loader, const FieldReader& section,
                                   const ExpectedNumber& expected) {
  const syntax::EntryValue* value = section.value(expected.noun);
  return value != nullptr ? std::optional(read_number(loader, section, *value, expected))
                          : std::nullopt;
}

std::optional<Requirement> read_formula_requirement(RulesetLoader& loader, Token text,
                                                    const SectionOrigin& origin) {
  auto test = reader_for(loader, origin, false).read_comparison(located(text));
  if (!test) {
    return std::nullopt;
  }
  // Rows that compare the same formulas share an id, by which `check` relates them.
  std::string key = lower_case(test->sides.name + "," + test->sides.right_text);
  std::erase(key, ' ');
  ComparedFormulaId& id = loader.compared_formulas[{origin.plugin, std::move(key)}];
  id = id ? id : loader.rules.compared_formulas.add(std::move(test->sides));
  return Requirement{.kind = RequirementKind::formula,
                     .value = id.value(),
                     .comparison = test->comparison,
                     .threshold = test->threshold};
}

Result<FormulaComparison, std::string> resolve_comparison(const Ruleset& rules,
                                                          std::string_view text) {
  Report report;
  const auto look_up = [&](Formula::Op op, Token name) {
    if (op == Formula::Op::variable) {
      return load::look_up(rules, RequirementValueKind::variable, name, report);
    }
    const auto target = std::ranges::find_if(
        rules.targets, [&](const EventTarget& each) { return same_name(each.section, name.text); });
    if (target == rules.targets.end()) {
      report.error(code::unknown_name, name.span, "no target is named \"{}\"", name.text);
      return -1;
    }
    return static_cast<int>(target - rules.targets.begin());
  };
  if (auto test = FormulaReader(report, look_up, false).read_comparison(located({text}))) {
    return std::move(*test);
  }
  return report.diagnostics().front().message_with_advice();
}

}  // namespace civrules::load
