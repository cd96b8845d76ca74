#include "rules/events/outcomes.hpp"

#include <algorithm>
#include <utility>

namespace civrules {
namespace {

using enum ContextSlot;

constexpr AmountRange tech_count{0, limits::techs};
constexpr AmountRange variable_step{-2 * max_variable, 2 * max_variable};

constexpr OutcomePostcondition no_postcondition;
constexpr OutcomePostcondition gives(RequirementKind kind, Range range) {
  return {kind, range, true};
}
constexpr OutcomePostcondition takes(RequirementKind kind, Range range) {
  return {kind, range, false};
}

constexpr DefaultMessage silent;
constexpr DefaultMessage says(std::string_view text, std::string_view text_for_self = {}) {
  return {text, text_for_self};
}
constexpr DefaultMessage ordinary_news(std::string_view text) {
  return {.text = text, .is_ordinary_news = true};
}

/// The table is written as a switch, so that the compiler asks for the row of each enumerator and
/// no row can be out of place. Returns nothing for a number past the last enumerator.
// NOLINTNEXTLINE(readability-function-size): a table
constexpr std::optional<OutcomeInfo> row_of(OutcomeKind kind) {
  // clang-format off
  switch (kind) {
    case OutcomeKind::gold: return OutcomeInfo{
        .name = "Gold", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {player},
        .changes = OutcomeChange::stocks, .postcondition = no_postcondition,
        .default_message = says("You {gain} gold."),
        .preview = "{change} gold",
        .help = "Adds to the treasury, which stops at 0."};

    case OutcomeKind::bulbs: return OutcomeInfo{
        .name = "Bulbs", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {player},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("You {gain} bulbs."),
        .preview = "{change} bulbs",
        .help = "Adds to the research, which stops at 0."};

    case OutcomeKind::give_tech: return OutcomeInfo{
        .name = "Give_Imm_Tech", .value = OutcomeValue::tech_or_count,
        .keys = {OutcomeKey::pick}, .amounts = tech_count, .needs = {player},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::tech, Range::player),
        .default_message = ordinary_news("You have learnt {value}."),
        .preview = "{value}",
        .help = "Gives the named tech, or so many random ones that the player could research "
                "next."};

    case OutcomeKind::units: return OutcomeInfo{
        .name = "Units", .value = OutcomeValue::units_section,
        .keys = {}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("You are joined by {value}.", "Your {value} has changed."),
        .preview = "{value}",
        .help = "Makes or changes the units of a table."};

    case OutcomeKind::cities: return OutcomeInfo{
        .name = "Cities", .value = OutcomeValue::cities_section,
        .keys = {}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("", "{value} has changed."),
        .preview = "{value}",
        .help = "Founds or changes the cities of a table."};

    case OutcomeKind::set_variable: return OutcomeInfo{
        .name = "Variable", .value = OutcomeValue::variable,
        .keys = {OutcomeKey::range, OutcomeKey::turns}, .amounts = from_zero, .needs = {},
        .changes = OutcomeChange::variable, .postcondition = no_postcondition,
        .default_message = silent,
        .preview = "{value}",
        .help = "Sets the variable to 1."};

    case OutcomeKind::clear_variable: return OutcomeInfo{
        .name = "Clear_Variable", .value = OutcomeValue::variable,
        .keys = {OutcomeKey::range}, .amounts = from_zero, .needs = {},
        .changes = OutcomeChange::variable, .postcondition = no_postcondition,
        .default_message = silent,
        .preview = "",
        .help = "Sets the variable to 0."};

    case OutcomeKind::add_variable: return OutcomeInfo{
        .name = "Add_Variable", .value = OutcomeValue::variable,
        .keys = {OutcomeKey::range, OutcomeKey::turns, OutcomeKey::amount},
        .amounts = variable_step, .needs = {},
        .changes = OutcomeChange::variable, .postcondition = no_postcondition,
        .default_message = silent,
        .preview = "",
        .help = "Adds `amount`, or 1, to the variable."};

    case OutcomeKind::give_building: return OutcomeInfo{
        .name = "Give_Building", .value = OutcomeValue::building,
        .keys = {}, .amounts = from_zero, .needs = {city},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::building, Range::city),
        .default_message = says("{city} gains {value}."),
        .preview = "{value} in {city}",
        .help = "Puts the building in the city."};

