#include "load/outcomes/outcomes.hpp"

#include <algorithm>
#include <utility>

#include "load/declarations.hpp"
#include "load/outcomes/amounts.hpp"
#include "load/outcomes/outcome_tables.hpp"
#include "rules/events/formula.hpp"

namespace civrules::load {
namespace {

using syntax::LocatedString;

/// An outcome's `value` or `amount` as it is written, whether in a section or after `apply:`.
struct WrittenOutcomeValue {
  LocatedString text;
  /// Includes the quotes, if there are any.
  Span span;
  /// The number that the section file parser read, if the value was written without quotes.
  std::optional<int> integer;

  Token token() const { return {text.chars(), span}; }
};

/// Builds one `Outcome` from its keys, and reports what is wrong with them.
class OutcomeReader {
 public:
  OutcomeReader(RulesetLoader& loader, const SectionOrigin& origin, std::string_view section,
                Span span)
      : loader_(loader),
        origin_(origin),
        report_(*origin.report),
        errors_before_(report_.error_count()),
        outcome_{.section = std::string(section), .span = span, .plugin = origin.plugin} {}

  /// Nothing if there has been an error since construction.
  std::optional<Outcome> finish() {
    return report_.error_count() == errors_before_ ? std::optional(std::move(outcome_))
                                                   : std::nullopt;
  }

  bool read_kind(Token type) {
    if (const auto kind = find_outcome_kind(type.text)) {
      outcome_.kind = *kind;
      return true;
    }
    std::vector<std::string_view> names;
    for (const OutcomeInfo& info : outcome_kinds()) {
      names.push_back(info.name);
    }
    Diagnostic& fault =
        report_.error(code::unknown_name, type.span, "no outcome is named \"{}\"", type.text);
    fault.advice = find_effect_type(type.text)
                       ? "that is a standing effect: let the event set a Variable that it requires"
                       : suggestion(type.text, names);
    return false;
  }

  void read_value(const std::optional<WrittenOutcomeValue>& value) {
    const OutcomeValue form = info_of(outcome_.kind).value;
    const bool counts = takes_amount(outcome_.kind);
    const bool has_its_text = form == OutcomeValue::text && !outcome_.message.empty();
    outcome_.amount.number = counts || has_key(OutcomeKey::amount) ? 1 : 0;
    if (value) {
      read_value(form, *value);
    } else if (!counts && form != OutcomeValue::nothing && !has_its_text) {
      report_.error(code::missing_key, outcome_.span, "{} needs a value", name_of(outcome_.kind));
    }
  }

  void read_options(const FieldReader& section) {
    if (has_key(OutcomeKey::range)) {
      read_range(section);
    }
    if (has_key(OutcomeKey::turns)) {
      section.read("turns", outcome_.turns, origin_.mode.is_strict() ? positive : non_negative);
    }
    if (has_key(OutcomeKey::amount) && section.has("amount")) {
      read_amount(*written_value(section, "amount"));
    }
    if (has_key(OutcomeKey::pick) && outcome_.named < 0) {
      if (const auto pick = section.string("pick")) {
        outcome_.picks_free_tech = section.choice("pick", *pick, name_list("random", "free")) == 1U;
      }
    }
    if (const auto name = section.string("otherwise")) {
      const auto* found = find_section(loader_.outcome_sections, *name, "outcome_");
      outcome_.otherwise = found != nullptr ? *found : OutcomeId();
    }
  }

  void read_message(const LocatedString& text) {
    std::string_view rest = without_qualifier(text.chars());
    outcome_.message.clear();
    while (!rest.empty()) {
      const std::size_t open = rest.find('{');
      const std::size_t close = rest.find('}', open);
      if (close == std::string_view::npos) {
        if (open != std::string_view::npos && origin_.mode.is_strict()) {
          report_.error(code::syntax, text.token(rest.substr(open, 1)).span,
                        "this placeholder has no closing \"}}\"");
        }
        outcome_.message.push_back({std::string(rest)});
        return;
      }
      outcome_.message.push_back({std::string(rest.substr(0, open))});
      read_placeholder(text.token(rest.substr(open, close + 1 - open)), outcome_.message.back());
      rest.remove_prefix(close + 1);
    }
  }

  static std::optional<WrittenOutcomeValue> written_value(const FieldReader& section,
                                                          std::string_view key) {
    const syntax::EntryValue* value = section.value(key);
    if (value == nullptr) {
      return std::nullopt;
    }
    return WrittenOutcomeValue{section.text_of(*value), value->span, section.record().integer(key)};
  }

