#include <algorithm>

#include <fmt/core.h>

#include "author/export/sections/required_keys.hpp"
#include "author/export/sections/section_text.hpp"
#include "author/export/sections/steps.hpp"
#include "author/versions_text.hpp"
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
    if (!has_sections_of(topic)) {
      draft_.unsupported.refuse(
          section.title(),
          {section.syntax.span, server_name(rules_.dialect) + " has no sections of this kind"});
      return;
    }
    for (const syntax::SectionEntry& entry : section.syntax.entries) {
      if (entry.value().read && !load::dialects_of_key(entry.key.text).contains(rules_.dialect)) {
        draft_.unsupported.refuse(
            fmt::format("\"{}\" of {}", entry.key.text, section.title()),
            {entry.key.span, server_name(rules_.dialect) + " has no such key"});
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
  bool has_sections_of(SectionTopic topic) const {
    return topic != SectionTopic::action &&
           (topic != SectionTopic::clause || rules_.dialect >= Dialect::v3_1) &&
           (topic != SectionTopic::counter || rules_.dialect >= Dialect::v3_2);
  }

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
      change_list(section, table, *condition, changes);
    }
    if (const auto type = unit_types_.find(key); type != unit_types_.end()) {
      change_unit_type(section, *type->second, changes);
    }
    return changes;
  }

  void change_list(const SourceSection& section, std::string_view table, const Condition& condition,
                   SectionChanges& changes) {
    if (!is_stock_as_written(rules_, section, table, condition)) {
      changes.drop_list(table);
      changes.added +=
          list_text(draft_, table,
                    condition.op == Condition::Op::any ? list_of_alternatives(section, condition)
                                                       : single_list(section, table, condition));
    }
  }

  /// For `obsolete_by`. A row that is refused is left out, and so never holds.
  StockRequirementList list_of_alternatives(const SourceSection& section,
                                            const Condition& condition) {
    StockRequirementList list;
    for (const Condition& part : condition.operands) {
      ExportProblems problems;
      draft_.find_problems(part, problems);
      if (const ConditionLiteral row = as_literal(part);
          draft_.unsupported.accept_or_refuse("a requirement of " + section.title(), problems)) {
        list.push_back({row.requirement(), row.present, row.atom->quiet});
      }
    }
    return list;
  }

  /// A condition that is refused becomes a list that never holds.
  StockRequirementList single_list(const SourceSection& section, std::string_view table,
                                   const Condition& condition) {
    ExportProblems problems;
    if (table.ends_with("appearance_reqs")) {
      refuse_world_markers(rules_, condition, "a tile", problems);
    }
    draft_.find_problems(condition, problems);
    Condition first_parts;
    std::vector<StockRequirementList> lists(1);
    for (std::size_t at = 0; at < condition.operands.size() && problems.empty(); ++at) {
      const Condition& part = first_parts.operands.emplace_back(condition.operands[at]);
      lists = to_stock_lists(rules_, first_parts, part.span, problems);
      if (problems.empty() && lists.size() != 1) {
        problems.push_back({part.span, lists.empty()
                                           ? "it contradicts another, and Freeciv refuses that"
                                           : "Freeciv takes a single list here, with no [OR]"});
      }
    }
    return draft_.unsupported.accept_or_refuse(section.title(), problems)
               ? lists.front()
               : StockRequirementList{{{.range = Range::player}, false, true}};
  }

  void change_unit_type(const SourceSection& section, const UnitType& type,
                        SectionChanges& changes) {
    if (section.is_from_plugin()) {
      changes.set("class", rules_.unit_classes[type.unit_class].name);
    }
    const bool can_be_built = rules_.dialect >= Dialect::v3_2
                                  ? write_unit_list(section, type, changes)
                                  : write_unit_keys(section, type, changes);
    if (!can_be_built && !type.flags.contains(UnitFlag::no_build)) {
      const syntax::SectionEntry* flags = section.syntax.peek("flags");
      changes.dropped_keys.emplace_back("flags");
      changes.added +=
          fmt::format("{} \"NoBuild\"\n",
                      flags != nullptr ? std::string(trim(entry_text(*flags, rules_.sources))) + ","
                                       : "flags =");
    }
  }

  /// From 3.2 on, all that a unit type needs is in its list. False if its tech is "Never".
  bool write_unit_list(const SourceSection& section, const UnitType& type,
                       SectionChanges& changes) {
    Condition whole;
    const auto add = [&](RequirementKind kind, auto id, Range range) {
      if (id) {
        whole.operands.push_back(Condition::atom(requirement_of(kind, id, range)));
      }
    };
    add(RequirementKind::tech, type.tech_req != tech_none ? type.tech_req : TechId(),
        Range::player);
    add(RequirementKind::building, type.building_req, Range::city);
    add(RequirementKind::government, type.government_req, Range::player);
    whole.operands.insert(whole.operands.end(), type.reqs.operands.begin(),
                          type.reqs.operands.end());
    change_list(section, "reqs", whole, changes);
    changes.dropped_keys.insert(changes.dropped_keys.end(), {"tech_req", "impr_req", "gov_req"});
    return static_cast<bool>(type.tech_req);
  }

  /// Earlier it has only a key each for a tech, a building and a government. In 3.1 the building
  /// may be a marker. False if its requirements are refused.
  bool write_unit_keys(const SourceSection& section, UnitType type, SectionChanges& changes) {
    changes.drop_list("reqs");
    ExportProblems problems;
    draft_.find_problems(type.reqs, problems);
    Condition marked;
    const auto refuse = [&](Span place) {
      problems.push_back({place, fmt::format("in {} a unit type can need only one tech, one "
                                             "building in the city and one government",
                                             server_name(rules_.dialect))});
    };
    for (const Condition* part :
         problems.empty() ? conjuncts(type.reqs) : std::vector<const Condition*>()) {
      const ConditionLiteral row = as_literal(*part);
      if (row.atom != nullptr && can_be_marked(rules_, row.requirement())) {
        marked.operands.push_back(*part);
      } else if (row.atom == nullptr || !row.present ||
                 !move_to_key(row.requirement(), type, changes)) {
        refuse(part->span);
      }
    }
    if (!marked.is_trivial() && type.building_req) {
      refuse(marked.operands.front().span);
    } else if (!marked.is_trivial()) {
      changes.set("impr_req", draft_.markers.add_building(type.display_name, marked));
    }
    return draft_.unsupported.accept_or_refuse(section.title(), problems);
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
    for (const auto& [topic, key, value, dialects] : required_keys()) {
      if (!dialects.contains(rules_.dialect) || topic != section.topic ||
          section.syntax.peek(key) != nullptr ||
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
