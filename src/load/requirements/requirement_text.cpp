#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "load/dialects/vocabulary.hpp"
#include "load/requirements/requirements.hpp"
#include "rules/wording.hpp"
#include "syntax/decimal.hpp"

// Turns the type, name and range of one row into a `Requirement`.

namespace civrules::load {
namespace {

using Kind = RequirementKind;
using enum Dialect;

std::vector<std::string_view> type_names() {
  std::vector<std::string_view> names;
  for (const RequirementInfo& info : requirement_kinds()) {
    if (is_written_as_row(info.kind)) {
      names.push_back(info.name);
    }
  }
  return names;
}

/// The words that follow "a whole number" in a message.
std::string in_words(AmountRange bounds) {
  if (bounds.max < any_number.max) {
    return fmt::format(" from {} to {}", bounds.min, bounds.max);
  }
  return bounds.min > any_number.min ? fmt::format(" from {} up", bounds.min) : "";
}

/// Reads the columns of one row, and reports what is wrong with them.
class RequirementResolver {
 public:
  RequirementResolver(const RequirementText& text, const SectionOrigin& origin)
      : text_(text),
        rules_(*origin.rules),
        mode_(origin.mode),
        report_(*origin.report),
        is_about_hut_(origin.is_about_hut),
        // Up to 2.3 Freeciv only logs a bad requirement.
        fault_severity_(mode_.is_up_to(v2_3) ? Severity::warning : Severity::error) {}

  std::optional<Requirement> resolve() {
    if (read_kind()) {
      const bool has_range = read_range();
      if (read_value() && has_range && check_value_and_range() && read_survives()) {
        return result_;
      }
    }
    return fault_severity_ == Severity::warning ? std::optional(Requirement{}) : std::nullopt;
  }

 private:
  template <class... Args>
  Diagnostic& refuse(DiagnosticCode code, Span span, fmt::format_string<Args...> text,
                     Args&&... args) {
    return report_.add(fault_severity_, code, span, fmt::format(text, std::forward<Args>(args)...));
  }
  /// Whether the dialect being read may use the word. Reports it if not.
  bool check_word_in_dialect(std::string_view noun, Token word, Dialects known_to) {
    return !mode_.stock || known_to.contains(mode_.dialect) ||
           check_dialect(fmt::format("the {} \"{}\"", noun, word.text), word.span, known_to, mode_,
                         fault_severity_, report_);
  }

  bool read_kind() {
    const Token type = text_.type;
    const auto kind = find_row(requirement_kinds(), type.text, &RequirementInfo::kind);
    if (kind && is_written_as_row(*kind)) {
      result_.kind = *kind;
      return check_word_in_dialect("requirement type", type, info_of(*kind).dialects);
    }
    for (const RequirementAlias& alias : requirement_aliases()) {
      if (same_name(alias.name, type.text)) {
        result_.kind = alias.kind;
        return check_word_in_dialect("requirement type", type, alias.dialects) &&
               warn_if_undecided();
      }
    }
    refuse(code::unknown_name, type.span, "no requirement type is named \"{}\"", type.text).advice =
        wants_hints(report_) ? type_hint(type.text) : "";
    return false;
  }

  /// Many types have short names, which an author may spell out: "Government", "Technology".
  std::string type_hint(std::string_view written) const {
    const auto names = type_names();
    const auto start = std::ranges::find_if(names, [&](std::string_view name) {
      return same_name(written.substr(0, name.size()), name);
    });
    const bool is_spelt_out = start != names.end() && !closest_name(written, names);
    return suggestion(is_spelt_out ? *start : written, names);
  }

  bool warn_if_undecided() {
    if (result_.kind == Kind::undecided) {
      report_.add(
          mode_.severity(), code::unknown_name, text_.span,
          fmt::format("civrules does not know what {} \"{}\" means{}", text_.type.text,
                      text_.name.text, mode_.is_strict() ? "" : ", and never takes it as certain"));
    }
    return result_.kind != Kind::undecided || !mode_.is_strict();
  }

