#include "console/line/map_picture.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text_width.hpp"

namespace civrules::console {
namespace {

constexpr int cell_width = 4;
constexpr int ruler_width = 4;
constexpr int black = 16;
constexpr int white = 231;
constexpr int yellow = 226;

constexpr std::array rival_colours{160, 93, 202, 201, 21, 130, 125, 30, 88, 57};

/// The extras that share one symbol.
struct ExtraCategory {
  /// Two characters. The second is used if the ruleset gives the first to a terrain.
  std::string_view symbols;
  std::string_view meaning;
  bool (*fits)(const Extra& extra);
};

template <ExtraCause Cause>
bool is_caused_by(const Extra& extra) {
  return extra.causes.contains(Cause);
}

/// An extra gets the first symbol that fits it. A crowded tile shows only the first few symbols.
constexpr auto extra_symbols = std::to_array<ExtraCategory>({
    {"?;", "hut", is_caused_by<ExtraCause::hut>},
    {"!x", "pollution", is_caused_by<ExtraCause::pollution>},
    {"!x", "pollution", is_caused_by<ExtraCause::fallout>},
    {"*$", "resource", [](const Extra& extra) { return extra.resource.has_value(); }},
    {"~/", "river",
     [](const Extra& extra) { return extra.road && extra.road->flags.contains(RoadFlag::river); }},
    {"#|", "base", [](const Extra& extra) { return extra.base.has_value(); }},
    {"=_", "road", [](const Extra& extra) { return extra.road.has_value(); }},
    {"\"'", "irrigation", is_caused_by<ExtraCause::irrigation>},
    {"^&", "mine", is_caused_by<ExtraCause::mine>},
    {"%`", "other", [](const Extra&) { return true; }},
});

class MapPictureBuilder {
 public:
  MapPictureBuilder(const game::View& view, UnitId focus)
      : view_(view), grid_(view.grid()), focus_(focus) {}

  MapPicture paint(MapPosition centre, ScreenSize size) {
    const int columns = std::max((size.columns - ruler_width) / cell_width, 1);
    const int rows = std::max(size.rows - 1, 1);
    const int first = (is_tall() ? 2 * centre.x + (centre.y & 1) : centre.x) - columns / 2;

    MapPicture picture;
    StyledLine& ruler = picture.lines.emplace_back(std::string(ruler_width, ' '));
    for (int column = first; column < first + columns; ++column) {
      const TileId tile = grid_.tile_at(MapPosition{is_tall() ? column >> 1 : column, centre.y});
      ruler.add(tile ? fmt::format("{:<4}", grid_.position(tile).x) : "    ", style::faint);
    }
    // No rows are wasted beyond a pole.
    int top = centre.y - (rows - 1) / 2;
    if (!grid_.topology().contains(TopologyFlag::wrap_y)) {
      top = std::max(0, std::min(top, grid_.height() + (is_tall() ? 1 : 0) - rows));
    }
    for (int y = top; std::ssize(picture.lines) <= rows; ++y) {
      picture.lines.push_back(row(y, first, columns).fit(ruler_width + columns * cell_width));
    }
    for (const auto* legend : {&foreign_legend_, &terrain_legend_, &extra_legend_, &own_legend_}) {
      picture.legend.insert(picture.legend.end(), legend->begin(), legend->end());
    }
    return picture;
  }

 private:
  /// On an isometric map a tile is two rows high, and those of odd rows stand between the others.
  bool is_tall() const { return grid_.topology().contains(TopologyFlag::iso); }

  StyledLine row(int y, int first, int columns) {
    const TileId sample = grid_.tile_at(MapPosition{0, y});
    StyledLine line(sample ? fmt::format("{:>3} ", grid_.position(sample).y) : "    ",
                    style::faint);
    if (grid_.is_hex() && !is_tall() && (y & 1) != 0) {
      line.add(std::string(cell_width / 2, ' '));
    }
    for (int column = first; column < first + columns; ++column) {
      const bool is_lower_half = is_tall() && (column & 1) != (y & 1);
      const TileId tile =
          grid_.tile_at(MapPosition{is_tall() ? column >> 1 : column, is_lower_half ? y - 1 : y});
      if (tile && view_.knows(tile)) {
        line.append((is_lower_half ? lower_cell(tile) : main_cell(tile))
                        .fit(cell_width, ground_style(tile)));
      } else {
        line.add(std::string(cell_width, ' '));
      }
    }
    return line;
  }

  /// The terrain's colour, darkened if the tile is out of sight.
  TextStyle ground_style(TileId tile) const {
    const std::uint32_t rgb = view_.rules().terrains[view_.ground(tile)->terrain].colour;
    return style_on(view_.sees(tile) ? rgb
                                     : rgb - (rgb >> 2U & 0x3F3F3FU) - (rgb >> 3U & 0x1F1F1FU));
  }

  TextStyle style_of(PlayerId owner) const { return style_of_player(view_, owner); }