 private:
  bool has_key(OutcomeKey key) const { return info_of(outcome_.kind).keys.contains(key); }

  /// Reports that the value breaks `rule`, but only in a file that is read strictly.
  void validate(bool holds, const WrittenOutcomeValue& value, std::string_view rule) {
    if (!holds && origin_.mode.is_strict()) {
      report_.error(code::bad_value, value.span, "{} {}", name_of(outcome_.kind), rule);
    }
  }

  void read_value(OutcomeValue form, const WrittenOutcomeValue& value) {
    switch (form) {
      case OutcomeValue::nothing:
        // A 1 is how Freeciv's effects say "yes".
        return validate(value.text.chars() == "1", value, "takes no value");
      case OutcomeValue::amount: return read_amount(value);
      case OutcomeValue::tech_or_count: return read_tech(value);
      case OutcomeValue::units_section: return read_table(value, "units_");
      case OutcomeValue::cities_section: return read_table(value, "cities_");
      case OutcomeValue::variable:
        validate(!parse_integer(value.text.chars()), value,
                 "takes the name of a variable as its value");
        outcome_.named = find_or_declare_variable(loader_, value.token(), origin_).value();
        return;
      case OutcomeValue::building: return read_name(RequirementValueKind::building, value);
      case OutcomeValue::extra: return read_name(RequirementValueKind::extra, value);
      case OutcomeValue::terrain: return read_name(RequirementValueKind::terrain, value);
      case OutcomeValue::discovery: return read_name(RequirementValueKind::discovery, value);
      case OutcomeValue::event: return read_name(RequirementValueKind::event, value);
      case OutcomeValue::text:
        validate(outcome_.message.empty(), value,
                 "takes its text from \"value\" or \"message\", not both");
        return read_message(value.text);
    }
  }

  void read_name(RequirementValueKind kind, const WrittenOutcomeValue& value) {
    outcome_.named = look_up(loader_.rules, kind, value.token(), report_);
  }

  void check_constant(Span span) {
    const std::optional<AmountResult> known = constant_value(outcome_.amount);
    if (!known) {
      return;
    }
    if (const AmountResult fitted = check_amount_range(outcome_.kind, *known); !fitted) {
      report_.error(code::bad_value, span, "this {} could never happen: {}", name_of(outcome_.kind),
                    fault_text(outcome_.kind, fitted.error()));
    }
  }

  void read_amount(const WrittenOutcomeValue& value) {
    const int errors = report_.error_count();
    const std::optional<std::int64_t> number =
        value.integer ? *value.integer : parse_integer(value.text.chars());
    if (number && std::in_range<std::int32_t>(*number)) {
      outcome_.amount.number = *number;
    } else if (const auto formula =
                   syntax::parse_formula(value.text, value.text.chars(), report_)) {
      outcome_.amount = to_amount(*formula, report_);
    }
    if (origin_.mode.is_strict() && report_.error_count() == errors) {
      check_constant(value.span);
    }
  }

  void read_tech(const WrittenOutcomeValue& value) {
    const auto count = parse_integer(value.text.chars());
    if (!count) {
      read_name(RequirementValueKind::tech, value);
    } else if (*count < 1 || std::cmp_greater(*count, limits::techs)) {
      report_.error(code::bad_value, value.span, "a count of techs must be from 1 to {}",
                    limits::techs);
    } else {
      outcome_.amount.number = *count;
    }
  }

  template <class Target>
  const Target* find_section(const std::map<PluginLocalName, Target>& sections, Token name,
                             std::string_view prefix) {
    const std::string usual = usual_section_name(name.text);
    const auto found = sections.find({origin_.plugin, usual});
    if (found != sections.end() && usual.starts_with(prefix)) {
      return &found->second;
    }
    std::vector<std::string_view> known;
    for (auto at = sections.lower_bound({origin_.plugin, prefix});
         wants_hints(report_) && at != sections.end() && at->first.first == origin_.plugin &&
         at->first.second.starts_with(prefix);
         ++at) {
      known.push_back(at->first.second);
    }
    report_
        .error(code::unknown_name, name.span, "this {} has no [{}*] section named \"{}\"",
               origin_.plugin ? "plugin" : "ruleset", prefix, name.text)
        .advice = choices(name.text, known);
    return nullptr;
  }