  std::string allowed_ranges() const {
    const Ranges spelt = ranges_in(mode_.dialect);
    std::vector<std::string> names;
    for (const Range range : info_of(result_.kind).ranges) {
      const bool as_local = range == Range::tile && !spelt.contains(Range::tile);
      const std::string name(name_of(as_local ? Range::local : range));
      const bool is_spelt = as_local || spelt.contains(range);
      if ((!mode_.stock || (is_spelt && mode_.is(dialects_allowing(result_.kind, range)))) &&
          std::ranges::find(names, name) == names.end()) {
        names.push_back(name);
      }
    }
    const std::vector<std::string_view> views(names.begin(), names.end());
    const auto near = parse_name<Range>(text_.range->text) ? std::nullopt
                                                           : closest_name(text_.range->text, views);
    return near ? fmt::format("did you mean \"{}\"?", *near)
                : "it can be " + join_list(names, "or");
  }

  bool fall_back_on_default_range() {
    const Token word = *text_.range;
    const bool is_later = mode_.has_known_server() && mode_.dialect > v3_0;
    // From 3.1 an unknown range slips through Freeciv's test only for these types.
    constexpr RequirementKinds loosely_tested{Kind::none,        Kind::tech,      Kind::tech_flag,
                                              Kind::achievement, Kind::min_techs, Kind::building,
                                              Kind::site};
    if (is_later && loosely_tested.contains(result_.kind)) {
      result_.range = Range::player;
      report_
          .warning(code::bad_range, word.span,
                   "version {} has no range \"{}\" and cannot test this row, for which civrules "
                   "takes Player",
                   name_of(mode_.dialect), word.text)
          .advice = allowed_ranges();
      return true;
    }
    if (!mode_.stock || is_later || mode_.is(dialects::mainline(v3_2))) {
      refuse(code::bad_range, word.span, "no range is named \"{}\"", word.text).advice =
          allowed_ranges();
      return false;
    }
    const Range range = result_.range == Range::tile ? Range::local : result_.range;
    report_
        .warning(code::bad_range, word.span, "version {} has no range \"{}\", and takes {} for it",
                 name_of(mode_.dialect), word.text, name_of(range))
        .advice = allowed_ranges();
    return true;
  }

  bool read_range() {
    const RequirementInfo& info = info_of(result_.kind);
    result_.range = info.default_range;
    if (!text_.range) {
      warn_of_extension("a requirement without a range", "refuses it", text_.span, mode_, report_);
      return true;
    }
    const Token word = *text_.range;
    const auto range = parse_name<Range>(word.text);
    if (!range || (mode_.stock && !ranges_in(mode_.dialect).contains(*range))) {
      return fall_back_on_default_range();
    }
    // Before 3.2 "Local" meant the tile. It does in an event too, but see prefer_hut().
    const bool has_tile_range = mode_.is(dialects::mainline(v3_2));
    if (range == Range::local && info.default_range == Range::tile &&
        (!has_tile_range || (mode_.development && !info.ranges.contains(Range::local)))) {
      return true;
    }
    if (!info.ranges.contains(*range)) {
      refuse(code::bad_range, word.span, "{} cannot have the range {}", text_.type.text, word.text)
          .advice = allowed_ranges();
      return false;
    }
    result_.range = *range;
    const Dialects known_to = dialects_allowing(result_.kind, *range);
    if (mode_.stock && known_to == dialects::ours) {
      refuse(code::bad_range, word.span, "{} has the range {} only under an Event", text_.type.text,
             word.text)
          .advice = allowed_ranges();
      return false;
    }
    return known_to == dialects::all ||
           check_word_in_dialect(fmt::format("{} range", info.name), word, known_to);
  }

  /// Refuses what is allowed for the type in general, but not with this name or in this release.
  bool check_value_and_range() {
    if (!mode_.has_known_server()) {
      return true;
    }
    const bool is_foreign = info_of(result_.kind).value == RequirementValueKind::relation &&
                            result_.as<DiplomaticRelation>() == DiplomaticRelation::foreign;
    const Range only = is_foreign ? Range::local : Range::city;
    if ((is_foreign || result_.kind == Kind::good) && text_.range && result_.range != only) {
      refuse(code::bad_range, text_.range->span, "{} \"{}\" cannot have the range {}",
             text_.type.text, text_.name.text, text_.range->text)
          .hint("it can be {}", name_of(only));
      return false;
    }
    if (same_name(text_.type.text, "Wrap") && result_.as<TopologyFlag>() > TopologyFlag::wrap_y) {
      refuse(code::unknown_name, text_.name.span, "Wrap cannot be \"{}\"", text_.name.text)
          .hint("that name goes with the type Topology");
      return false;
    }
    return true;
  }