    case OutcomeKind::remove_building: return OutcomeInfo{
        .name = "Remove_Building", .value = OutcomeValue::building,
        .keys = {}, .amounts = from_zero, .needs = {city},
        .changes = OutcomeChange::facts,
        .postcondition = takes(RequirementKind::building, Range::city),
        .default_message = says("{city} loses its {value}."),
        .preview = "{city} loses its {value}",
        .help = "Takes the building from the city."};

    case OutcomeKind::add_extra: return OutcomeInfo{
        .name = "Add_Extra", .value = OutcomeValue::extra,
        .keys = {}, .amounts = from_zero, .needs = {tile},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::extra, Range::tile),
        .default_message = says("The land gains {value}."),
        .preview = "the land gains {value}",
        .help = "Puts the extra on the tile."};

    case OutcomeKind::remove_extra: return OutcomeInfo{
        .name = "Remove_Extra", .value = OutcomeValue::extra,
        .keys = {}, .amounts = from_zero, .needs = {tile},
        .changes = OutcomeChange::facts,
        .postcondition = takes(RequirementKind::extra, Range::tile),
        .default_message = says("The land loses its {value}."),
        .preview = "the land loses its {value}",
        .help = "Takes the extra from the tile."};

    case OutcomeKind::change_terrain: return OutcomeInfo{
        .name = "Change_Terrain", .value = OutcomeValue::terrain,
        .keys = {}, .amounts = from_zero, .needs = {tile},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::terrain, Range::tile),
        .default_message = says("The land turns into {value}."),
        .preview = "the land turns into {value}",
        .help = "Changes the tile's terrain."};

    case OutcomeKind::give_discovery: return OutcomeInfo{
        .name = "Give_Discovery", .value = OutcomeValue::discovery,
        .keys = {}, .amounts = from_zero, .needs = {city},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::discovery, Range::city),
        .default_message = silent,
        .preview = "{value} comes to {city}",
        .help = "Gives the city the discovery, with its gain effects."};

    case OutcomeKind::fire_event: return OutcomeInfo{
        .name = "Fire_Event", .value = OutcomeValue::event,
        .keys = {}, .amounts = from_zero, .needs = {},
        .changes = OutcomeChange::nothing, .postcondition = no_postcondition,
        .default_message = silent,
        .preview = "",
        .help = "Fires an event, with this one's parts, once this one is done."};

    case OutcomeKind::partisans: return OutcomeInfo{
        .name = "Partisans", .value = OutcomeValue::amount,
        .keys = {}, .amounts = from_zero, .needs = {player, tile},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("Partisans rise in your cause."),
        .preview = "partisans",
        .help = "Raises so many partisans around the tile, for the player."};

    case OutcomeKind::reveal_map: return OutcomeInfo{
        .name = "Reveal_Map", .value = OutcomeValue::amount,
        .keys = {}, .amounts = from_zero, .needs = {player, tile},
        .changes = OutcomeChange::stocks, .postcondition = no_postcondition,
        .default_message = says("You learn the lie of the land."),
        .preview = "a map of the land around",
        .help = "Shows the player the map within this squared radius of the tile."};

    case OutcomeKind::barbarians: return OutcomeInfo{
        .name = "Barbarians", .value = OutcomeValue::nothing,
        .keys = {}, .amounts = from_zero, .needs = {tile},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("Barbarians are unleashed!"),
        .preview = "barbarians",
        .help = "Unleashes barbarians at the tile."};

    case OutcomeKind::kill_unit: return OutcomeInfo{
        .name = "Kill_Unit", .value = OutcomeValue::nothing,
        .keys = {}, .amounts = from_zero, .needs = {unit},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("Your {unit} is lost."),
        .preview = "{unit} is lost",
        .help = "The unit is lost."};

    case OutcomeKind::victory: return OutcomeInfo{
        .name = "Victory", .value = OutcomeValue::nothing,
        .keys = {}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = ordinary_news("The game is over: the {nation} have won."),
        .preview = "victory",
        .help = "The player wins the game."};

    case OutcomeKind::message: return OutcomeInfo{
        .name = "Message", .value = OutcomeValue::text,
        .keys = {}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::nothing, .postcondition = no_postcondition,
        .default_message = silent,
        .preview = "",
        .help = "Tells the player something."};

    case OutcomeKind::add_citizens: return OutcomeInfo{
        .name = "Add_Citizens", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {city},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("The size of {city} changes by {change}."),
        .preview = "{change} population in {city}",
        .help = "Changes the city's size, which stays from 1 to 255."};

    case OutcomeKind::add_food: return OutcomeInfo{
        .name = "Add_Food", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {city},
        .changes = OutcomeChange::stocks, .postcondition = no_postcondition,
        .default_message = says("{city} {gains} food."),
        .preview = "{change} food in {city}",
        .help = "Adds to the city's store of food, which stops at 0."};

    case OutcomeKind::add_shields: return OutcomeInfo{
        .name = "Add_Shields", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {city},
        .changes = OutcomeChange::stocks, .postcondition = no_postcondition,
        .default_message = says("{city} {gains} shields."),
        .preview = "{change} shields in {city}",
        .help = "Adds to the city's store of shields, which stops at 0."};

    case OutcomeKind::add_hit_points: return OutcomeInfo{
        .name = "Add_Hitpoints", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {unit},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("Your {unit} {gains} hp."),
        .preview = "{change} hp for {unit}",
        .help = "Heals or hurts the unit, which keeps from 1 to its type's hit points."};

    case OutcomeKind::add_veteran: return OutcomeInfo{
        .name = "Add_Veteran", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {unit},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("The rank of your {unit} changes by {change}."),
        .preview = "{change} rank for {unit}",
        .help = "Changes the unit's veteran level, within those of its type."};

    case OutcomeKind::add_moves: return OutcomeInfo{
        .name = "Add_Moves", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {unit},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = silent,
        .preview = "{change} move fragments for {unit}",
        .help = "Adds to the unit's moves left, in fragments, which stop at 0."};

    case OutcomeKind::add_fuel: return OutcomeInfo{
        .name = "Add_Fuel", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {unit},
        .changes = OutcomeChange::stocks, .postcondition = no_postcondition,
        .default_message = says("Your {unit} {gains} fuel."),
        .preview = "{change} fuel for {unit}",
        .help = "Changes the fuel of a unit that uses any, from 1 to its type's."};

    case OutcomeKind::move_unit: return OutcomeInfo{
        .name = "Move_Unit", .value = OutcomeValue::nothing,
        .keys = {}, .amounts = from_zero, .needs = {unit, tile},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("Your {unit} is somewhere else now."),
        .preview = "{unit} is moved",
        .help = "Takes the unit to the tile, if it could stand there without a fight."};

    case OutcomeKind::label_tile: return OutcomeInfo{
        .name = "Label_Tile", .value = OutcomeValue::label,
        .keys = {}, .amounts = from_zero, .needs = {tile},
        .changes = OutcomeChange::stocks, .postcondition = no_postcondition,
        .default_message = silent,
        .preview = "",
        .help = "Gives the tile a name."};

    case OutcomeKind::set_relation: return OutcomeInfo{
        .name = "Set_Relation", .value = OutcomeValue::relation,
        .keys = {}, .amounts = from_zero, .needs = {player, other_player},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("Your relation with the {other_player} is now {value}."),
        .preview = "{value} with the {other_player}",
        .help = "Sets the diplomatic state of the two players, without a treaty."};

    case OutcomeKind::remove_discovery: return OutcomeInfo{
        .name = "Remove_Discovery", .value = OutcomeValue::discovery,
        .keys = {}, .amounts = from_zero, .needs = {city},
        .changes = OutcomeChange::facts,
        .postcondition = takes(RequirementKind::discovery, Range::city),
        .default_message = silent,
        .preview = "{city} loses {value}",
        .help = "Takes the discovery from the city, with its loss effects."};

    case OutcomeKind::choice: return OutcomeInfo{
        .name = "Choice", .value = OutcomeValue::choice_section,
        .keys = {}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::nothing, .postcondition = no_postcondition,
        .default_message = silent,
        .preview = "",
        .help = "Asks the player a question, which waits for an answer."};

    case OutcomeKind::nothing: return OutcomeInfo{
        .name = "Nothing", .value = OutcomeValue::nothing,
        .keys = {}, .amounts = from_zero, .needs = {},
        .changes = OutcomeChange::nothing, .postcondition = no_postcondition,
        .default_message = silent,
        .preview = "",
        .help = "Changes nothing, but may have a `message`, a `target`, a `delay` and a `then`."};
  }
  // clang-format on
  return std::nullopt;
}

