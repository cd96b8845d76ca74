#include "load/outcomes/outcomes.hpp"

#include <algorithm>
#include <utility>

#include "load/declarations.hpp"
#include "load/outcomes/formulas.hpp"
#include "load/outcomes/messages.hpp"
#include "load/outcomes/named_sections.hpp"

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

  bool needs_value() const {
    const OutcomeValue form = info_of(outcome_.kind).value;
    const bool has_its_text = form == OutcomeValue::text && !outcome_.message.empty();
    return !takes_amount(outcome_.kind) && form != OutcomeValue::nothing && !has_its_text;
  }

  void read_value(const std::optional<WrittenOutcomeValue>& value) {
    outcome_.amount.number = takes_amount(outcome_.kind) || has_key(OutcomeKey::amount) ? 1 : 0;
    if (value) {
      read_value(info_of(outcome_.kind).value, *value);
    } else if (needs_value()) {
      report_.error(code::missing_key, outcome_.span, "{} needs a value", name_of(outcome_.kind));
    }
  }

  void read_options(const FieldReader& section) {
    if (has_key(OutcomeKey::range)) {
      read_range(section);
    }
    if (has_key(OutcomeKey::turns)) {
      read_turns(section);
    }
    if (has_key(OutcomeKey::amount) && section.has("amount")) {
      read_amount(*written_value(section, "amount"));
    }
    if (has_key(OutcomeKey::pick) && outcome_.named < 0) {
      if (const auto pick = section.string("pick")) {
        outcome_.picks_free_tech = section.choice("pick", *pick, name_list("random", "free")) == 1U;
      }
    }
  }

  /// Reads the keys that say when the outcome happens, to what, and what follows it.
  void read_sequence(const FieldReader& section) {
    const auto outcome_named = [&](Token name) {
      return find_section_id(loader_.outcome_sections, name, "outcome_", origin_);
    };
    if (const auto name = section.string("otherwise")) {
      outcome_.otherwise = outcome_named(*name);
    }
    if (!section.mode().has_stories()) {
      return;
    }
    outcome_.delay = read_number(loader_, section, {"delay", from_zero});
    if (outcome_.delay && outcome_.delay->is_number() && outcome_.delay->number == 0) {
      outcome_.delay.reset();
    }
    if (const auto name = section.string("target")) {
      outcome_.target = find_section_id(loader_.target_sections, *name, "target_", origin_);
    }
    for (const Token name : section.strings("then")) {
      outcome_.then.push_back(outcome_named(name));
    }
  }

  void read_message_keys(const FieldReader& section) {
    outcome_.message = read_message(loader_, section, "message", MessageUse::of_outcome);
    if (section.mode().has_stories() && section.has("audience")) {
      outcome_.audience = section.terms<Audience>("audience");
      section.validate(
          !outcome_.audience.contains(Audience::nobody) || outcome_.audience.size() == 1,
          "audience", "have nothing beside \"Nobody\"");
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
        outcome_.message = read_message(loader_, value.text, origin_, MessageUse::of_outcome);
        return;
      case OutcomeValue::label:
        outcome_.label = read_message(loader_, value.text, origin_, MessageUse::other);
        return;
      case OutcomeValue::relation: return read_relation(value);
      case OutcomeValue::choice_section:
        outcome_.named =
            find_section_id(loader_.choice_sections, value.token(), "choice_", origin_).value();
        return;
    }
  }

  void read_turns(const FieldReader& section) {
    if (origin_.mode.is_strict() && section.record().string("turns")) {
      outcome_.turns = read_number(loader_, section, {"turns", from_one});
    } else if (const int turns =
                   section.integer("turns", origin_.mode.is_strict() ? positive : non_negative)
                       .value_or(0);
               turns > 0) {
      outcome_.turns = Formula{.number = turns};
    }
  }

  void read_relation(const WrittenOutcomeValue& value) {
    const auto states = std::span(names_of<DiplomaticState>)
                            .first(index_of(DiplomaticState::team))
                            .subspan(index_of(DiplomaticState::war));
    if (index_of_name(states, value.text.chars())) {
      outcome_.named = static_cast<int>(*parse_name<DiplomaticState>(value.text.chars()));
    } else {
      report_
          .error(code::unknown_name, value.span, "a relation cannot be set to \"{}\"",
                 value.text.chars())
          .advice = choices(value.text.chars(), states);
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
    const AmountRange range = info_of(outcome_.kind).amounts;
    if (const AmountResult fitted = check_range(*known, range); !fitted) {
      report_.error(code::bad_value, span, "this {} could never happen: {}", name_of(outcome_.kind),
                    fault_text("amount", range, fitted.error()));
    }
  }

  void read_amount(const WrittenOutcomeValue& value) {
    const int errors = report_.error_count();
    const std::optional<std::int64_t> number =
        value.integer ? *value.integer : parse_integer(value.text.chars());
    if (number && std::in_range<std::int32_t>(*number)) {
      outcome_.amount.number = *number;
    } else {
      outcome_.amount = read_formula(loader_, value.text, origin_);
    }
    if (origin_.mode.is_strict() && report_.error_count() == errors) {
      check_constant(value.span);
    }
  }

  bool is_formula_and_no_tech(std::string_view text) const {
    const bool looks_like_formula =
        text.find_first_of("+*/(") != std::string_view::npos ||
        text.find(" - ") != std::string_view::npos ||
        std::ranges::count(formula_words(), text, &FormulaWord::name) > 0;
    return looks_like_formula && !find_value(loader_.rules, RequirementValueKind::tech, text);
  }

  void read_tech(const WrittenOutcomeValue& value) {
    const auto count = parse_integer(value.text.chars());
    if (!count && is_formula_and_no_tech(value.text.chars())) {
      read_amount(value);
    } else if (!count) {
      read_name(RequirementValueKind::tech, value);
    } else if (*count < 1 || std::cmp_greater(*count, limits::techs)) {
      report_.error(code::bad_value, value.span, "a count of techs must be from 1 to {}",
                    limits::techs);
    } else {
      outcome_.amount.number = *count;
    }
  }

  void read_table(const WrittenOutcomeValue& value, std::string_view prefix) {
    constexpr std::size_t most_rows = 1'000'000;
    const Outcome* table = find_section(loader_.tables, value.token(), prefix, origin_);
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

  RulesetLoader& loader_;
  const SectionOrigin& origin_;
  Report& report_;
  int errors_before_;
  Outcome outcome_;
};

/// Reports and cuts each cycle of `then` and `otherwise` links that has no delay in it. The search
/// keeps its own stack, since a chain may be very long.
void break_outcome_loops(RulesetLoader& loader) {
  enum class Visit : std::uint8_t { unseen, open, done };
  auto& outcomes = loader.rules.outcomes;
  IdVector<OutcomeId, Visit> visits(outcomes.size());
  // Each open outcome, with how many of its links have been followed.
  std::vector<std::pair<OutcomeId, std::size_t>> path;
  const auto enter = [&](OutcomeId id) {
    if (id && visits[id] == Visit::unseen && !outcomes[id].delay) {
      visits[id] = Visit::open;
      path.emplace_back(id, 0);
    }
  };
  for (const OutcomeId start : outcomes.ids()) {
    for (enter(start); !path.empty();) {
      Outcome& outcome = outcomes[path.back().first];
      const std::size_t link = path.back().second++;
      if (link > outcome.then.size()) {
        visits[path.back().first] = Visit::done;
        path.pop_back();
        continue;
      }
      const bool is_then = link < outcome.then.size();
      OutcomeId& next = is_then ? outcome.then[link] : outcome.otherwise;
      if (next && visits[next] == Visit::open) {
        loader.report
            .error(code::self_reference, outcomes[next].span,
                   "following \"{}\" from [{}] leads back to it", is_then ? "then" : "otherwise",
                   outcomes[next].section)
            .advice = is_then ? "to repeat it in a later turn, give it a delay" : "";
        next = {};
      }
      enter(next);
    }
  }
  for (Outcome& outcome : outcomes) {
    std::erase(outcome.then, OutcomeId());
  }
}

/// Gives each section of the topic an id, so that sections can name those that follow them.
template <class IdType, class Rule>
void declare_sections(RulesetLoader& loader, SectionTopic topic, IdVector<IdType, Rule>& rules,
                      std::map<PluginLocalName, IdType>& ids) {
  for (TopicSection& source : loader.sections(topic)) {
    const PluginId plugin = source.origin().plugin;
    const IdType id = rules.add(
        {.section = std::string(source.section_name()), .span = source.span(), .plugin = plugin});
    source.id = id.value();
    ids[{plugin, source.section_name()}] = id;
  }
}

}  // namespace

