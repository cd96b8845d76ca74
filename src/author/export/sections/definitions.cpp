#include <algorithm>

#include <fmt/core.h>

#include "author/export/sections/required_keys.hpp"
#include "author/export/sections/section_text.hpp"
#include "author/export/sections/steps.hpp"
#include "load/dialects/later_keys.hpp"

namespace civrules::author {
namespace {

using load::SectionTopic;

/// The keys to remove from a section, and the lines to add to it.
struct SectionChanges {
  std::vector<std::string> dropped_keys;
  std::string added;

  void set(std::string_view key, std::string_view name) {
    dropped_keys.emplace_back(key);
    added += entry_line(key, section_string(name));
  }
  void drop_list(std::string_view table) {
    std::ranges::move(keys_of_list(table), std::back_inserter(dropped_keys));
  }
};

/// The name of a requirement table, and the condition loaded from it and from its amendments.
struct LoadedRequirementTable {
  std::string_view table;
  const Condition* condition;
};

template <class Definition>
using RequirementTablesOf =
    std::initializer_list<std::pair<std::string_view, Condition Definition::*>>;

/// Edits the ruleset's own definitions in place, and appends those of plugins to the ruleset's
/// files.
class DefinitionWriter {
 public:
  explicit DefinitionWriter(ExportDraft& draft) : draft_(draft), rules_(draft.rules) {
    index(rules_.techs, {{"research_reqs", &Tech::research_reqs}});
    index(rules_.buildings, {{"reqs", &Building::reqs}, {"obsolete_by", &Building::obsolete_by}});
    index(rules_.governments, {{"reqs", &Government::reqs}});
    index(rules_.specialists, {{"reqs", &Specialist::reqs}});
    index(rules_.goods, {{"reqs", &Goods::reqs}});
    index(rules_.disasters, {{"reqs", &Disaster::reqs}});
    index(rules_.extras, {{"reqs", &Extra::reqs},
                          {"rmreqs", &Extra::removal_reqs},
                          {"appearance_reqs", &Extra::appearance_reqs},
                          {"disappearance_reqs", &Extra::disappearance_reqs}});
    for (const UnitType& type : rules_.unit_types) {
      unit_types_[load::start_of(type.span)] = &type;
    }
  }

  void write(const SourceSection& section) {
    const SectionTopic topic = *section.topic;
    if (topic == SectionTopic::counter || topic == SectionTopic::clause ||
        topic == SectionTopic::action) {
      draft_.unsupported.refuse(section.title(),
                                {section.syntax.span, "Freeciv 3.0 has no sections of this kind"});
      return;
    }
    for (const syntax::SectionEntry& entry : section.syntax.entries) {
      if (entry.value().read && !load::dialects_of_key(entry.key.text).contains(Dialect::v3_0)) {
        draft_.unsupported.refuse(fmt::format("\"{}\" of {}", entry.key.text, section.title()),
                                  {entry.key.span, "Freeciv 3.0 has no such key"});
      }
    }
    const SectionChanges changes = changes_for(section);
    if (section.is_from_plugin()) {
      draft_.append(*load::part_of(topic),
                    fmt::format("[{}]\n{}{}{}", draft_.reserve_section_name(section.syntax.name),
                                body_text(section.syntax, changes.dropped_keys, rules_.sources),
                                changes.added, missing_keys(section, changes)),
                    section);
      return;
    }
    first_sections_.emplace(topic, &section.syntax);
    for (const std::string& key : changes.dropped_keys) {
      draft_.editor.remove_key(section.syntax, key);
    }
    draft_.editor.insert(section.syntax, changes.added);
  }

 private:
  template <class Definition>
  void index(const DefinitionCatalog<Definition>& catalog, RequirementTablesOf<Definition> lists) {
    for (const Definition& definition : catalog) {
      for (const auto& [table, member] : lists) {
        lists_[load::start_of(definition.span)].push_back({table, &(definition.*member)});
      }
    }
  }

  SectionChanges changes_for(const SourceSection& section) {
    const auto key = load::start_of(section.syntax.span);
    std::vector<LoadedRequirementTable> lists = lists_[key];
    if (section.topic == SectionTopic::road) {
      const ExtraId extra = rules_.extras.find(section.syntax.string("extra").value_or(""));
      if (extra && rules_.extras[extra].road) {
        lists.push_back({"first_reqs", &rules_.extras[extra].road->first_reqs});
      }
    }
    SectionChanges changes;
    for (const auto& [table, condition] : lists) {
      if (!is_stock_as_written(section, table, *condition)) {
        changes.drop_list(table);
        changes.added += list_text(rules_, table, stock_list(section, *condition));
      }
    }
    if (const auto type = unit_types_.find(key); type != unit_types_.end()) {
      change_unit_type(section, *type->second, changes);
    }
    return changes;
  }

