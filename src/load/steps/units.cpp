#include <algorithm>

#include <fmt/core.h>

#include "load/declarations.hpp"
#include "load/dialects/vocabulary.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"

namespace civrules::load {
namespace {

using VeteranLevels = std::vector<VeteranLevel>;

/// Keeps products of strengths and percentages within 32 bits.
constexpr IntegerBounds strength{0, 10'000};
constexpr IntegerBounds sight_radius_sq{0, 10'000};

/// Empty if the section has no levels of its own.
VeteranLevels read_veteran_levels(const FieldReader& fields) {
  constexpr std::size_t most_levels = 20;
  VeteranLevels levels;
  for (const Token name : fields.strings("veteran_names")) {
    levels.push_back({std::string(without_qualifier(name.text))});
  }
  if (levels.size() > most_levels) {
    fields.reject(code::limit_exceeded, fields.span_of("veteran_names"),
                  fmt::format("there are more veteran levels than the limit of {}", most_levels),
                  "so the rest are ignored");
    levels.resize(most_levels);
  }
  const auto read_column = [&](std::string_view key, int VeteranLevel::*member,
                               IntegerBounds bounds) {
    const std::vector<int> numbers = fields.integers(key, bounds);
    if (fields.has(key) && numbers.size() < levels.size()) {
      fields.report().add(
          fields.mode().may_have_unlisted_names() ? Severity::warning : Severity::error,
          code::bad_value, fields.span_of(key),
          fmt::format("\"{}\" needs a number for each of the {} veteran levels", key,
                      levels.size()));
    }
    fields.validate(numbers.size() <= levels.size(), key,
                    "have no more numbers than there are \"veteran_names\"");
    for (std::size_t i = 0; i < std::min(numbers.size(), levels.size()); ++i) {
      levels[i].*member = numbers[i];
    }
  };
  read_column("veteran_power_fact", &VeteranLevel::power_pct, strength);
  read_column("veteran_move_bonus", &VeteranLevel::move_bonus, strength);
  read_column(fields.has("veteran_base_raise_chance") ? "veteran_base_raise_chance"
                                                      : "veteran_raise_chance",
              &VeteranLevel::raise_chance, percentage);
  read_column("veteran_work_raise_chance", &VeteranLevel::work_raise_chance, percentage);
  return levels;
}

void read_unit_class(RulesetLoader& loader, const FieldReader& fields, UnitClass& unit_class) {
  fields.read_required("min_speed", unit_class.min_speed, strength);
  fields.read_required("hp_loss_pct", unit_class.hp_loss_pct, percentage);
  fields.read("non_native_def_pct", unit_class.non_native_def_pct, strength);
  fields.read("hut_behavior", unit_class.hut_behavior);
  unit_class.flags =
      read_flags<UnitClassFlag>(loader, fields, RequirementValueKind::unit_class_flag);
}

/// A minimal ruleset may define no unit classes. Every unit type needs one, so a default is added.
void read_class(RulesetLoader& loader, const FieldReader& fields, UnitType& type) {
  DefinitionCatalog<UnitClass>& classes = loader.rules.unit_classes;
  const bool is_required = fields.mode().stock || (loader.mode().stock && !classes.empty());
  if (const auto name = is_required ? fields.required_string("class") : fields.string("class")) {
    type.unit_class = UnitClassId(
        look_up(loader.rules, RequirementValueKind::unit_class, *name, fields.report()));
  }
  if (!type.unit_class) {
    type.unit_class = classes.empty() ? classes.add({{"Unit", "Unit"}}) : UnitClassId(0);
  }
}

/// As FieldReader::read(), for a reference that old versions can do without.
template <class Tag>
void read_or_none(const FieldReader& fields, std::string_view key, Id<Tag>& target) {
  const auto name = fields.mode().is_up_to(Dialect::v2_4) ? fields.string(key) : std::nullopt;
  if (name && !name->text.empty() && name->text != "Never" && !same_name(name->text, "None")) {
    target = Id<Tag>(look_up_or_none(*fields.origin().rules, kind_of<Id<Tag>>, *name, fields.mode(),
                                     fields.report()));
  } else if (!fields.mode().is_up_to(Dialect::v2_4)) {
    fields.read(key, target);
  }
}

void read_prerequisites(RulesetLoader& loader, const FieldReader& fields, UnitType& type) {
  if (fields.mode().is_up_to(Dialect::v3_0)) {
    fields.expect_key("tech_req", syntax::EntryValue::Kind::string);
  }
  fields.read("tech_req", type.tech_req);
  read_or_none(fields, "impr_req", type.building_req);
  fields.read("gov_req", type.government_req);
  const syntax::SectionTable* table = fields.table("reqs");
  if (table != nullptr && fields.mode().is_up_to(Dialect::v3_0)) {
    warn_of_extension("\"reqs\" on a unit type", "ignores it", table->name.span, fields.mode(),
                      fields.report());
  }
  type.reqs = read_requirements(loader, fields);
  read_or_none(fields, "obsolete_by", type.obsolete_by);
  read_or_none(fields, "convert_to", type.convert_to);
  fields.read("convert_time", type.convert_time, non_negative);
}

void read_costs(const FieldReader& fields, UnitType& type) {
  fields.read_required("build_cost", type.build_cost, non_negative);
  fields.read_required("pop_cost", type.pop_cost, {0, limits::city_size});
  fields.read("city_size", type.city_size, {1, limits::city_size});
  fields.read("city_slots", type.city_slots, non_negative);
  fields.read_required("uk_happy", type.happy_cost, strength);
  for (const OutputType output : all_outputs) {
    fields.read("uk_" + std::string(name_of(output)), type.upkeep[output], {-10'000, 10'000});
  }
}

/// Freeciv 3.0 logs a name that it does not know in this table, and loads the ruleset all the same.
bool warn_if_unknown(const FieldReader& row, std::string_view noun, Token name,
                     std::span<const std::string_view> known) {
  if (!row.mode().is({Dialect::v3_0}) || index_of_name(known, name.text)) {
    return false;
  }
  row.report()
      .warning(code::unknown_name, name.span, "no {} is named \"{}\", so this bonus is ignored",
               noun, name.text)
      .advice = choices(name.text, known);
  return true;
}

std::optional<UnitFlag> read_bonus_flag(RulesetLoader& loader, const FieldReader& row) {
  const auto name = row.required_string("flag");
  if (!name || warn_if_unknown(row, noun_of(RequirementValueKind::unit_flag),
                               {without_qualifier(name->text), name->span},
                               loader.rules.unit_flags.names())) {
    return std::nullopt;
  }
  const int flag =
      declare_and_look_up(loader, RequirementValueKind::unit_flag, *name, row.origin());
  return flag >= 0 ? std::optional(static_cast<UnitFlag>(flag)) : std::nullopt;
}

std::optional<CombatBonusKind> read_bonus_kind(const FieldReader& row) {
  const auto name = row.required_string("type");
  if (!name || warn_if_unknown(row, "type of bonus", *name, names_of<CombatBonusKind>)) {
    return std::nullopt;
  }
  if (same_name(name->text, "LowFirepower") && !row.mode().is_up_to(Dialect::v3_0)) {
    return CombatBonusKind::firepower_1;
  }
  const auto position = row.choice("type", *name, names_of<CombatBonusKind>);
  return position ? std::optional(static_cast<CombatBonusKind>(*position)) : std::nullopt;
}

void read_combat(RulesetLoader& loader, const FieldReader& fields, UnitType& type) {
  fields.read_required("attack", type.attack, strength);
  fields.read_required("defense", type.defense, strength);
  if (fields.mode().is(dialects::mainline(Dialect::v3_2)) && !fields.has("hitpoints")) {
    type.hit_points = 10;
  } else {
    fields.read_required("hitpoints", type.hit_points, {1, strength.max});
  }
  const int least_firepower = fields.mode().is(dialects::fork) ? 0 : 1;
  fields.read_required("firepower", type.firepower, {least_firepower, strength.max});
  // In a fight the game gives every unit a firepower of at least 1.
  if (type.firepower == 0 && (type.attack > 0 || type.defense > 0)) {
    loader.rules.unused.keys.push_back(fmt::format("{}.firepower", fields.section_name()));
  }
  fields.read("bombard_rate", type.bombard_rate, strength);
  fields.read("targets", type.targets);
  for (const FieldReader& row : fields.rows("bonuses")) {
    const auto flag = read_bonus_flag(loader, row);
    const auto kind = read_bonus_kind(row);
    row.validate(row.has("value") || kind == CombatBonusKind::firepower_1, "value", "be given");
    const int value = row.integer("value", {-strength.max, strength.max}).value_or(0);
    row.boolean("quiet");
    if (flag && kind) {
      type.bonuses.push_back({*flag, *kind, value});
    }
  }
}

void read_movement(const FieldReader& fields, UnitType& type) {
  fields.read_required("move_rate", type.move_rate, strength);
  fields.read_required("fuel", type.fuel, non_negative);
  fields.read_required("vision_radius_sq", type.vision_radius_sq, sight_radius_sq);
  fields.read("paratroopers_range", type.paradrop_range, {0, 65'535});
  fields.read("paratroopers_mr_req", type.paradrop_moves_needed, strength);
  fields.read("paratroopers_mr_sub", type.paradrop_moves_spent, strength);
  fields.read_required("transport_cap", type.transport_capacity, non_negative);
  fields.read("cargo", type.cargo);
  fields.read("embarks", type.embarks);
  fields.read("disembarks", type.disembarks);
}

void read_unit_type(RulesetLoader& loader, const FieldReader& fields, const VeteranLevels& usual,
                    UnitType& type) {
  read_class(loader, fields, type);
  read_prerequisites(loader, fields, type);
  read_costs(fields, type);
  read_combat(loader, fields, type);
  read_movement(fields, type);
  type.flags = read_flags<UnitFlag>(loader, fields, RequirementValueKind::unit_flag);
  type.roles = read_roles(loader, fields);
  if (!fields.mode().is_up_to(Dialect::v3_0)) {
    fields.read("vision_layer", type.vision_layer);
  }
  if (type.vision_layer != VisionLayer::main) {
    type.flags.insert(UnitFlag::partial_invis);
  } else if (type.flags.contains(UnitFlag::partial_invis)) {
    type.vision_layer = VisionLayer::stealth;
  }
  const VeteranLevels own = read_veteran_levels(fields);
  type.veteran_levels = own.empty() ? usual : own;
}

/// Freeciv21 lets a ruleset say how near an enemy must come to wake a sentry. The game has only the
/// usual range.
void read_sentry_range(RulesetLoader& loader) {
  constexpr int usual = 3;
  for (const FieldReader& control : loader.named_sections(RulesetPart::units, "control")) {
    if (control.mode().is(dialects::fork) &&
        control.integer("sentry_range", {1, 15}).value_or(usual) != usual) {
      loader.rules.unused.keys.emplace_back("control.sentry_range");
    }
  }
}

}  // namespace

void read_units(RulesetLoader& loader) {
  read_sentry_range(loader);
  VeteranLevels& usual = loader.rules.veteran_levels;
  for (const FieldReader& fields : loader.named_sections(RulesetPart::units, "veteran_system")) {
    if (VeteranLevels levels = read_veteran_levels(fields); !levels.empty()) {
      usual = std::move(levels);
    }
  }
  loader.define(SectionTopic::unit_class, loader.rules.unit_classes, read_unit_class);
  loader.define(SectionTopic::unit_type, loader.rules.unit_types,
                [&](const FieldReader& fields, UnitType& one) {
                  read_unit_type(loader, fields, usual, one);
                });
}

}  // namespace civrules::load
