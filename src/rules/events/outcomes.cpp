#include "rules/events/outcomes.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace civrules {
namespace {

using enum ContextSlot;

constexpr AmountRange from_zero{0, std::numeric_limits<std::int32_t>::max()};
constexpr AmountRange any_sign{std::numeric_limits<std::int32_t>::min(), from_zero.max};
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
        .changes = OutcomeChange::untestable_state, .postcondition = no_postcondition,
        .default_message = says("You {gain} gold."),
        .help = "Adds to the treasury, which stops at 0."};

    case OutcomeKind::bulbs: return OutcomeInfo{
        .name = "Bulbs", .value = OutcomeValue::amount,
        .keys = {}, .amounts = any_sign, .needs = {player},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("You {gain} bulbs."),
        .help = "Adds to the research, which stops at 0."};

    case OutcomeKind::give_tech: return OutcomeInfo{
        .name = "Give_Imm_Tech", .value = OutcomeValue::tech_or_count,
        .keys = {OutcomeKey::pick}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::tech, Range::player),
        .default_message = ordinary_news("You have learnt {value}."),
        .help = "Gives the named tech, or so many random ones that the player could research "
                "next."};

    case OutcomeKind::units: return OutcomeInfo{
        .name = "Units", .value = OutcomeValue::units_section,
        .keys = {}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("You are joined by {value}.", "Your {value} has changed."),
        .help = "Makes or changes the units of a table."};

    case OutcomeKind::cities: return OutcomeInfo{
        .name = "Cities", .value = OutcomeValue::cities_section,
        .keys = {}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("", "{value} has changed."),
        .help = "Founds or changes the cities of a table."};

    case OutcomeKind::set_variable: return OutcomeInfo{
        .name = "Variable", .value = OutcomeValue::variable,
        .keys = {OutcomeKey::range, OutcomeKey::turns}, .amounts = from_zero, .needs = {},
        .changes = OutcomeChange::variable, .postcondition = no_postcondition,
        .default_message = silent,
        .help = "Sets the variable to 1."};

    case OutcomeKind::clear_variable: return OutcomeInfo{
        .name = "Clear_Variable", .value = OutcomeValue::variable,
        .keys = {OutcomeKey::range}, .amounts = from_zero, .needs = {},
        .changes = OutcomeChange::variable, .postcondition = no_postcondition,
        .default_message = silent,
        .help = "Sets the variable to 0."};

    case OutcomeKind::add_variable: return OutcomeInfo{
        .name = "Add_Variable", .value = OutcomeValue::variable,
        .keys = {OutcomeKey::range, OutcomeKey::turns, OutcomeKey::amount},
        .amounts = variable_step, .needs = {},
        .changes = OutcomeChange::variable, .postcondition = no_postcondition,
        .default_message = silent,
        .help = "Adds `amount`, or 1, to the variable."};

    case OutcomeKind::give_building: return OutcomeInfo{
        .name = "Give_Building", .value = OutcomeValue::building,
        .keys = {}, .amounts = from_zero, .needs = {city},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::building, Range::city),
        .default_message = says("{city} gains {value}."),
        .help = "Puts the building in the city."};

    case OutcomeKind::remove_building: return OutcomeInfo{
        .name = "Remove_Building", .value = OutcomeValue::building,
        .keys = {}, .amounts = from_zero, .needs = {city},
        .changes = OutcomeChange::facts,
        .postcondition = takes(RequirementKind::building, Range::city),
        .default_message = says("{city} loses its {value}."),
        .help = "Takes the building from the city."};

    case OutcomeKind::add_extra: return OutcomeInfo{
        .name = "Add_Extra", .value = OutcomeValue::extra,
        .keys = {}, .amounts = from_zero, .needs = {tile},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::extra, Range::tile),
        .default_message = says("The land gains {value}."),
        .help = "Puts the extra on the tile."};

    case OutcomeKind::remove_extra: return OutcomeInfo{
        .name = "Remove_Extra", .value = OutcomeValue::extra,
        .keys = {}, .amounts = from_zero, .needs = {tile},
        .changes = OutcomeChange::facts,
        .postcondition = takes(RequirementKind::extra, Range::tile),
        .default_message = says("The land loses its {value}."),
        .help = "Takes the extra from the tile."};

    case OutcomeKind::change_terrain: return OutcomeInfo{
        .name = "Change_Terrain", .value = OutcomeValue::terrain,
        .keys = {}, .amounts = from_zero, .needs = {tile},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::terrain, Range::tile),
        .default_message = says("The land turns into {value}."),
        .help = "Changes the tile's terrain."};

    case OutcomeKind::give_discovery: return OutcomeInfo{
        .name = "Give_Discovery", .value = OutcomeValue::discovery,
        .keys = {}, .amounts = from_zero, .needs = {city},
        .changes = OutcomeChange::facts,
        .postcondition = gives(RequirementKind::discovery, Range::city),
        .default_message = silent,
        .help = "Gives the city the discovery, with its gain effects."};

    case OutcomeKind::fire_event: return OutcomeInfo{
        .name = "Fire_Event", .value = OutcomeValue::event,
        .keys = {}, .amounts = from_zero, .needs = {},
        .changes = OutcomeChange::nothing, .postcondition = no_postcondition,
        .default_message = silent,
        .help = "Fires an event, with this one's parts, once this one is done."};

    case OutcomeKind::partisans: return OutcomeInfo{
        .name = "Partisans", .value = OutcomeValue::amount,
        .keys = {}, .amounts = from_zero, .needs = {player, tile},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("Partisans rise in your cause."),
        .help = "Raises so many partisans around the tile, for the player."};

    case OutcomeKind::reveal_map: return OutcomeInfo{
        .name = "Reveal_Map", .value = OutcomeValue::amount,
        .keys = {}, .amounts = from_zero, .needs = {player, tile},
        .changes = OutcomeChange::untestable_state, .postcondition = no_postcondition,
        .default_message = says("You learn the lie of the land."),
        .help = "Shows the player the map within this squared radius of the tile."};

    case OutcomeKind::barbarians: return OutcomeInfo{
        .name = "Barbarians", .value = OutcomeValue::nothing,
        .keys = {}, .amounts = from_zero, .needs = {tile},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("Barbarians are unleashed!"),
        .help = "Unleashes barbarians at the tile."};

    case OutcomeKind::kill_unit: return OutcomeInfo{
        .name = "Kill_Unit", .value = OutcomeValue::nothing,
        .keys = {}, .amounts = from_zero, .needs = {unit},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = says("Your {unit} is lost."),
        .help = "The unit is lost."};

    case OutcomeKind::victory: return OutcomeInfo{
        .name = "Victory", .value = OutcomeValue::nothing,
        .keys = {}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::facts, .postcondition = no_postcondition,
        .default_message = ordinary_news("The game is over: the {nation} have won."),
        .help = "The player wins the game."};

    case OutcomeKind::message: return OutcomeInfo{
        .name = "Message", .value = OutcomeValue::text,
        .keys = {}, .amounts = from_zero, .needs = {player},
        .changes = OutcomeChange::nothing, .postcondition = no_postcondition,
        .default_message = silent,
        .help = "Tells the player something."};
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
    are_known &=
        name.empty() || is_authors || name == gain_placeholder || name == nation_placeholder;
  });
  return are_known;
}
static_assert(std::ranges::all_of(table, [](const OutcomeInfo& row) {
  return has_only_known_placeholders(row.default_message.text) &&
         has_only_known_placeholders(row.default_message.text_for_self);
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