  static std::string title_of_requirement(const SourceSection& section) {
    return "a requirement of " + section.title();
  }

  /// Converts a condition that must become a single list. Parts that do not fit are refused and
  /// left out.
  StockRequirementList stock_list(const SourceSection& section, const Condition& condition) {
    StockRequirementList list;
    Condition kept;
    for (const Condition& part : condition.operands) {
      ExportProblems problems;
      find_non_stock_parts(rules_, part, problems);
      if (condition.op == Condition::Op::any) {
        if (const ConditionLiteral row = as_literal(part);
            draft_.unsupported.accept_or_refuse(title_of_requirement(section), problems)) {
          list.push_back({row.requirement(), row.present, row.atom->quiet});
        }
        continue;
      }
      kept.operands.push_back(part);
      const auto lists = problems.empty() ? to_stock_lists(rules_, kept, part.span, problems)
                                          : std::vector<StockRequirementList>();
      if (problems.empty() && lists.size() != 1) {
        problems.push_back({part.span, lists.empty()
                                           ? "it contradicts another, and Freeciv refuses that"
                                           : "Freeciv takes a single list here, with no [OR]"});
      }
      if (draft_.unsupported.accept_or_refuse(title_of_requirement(section), problems)) {
        list = lists.front();
      } else {
        kept.operands.pop_back();
      }
    }
    return list;
  }

  /// A unit type has no list in 3.0: only a key each for a tech, a building and a government.
  void change_unit_type(const SourceSection& section, UnitType type, SectionChanges& changes) {
    changes.drop_list("reqs");
    if (section.is_from_plugin()) {
      changes.set("class", rules_.unit_classes[type.unit_class].name);
    }
    for (const Condition* part : conjuncts(type.reqs)) {
      ExportProblems problems;
      find_non_stock_parts(rules_, *part, problems);
      const ConditionLiteral row = as_literal(*part);
      if (problems.empty() &&
          (row.atom == nullptr || !row.present || !move_to_key(row.requirement(), type, changes))) {
        problems.push_back({part->span,
                            "in Freeciv 3.0 a unit type can need only one tech, one building in "
                            "the city and one government"});
      }
      draft_.unsupported.accept_or_refuse(title_of_requirement(section), problems);
    }
  }

  /// Stores the requirement in the unit type's key for it. Returns false if there is no such key,
  /// or if it already has another value.
  bool move_to_key(const Requirement& test, UnitType& type, SectionChanges& changes) const {
    const auto fill = [&](std::string_view key, auto& slot, auto vacant, const auto& catalog) {
      const auto wanted = test.as<decltype(vacant)>();
      if (slot == vacant) {
        slot = wanted;
        changes.set(key, catalog[wanted].name);
      }
      return slot == wanted;
    };
    if (test.kind == RequirementKind::tech && test.range == Range::player) {
      return !type.tech_req || fill("tech_req", type.tech_req, tech_none, rules_.techs);
    }
    if (test.kind == RequirementKind::building && test.range == Range::city) {
      // The key ignores obsolescence. Other buildings are sold by then, but a wonder stays.
      const Building& building = rules_.buildings[test.as<BuildingId>()];
      return (!building.is_wonder() || building.obsolete_by.operands.empty()) &&
             fill("impr_req", type.building_req, BuildingId(), rules_.buildings);
    }
    return test.kind == RequirementKind::government &&
           fill("gov_req", type.government_req, GovernmentId(), rules_.governments);
  }

  /// The lines for the keys that Freeciv requires and a plugin's section lacks.
  std::string missing_keys(const SourceSection& section, const SectionChanges& changes) const {
    const auto first = first_sections_.find(*section.topic);
    std::string text;
    for (const auto& [topic, key, value] : required_keys()) {
      if (topic != section.topic || section.syntax.peek(key) != nullptr ||
          std::ranges::count(changes.dropped_keys, key) > 0) {
        continue;
      }
      if (!value.empty()) {
        text += entry_line(key, value);
      } else if (const auto* borrowed =
                     first != first_sections_.end() ? first->second->peek(key) : nullptr) {
        text += entry_text(*borrowed, rules_.sources);
      }
    }
    return text;
  }

  ExportDraft& draft_;
  const Ruleset& rules_;
  LoadedBySection<std::vector<LoadedRequirementTable>> lists_;
  LoadedBySection<const UnitType*> unit_types_;
  /// The ruleset's first section of each kind.
  std::map<SectionTopic, const syntax::Section*> first_sections_;
};

}  // namespace

void write_definitions(ExportDraft& draft) {
  DefinitionWriter writer(draft);
  for (const SourceSection& section : draft.sections()) {
    if (section.topic && section.topic < SectionTopic::effect &&
        section.topic != SectionTopic::enabler && !section.disabled) {
      writer.write(section);
    }
  }
}

}  // namespace civrules::author
