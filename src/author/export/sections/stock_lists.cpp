#include "author/export/sections/stock_lists.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/export/sections/markers.hpp"
#include "author/versions_text.hpp"
#include "load/checks/list_checks.hpp"
#include "load/dialects/vocabulary.hpp"
#include "rules/conditions/definition_tests.hpp"
#include "rules/conditions/slots_read.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

using Kind = RequirementKind;
using Op = Condition::Op;
using StockRequirementLists = std::vector<StockRequirementList>;

/// The most lists that one rule may become. Their number can grow exponentially with the length of
/// its condition.
constexpr std::size_t max_lists = 256;

/// For the values that the table of dialects' names does not tell apart.
bool has_value(Dialect version, const Requirement& test) {
  const bool is_later = version > Dialect::v3_0;
  switch (info_of(test.kind).value) {
    case RequirementValueKind::genus:
      return is_later || test.as<BuildingGenus>() <= BuildingGenus::special;
    case RequirementValueKind::action: return is_later || test.as<std::size_t>() < count_of<Action>;
    case RequirementValueKind::road_flag:
      return !is_later || test.as<RoadFlag>() != RoadFlag::requires_bridge;
    default: return true;
  }
}

std::string why_not_stock(const Ruleset& rules, const Requirement& test) {
  constexpr BitSet of_discoveries{RequirementValueKind::discovery, RequirementValueKind::knowledge,
                                  RequirementValueKind::trait};
  const bool is_variable = test.kind == Kind::variable;
  if (rules.dialect == Dialect::v3_0 &&
      (is_variable || of_discoveries.contains(info_of(test.kind).value))) {
    return fmt::format("in Freeciv 3.0 only a script can test a {}, so only an event effect can",
                       is_variable ? "variable" : "discovery");
  }
  return fmt::format("{} has no requirement {}", server_name(rules.dialect), describe(rules, test));
}

bool is_minimum(Kind kind) {
  const NumberTest* test = info_of(kind).test.of_number();
  return test != nullptr && test->comparison == Comparison::at_least;
}

bool is_own_terrain(const StockRequirementRow& row) {
  return row.present && row.requirement.kind == Kind::terrain &&
         row.requirement.range == Range::tile;
}

/// The answer to `test` that follows from the row `known` holding, if one follows.
std::optional<bool> implied_answer(const Ruleset& rules, const StockRequirementRow& known,
                                   const Requirement& test) {
  const Requirement& fact = known.requirement;
  if (fact == test) {
    return known.present;
  }
  if (fact.range != test.range) {
    return std::nullopt;
  }
  if (is_own_terrain(known) && test.kind == Kind::terrain_class) {
    return passes(rules, test, fact.as<TerrainId>());
  }
  if (fact.kind != test.kind) {
    return std::nullopt;
  }
  if (is_minimum(test.kind) && known.present == (test.value < fact.value)) {
    return known.present;
  }
  const bool excludes = known.present && (load::is_exclusive(fact) || is_own_terrain(known));
  return excludes ? std::optional(false) : std::nullopt;
}

bool freeciv_sees_contradiction(const Ruleset& rules, const StockRequirementRow& a,
                                const StockRequirementRow& b) {
  return load::contradicts(rules, {a.requirement, a.present}, {b.requirement, b.present},
                           rules.dialect);
}

/// Freeciv's check for contradictions treats the range Alliance as part of Team, so it refuses some
/// lists with such a row although they can hold.
bool is_team_relation(const Requirement& test) {
  return test.kind == Kind::diplomacy && test.range == Range::team;
}

bool rows_contradict(const Ruleset& rules, const StockRequirementRow& a,
                     const StockRequirementRow& b) {
  return implied_answer(rules, a, b.requirement) == !b.present ||
         implied_answer(rules, b, a.requirement) == !a.present ||
         (!is_team_relation(a.requirement) && !is_team_relation(b.requirement) &&
          freeciv_sees_contradiction(rules, a, b));
}

/// Both lists as one, without the rows that others imply. Nothing if it could never hold.
std::optional<StockRequirementList> conjoin(const Ruleset& rules, StockRequirementList list,
                                            const StockRequirementList& more) {
  const auto implies = [&](const StockRequirementRow& a, const StockRequirementRow& b) {
    return implied_answer(rules, a, b.requirement) == b.present;
  };
  for (const StockRequirementRow& row : more) {
    if (std::ranges::any_of(list, [&](const StockRequirementRow& old) {
          return rows_contradict(rules, old, row);
        })) {
      return std::nullopt;
    }
    if (std::ranges::none_of(list,
                             [&](const StockRequirementRow& old) { return implies(old, row); })) {
      std::erase_if(list, [&](const StockRequirementRow& old) { return implies(row, old); });
      list.push_back(row);
    }
  }
  return list;
}