  static void add_to_legend(std::vector<LegendEntry>& legend, LegendEntry entry) {
    if (std::ranges::count(legend, entry.meaning, &LegendEntry::meaning) == 0) {
      legend.push_back(std::move(entry));
    }
  }

  StyledLine main_cell(TileId tile) {
    const auto city = view_.city_at(tile);
    const auto units = view_.units_at(tile);
    if (focus_ && view_.unit(focus_).tile == tile) {
      StyledLine line(city ? "[@]" : "(@)", {black, yellow, true});
      return line.add(units.size() > 1 ? "+" : "", ground_style(tile));
    }
    if (city) {
      const bool own = city->owner == view_.me();
      StyledLine line(own ? "[" : "{", style_of(city->owner));
      line.append(StyledLine(city->name, style_of(city->owner)).fit(2, style_of(city->owner)));
      line.add(own ? "]" : "}", style_of(city->owner));
      add_to_legend(own ? own_legend_ : foreign_legend_,
                    {line, own ? "your city" : view_.name(city->owner)});
      return line;
    }
    return units.empty() ? ground(tile) : unit_cell(units, tile);
  }

  StyledLine unit_cell(const std::vector<game::SeenUnit>& units, TileId tile) {
    const auto carrier = std::ranges::find(units, false, &game::SeenUnit::is_cargo);
    const game::SeenUnit& top = carrier != units.end() ? *carrier : units.front();
    const bool own = top.owner == view_.me();
    const std::string& type = title_of(view_.rules().unit_types[top.type]);
    const std::string_view initial = start_within(type, start_within(type, 1).empty() ? 2 : 1);
    StyledLine line(own ? fmt::format("({})", initial) : fmt::format("<{}>", initial),
                    style_of(top.owner));
    add_to_legend(own ? own_legend_ : foreign_legend_,
                  {line, own ? type : fmt::format("{}, {}", type, view_.name(top.owner))});
    return line.add(units.size() > 1 ? "+" : "", ground_style(tile));
  }

  std::string symbol_for(const ExtraCategory& category) const {
    const bool is_taken = std::ranges::any_of(view_.rules().terrains, [&](const Terrain& terrain) {
      return symbol_of(terrain) == category.symbols[0];
    });
    return std::string(category.symbols.substr(is_taken ? 1 : 0, 1));
  }

  StyledLine ground(TileId tile) {
    const TerrainWithExtras& known = *view_.ground(tile);
    const Terrain& terrain = view_.rules().terrains[known.terrain];
    std::string text(1, symbol_of(terrain));
    add_to_legend(terrain_legend_, {{text, style_on(terrain.colour)}, title_of(terrain)});

    std::array<bool, extra_symbols.size()> shown{};
    for (const ExtraId id : view_.visible_extras(known)) {
      const Extra& extra = view_.rules().extras[id];
      const auto* category = std::ranges::find_if(
          extra_symbols, [&](const ExtraCategory& it) { return it.fits(extra); });
      shown.at(static_cast<std::size_t>(category - extra_symbols.begin())) = true;
    }
    for (std::size_t i = 0; i < extra_symbols.size(); ++i) {
      if (shown[i]) {
        const std::string symbol = symbol_for(extra_symbols[i]);
        text += symbol;
        add_to_legend(extra_legend_, {symbol, std::string(extra_symbols[i].meaning)});
      }
    }
    return {text, ground_style(tile)};
  }

  /// The lower half of a tall tile, which has room for a city's size.
  StyledLine lower_cell(TileId tile) const {
    const auto city = view_.city_at(tile);
    return city ? StyledLine(fmt::format("{:^{}}", city->size, cell_width), style_of(city->owner))
                : StyledLine();
  }

  const game::View& view_;
  const MapGrid& grid_;
  UnitId focus_;
  std::vector<LegendEntry> terrain_legend_;
  std::vector<LegendEntry> extra_legend_;
  std::vector<LegendEntry> own_legend_;
  std::vector<LegendEntry> foreign_legend_;
};

}  // namespace

TextStyle style_on(std::uint32_t rgb) {
  const std::uint32_t brightness =
      3 * (rgb >> 16U & 0xFFU) + 6 * (rgb >> 8U & 0xFFU) + (rgb & 0xFFU);
  return {.foreground = brightness > 1200 ? black : white, .background = terminal_colour(rgb)};
}

char symbol_of(const Terrain& terrain) {
  return terrain.identifier > ' ' && terrain.identifier < 0x7F ? terrain.identifier : '.';
}

TextStyle style_of_player(const game::View& view, PlayerId player) {
  if (player == view.me()) {
    return {black, white, true};
  }
  return {white, rival_colours[player.index() % rival_colours.size()], true};
}

MapPicture draw_map(const game::View& view, TileId centre, UnitId focus, ScreenSize size) {
  return MapPictureBuilder(view, focus).paint(view.grid().position(centre), size);
}

}  // namespace civrules::console
