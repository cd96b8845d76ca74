#include <fmt/core.h>

#include "base/spelling.hpp"
#include "load/declarations.hpp"
#include "load/dialects/vocabulary.hpp"
#include "load/discoveries/expressions.hpp"
#include "load/outcomes/formulas.hpp"
#include "load/requirements/requirements.hpp"

namespace civrules::load {
namespace {

using Kind = RequirementKind;
using enum Dialect;

/// The limit for lists that no Freeciv limits. The checks compare every two rows of a list.
constexpr std::size_t most_rows = 200;

std::size_t row_limit(ReadMode mode) {
  if (!mode.stock || mode.is(dialects::fork)) {
    return most_rows;
  }
  if (mode.dialect <= v2_5) {
    return mode.dialect == v2_1 ? 4 : 10;
  }
  return mode.dialect <= v3_0 ? 20 : 40;
}

/// Freeciv looks for rows that clash in most lists, but not in these.
bool is_checked_by_freeciv(std::string_view section, std::string_view table) {
  constexpr auto tables = name_list("first_reqs", "appearance_reqs", "disappearance_reqs",
                                    "research_reqs", "if_attacker");
  constexpr auto prefixes = name_list("unit_", "multiplier_", "clause_", "style_");
  return !index_of_name(tables, table) &&
         std::ranges::none_of(prefixes,
                              [&](std::string_view prefix) { return section.starts_with(prefix); });
}

/// Restates a row of version 2.5 or earlier. Before Freeciv had "maybe", a requirement whose part
/// of the context was empty gave yes or no. `negated` is the row's own column, which inverted that.
Condition with_old_meaning(Condition atom, bool negated, ReadMode mode) {
  const Requirement test = atom.requirement;
  const Span span = atom.span;
  if (test.kind == Kind::building && test.survives && test.range != Range::world &&
      mode.is_up_to(v2_3)) {
    return Condition::any({}, span);
  }
  if (test.kind == Kind::building && test.range == Range::local) {
    Requirement built = test;
    built.range = Range::city;
    atom = Condition::all({std::move(atom), Condition::atom(built, span)}, span);
  }
  const bool two_valued = mode.is_up_to(v2_2);
  const bool is_of_type = test.kind == Kind::unit_type || test.kind == Kind::unit_class ||
                          test.kind == Kind::unit_class_flag;
  if (two_valued && is_of_type) {
    return Condition::negation(Condition::certainly(Condition::negation(std::move(atom))));
  }
  const bool follows_mode = (two_valued && test.kind == Kind::unit_flag) ||
                            (mode.is_up_to(v2_4) && test.kind == Kind::unit_class);
  const bool gives_no = two_valued || (mode.is_up_to(v2_3) && test.kind == Kind::building);
  return (follows_mode ? negated : gives_no) ? Condition::certainly(std::move(atom)) : atom;
}

/// Reads a section's tables of requirements into one condition.
class RequirementListReader {
 public:
  RequirementListReader(RulesetLoader& loader, const FieldReader& section, ConditionUse usage)
      : loader_(loader), section_(section), usage_(usage), written_{.mode = section.mode()} {}

  /// Adds the rows of a table. `inverted` negates each of them, as `nreqs` does.
  void read(std::string_view table_name, bool inverted = false) {
    const syntax::SectionTable* table = section_.table(table_name);
    if (table == nullptr) {
      return;
    }
    span_ = span_.file ? span_ : table->name.span;
    written_.is_checked_by_freeciv = is_checked_by_freeciv(section_.section_name(), table_name);
    written_.is_of_effect = section_.section_name().starts_with("effect_");
    rows_.reserve(rows_.size() + table->rows.size());
    written_.rows.reserve(rows_.capacity());
    std::size_t count = 0;
    for (const syntax::EntrySet& record : table->rows) {
      const FieldReader row(record, section_.origin(), section_.section_name());
      if (!has_room(++count, row) || !read_row(row, table_name, inverted)) {
        return;
      }
    }
  }

  Condition finish(Condition::Op op) {
    written_.conjunctive = op == Condition::Op::all;
    if (!written_.rows.empty() && &section_.report() == &loader_.report) {
      loader_.lists.push_back(std::move(written_));
    }
    return {.op = op, .operands = std::move(rows_), .span = span_};
  }