  void read_table(const WrittenOutcomeValue& value, std::string_view prefix) {
    constexpr std::size_t most_rows = 1'000'000;
    const Outcome* table = find_section(loader_.tables, value.token(), prefix);
    if (table == nullptr) {
      return;
    }
    loader_.copied_rows += table->units.size() + table->cities.size();
    if (loader_.copied_rows > most_rows) {
      report_.error(code::limit_exceeded, value.span,
                    "the outcomes have more rows of units and cities than the limit of {}",
                    most_rows);
      return;
    }
    outcome_.units = table->units;
    outcome_.cities = table->cities;
  }

  void read_range(const FieldReader& section) {
    constexpr std::array owners{Range::city, Range::player, Range::world};
    constexpr std::array names{name_of(owners[0]), name_of(owners[1]), name_of(owners[2])};
    if (const auto range = section.string("range")) {
      outcome_.range = owners[section.choice("range", *range, names).value_or(1)];
    }
  }

  void read_placeholder(Token braces, MessageSegment& part) {
    const std::string_view inside = syntax::inside_of(braces.text);
    const std::size_t colon = inside.find(':');
    part.placeholder = parse_name<MessagePlaceholder>(trim(inside.substr(0, colon)));
    const bool is_variable = part.placeholder == MessagePlaceholder::variable;
    if (!part.placeholder || is_variable != (colon != std::string_view::npos)) {
      report_.error(code::unknown_name, braces.span, "a message has no placeholder {}", braces.text)
          .advice =
          is_variable ? "write {var:NAME}" : choices(inside, names_of<MessagePlaceholder>);
    } else if (is_variable) {
      part.variable =
          find_or_declare_variable(loader_, {inside.substr(colon + 1), braces.span}, origin_);
    }
  }

  RulesetLoader& loader_;
  const SectionOrigin& origin_;
  Report& report_;
  int errors_before_;
  Outcome outcome_;
};

/// Reports each cycle of `otherwise` links, and cuts it.
void break_otherwise_loops(RulesetLoader& loader) {
  auto& outcomes = loader.rules.outcomes;
  IdVector<OutcomeId, OutcomeId> reached_from(outcomes.size());
  for (const OutcomeId start : outcomes.ids()) {
    OutcomeId at = start;
    for (; at && !reached_from[at]; at = outcomes[at].otherwise) {
      reached_from[at] = start;
    }
    if (at && reached_from[at] == start) {
      loader.report.error(code::self_reference, outcomes[at].span,
                          "following \"otherwise\" from [{}] leads back to it",
                          outcomes[at].section);
      outcomes[at].otherwise = {};
    }
  }
}

}  // namespace

std::string_view type_key(const FieldReader& section) {
  return section.has("name") && !section.has("type") ? "name" : "type";
}

std::optional<Outcome> read_outcome(RulesetLoader& loader, const FieldReader& section) {
  OutcomeReader reader(loader, section.origin(), section.section_name(), section.span());
  const auto type = section.required_string(type_key(section));
  if (!type || !reader.read_kind(*type)) {
    return std::nullopt;
  }
  if (section.string("message")) {
    reader.read_message(section.text_of(*section.value("message")));
  }
  if (section.has("value") || !section.record().damaged) {
    reader.read_value(OutcomeReader::written_value(section, "value"));
  }
  reader.read_options(section);
  return reader.finish();
}

OutcomeId read_applied_outcome(RulesetLoader& loader, const ApplyClause& clause,
                               const SectionOrigin& origin) {
  OutcomeReader reader(loader, origin, clause.discovery, clause.span);
  if (reader.read_kind(clause.type)) {
    const auto& value = clause.value;
    reader.read_value(value ? std::optional(WrittenOutcomeValue{LocatedString(*value), value->span})
                            : std::nullopt);
  }
  auto outcome = reader.finish();
  return outcome ? loader.rules.outcomes.add(std::move(*outcome)) : OutcomeId();
}

void read_outcome_sections(RulesetLoader& loader) {
  read_outcome_tables(loader);
  for (TopicSection& source : loader.sections(SectionTopic::outcome)) {
    source.id = loader.rules.outcomes.add({}).value();
    loader.outcome_sections[{source.origin().plugin, source.section_name()}] = OutcomeId(source.id);
  }
  for (const TopicSection& source : loader.sections(SectionTopic::outcome)) {
    loader.rules.outcomes[OutcomeId(source.id)] = read_outcome(loader, source).value_or(Outcome{});
  }
  break_otherwise_loops(loader);
}

}  // namespace civrules::load
