#include "console/screen/map/side_panel.hpp"

#include <map>

#include <fmt/ranges.h>

#include "command/word_reader.hpp"
#include "console/reports/diplomacy_reports.hpp"
#include "console/screen/map/map_painter.hpp"
#include "console/text/labels.hpp"
#include "console/text/string_helpers.hpp"

namespace civrules::console {
namespace {

void describe_land(const game::View& view, TileId tile, TextPage& page) {
  const OutputAmounts yield = view.output(tile);
  page.add_text(ground_text(view, tile));
  std::vector<std::string> gains;
  for (const OutputType output : {OutputType::food, OutputType::shield, OutputType::trade}) {
    if (const int amount = yield[output]; amount != 0) {
      gains.push_back(output == OutputType::shield
                          ? counted(amount, "shield")
                          : fmt::format("{} {}", amount, lower_case(name_of(output))));
    }
  }
  page.add_text(gains.empty() ? "Yields nothing" : fmt::format("{}", fmt::join(gains, ", ")),
                style::faint);
}

void describe_focus(const ScreenContext& screen, UnitId id, TextPage& page) {
  const game::View view = screen.view();
  const Unit& unit = view.unit(id);
  const UnitType& type = view.type_of(id);
  page.add(
      unit_symbol(screen, unit.type, view.me()).add(" " + unit_title(view, id), style::heading));
  page.add_text(fmt::format("Moves {}, health {}/{}", moves_text(view.rules(), unit.moves),
                            unit.hit_points, type.hit_points));
  page.add_text(fmt::format("Attack {}, defence {}", type.attack, type.defense));
  if (unit.veteran > 0) {
    page.add_text("Rank: " + rank_text(view, id));
  }
  if (type.fuel > 0) {
    page.add_text("Fuel for " + counted(view.data(id).fuel, "turn"));
  }
  if (!unit.cargo.empty()) {
    page.add_text("Carries " + counted(std::ssize(unit.cargo), "unit"));
  }
  if (!view.needs_orders(id)) {
    page.add_text(as_sentence(unit_activity_text(view, id)), style::notice);
  }
  if (const CityId city = view.city_id_at(unit.tile); view.owns(city)) {
    const bool is_alone = view.units_at(unit.tile).size() == 1;
    page.add_text((is_alone ? "Alone in " : "In ") + view.data(city).name);
  } else {
    describe_land(view, unit.tile, page);
  }
}

}  // namespace

void describe_selection(const ScreenContext& screen, std::span<const UnitId> units,
                        TextPage& page) {
  const game::View view = screen.view();
  if (units.size() == 1) {
    describe_focus(screen, units.front(), page);
    return;
  }
  if (units.empty()) {
    page.add_text(is_game_over(view) ? "The game is over." : "No unit awaits orders.",
                  style::heading);
    return;
  }
  page.add_text(fmt::format("{} units selected", units.size()), style::heading);
  std::map<UnitTypeId, int> counts;
  for (const UnitId unit : units) {
    ++counts[view.unit(unit).type];
  }
  for (const auto& [type, count] : counts) {
    page.add(unit_symbol(screen, type, view.me())
                 .add(fmt::format(" {} {}", count, title_of(view.rules().unit_types[type]))));
  }
}

void describe_tile(const ScreenContext& screen, TileId tile, TextPage& page) {
  constexpr std::size_t most_units = 6;
  const game::View view = screen.view();
  const std::string_view label = view.label(tile);
  page.add_text(fmt::format("{} {}", command::tile_text(view.grid(), tile), label), style::heading);
  if (!view.knows(tile)) {
    page.add_text("Unknown");
    return;
  }
  describe_land(view, tile, page);
  const std::optional<KnownCity> city = view.city_at(tile);
  const std::vector<game::SeenUnit> units = view.units_at(tile);
  const PlayerId owner =
      city ? city->owner : (units.empty() ? view.owner(tile) : units.front().owner);
  if (owner && owner != view.me()) {
    page.add(nation_symbol(screen, owner)
                 .add(fmt::format(" {}, {}", view.name(owner),
                                  relation_text(view.known_player(owner)))));
  }
  if (city) {
    page.add_text(
        fmt::format("{}, size {}, {}", city->name, city->size, city->occupied ? "held" : "empty"));
  }
  if (city && view.owns(city->id)) {
    page.add_text(production_text(view, city->id));
  }
  for (const game::SeenUnit& unit : std::span(units).first(std::min(units.size(), most_units))) {
    const UnitType& type = view.rules().unit_types[unit.type];
    page.add(unit_symbol(screen, unit.type, unit.owner)
                 .add(fmt::format(" {} {}/{}", title_of(type), unit.hit_points, type.hit_points)));
  }
  if (units.size() > most_units) {
    page.add_text(fmt::format("and {} more", units.size() - most_units));
  }
  if (!view.sees(tile)) {
    page.add_text("Out of sight", style::faint);
  }
}

}  // namespace civrules::console
