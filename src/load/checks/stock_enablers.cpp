#include <algorithm>

#include <fmt/core.h>

#include "load/checks/list_checks.hpp"
#include "load/checks/server_checks.hpp"
#include "load/dialects/later_actions.hpp"
#include "rules/wording.hpp"

// Freeciv refuses an enabler that would allow an action where its code cannot carry it out.

namespace civrules::load {
namespace {

using Kind = RequirementKind;
using enum Dialect;

enum class EnablerSide : bool { actor, target };

/// A row that an enabler must have, or imply.
struct NeededRow {
  EnablerSide side = EnablerSide::actor;
  Kind kind = Kind::none;
  std::string_view name;
  bool present = true;
};

constexpr NeededRow actor_is(Kind kind, std::string_view name) {
  return {EnablerSide::actor, kind, name, true};
}
constexpr NeededRow actor_is_not(Kind kind, std::string_view name) {
  return {EnablerSide::actor, kind, name, false};
}
constexpr NeededRow target_is(Kind kind, std::string_view name) {
  return {EnablerSide::target, kind, name, true};
}
constexpr NeededRow target_is_not(Kind kind, std::string_view name) {
  return {EnablerSide::target, kind, name, false};
}

struct HardRequirement {
  /// The starts of the actions' names, separated by `|`.
  std::string_view actions;
  Dialects dialects;
  /// One of these is enough. Those that are not used have no name.
  std::array<NeededRow, 3> alternatives;
};

constexpr Dialects every_release = dialects::verified;
constexpr Dialects later_releases{v3_1, v3_2};

constexpr std::string_view attacks = "Attack|Suicide Attack|Wipe Units|Conquer City";
constexpr std::string_view boardings = "Transport Embark|Transport Board|Transport Load";
constexpr std::string_view conquering_paradrops =
    "Paradrop Unit Conquer|Paradrop Unit Enter Conquer|Paradrop Unit Frighten Conquer";
constexpr std::string_view deboardings = "Transport Alight|Transport Deboard";
constexpr std::string_view actions_with_odds =
    "Poison City|Steal Gold|Steal Maps|Steal Tech|Targeted Steal Tech|Sabotage City|"
    "Targeted Sabotage City|Incite City|Suitcase Nuke|Surgical Strike|Spread Plague";

constexpr NeededRow at_war = actor_is(Kind::diplomacy, "War");
constexpr NeededRow is_foreign = actor_is(Kind::diplomacy, "Foreign");
constexpr NeededRow is_military = actor_is_not(Kind::unit_flag, "NonMil");
constexpr NeededRow can_occupy = actor_is(Kind::unit_class_flag, "CanOccupyCity");
constexpr NeededRow outside_cities = target_is_not(Kind::city_tile, "Center");
constexpr NeededRow unclaimed = target_is_not(Kind::city_tile, "Claimed");

constexpr auto hard_requirements = std::to_array<HardRequirement>({
    // Relations.
    {"Establish Embassy|Investigate City|Steal Gold|Steal Maps|Steal Tech|Targeted Steal Tech|"
     "Incite City|Bribe Unit|Capture Units|Spy Escape",
     every_release,
     {is_foreign}},
    {"Establish Embassy", later_releases, {actor_is_not(Kind::diplomacy, "Has real embassy")}},
    {attacks, every_release, {at_war}},
    {"Bombard", {v3_0, v3_1}, {at_war}},
    {"Bombard", {v3_1}, {target_is(Kind::diplomacy_tile_other, "War"), outside_cities}},
    {"Upgrade Unit", every_release, {actor_is_not(Kind::diplomacy, "Foreign")}},
    {"Conquer Extras",
     later_releases,
     {is_foreign, target_is_not(Kind::city_tile, "Extras Owned")}},
    {boardings, later_releases, {actor_is_not(Kind::diplomacy, "Armistice")}},
    {boardings, later_releases, {actor_is_not(Kind::diplomacy, "War")}},
    {boardings, later_releases, {actor_is_not(Kind::diplomacy, "Cease-fire")}},
    {boardings, later_releases, {actor_is_not(Kind::diplomacy, "Peace")}},
    {boardings, later_releases, {actor_is_not(Kind::diplomacy, "Never met")}},

    // The actor.
    {attacks, every_release, {is_military}},
    {"Conquer City", every_release, {can_occupy}},
    {"Conquer City|Conquer Extras|Transport Embark|Transport Disembark|Enter Hut|Frighten Hut|Unit "
     "Move",
     every_release,
     {actor_is(Kind::min_move_frags, "1")}},
    {"Home City", {v3_0}, {actor_is_not(Kind::unit_flag, "NoHome")}},
    {"Establish Trade Route|Enter Marketplace|Unit Make Homeless",
     later_releases,
     {actor_is(Kind::unit_state, "HasHomeCity")}},
    {"Fortify", later_releases, {actor_is_not(Kind::activity, "Fortified")}},
    {"Airlift Unit", later_releases, {actor_is(Kind::city_tile, "Center")}},
    {"Enter Hut|Paradrop Unit Enter|Teleport Enter",
     later_releases,
     {actor_is_not(Kind::unit_class_flag, "HutFrighten")}},
    {"Frighten Hut|Paradrop Unit Frighten|Teleport Frighten",
     later_releases,
     {actor_is(Kind::unit_class_flag, "HutFrighten")}},

    // The tile.
    {"Transform Terrain|Cultivate|Plant|Build Road|Build Mine|Build Irrigation|Clean",
     later_releases,
     {actor_is(Kind::unit_flag, "Settlers")}},
    {"Build Base", {v3_1}, {actor_is(Kind::unit_flag, "Settlers")}},
    {"Build Irrigation", later_releases, {target_is(Kind::terrain_alter, "CanIrrigate")}},
    {"Build Mine", later_releases, {target_is(Kind::terrain_alter, "CanMine")}},
    {"Build Road", {v3_2}, {target_is(Kind::terrain_alter, "CanRoad")}},
    {"Build Base", {v3_2}, {target_is(Kind::terrain_alter, "CanBase")}},
    {"Found City", later_releases, {target_is_not(Kind::terrain_flag, "NoCities")}},
    {"Conquer City", every_release, {target_is(Kind::max_units_on_tile, "0")}},

    // Paradrops.
    {"Paradrop Unit",
     later_releases,
     {actor_is(Kind::unit_flag, "NonMil"), actor_is_not(Kind::diplomacy, "Peace"), unclaimed}},
    {conquering_paradrops, later_releases, {is_foreign, unclaimed}},
    {conquering_paradrops, later_releases, {is_military, outside_cities}},
    {conquering_paradrops, later_releases, {can_occupy, outside_cities}},
    {conquering_paradrops, later_releases, {at_war, outside_cities}},

    // Transports.
    {"Paradrop Unit|Airlift Unit", every_release, {actor_is_not(Kind::unit_state, "Transporting")}},
    {"Capture Units", every_release, {target_is_not(Kind::unit_state, "Transporting")}},
    {"Unit Move|Teleport", later_releases, {actor_is_not(Kind::unit_state, "Transported")}},
    {"Transport Disembark", later_releases, {actor_is(Kind::unit_state, "Transported")}},
    {deboardings, later_releases, {actor_is(Kind::unit_state, "Transported")}},
    {deboardings, later_releases, {actor_is(Kind::unit_state, "OnLivableTile")}},
    {deboardings, later_releases, {target_is(Kind::unit_state, "Transporting")}},
    {"Transport Unload", later_releases, {actor_is(Kind::unit_state, "Transporting")}},
    {"Transport Unload", later_releases, {target_is(Kind::unit_state, "Transported")}},
    {"Transport Unload", later_releases, {target_is(Kind::unit_state, "OnLivableTile")}},
});

bool is_among(const ActionType& action, std::string_view starts) {
  return std::ranges::any_of(split(starts, '|'), [&](std::string_view start) {
    return same_name(std::string_view(action.name).substr(0, start.size()), start);
  });
}

/// The rows that the author wrote, without any that the loader has added.
std::vector<ConditionLiteral> written_rows(const Condition& list) {
  std::vector<ConditionLiteral> rows = literals(list);
  std::erase_if(rows, [](const ConditionLiteral& row) { return !row.atom->span.file; });
  return rows;
}

bool is_local_relation(const ConditionLiteral& row) {
  return row.requirement().kind == Kind::diplomacy && row.requirement().range == Range::local;
}

class StockEnablerChecker {
 public:
  explicit StockEnablerChecker(RulesetLoader& loader)
      : loader_(loader), rules_(loader.rules), report_(loader.report), version_(rules_.dialect) {}