std::string_view type_key(const FieldReader& section) {
  return section.has("name") && !section.has("type") ? "name" : "type";
}

std::optional<Outcome> read_outcome(RulesetLoader& loader, const FieldReader& section,
                                    std::optional<OutcomeKind> default_kind) {
  OutcomeReader reader(loader, section.origin(), section.section_name(), section.span());
  const auto type = default_kind && !section.has("type")
                        ? Token{name_of(*default_kind)}
                        : section.required_string(type_key(section));
  if (!type || !reader.read_kind(*type)) {
    return std::nullopt;
  }
  reader.read_message_keys(section);
  // The syntax error is reported already, but `check` must not meet an outcome that names nothing.
  const bool has_lost_value = section.record().damaged && !section.has("value");
  if (!has_lost_value) {
    reader.read_value(OutcomeReader::written_value(section, "value"));
  }
  reader.read_options(section);
  reader.read_sequence(section);
  return has_lost_value && reader.needs_value() ? std::nullopt : reader.finish();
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
  Ruleset& rules = loader.rules;
  declare_sections(loader, SectionTopic::outcome, rules.outcomes, loader.outcome_sections);
  declare_sections(loader, SectionTopic::target, rules.targets, loader.target_sections);
  declare_sections(loader, SectionTopic::choice, rules.choices, loader.choice_sections);
  declare_sections(loader, SectionTopic::option, rules.options, loader.option_sections);
  read_outcome_tables(loader);
  read_targets(loader);
  for (const TopicSection& source : loader.sections(SectionTopic::outcome)) {
    rules.outcomes[OutcomeId(source.id)] = read_outcome(loader, source).value_or(Outcome{});
  }
  read_choices(loader);
  break_outcome_loops(loader);
}

}  // namespace civrules::load
