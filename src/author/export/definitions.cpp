#include <algorithm>

#include "author/export/section_text.hpp"
#include "author/export/steps.hpp"
#include "author/export/stock_keys.hpp"

namespace civrules::author {
namespace {

using load::SectionTopic;

/// What must change in a section.
struct Revision {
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

/// A table of requirements, and all that we have made of it and of its amendments.
struct List {
  std::string_view table;
  const Condition* condition;
};

template <class Definition>
using ListsOf = std::initializer_list<std::pair<std::string_view, Condition Definition::*>>;

class DefinitionWriter {
 public:
  explicit DefinitionWriter(RuleBook& book) : book_(book), rules_(book.rules) {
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
      unit_types_[key_of(type.span)] = &type;
    }
  }

  void write(const WrittenSection& section) {
    const SectionTopic topic = *section.topic;
    if (topic == SectionTopic::counter || topic == SectionTopic::clause ||
        topic == SectionTopic::action) {
      book_.refusals.refuse(section.title(),
                            {section.syntax.span, "Freeciv 3.0 has no sections of this kind"});
      return;
    }
    const Revision revision = revise(section);
    if (section.is_of_plugin()) {
      book_.append(*load::part_of(topic),
                   fmt::format("[{}]\n{}{}{}", book_.claim_name(section.syntax.name),
                               body_text(section.syntax, revision.dropped_keys, rules_.sources),
                               revision.added, missing_keys(section, revision)),
                   section);
      return;
    }
    models_.emplace(topic, &section.syntax);
    for (const std::string& key : revision.dropped_keys) {
      book_.manuscript.remove_key(section.syntax, key);
    }
    book_.manuscript.insert(section.syntax, revision.added);
  }

 private:
  template <class Definition>
  void index(const Catalog<Definition>& catalog, ListsOf<Definition> lists) {
    for (const Definition& definition : catalog) {
      for (const auto& [table, member] : lists) {
        lists_[key_of(definition.span)].push_back({table, &(definition.*member)});
      }
    }
  }

  Revision revise(const WrittenSection& section) {
    const auto key = key_of(section.syntax.span);
    std::vector<List> lists = lists_[key];
    if (section.topic == SectionTopic::road) {
      const ExtraId extra = rules_.extras.find(section.syntax.string("extra").value_or(""));
      if (extra && rules_.extras[extra].road) {
        lists.push_back({"first_reqs", &rules_.extras[extra].road->first_reqs});
      }
    }
    Revision revision;
    for (const auto& [table, condition] : lists) {
      if (!reads_as_written(section, table, *condition)) {
        revision.drop_list(table);
        revision.added += list_text(rules_, table, stock_list(section, *condition));
      }
    }
    if (const auto type = unit_types_.find(key); type != unit_types_.end()) {
      revise_unit_type(section, *type->second, revision);
    }
    return revision;
  }

  static std::string title_of_requirement(const WrittenSection& section) {
    return "a requirement of " + section.title();
  }

  /// The rows of a list that cannot have alternatives, without those that must be refused.
  StockList stock_list(const WrittenSection& section, const Condition& condition) {
    StockList list;
    Condition kept;
    for (const Condition& part : condition.operands) {
      Obstacles obstacles;
      find_foreign_parts(rules_, part, obstacles);
      if (condition.op == Condition::Op::any) {
        if (const ConditionLiteral row = as_literal(part);
            book_.refusals.admit(title_of_requirement(section), obstacles)) {
          list.push_back({row.requirement(), row.present, row.atom->quiet});
        }
        continue;
      }
      kept.operands.push_back(part);
      const auto lists = obstacles.empty() ? alternatives_of(rules_, kept, part.span, obstacles)
                                           : std::vector<StockList>();
      if (obstacles.empty() && lists.size() != 1) {
        obstacles.push_back({part.span, lists.empty()
                                            ? "it contradicts another, and Freeciv refuses that"
                                            : "Freeciv takes a single list here, with no [OR]"});
      }
      if (book_.refusals.admit(title_of_requirement(section), obstacles)) {
        list = lists.front();
      } else {
        kept.operands.pop_back();
      }
    }
    return list;
  }

  /// A unit type has no list in 3.0: only a key each for a tech, a building and a government.
  void revise_unit_type(const WrittenSection& section, UnitType type, Revision& revision) {
    revision.drop_list("reqs");
    if (section.is_of_plugin()) {
      revision.set("class", rules_.unit_classes[type.unit_class].name);
    }
    for (const Condition* part : conjuncts(type.reqs)) {
      Obstacles obstacles;
      find_foreign_parts(rules_, *part, obstacles);
      const ConditionLiteral row = as_literal(*part);
      if (obstacles.empty() &&
          (row.atom == nullptr || !row.present || !take(row.requirement(), type, revision))) {
        obstacles.push_back({part->span,
                             "in Freeciv 3.0 a unit type can need only one tech, one building in "
                             "the city and one government"});
      }
      book_.refusals.admit(title_of_requirement(section), obstacles);
    }
  }

  /// Puts the requirement in the type's key for it. False if there is none, or it is taken.
  bool take(const Requirement& test, UnitType& type, Revision& revision) const {
    const auto fill = [&](std::string_view key, auto& slot, auto vacant, const auto& catalog) {
      const auto wanted = test.as<decltype(vacant)>();
      if (slot == vacant) {
        slot = wanted;
        revision.set(key, catalog[wanted].name);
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

  std::string missing_keys(const WrittenSection& section, const Revision& revision) const {
    const auto model = models_.find(*section.topic);
    std::string text;
    for (const auto& [topic, key, value] : stock_keys()) {
      if (topic != section.topic || section.syntax.peek(key) != nullptr ||
          std::ranges::count(revision.dropped_keys, key) > 0) {
        continue;
      }
      if (!value.empty()) {
        text += entry_line(key, value);
      } else if (const auto* lent = model != models_.end() ? model->second->peek(key) : nullptr) {
        text += entry_text(*lent, rules_.sources);
      }
    }
    return text;
  }

  RuleBook& book_;
  const Ruleset& rules_;
  BySection<std::vector<List>> lists_;
  BySection<const UnitType*> unit_types_;
  /// The ruleset's first section of each kind.
  std::map<SectionTopic, const syntax::Section*> models_;
};

}  // namespace

void write_definitions(RuleBook& book) {
  DefinitionWriter writer(book);
  for (const WrittenSection& section : book.sections()) {
    if (section.topic && section.topic < SectionTopic::effect &&
        section.topic != SectionTopic::enabler && !section.disabled) {
      writer.write(section);
    }
  }
}

}  // namespace civrules::author