  void check(const ActionEnabler& enabler) {
    const ActionType& action = rules_.actions[enabler.action];
    check_target_rows(enabler);
    for (const HardRequirement& rule : hard_requirements) {
      if (rule.dialects.contains(version_) && is_among(action, rule.actions)) {
        expect_one_of(enabler, rule.alternatives);
      }
    }
    const bool is_paradrop = is_among(action, conquering_paradrops);
    if (is_paradrop || is_among(action, "Conquer City")) {
      for (const Nation& nation : rules_.nations) {
        if (nation.barbarian == BarbarianKind::animal) {
          expect_one_of(enabler, {actor_is_not(Kind::nation, nation.name),
                                  is_paradrop ? outside_cities : NeededRow()});
        }
      }
    }
    if (has_target(action, ActionTarget::tile)) {
      check_tile_owner(enabler);
    }
  }

  /// Some effects may name only the actions for which Freeciv asks about them.
  void check(const Effect& effect) {
    const bool is_odds =
        effect.type == EffectType::action_odds_pct || effect.type == EffectType::action_resist_pct;
    for (const ConditionLiteral& row : written_rows(effect.condition)) {
      if (row.requirement().kind != Kind::action) {
        continue;
      }
      const ActionType& action = rules_.actions[row.requirement().as<ActionId>()];
      if (is_odds && row.present && !is_among(action, actions_with_odds)) {
        report_.error(code::bad_value, row.atom->span,
                      "{} has no chance of failure for {} to change", action.name,
                      name_of(effect.type));
      }
      if (effect.type == EffectType::action_success_target_move_cost &&
          !is_among(action, "User Action") && !has_target(action, ActionTarget::unit)) {
        report_.error(code::bad_value, row.atom->span,
                      "{} is only for actions on a single unit, and {} is none",
                      name_of(effect.type), action.name);
      }
    }
  }