constexpr std::size_t row_count = [] {
  std::size_t count = 0;
  while (row_of(static_cast<OutcomeKind>(count))) {
    ++count;
  }
  return count;
}();

constexpr auto table = []<std::size_t... Kinds>(std::index_sequence<Kinds...>) {
  return std::array{*row_of(static_cast<OutcomeKind>(Kinds))...};
}(std::make_index_sequence<row_count>());

constexpr bool has_only_known_placeholders(std::string_view message) {
  bool are_known = true;
  for_each_piece(message, [&](std::string_view /*text*/, std::string_view name) {
    const bool is_authors = std::ranges::count(names_of<MessagePlaceholder>, name) > 0 &&
                            name != name_of(MessagePlaceholder::variable);
    are_known &= name.empty() || is_authors || name == gain_placeholder ||
                 name == gains_placeholder || name == change_placeholder ||
                 name == nation_placeholder;
  });
  return are_known;
}
static_assert(std::ranges::all_of(table, [](const OutcomeInfo& row) {
  return has_only_known_placeholders(row.default_message.text) &&
         has_only_known_placeholders(row.default_message.text_for_self) &&
         has_only_known_placeholders(row.preview);
}));

}  // namespace

std::span<const OutcomeInfo> outcome_kinds() {
  return table;
}