 private:
  bool has_room(std::size_t count, const FieldReader& row) const {
    const ReadMode mode = section_.mode();
    if (count != row_limit(mode) + 1 && count <= most_rows) {
      return true;
    }
    const bool refused = count > most_rows || mode.is({v2_6}) || mode.has_known_server();
    row.report().add(refused ? Severity::error : Severity::warning, code::limit_exceeded,
                     row.span(),
                     fmt::format("this list has more rows than the limit of {}", count - 1));
    return !refused;
  }

  static std::optional<Token> read_name(const FieldReader& row) {
    using enum syntax::EntryValue::Kind;
    const syntax::EntryValue* name = row.value("name");
    if (name != nullptr && name->kind == boolean && !row.mode().is_strict()) {
      return Token{name->number != 0 ? "1" : "0", name->span};
    }
    return name != nullptr && name->kind == integer ? name->token() : row.required_string("name");
  }

  /// Whether the range column is misspelt or holds no string. A row may leave its range out, but
  /// this is an error, as it is in Freeciv.
  static bool has_malformed_range(const FieldReader& row) {
    const auto looks_like_range = [&](const syntax::SectionEntry& cell) {
      return closest_name(cell.key.text, name_list("range")).has_value();
    };
    const ReadMode mode = row.mode();
    return mode.stock && !mode.is_up_to(v2_3) && !row.record().string("range") &&
           std::ranges::any_of(row.record().entries, looks_like_range) &&
           !row.expect_key("range", syntax::EntryValue::Kind::string);
  }

  static bool is_negated(const FieldReader& row) {
    const ReadMode mode = row.mode();
    const bool has_negated =
        !mode.stock || mode.dialect <= v2_5 || (mode.development && mode.dialect == v2_6);
    const bool has_present = !mode.is_up_to(v2_5);
    const bool negated = has_negated && row.boolean("negated").value_or(false);
    const bool absent = has_present && !row.boolean("present").value_or(true);
    row.validate(negated == absent || !row.has("negated") || !row.has("present"), "negated",
                 "be the opposite of \"present\"");
    return negated || absent;
  }

  /// False at a row that ends the list, as one without a type does in Freeciv.
  bool read_row(const FieldReader& row, std::string_view table_name, bool inverted) {
    const syntax::EntryValue* type = row.value("type");
    if (type == nullptr || !type->is_string()) {
      report_untyped(row, table_name);
      return false;
    }
    const auto name = read_name(row);
    const bool is_malformed = has_malformed_range(row);
    const RequirementText text{type->token(), name.value_or(Token{}),
                               is_malformed ? std::nullopt : row.string("range"),
                               row.boolean("survives").value_or(false), row.span()};
    const bool negated = is_negated(row);
    const bool quiet = row.boolean("quiet").value_or(false);
    const auto requirement = name && !is_malformed
                                 ? read_requirement(loader_, text, row.origin(), usage_)
                                 : std::nullopt;
    if (!requirement) {
      return true;
    }
    Condition test = Condition::atom(*requirement, row.span());
    test.quiet = quiet;
    if (row.mode().is_up_to(v2_5)) {
      test = with_old_meaning(std::move(test), negated, row.mode());
    }
    rows_.push_back(negated != inverted ? Condition::negation(std::move(test)) : std::move(test));
    written_.rows.push_back({*requirement, negated == inverted, row.span()});
    return true;
  }

  void report_untyped(const FieldReader& row, std::string_view table_name) const {
    const Token column = row.record().entries.front().key;
    const bool is_misspelt = row.record().peek("type") == nullptr;
    Diagnostic& fault = row.report().add(
        row.mode().stock ? Severity::warning : Severity::error, code::missing_key, row.span(),
        row.mode().stock
            ? fmt::format(
                  "this row has no \"type\" in quotes, so it and the rest of \"{}\" are ignored",
                  table_name)
            : "this row has no \"type\" in quotes");
    if (is_misspelt) {
      fault
          .hint(
              "the first column is \"{}\"; a table starts with the names of its columns, such as "
              "\"type\", in lower case",
              column.text)
          .also(column.span, "the columns are named here");
    } else if (const syntax::EntryValue* type = row.value("type")) {
      fault.hint("does {} belong at the end of the row above?", type->text);
    }
    mark_as_read(*section_.table(table_name));
  }

