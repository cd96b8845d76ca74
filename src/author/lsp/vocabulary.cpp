#include "author/lsp/vocabulary.hpp"

#include <algorithm>

#include "load/checks/list_checks.hpp"
#include "load/checks/stock_flags.hpp"
#include "load/dialects/later_actions.hpp"
#include "load/dialects/vocabulary.hpp"
#include "rules/wording.hpp"

namespace civrules::author::lsp {
namespace {

bool has_stock_flags(Dialect version) {
  return dialects::verified.contains(version);
}

}  // namespace

Vocabulary::Vocabulary(ProjectIndex& index, const std::string& path, load::ConditionUse use)
    : index_(index),
      rules_(index.rules()),
      package_(index.package_of(path)),
      mode_(index.mode_of(path)),
      use_(use) {}

bool Vocabulary::allows_extensions() const {
  return !mode_.is_stock_only() || use_ != load::ConditionUse::standing_rule;
}

bool Vocabulary::accepts(Column column, std::string_view type, std::string_view name,
                         std::string_view range) const {
  const auto token = [](Column at, std::string_view text) {
    return syntax::Token{text, {.offset = static_cast<std::uint32_t>(at) + 1}};
  };
  // Any rules get only the words of their version, but events have ranges of their own.
  const bool is_stock = column != Column::range || use_ == load::ConditionUse::standing_rule;
  Report report;
  load::resolve({token(Column::type, type), token(Column::name, name),
                 range.empty() ? std::nullopt : std::optional(token(Column::range, range))},
                {.rules = &rules_, .report = &report, .mode = {rules_.dialect, is_stock}});
  return std::ranges::none_of(report.diagnostics(), [&](const Diagnostic& fault) {
    return fault.span == token(column, "").span &&
           (fault.code != code::not_stock_freeciv || !allows_extensions());
  });
}

Candidates Vocabulary::requirement_types() const {
  using load::ConditionUse;
  const auto fits_use = [&](RequirementKind kind) {
    return kind == RequirementKind::event
               ? use_ == ConditionUse::event_effect
               : use_ != ConditionUse::standing_rule ||
                     (kind != RequirementKind::formula && kind != RequirementKind::effect);
  };
  Candidates types;
  const auto add = [&](std::string_view name, RequirementKind kind, Dialects known_to) {
    if (is_written_as_row(kind) && fits_use(kind) &&
        (known_to == dialects::ours ? allows_extensions() : known_to.contains(rules_.dialect))) {
      types.push_back({std::string(name), CandidateKind::type, std::string(info_of(kind).help)});
    }
  };
  for (const RequirementInfo& info : requirement_kinds()) {
    add(info.name, info.kind, info.dialects);
  }
  for (const RequirementAlias& alias : requirement_aliases()) {
    add(alias.name, alias.kind, alias.dialects);
  }
  return types;
}

Candidates Vocabulary::requirement_names(std::string_view type) const {
  const auto kind = find_requirement_kind(type);
  const RequirementValueKind value = kind ? info_of(*kind).value : RequirementValueKind::nothing;
  Candidates all = value == RequirementValueKind::formula ? Candidates() : names(value);
  std::erase_if(all, [&](const Candidate& each) {
    // The loader declares a flag or an action of the version when a rule first names it.
    const bool is_declared = load::find_value(rules_, value, each.word).has_value();
    return is_declared && !accepts(Column::name, type, each.word, "");
  });
  return all;
}

Candidates Vocabulary::requirement_ranges(std::string_view type, std::string_view name) const {
  const auto kind = find_requirement_kind(type);
  if (!kind) {
    return {};
  }
  const BuildingId building = info_of(*kind).value == RequirementValueKind::building
                                  ? rules_.buildings.find(name)
                                  : BuildingId();
  Candidates ranges;
  for (const Range range : load::ranges_in(rules_.dialect)) {
    if (accepts(Column::range, type, name, name_of(range)) &&
        (!building || load::can_be_sought_at(rules_.buildings[building], range))) {
      ranges.push_back({std::string(name_of(range)), CandidateKind::keyword});
    }
  }
  return ranges;
}

Candidates Vocabulary::effect_types() const {
  Candidates types;
  for (const EffectTypeInfo& info : civrules::effect_types()) {
    if (info.dialects.contains(rules_.dialect)) {
      types.push_back({std::string(info.name), CandidateKind::type, std::string(info.help)});
    }
  }
  return types;
}

Candidates Vocabulary::outcome_types() const {
  Candidates types;
  for (const OutcomeInfo& info : outcome_kinds()) {
    types.push_back({std::string(info.name), CandidateKind::type, std::string(info.help)});
  }
  return types;
}

/// Those that the version has built in, and those that the rules declare. Empty if `family` is not
/// one of flags, or the version's own are not known.
std::vector<std::string_view> Vocabulary::flags(RequirementValueKind family) const {
  std::vector<std::string_view> all;
  if (family != RequirementValueKind::nothing && has_stock_flags(rules_.dialect)) {
    all = load::stock_flag_names(family, rules_.dialect);
  }
  for (const NameUse& use : index_.analysis().names) {
    if (!all.empty() && use.role == NameRole::definition && use.kind == load::noun_of(family)) {
      all.push_back(index_.analysis().sources().text(use.span));
    }
  }
  return all;
}

Candidates Vocabulary::names(RequirementValueKind kind) const {
  if (kind == RequirementValueKind::effect_type) {
    return effect_types();
  }
  if (const std::vector<std::string_view> known = flags(kind); !known.empty()) {
    return candidates_of(known);
  }
  Candidates all = candidates_of(value_names(rules_, kind));
  for (const load::DialectSpecificName& term : load::names_of_kind(kind)) {
    if (!term.our_name.empty() && term.dialects.contains(rules_.dialect)) {
      all.push_back({std::string(term.name)});
    }
  }
  if (kind == RequirementValueKind::action) {
    return all + candidates_of(load::later_action_names(rules_.dialect));
  }
  if (kind == RequirementValueKind::event) {
    for (const EventId id : rules_.events.ids()) {
      all[id.index()].help = rules_.events[id].help;
    }
  }
  return all;
}

Candidates Vocabulary::sections(std::string_view prefix) const {
  Candidates all;
  if (package_ != nullptr) {
    for (const load::RulesDocument& document : package_->documents) {
      for (const syntax::Section& section : document.syntax.sections) {
        if (section.name.starts_with(prefix)) {
          all.push_back({std::string(section.name)});
        }
      }
    }
  }
  return all;
}

Candidates Vocabulary::values(const KeyValues& values) const {
  Candidates all = names(values.kind) + candidates_of(values.terms) +
                   candidates_of(split(values.special_words, ' '));
  switch (values.other) {
    case OtherValueKind::boolean:
      return candidates_of(name_list("TRUE", "FALSE"), CandidateKind::keyword);
    case OtherValueKind::role:
      return candidates_of(
          has_stock_flags(rules_.dialect)
              ? load::stock_flag_names(RequirementValueKind::nothing, rules_.dialect)
              : rules_.unit_roles.names());
    case OtherValueKind::resource:
      for (const Extra& extra : rules_.extras) {
        if (extra.resource) {
          all.push_back({extra.name});
        }
      }
      return all;
    case OtherValueKind::multiplier: return candidates_of(rules_.multipliers.names());
    case OtherValueKind::tech_class:
      return candidates_of(index_.names_of_kind(load::tech_class_noun));
    default: return values.section_prefix.empty() ? all : sections(values.section_prefix);
  }
}

KeyValues values_of_outcome(std::string_view type) {
  const auto kind = find_outcome_kind(type);
  switch (kind ? info_of(*kind).value : OutcomeValue::nothing) {
    case OutcomeValue::nothing: break;
    case OutcomeValue::amount: return OtherValueKind::formula;
    case OutcomeValue::tech_or_count: return RequirementValueKind::tech;
    case OutcomeValue::units_section: return sections_with("units_");
    case OutcomeValue::cities_section: return sections_with("cities_");
    case OutcomeValue::choice_section: return sections_with("choice_");
    case OutcomeValue::variable: return RequirementValueKind::variable;
    case OutcomeValue::building: return RequirementValueKind::building;
    case OutcomeValue::extra: return RequirementValueKind::extra;
    case OutcomeValue::terrain: return RequirementValueKind::terrain;
    case OutcomeValue::discovery: return RequirementValueKind::discovery;
    case OutcomeValue::event: return RequirementValueKind::event;
    case OutcomeValue::relation: return "War Cease-fire Armistice Peace Alliance";
    case OutcomeValue::text:
    case OutcomeValue::label: return OtherValueKind::message;
  }
  return {};
}

}  // namespace civrules::author::lsp