const OutcomeInfo& info_of(OutcomeKind kind) {
  return table[index_of(kind)];
}

std::string_view name_of(OutcomeKind kind) {
  return info_of(kind).name;
}

bool takes_amount(OutcomeKind kind) {
  const OutcomeValue value = info_of(kind).value;
  return value == OutcomeValue::amount || value == OutcomeValue::tech_or_count;
}

std::optional<OutcomeKind> find_outcome_kind(std::string_view name) {
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (same_name(table[row].name, name)) {
      return static_cast<OutcomeKind>(row);
    }
  }
  return std::nullopt;
}

ContextSlots slots_to_fill(MessagePlaceholder placeholder) {
  switch (placeholder) {
    case MessagePlaceholder::player: return {ContextSlot::player};
    case MessagePlaceholder::other_player: return {ContextSlot::other_player};
    case MessagePlaceholder::city: return {ContextSlot::city};
    case MessagePlaceholder::unit: return {ContextSlot::unit_type};
    case MessagePlaceholder::terrain: return {ContextSlot::tile};
    case MessagePlaceholder::thing: return {ContextSlot::topic};
    default: return {};
  }
}

ContextSlots slots_needed(const Outcome& outcome) {
  ContextSlots needs = info_of(outcome.kind).needs;
  if (outcome.kind == OutcomeKind::message && outcome.audience.contains(Audience::everybody)) {
    return {};
  }
  if (info_of(outcome.kind).value == OutcomeValue::variable && outcome.range != Range::world) {
    needs.insert(outcome.range == Range::city ? ContextSlot::city : ContextSlot::player);
  }
  return needs;
}

bool has_role_and_flag_of(const UnitRecord& row, const UnitType& type) {
  return (!row.type_from_role || type.roles.contains(*row.type_from_role)) &&
         (!row.type_from_flag || type.flags.contains(*row.type_from_flag));
}

std::string_view default_message(const Outcome& outcome) {
  const auto starts_with_self = [](const auto& rows) {
    return !rows.empty() && rows.front().target == OutcomeRowTarget::self;
  };
  const DefaultMessage& message = info_of(outcome.kind).default_message;
  return starts_with_self(outcome.units) || starts_with_self(outcome.cities) ? message.text_for_self
                                                                             : message.text;
}

}  // namespace civrules