  RulesetLoader& loader_;
  const FieldReader& section_;
  ConditionUse usage_;
  Span span_;
  std::vector<Condition> rows_;
  WrittenRequirementList written_;
};

bool is_allowed_in(const Requirement& requirement, ConditionUse usage, Span span, Report& report) {
  if (requirement.kind == Kind::event && usage != ConditionUse::event_effect) {
    report.error(code::bad_value, span,
                 "an Event requirement belongs in the reqs of an [effect_*]");
    return false;
  }
  if ((requirement.kind == Kind::effect || requirement.kind == Kind::formula) &&
      usage == ConditionUse::standing_rule) {
    report
        .error(
            code::bad_value, span,
            "{} requirement may stand only in an event effect, a target, an option or a discovery",
            requirement.kind == Kind::effect ? "an Effect" : "a Formula")
        .hint("let an event test it and set a Variable");
    return false;
  }
  return true;
}

}  // namespace

std::optional<Requirement> read_requirement(RulesetLoader& loader, const RequirementText& text,
                                            const SectionOrigin& origin, ConditionUse usage) {
  const auto kind = find_requirement_kind(text.type.text);
  const RequirementValueKind value = kind ? info_of(*kind).value : RequirementValueKind::nothing;
  if (value == RequirementValueKind::formula) {
    if (text.range && !same_name(text.range->text, name_of(Range::local))) {
      origin.report
          ->error(code::bad_range, text.range->span, "{} cannot have the range {}", text.type.text,
                  text.range->text)
          .hint("it can be Local");
    }
    return is_allowed_in({.kind = *kind}, usage, text.span, *origin.report)
               ? read_formula_requirement(loader, text.name, origin)
               : std::nullopt;
  }
  if (value == RequirementValueKind::variable) {
    if (!find_or_declare_variable(loader, {subject_of_comparison(text.name.text), text.name.span},
                                  origin)) {
      return std::nullopt;
    }
  } else if (value == RequirementValueKind::trait) {
    find_or_declare_trait(loader, trait_kind_of(*kind), text.name, origin);
  } else {
    declare_if_built_in(loader, value, text.name, origin);
  }
  const auto requirement = resolve(text, origin);
  return requirement && is_allowed_in(*requirement, usage, text.span, *origin.report)
             ? requirement
             : std::nullopt;
}

Condition read_list(RulesetLoader& loader, const FieldReader& section, std::string_view table) {
  RequirementListReader reader(loader, section, ConditionUse::standing_rule);
  reader.read(table);
  return reader.finish(Condition::Op::all);
}

Condition read_alternatives(RulesetLoader& loader, const FieldReader& section,
                            std::string_view table) {
  RequirementListReader reader(loader, section, ConditionUse::standing_rule);
  reader.read(table);
  return reader.finish(Condition::Op::any);
}

Condition read_requirements(RulesetLoader& loader, const FieldReader& section, ConditionUse usage,
                            const std::string& prefix) {
  const ReadMode mode = section.mode();
  RequirementListReader reader(loader, section, usage);
  reader.read(prefix + "reqs");
  if (const syntax::SectionTable* exclusions = section.table(prefix + "nreqs")) {
    const bool is_effect = section.section_name().starts_with("effect_");
    if (is_effect && mode.dialect > v2_6 && mode.is_stock_only()) {
      section.report()
          .warning(code::bad_value, exclusions->name.span,
                   "\"nreqs\" is ignored, as it has been in Freeciv since 3.0")
          .hint(
              "move its rows to \"reqs\" with the opposite \"present\", or add the token civrules "
              "to the options of game.ruleset");
      mark_as_read(*exclusions);
    } else {
      if (mode.dialect > v2_6 || !is_effect) {
        warn_of_extension("\"nreqs\"", "ignores it", exclusions->name.span, mode, section.report());
      }
      reader.read(exclusions->name.text, true);
    }
  }
  Condition whole = reader.finish(Condition::Op::all);

  const std::string key = prefix + "condition";
  if (section.has(key)) {
    warn_of_extension("\"condition\"", "ignores it", section.span_of(key), mode, section.report());
    const ConditionUse inner =
        usage == ConditionUse::standing_rule ? usage : ConditionUse::occasional;
    for (const syntax::EntryValue& value : section.record().values(key)) {
      add_to(whole, read_condition(loader, section.non_stock(), value, inner));
    }
  }
  return whole;
}

void add_to(Condition& whole, Condition more) {
  if (whole.op != Condition::Op::all) {
    const Span span = whole.span;
    whole = Condition::all({std::move(whole)}, span);
  }
  if (more.op != Condition::Op::all) {
    whole.operands.push_back(std::move(more));
    return;
  }
  std::move(more.operands.begin(), more.operands.end(), std::back_inserter(whole.operands));
}

}  // namespace civrules::load