 private:
  /// From 3.1 on a `*_target_kind` key can change the target of a few actions.
  bool has_target(const ActionType& action, ActionTarget kind) const {
    const std::string key = option_key_of(action, "_target_kind");
    for (const FieldReader& fields : own_sections(loader_, actions_part(version_), "actions")) {
      if (const syntax::SectionEntry* entry = fields.record().peek(key)) {
        return same_name(entry->value().text, name_of(kind));
      }
    }
    return action.target == kind && !is_among(action, "Conquer Extras|User Action");
  }

  void check_target_rows(const ActionEnabler& enabler) {
    const ActionType& action = rules_.actions[enabler.action];
    // An action that the loader does not know has no kind of target either.
    constexpr std::string_view without_target =
        "Disband Unit|Convert Unit|Fortify|Unit Make Homeless|User Action";
    for (const ConditionLiteral& row : written_rows(enabler.target)) {
      if (is_among(action, without_target) && has_target(action, ActionTarget::self)) {
        report_.error(code::bad_value, row.atom->span, "{} has no target to require anything of",
                      action.name);
      } else if (is_local_relation(row)) {
        report_.error(code::bad_range, row.atom->span, "a Local DiplRel belongs in actor_reqs");
      }
    }
  }

  /// A relation to a tile's owner can be tested only if the tile has one.
  void check_tile_owner(const ActionEnabler& enabler) {
    const std::vector<ConditionLiteral> rows = written_rows(enabler.actor);
    const auto relation = std::ranges::find_if(rows, is_local_relation);
    if (relation == rows.end()) {
      return;
    }
    if (is_met(enabler, unclaimed)) {
      report_.error(
          code::contradiction, relation->atom->span,
          "a Local DiplRel is to the tile's owner, but target_reqs rule out a claimed tile");
    } else if (version_ > v3_0) {
      expect_one_of(enabler, {target_is(Kind::city_tile, "Claimed")});
    }
  }

