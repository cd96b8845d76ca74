#include <algorithm>

#include "author/lsp/completion.hpp"
#include "author/lsp/section_keys.hpp"
#include "load/checks/ignored_keys.hpp"
#include "load/dialects/dated_entries.hpp"
#include "load/sections/section_topics.hpp"
#include "rules/entries/rule_entries.hpp"

namespace civrules::author::lsp {
namespace {

load::ConditionUse condition_use_of(const SectionCursor& cursor, const load::ReadMode& mode) {
  const std::string name = load::usual_section_name(cursor.section.name.text);
  if (!name.starts_with("effect_")) {
    return load::matches_any(name, "target_* option_* outcome_* choice_*")
               ? load::ConditionUse::occasional
               : load::ConditionUse::standing_rule;
  }
  const EffectForm form = effect_form_of(cursor.section);
  return form == EffectForm::event || (form == EffectForm::undecided && !mode.is_stock_only())
             ? load::ConditionUse::event_effect
             : load::ConditionUse::standing_rule;
}

class SectionCompleter {
 public:
  SectionCompleter(const RequestPlace& place, ProjectIndex& index)
      : place_(place),
        cursor_(section_cursor(place.text, place.offset)),
        section_(load::usual_section_name(cursor_.section.name.text)),
        vocabulary_(index, place.document.path,
                    condition_use_of(cursor_, index.mode_of(place.document.path))) {}

  Completion complete() const {
    using enum SectionCursor::Place;
    switch (cursor_.place) {
      case nothing: break;
      case header: return bare(headers_for(place_.document.path, vocabulary_));
      case key: return bare(keys_for(cursor_, place_.document.path, vocabulary_));
      case column: return quoted(columns_for(cursor_, vocabulary_));
      case value: return complete_value();
      case cell: return complete_cell();
    }
    return {};
  }

 private:
  Completion bare(Candidates words) const {
    return cursor_.word.is_string ? Completion() : Completion{cursor_.word.range, std::move(words)};
  }

  Completion quoted(Candidates words) const {
    const TypedWord& word = cursor_.word;
    // What follows the cursor in a string that is not closed is most likely no part of it.
    return {{word.range.start, word.is_closed ? word.range.end : place_.offset},
            std::move(words),
            word.is_string ? "" : "\"",
            word.is_string && word.is_closed ? "" : "\""};
  }

  Completion inside(StringLanguage language) const {
    return cursor_.word.is_string
               ? complete_in_string(place_, cursor_.word.range, language, vocabulary_)
               : Completion();
  }

  Completion of(const KeyValues& values) const {
    switch (values.other) {
      case OtherValueKind::boolean: return bare(vocabulary_.values(values));
      case OtherValueKind::formula: return inside(StringLanguage::formula);
      case OtherValueKind::message: return inside(StringLanguage::message);
      case OtherValueKind::condition: return inside(StringLanguage::condition);
      case OtherValueKind::factor: return inside(StringLanguage::factor);
      default: break;
    }
    Candidates words = vocabulary_.values(values);
    std::erase_if(words, [&](const Candidate& word) {
      const auto known_to = load::dialects_with_choice(cursor_.key, word.word);
      return known_to && !known_to->contains(vocabulary_.index().rules().dialect);
    });
    return quoted(std::move(words));
  }

  bool is_boolean_parameter(std::string_view key) const {
    for (const auto& [section, entries] : parameter_entries(vocabulary_.index().rules())) {
      const auto found = std::ranges::find(entries, key, &RuleEntry::key);
      if (section == section_ && found != entries.end()) {
        return found->form == RuleEntry::Form::boolean;
      }
    }
    return false;
  }

  Completion complete_value() const {
    const std::string key = lower_case(cursor_.key);
    const bool is_effect = section_.starts_with("effect_");
    if (!is_effect && !load::matches_any(section_, "outcome_* option_*")) {
      return of(is_boolean_parameter(key) ? OtherValueKind::boolean : values_of_key(section_, key));
    }
    const EffectForm form = is_effect ? effect_form_of(cursor_.section) : EffectForm::event;
    const bool has_outcome = form == EffectForm::event ||
                             (form == EffectForm::undecided && vocabulary_.allows_extensions());
    if (key == "type" || key == "name") {
      return quoted((form != EffectForm::event ? vocabulary_.effect_types() : Candidates()) +
                    (has_outcome ? vocabulary_.outcome_types() : Candidates()));
    }
    return of(key == "value" && has_outcome ? values_of_outcome(cursor_.section.value("type"))
                                            : values_of_key(section_, key));
  }

  Completion complete_setting(std::string_view name) const {
    const auto setting = name == "wrap" ? Setting::topology : find_setting(name);
    if (!setting) {
      return {};
    }
    return info_of(*setting).type == SettingInfo::Type::toggle
               ? of(OtherValueKind::boolean)
               : quoted(candidates_of(split(info_of(*setting).options, '|')));
  }

  Completion complete_range(std::string_view type, std::string_view name) const {
    Candidates ranges = vocabulary_.requirement_ranges(type, name);
    // The server of 3.2 refuses this range for an extra, but only in effects.
    if (vocabulary_.index().rules().dialect == Dialect::v3_2 && !vocabulary_.allows_extensions() &&
        section_.starts_with("effect_") && find_requirement_kind(type) == RequirementKind::extra) {
      std::erase_if(ranges,
                    [](const Candidate& each) { return each.word == name_of(Range::local); });
    }
    return quoted(std::move(ranges));
  }

  Completion complete_cell() const {
    const TypedEntry& table = cursor_.own_entry();
    const std::string name = lower_case(table.key.text);
    const std::string column = lower_case(cursor_.key);
    const std::string_view type = table.cell(cursor_.row, "type");
    if (name == "set" && column == "value") {
      return complete_setting(table.cell(cursor_.row, "name"));
    }
    if (!is_requirement_table(name) || !index_of_name(name_list("type", "name", "range"), column)) {
      return of(values_of_key(section_, name + "." + column));
    }
    if (column == "type") {
      return quoted(vocabulary_.requirement_types());
    }
    if (column == "range") {
      return complete_range(type, table.cell(cursor_.row, "name"));
    }
    if (find_requirement_kind(type) == RequirementKind::formula) {
      return inside(StringLanguage::formula);
    }
    Completion names = quoted(vocabulary_.requirement_names(type));
    // A comparison may follow the name.
    const std::size_t start = cursor_.word.range.start;
    if (const std::string_view subject = load::subject_of_comparison(cursor_.word.text);
        subject != trim(cursor_.word.text)) {
      names.range.end = start + subject.size();
    }
    return names.range.touches(place_.offset) ? names : Completion();
  }

  const RequestPlace& place_;
  SectionCursor cursor_;
  std::string section_;
  Vocabulary vocabulary_;
};

}  // namespace

Completion complete_in_sections(const RequestPlace& place, ProjectIndex& index) {
  return SectionCompleter(place, index).complete();
}

}  // namespace civrules::author::lsp