/// Joins each of `starts` with each of `ends`, leaving out the pairs that cannot hold together.
StockRequirementLists conjoin_each(const Ruleset& rules, const StockRequirementLists& starts,
                                   const StockRequirementLists& ends) {
  StockRequirementLists all;
  for (const StockRequirementList& start : starts) {
    for (const StockRequirementList& end : ends) {
      if (auto joined = conjoin(rules, start, end)) {
        all.push_back(std::move(*joined));
      }
    }
  }
  return all;
}

/// The condition in disjunctive normal form: lists of which one holds exactly when it is yes, or
/// with `wanted` false when it is no. Nothing if there would be too many.
std::optional<StockRequirementLists> to_normal_form(const Ruleset& rules,
                                                    const Condition& condition, bool wanted) {
  if (condition.op == Op::atom) {
    if (condition.requirement.kind == Kind::none) {
      return StockRequirementLists(wanted ? 1 : 0);
    }
    return StockRequirementLists{{{condition.requirement, wanted, condition.quiet}}};
  }
  if (condition.op == Op::negation) {
    return to_normal_form(rules, condition.operand(), !wanted);
  }
  const bool needs_all = (condition.op == Op::all) == wanted;
  StockRequirementLists whole(needs_all ? 1 : 0);
  for (const Condition& operand : condition.operands) {
    const std::optional<StockRequirementLists> parts = to_normal_form(rules, operand, wanted);
    if (!parts) {
      return std::nullopt;
    }
    if (needs_all) {
      whole = conjoin_each(rules, whole, *parts);
    } else {
      whole.insert(whole.end(), parts->begin(), parts->end());
    }
    if (whole.size() > max_lists) {
      return std::nullopt;
    }
  }
  return whole;
}

std::optional<std::string> why_refused(const Ruleset& rules, const StockRequirementList& list) {
  const std::size_t max_rows = rules.dialect == Dialect::v3_0 ? 20 : 40;
  if (list.size() > max_rows) {
    return fmt::format("it needs a list of {} rows, and {} takes {}", list.size(),
                       server_name(rules.dialect), max_rows);
  }
  for (const StockRequirementRow& row : list) {
    const Kind kind = row.requirement.kind;
    const int most = info_of(kind).most_rows;
    const auto is_alike = [&](const StockRequirementRow& other) {
      return other.present && other.requirement.kind == kind;
    };
    if (most > 0 && std::ranges::count_if(list, is_alike) > most) {
      return fmt::format("{} takes no list that needs more than {} of type {}",
                         server_name(rules.dialect), most, name_of(kind));
    }
    if (std::ranges::any_of(
            list, [&](auto& other) { return freeciv_sees_contradiction(rules, row, other); })) {
      return fmt::format("{} takes {} to contradict another row", server_name(rules.dialect),
                         describe(rules, row.requirement));
    }
  }
  return std::nullopt;
}

void check_stock_limits(const Ruleset& rules, const StockRequirementLists& lists, Span place,
                        ExportProblems& problems) {
  for (const StockRequirementList& list : lists) {
    if (auto reason = why_refused(rules, list)) {
      problems.push_back({place, std::move(*reason)});
      return;
    }
  }
}

ExportProblem too_many_lists(Span place) {
  return {place, fmt::format("its condition comes to more than {} plain lists", max_lists)};
}

/// The parts of the context without which the test is maybe.
ContextSlots slots_that_decide(const Requirement& test) {
  return info_of(test.kind).reads.is_no_if_empty ? ContextSlots{} : slots_needed(test, {});
}

/// Splits lists so that none of the pieces overlaps another list.
///
/// A row and its opposite both fail where the context lacks what they test. So "without this row"
/// may be written as the opposite row only if the rest of the list proves that the part is there.
/// Elsewhere the overlap is taken away again by a list with the other sign.
class RequirementListSubtractor {
 public:
  RequirementListSubtractor(const Ruleset& rules, EffectType type)
      : rules_(rules), city_implies_player_(!info_of(type).context.contains(ContextSlot::unit)) {}

  std::vector<SignedRequirementList> operator()(const std::vector<SignedRequirementList>& pieces,
                                                const StockRequirementList& other) const {
    std::vector<SignedRequirementList> rest;
    for (const SignedRequirementList& piece : pieces) {
      if (conjoin(rules_, piece.rows, other)) {
        split(piece, other, rest);
      } else {
        add(rest, piece);
      }
    }
    return rest;
  }

  /// Equal lists of opposite signs cancel.
  static void add(std::vector<SignedRequirementList>& sum, const SignedRequirementList& list) {
    const auto opposite = std::ranges::find_if(sum, [&](const SignedRequirementList& old) {
      return old.sign != list.sign && std::ranges::is_permutation(old.rows, list.rows);
    });
    if (opposite != sum.end()) {
      sum.erase(opposite);
    } else {
      sum.push_back(list);
    }
  }