  bool read_survives() {
    const bool at_world = result_.range == Range::world;
    result_.survives =
        text_.survives || (result_.kind == Kind::tech && at_world && mode_.is_up_to(v2_5));
    const bool can_survive = info_of(result_.kind).survives.contains(result_.range);
    if (!result_.survives || (can_survive && (at_world || !mode_.is_up_to(v2_3)))) {
      return true;
    }
    refuse(code::bad_value, text_.span, "\"survives\" means nothing for {} \"{}\" at the range {}",
           text_.type.text, text_.name.text, name_of(result_.range))
        .hint("it is for a Building at Player or wider, and for a Tech or Nation at World");
    result_.survives = result_.kind == Kind::building;
    return fault_severity_ == Severity::warning;
  }

  bool read_value() {
    const RequirementValueKind kind = info_of(result_.kind).value;
    switch (kind) {
      case RequirementValueKind::nothing: return true;
      case RequirementValueKind::number: return read_number();
      case RequirementValueKind::variable: return read_comparison(kind, 1) && check_topic();
      case RequirementValueKind::formula:
        refuse(code::bad_value, text_.type.span, "a Formula cannot stand here");
        return false;
      case RequirementValueKind::knowledge: return read_comparison(kind, knowledge_unit);
      case RequirementValueKind::effect_type:
        result_.comparison = Comparison::greater;
        return read_comparison(kind, 1);
      case RequirementValueKind::trait: return read_trait();
      case RequirementValueKind::setting: return read_name(kind, text_.name) && check_setting();
      case RequirementValueKind::extra:
        return read_name(kind, text_.name) && prefer_resource() && prefer_hut();
      default: return read_name(kind, text_.name);
    }
  }

  /// Freeciv reads a number as C's atoi does.
  bool read_number() {
    std::string_view digits = trim(text_.name.text);
    digits.remove_prefix(digits.starts_with('+') ? 1 : 0);
    const char* const end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, result_.value);
    const bool is_exact = stop == end && error == std::errc();
    const AmountRange bounds = info_of(result_.kind).test.of_number()->accepted;
    if (!bounds.contains(result_.value) || (!is_exact && !mode_.stock)) {
      refuse(code::bad_value, text_.name.span, "{} takes a whole number{}, not \"{}\"",
             text_.type.text, in_words(bounds), text_.name.text);
      return false;
    }
    if (!is_exact) {
      report_.warning(code::bad_value, text_.name.span, "\"{}\" is read as the number {}",
                      text_.name.text, result_.value);
    }
    return true;
  }

  bool read_name(RequirementValueKind kind, Token name) {
    if (const auto value = find_value(rules_, kind, name.text)) {
      result_.value = *value;
      note_name(kind, *value, name, report_);
      const DialectSpecificName* term = find_dialect_specific_name(kind, name.text);
      return term == nullptr || check_word_in_dialect(noun_of(kind), name, term->dialects);
    }
    const std::string hint =
        wants_hints(report_) ? choices(name.text, value_names(rules_, kind)) : "";
    if (is_open_ended(kind) && !hint.starts_with("did you mean")) {
      result_ = {.kind = Kind::undecided};
      return warn_if_undecided();
    }
    const std::string other_type = wants_hints(report_) ? hint_of_other_type(name.text) : "";
    refuse(code::unknown_name, name.span, "no {} is named \"{}\"", noun_of(kind), name.text)
        .advice =
        other_type.empty() ? hint : other_type + (hint.empty() ? "" : "; or else ") + hint;
    return false;
  }

  /// A hint that names another type, if the name exists for that one.
  std::string hint_of_other_type(std::string_view name) const {
    for (const RequirementInfo& info : requirement_kinds()) {
      if (is_written_as_row(info.kind) && info.dialects.contains(mode_.dialect) && name != "None" &&
          find_value(rules_, info.value, name)) {
        return fmt::format("that name goes with the type {}", info.name);
      }
    }
    return {};
  }

  /// A version without a known server may have terms of these kinds that our tables lack.
  bool is_open_ended(RequirementValueKind kind) const {
    using enum RequirementValueKind;
    constexpr BitSet<RequirementValueKind> growing{
        relation,    city_status,   city_tile, unit_state,   activity,          player_state,
        player_flag, tile_relation, setting,   intelligence, terrain_alteration};
    return mode_.is(dialects::since(v3_1)) && !mode_.has_known_server() && growing.contains(kind);
  }

  /// Up to 2.6 a resource may share its name with an extra.
  bool prefer_resource() {
    if (same_name(text_.type.text, "Resource")) {
      const ExtraId resource = find_resource(rules_, text_.name.text);
      result_.value = resource ? resource.value() : result_.value;
    }
    return true;
  }

