#include "rules/entries/rule_entries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/sort_uniquely.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

using Op = Condition::Op;

std::string atom_text(const Ruleset& rules, const Requirement& test) {
  if (test.kind != RequirementKind::formula) {
    return describe(rules, test);
  }
  const ComparedFormula& sides = rules.compared_formulas[test.as<ComparedFormulaId>()];
  return fmt::format("{} \"{} {} {}\"", name_of(test.kind), describe(rules, sides.left),
                     name_of(test.comparison),
                     sides.right ? describe(rules, *sides.right) : std::to_string(test.threshold));
}

std::string row_text(const Ruleset& rules, const Condition& condition);

/// Adds the operands of a chain of `op`, at any depth.
void add_rows(const Ruleset& rules, const Condition& condition, Op op,
              std::vector<std::string>& rows) {
  const bool is_chain = condition.op == Op::all || condition.op == Op::any;
  if (condition.op == op || (is_chain && condition.operands.size() == 1)) {
    for (const Condition& operand : condition.operands) {
      add_rows(rules, operand, op, rows);
    }
  } else if (op != Op::all || condition.op != Op::atom ||
             condition.requirement.kind != RequirementKind::none) {
    rows.push_back(row_text(rules, condition));
  }
}

RuleEntry condition_entry(const Ruleset& rules, const Condition& condition) {
  const bool is_any = condition.op == Op::any && condition.operands.size() != 1;
  RuleEntry entry{.form = is_any ? RuleEntry::Form::any_row : RuleEntry::Form::all_rows};
  add_rows(rules, condition, is_any ? Op::any : Op::all, entry.items);
  sort_uniquely(entry.items);
  return entry;
}

std::string row_text(const Ruleset& rules, const Condition& condition) {
  switch (condition.op) {
    case Op::atom: return atom_text(rules, condition.requirement);
    case Op::certainly: return row_text(rules, condition.operand());
    case Op::negation:
      return condition.operand().op == Op::negation ? row_text(rules, condition.operand().operand())
                                                    : "not " + row_text(rules, condition.operand());
    case Op::neighbour_cells:
    case Op::neighbour_groups:
      return fmt::format("at least {} neighbouring {} with {}", condition.count,
                         condition.op == Op::neighbour_cells ? "tiles" : "cities",
                         row_text(rules, condition.operand()));
    case Op::all:
    case Op::any: break;
  }
  const RuleEntry chain = condition_entry(rules, condition);
  return chain.items.size() > 1 ? "(" + chain.text() + ")" : chain.text();
}

}  // namespace

std::string RuleEntry::text() const {
  if (is_condition() && items.empty()) {
    return form == Form::all_rows ? "always" : "never";
  }
  const char* separator = form == Form::all_rows ? " and " : form == Form::any_row ? " or " : ", ";
  return fmt::to_string(fmt::join(items, separator));
}

void RuleEntryWriter::add(const std::string& key, RuleEntry::Form form,
                          std::vector<std::string> items) {
  entries_.push_back({key, form, std::move(items)});
}

void RuleEntryWriter::add_sorted(const std::string& key, std::vector<std::string> items) {
  sort_uniquely(items);
  add(key, RuleEntry::Form::list, std::move(items));
}

void RuleEntryWriter::operator()(const std::string& key, std::int64_t number) {
  add(key, RuleEntry::Form::number, {std::to_string(number)});
}

void RuleEntryWriter::operator()(const std::string& key, bool truth) {
  add(key, RuleEntry::Form::boolean, {truth ? "TRUE" : "FALSE"});
}

void RuleEntryWriter::operator()(const std::string& key, std::string_view text) {
  add(key, RuleEntry::Form::text, {std::string(text)});
}

void RuleEntryWriter::operator()(const std::string& key, DefinitionRef thing) {
  add(key, RuleEntry::Form::text, {thing ? definition_of(rules_, thing).name : "None"});
}

void RuleEntryWriter::operator()(const std::string& key, const Condition& condition) {
  entries_.emplace_back(condition_entry(rules_, condition)).key = key;
}

void RuleEntryWriter::operator()(const std::string& key, const Formula& formula) {
  add(key, formula.is_number() ? RuleEntry::Form::number : RuleEntry::Form::text,
      {describe(rules_, formula)});
}

void RuleEntryWriter::operator()(const std::string& key, const MessageTemplate& message) {
  add(key, RuleEntry::Form::text, {describe(rules_, message)});
}

void RuleEntryWriter::outputs(std::string_view before, std::string_view after,
                              const OutputAmounts& amounts) {
  for (const OutputType output : all_outputs) {
    (*this)(fmt::format("{}{}{}", before, name_of(output), after), amounts[output]);
  }
}

}  // namespace civrules