 private:
  void split(SignedRequirementList piece, const StockRequirementList& other,
             std::vector<SignedRequirementList>& rest) const {
    for (const StockRequirementRow& row : other) {
      const std::optional<StockRequirementList> with = conjoin(rules_, piece.rows, {row});
      if (!with || !is_never_maybe(row.requirement, piece.rows)) {
        add(rest, piece);
        if (!with) {
          return;
        }
        add(rest, {*with, -piece.sign});
      } else if (auto without = conjoin(rules_, piece.rows, {{row.requirement, !row.present}})) {
        add(rest, {std::move(*without), piece.sign});
      }
      piece.rows = *with;
    }
  }

  /// Whether the test gives yes or no, and not maybe, wherever the `given` rows hold.
  bool is_never_maybe(const Requirement& test, const StockRequirementList& given) const {
    if (is_team_relation(test) ||
        (test.kind == Kind::min_culture && test.range == Range::trade_route) ||
        (test.kind == Kind::min_techs && test.range != Range::player &&
         test.range != Range::world)) {
      return false;
    }
    ContextSlots proven;
    for (const StockRequirementRow& row : given) {
      // An obsolete building is absent, whatever the context lacks.
      if (row.present || row.requirement.kind != Kind::building) {
        proven |= slots_that_decide(row.requirement);
      }
    }
    if (city_implies_player_ && proven.contains(ContextSlot::city)) {
      proven.insert(ContextSlot::player);
    }
    return proven.includes(slots_that_decide(test));
  }

  const Ruleset& rules_;
  bool city_implies_player_;
};

}  // namespace

std::optional<std::string> stock_value_text(const Ruleset& rules, const Requirement& test) {
  const std::string text = value_text(rules, test);
  bool is_of_other_versions = false;
  for (const load::DialectSpecificName& name : load::names_of_kind(info_of(test.kind).value)) {
    if (name.dialects.contains(rules.dialect) && (name.our_name == text || name.name == text)) {
      return std::string(name.name);
    }
    is_of_other_versions = is_of_other_versions || name.name == text;
  }
  return is_of_other_versions ? std::nullopt : std::optional(text);
}

bool is_stock(const Ruleset& rules, const Requirement& test) {
  // Before 3.2 the range Tile is written as Local, which for a building means something else.
  const bool is_building_on_tile =
      info_of(test.kind).value == RequirementValueKind::building && test.range == Range::tile;
  return info_of(test.kind).dialects.contains(rules.dialect) &&
         load::dialects_allowing(test.kind, test.range).contains(rules.dialect) &&
         has_value(rules.dialect, test) &&
         (rules.dialect >= Dialect::v3_2 || !is_building_on_tile) && stock_value_text(rules, test);
}

void find_non_stock_parts(const Ruleset& rules, const Condition& condition,
                          ExportProblems& problems) {
  if (condition.op == Op::neighbour_cells || condition.op == Op::neighbour_groups) {
    problems.push_back({condition.span, "Freeciv cannot count neighbours that meet a condition"});
    return;
  }
  if (condition.op == Op::atom && !is_stock(rules, condition.requirement) &&
      !can_be_marked(rules, condition.requirement)) {
    problems.push_back({condition.span, why_not_stock(rules, condition.requirement)});
  }
  for (const Condition& operand : condition.operands) {
    find_non_stock_parts(rules, operand, problems);
  }
}

StockRequirementLists to_stock_lists(const Ruleset& rules, const Condition& condition, Span place,
                                     ExportProblems& problems) {
  std::optional<StockRequirementLists> lists = to_normal_form(rules, condition, true);
  if (!lists) {
    problems.push_back(too_many_lists(place));
    return {};
  }
  check_stock_limits(rules, *lists, place, problems);
  return std::move(*lists);
}

std::vector<SignedRequirementList> to_signed_lists(const Ruleset& rules, const Effect& effect,
                                                   ExportProblems& problems) {
  const RequirementListSubtractor subtract(rules, effect.type);
  const StockRequirementLists lists =
      to_stock_lists(rules, effect.condition, effect.span, problems);
  std::vector<SignedRequirementList> sum;
  for (std::size_t i = 0; i < lists.size() && problems.empty(); ++i) {
    std::vector<SignedRequirementList> pieces{{lists[i]}};
    for (std::size_t earlier = 0; earlier < i && pieces.size() <= max_lists; ++earlier) {
      pieces = subtract(pieces, lists[earlier]);
    }
    for (const SignedRequirementList& piece : pieces) {
      RequirementListSubtractor::add(sum, piece);
    }
    if (std::max(sum.size(), pieces.size()) > max_lists) {
      problems.push_back(too_many_lists(effect.span));
    }
  }
  for (std::size_t i = 0; i < sum.size() && problems.empty(); ++i) {
    check_stock_limits(rules, {sum[i].rows}, effect.span, problems);
  }
  return sum;
}

}  // namespace civrules::author