  /// Under an event about a hut, Local with a kind of hut means the one that was entered.
  bool prefer_hut() {
    if (is_about_hut_ && text_.range && same_name(text_.range->text, name_of(Range::local))) {
      const Extra& extra = rules_.extras[result_.as<ExtraId>()];
      if (extra.causes.contains(ExtraCause::hut) ||
          extra.removal_causes.contains(ExtraRemovalCause::enter)) {
        result_.range = Range::local;
      }
    }
    return true;
  }

  /// A variable at Local has just expired, so its value says nothing.
  bool check_topic() {
    if (result_.range == Range::local &&
        subject_of_comparison(text_.name.text) != trim(text_.name.text)) {
      refuse(code::bad_range, text_.range->span, "a comparison cannot have the range Local")
          .hint("Local names the variable of Variable_Expired; write City, Player or World");
      return false;
    }
    return true;
  }

  bool check_setting() {
    if (result_.kind == Kind::undecided) {
      return true;
    }
    constexpr BitSet<Setting, setting_count> not_about_rules{
        Setting::naturalcitynames, Setting::turnblock, Setting::fixedlength, Setting::autotoggle};
    const SettingInfo& info = info_of(result_.as<Setting>());
    if (mode_.stock && info.name != text_.name.text) {
      refuse(code::unknown_name, text_.name.span, "a setting's name must be in its exact case")
          .hint("write \"{}\"", info.name);
      return false;
    }
    if (info.type != SettingInfo::Type::toggle ||
        (mode_.stock && not_about_rules.contains(info.setting))) {
      refuse(code::bad_value, text_.name.span,
             "\"{}\" is not a rule of the game that is either on or off", info.name);
      return false;
    }
    return true;
  }

  bool read_trait() {
    const CityTrait::Kind kind = trait_kind_of(result_.kind);
    result_.value = find_trait(rules_, kind, text_.name.text).value();
    if (result_.value < 0) {
      refuse(code::unknown_name, text_.name.span, "no rule names the {} \"{}\"", text_.type.text,
             text_.name.text);
    }
    note_name(RequirementValueKind::trait, result_.value, text_.name, report_);
    return result_.value >= 0;
  }

  bool read_comparison(RequirementValueKind kind, std::int64_t unit) {
    const std::string_view whole = text_.name.text;
    const std::string_view subject = subject_of_comparison(whole);
    const std::string_view rest =
        trim(whole.substr(std::min(whole.find_first_of("<>=!"), whole.size())));
    const std::string_view sign = rest.substr(0, rest.find_first_not_of("<>=!"));
    const std::string_view number = trim(rest.substr(sign.size()));
    if (!rest.empty()) {
      const auto comparison = parse_name<Comparison>(sign == "==" ? "=" : sign);
      const auto threshold =
          unit == 1 ? parse_integer(number) : syntax::parse_decimal(number, unit);
      if (!comparison || !threshold || subject.empty()) {
        refuse(code::bad_value, text_.name.span, "cannot read the comparison \"{}\"", whole)
            .hint("write a name, one of = != < <= > >=, and a number");
        return false;
      }
      if (mode_.is_strict() && !syntax::is_exact_decimal(number, unit)) {
        refuse(code::bad_value, text_.name.span, "{} is finer than a hundredth", number);
        return false;
      }
      result_.comparison = *comparison;
      result_.threshold = *threshold;
    }
    return read_name(kind, {subject, text_.name.span});
  }

  const RequirementText& text_;
  const Ruleset& rules_;
  ReadMode mode_;
  Report& report_;
  bool is_about_hut_;
  Severity fault_severity_;
  Requirement result_;
};

}  // namespace

std::optional<Requirement> resolve(const RequirementText& text, const SectionOrigin& origin) {
  return RequirementResolver(text, origin).resolve();
}

std::string_view subject_of_comparison(std::string_view text) {
  return trim(text.substr(0, text.find_first_of("<>=!")));
}

Result<Requirement, std::string> resolve_requirement(const Ruleset& rules, std::string_view type,
                                                     std::string_view name,
                                                     std::string_view range) {
  Report report;
  const RequirementText text{
      {type}, {name}, range.empty() ? std::nullopt : std::optional(Token{range})};
  if (const auto requirement = resolve(text, {.rules = &rules, .report = &report})) {
    return *requirement;
  }
  return report.diagnostics().front().message_with_advice();
}

}  // namespace civrules::load