  /// Nothing for a flag that no rule names.
  std::optional<Requirement> requirement_for(const NeededRow& row) const {
    const RequirementInfo& info = info_of(row.kind);
    const std::optional<std::int64_t> value =
        info.value == RequirementValueKind::number
            ? parse_integer(row.name)
            : std::optional<std::int64_t>(find_value(rules_, info.value, row.name));
    if (!value) {
      return std::nullopt;
    }
    return Requirement{.kind = row.kind,
                       .range = row.kind == Kind::diplomacy ? Range::local : info.default_range,
                       .value = static_cast<std::int32_t>(*value)};
  }

  bool is_unused_flag(const Requirement& test) const {
    if (test.kind == Kind::unit_flag) {
      return std::ranges::none_of(rules_.unit_types, [&](const UnitType& type) {
        return type.flags.contains(test.as<UnitFlag>());
      });
    }
    return test.kind == Kind::unit_class_flag &&
           std::ranges::none_of(rules_.unit_classes, [&](const UnitClass& one) {
             return one.flags.contains(test.as<UnitClassFlag>());
           });
  }

  /// Whether some row of the enabler rules out the opposite of `needed`.
  bool is_met(const ActionEnabler& enabler, const NeededRow& needed) const {
    const auto test = requirement_for(needed);
    if (!test) {
      return !needed.present;
    }
    const Condition& list = needed.side == EnablerSide::actor ? enabler.actor : enabler.target;
    return (version_ > v3_0 && !needed.present && is_unused_flag(*test)) ||
           std::ranges::any_of(written_rows(list), [&](const ConditionLiteral& row) {
             return contradicts(rules_, {row.requirement(), row.present}, {*test, !needed.present},
                                version_);
           });
  }

  /// In the words of the ruleset's version.
  std::string describe(const NeededRow& row) const {
    Range range = row.kind == Kind::diplomacy ? Range::local : info_of(row.kind).default_range;
    range = range == Range::tile && version_ < v3_2 ? Range::local : range;
    return fmt::format("{}{} \"{}\" ({}) among its {}_reqs", row.present ? "" : "not ",
                       name_of(row.kind),
                       row.name == "Foreign" && version_ == v3_0 ? "Is foreign" : row.name,
                       name_of(range), row.side == EnablerSide::actor ? "actor" : "target");
  }

  void expect_one_of(const ActionEnabler& enabler, const std::array<NeededRow, 3>& alternatives) {
    std::vector<std::string> missing;
    for (const NeededRow& row : alternatives) {
      if (row.name.empty()) {
        break;
      }
      if (is_met(enabler, row)) {
        return;
      }
      missing.push_back(describe(row));
    }
    report_.error(code::incomplete_rules, enabler.span, "an enabler of {} must have {}",
                  rules_.actions[enabler.action].name, join_list(missing, "or"));
  }

  RulesetLoader& loader_;
  const Ruleset& rules_;
  Report& report_;
  Dialect version_;
};

}  // namespace

void check_stock_enablers(RulesetLoader& loader) {
  StockEnablerChecker checker(loader);
  for (const ActionEnabler& enabler : loader.rules.enablers) {
    if (!enabler.plugin && !enabler.section.empty()) {
      checker.check(enabler);
    }
  }
  for (const Effect& effect : loader.rules.effects) {
    if (loader.rules.dialect > v3_0 && !effect.plugin && !effect.section.empty()) {
      checker.check(effect);
    }
  }
}

}  // namespace civrules::load
