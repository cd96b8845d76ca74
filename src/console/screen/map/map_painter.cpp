#include "console/screen/map/map_painter.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/copy_of.hpp"
#include "base/text_width.hpp"

namespace civrules::console {
namespace {

constexpr int tile_width = 4;

// A tile that is near has two rows:
//
//   land   .==.  improvements      unit   <Wa>  its type           city   Rome  its name
//          .♣$.  terrain, resource        F♣▄3  owner, wounds,            ■F12  held, owner, size
//                                               stack
// Borders go in the cells that are left over.
class MapPainter {
 public:
  MapPainter(const ScreenContext& screen, const MapViewport& viewport, const MapOverlay& overlay,
             Canvas& canvas)
      : screen_(screen),
        symbols_(screen.symbols),
        marks_(screen.symbols.marks()),
        view_(screen.view()),
        viewport_(viewport),
        overlay_(overlay),
        canvas_(canvas),
        area_(viewport.area()),
        is_near_(viewport.zoom() == MapZoom::near),
        uses_(static_cast<std::size_t>(area_.width * area_.height)) {}

  std::vector<LegendEntry> paint() {
    for_each_cell([&](Point at, TileId tile) { canvas_.set(at, " ", ground_style(tile)); });
    for (const auto& [tile, at] : viewport_.tiles()) {
      paint_tile(tile, at);
    }
    for (const auto& [at, city] : labels_) {
      paint_name(at, city);
    }
    if (is_near_) {
      for_each_cell([&](Point at, TileId tile) { paint_border(at, tile); });
    }
    for_each_cell([&](Point at, TileId tile) {
      if (tile && tile == overlay_.cursor) {
        canvas_.style_at(at) = cursor_style();
      }
    });
    return legend();
  }

 private:
  /// What a cell holds. A city's name may cover `detail`, and a border only what is `free`.
  enum class CellUse : std::uint8_t { free, detail, essential };

  struct Nation {
    std::string letter;
    TextStyle badge;
    int colour = 0;
  };

  void for_each_cell(auto visit) const {
    for (int y = area_.y; y < area_.bottom(); ++y) {
      for (int x = area_.x; x < area_.right(); ++x) {
        visit(Point{x, y}, viewport_.tile_at({x, y}));
      }
    }
  }

  CellUse& use_of(Point at) {
    return uses_[static_cast<std::size_t>((at.y - area_.y) * area_.width + at.x - area_.x)];
  }

  const Nation& nation(PlayerId player) {
    const auto [found, is_new] = nations_.try_emplace(player);
    if (is_new) {
      found->second = {MapSymbols::letter(view_, player), symbols_.badge(view_, player),
                       MapSymbols::colour(view_, player)};
    }
    return found->second;
  }

  TextStyle ground_style(TileId tile) const {
    const TerrainWithExtras* ground = tile ? view_.ground(tile) : nullptr;
    return ground != nullptr ? symbols_.style(ground->terrain, view_.sees(tile))
                             : symbols_.darkness();
  }

  /// Unlike a badge, so that a city is not taken for a unit.
  TextStyle name_style(PlayerId owner) {
    return {nation(owner).colour, symbols_.darkness().background, true};
  }

  TextStyle cursor_style() const {
    constexpr TextStyle coloured{.foreground = 16, .background = 213, .bold = true};
    return screen_.appearance.has_backgrounds() ? coloured : style::selected;
  }

  TextStyle selected_style(bool is_in_focus) const {
    const TextStyle coloured{
        .foreground = 16, .background = is_in_focus ? 226 : 229, .bold = true, .underline = true};
    return screen_.appearance.has_backgrounds() ? coloured
                                                : TextStyle{.bold = is_in_focus, .reverse = true};
  }

  /// In a colour of its own, on whatever background the cell has.
  void put(Point at, std::string_view glyph, int colour, CellUse use) {
    if (area_.contains(at)) {
      TextStyle style = canvas_.style_at(at);
      style.foreground = colour;
      canvas_.set(at, glyph, style);
      use_of(at) = use;
    }
  }

  /// The text must be of narrow characters.
  void put(Point at, const StyledLine& text) {
    for (const StyledLine::Run& run : text.runs()) {
      for (std::string_view rest = run.text; !rest.empty(); ++at.x) {
        const std::string_view glyph = start_within(rest, 1);
        rest.remove_prefix(std::max<std::size_t>(glyph.size(), 1));
        if (area_.contains(at)) {
          TextStyle style = run.style;
          style.background =
              style.background < 0 ? canvas_.style_at(at).background : style.background;
          canvas_.set(at, glyph, style);
          use_of(at) = CellUse::essential;
        }
      }
    }
  }

  void paint_tile(TileId tile, Point at) {
    const auto mark = overlay_.marks.find(tile);
    const bool is_marked = mark != overlay_.marks.end();
    bool has_piece = false;
    if (view_.knows(tile)) {
      const std::optional<KnownCity> city = view_.city_at(tile);
      const std::vector<game::SeenUnit> units =
          overlay_.hides_pieces ? std::vector<game::SeenUnit>() : view_.units_at(tile);
      has_piece = city || !units.empty();
      paint_ground(tile, at, !has_piece);
      if (city) {
        paint_city(*city, at, is_marked && overlay_.hides_pieces);
      }
      if (!units.empty()) {
        paint_units(units, at, city.has_value());
      }
    }
    if (is_marked && (!has_piece || overlay_.hides_pieces)) {
      put(at + Point{is_near_ && mark->second.width() < tile_width - 1 ? 1 : 0, 0}, mark->second);
    }
  }

  void paint_ground(TileId tile, Point at, bool has_room) {
    const TerrainWithExtras& ground = *view_.ground(tile);
    const bool is_fogged = !view_.sees(tile);
    const int ground_colour = ground_style(tile).foreground;
    put(at + (is_near_ ? Point{1, 1} : Point{}), symbols_.glyph(ground.terrain), ground_colour,
        CellUse::essential);
    terrains_.insert(ground.terrain);
    if (!has_room) {
      return;
    }
    const ExtraSet visible = view_.visible_extras(ground);
    ExtraSet replaced;
    for (const ExtraId id : visible) {
      replaced |= symbols_.of(id).replaces;
    }
    std::vector<ExtraId> extras = copy_of(visible - replaced);
    std::ranges::stable_sort(extras, {}, [&](ExtraId id) { return symbols_.of(id).rank; });
    constexpr std::array near_places{Point{2, 1}, Point{1, 0}, Point{2, 0}, Point{3, 1}};
    const std::size_t shown = std::min(extras.size(), is_near_ ? near_places.size() : 1);
    for (std::size_t i = 0; i < shown; ++i) {
      const MapSymbols::ExtraSymbol& symbol = symbols_.of(extras[i]);
      const bool is_darkened = is_fogged && screen_.appearance.has_backgrounds();
      put(at + (is_near_ ? near_places[i] : Point{1, 0}), symbol.glyph,
          is_darkened ? style::faint.foreground : symbol.colour, CellUse::detail);
      extras_.emplace(symbol.meaning, extras[i]);
    }
    if (!is_near_) {
      paint_frontier(tile, at + Point{1, 0});
    } else if (is_fogged && !screen_.appearance.has_backgrounds()) {
      put(at + Point{0, 1}, marks_.fog, ground_colour, CellUse::free);
    }
  }

  /// From afar there is no room for lines, so a border is a mark on the outer tiles.
  void paint_frontier(TileId tile, Point at) {
    const PlayerId owner = view_.owner(tile);
    if (owner && std::ranges::any_of(view_.grid().neighbours(tile), [&](TileId near) {
          return view_.knows(near) && view_.owner(near) != owner;
        })) {
      put(at, owner == view_.me() ? marks_.border_right : nation(owner).letter,
          nation(owner).colour, CellUse::detail);
    }
  }

  void paint_city(const KnownCity& city, Point at, bool is_name_hidden) {
    const Nation& owner = nation(city.owner);
    const std::string_view held = city.occupied ? marks_.held_city : marks_.empty_city;
    const int size = std::min(city.size, 99);
    has_cities_ = true;
    if (!is_near_) {
      put(at, {size < 10 ? fmt::format("{}{}", held, size) : std::to_string(size), owner.badge});
      return;
    }
    put(at + Point{0, 1},
        {fmt::format("{}{}{:>2}", held, city.owner == view_.me() ? " " : owner.letter, size),
         owner.badge});
    if (!is_name_hidden) {
      put(at, {"    ", name_style(city.owner)});
      labels_.emplace_back(at, city);
    }
  }

  void paint_units(const std::vector<game::SeenUnit>& units, Point at, bool is_in_city) {
    const auto rank = [&](const game::SeenUnit& unit) {
      return std::pair(std::ranges::find(overlay_.selected, unit.id), unit.is_cargo);
    };
    const game::SeenUnit& top = *std::ranges::min_element(units, {}, rank);
    const bool is_selected = rank(top).first != overlay_.selected.end();
    if (is_in_city && !is_selected) {
      return;
    }
    const Nation& owner = nation(top.owner);
    TextStyle from_afar = owner.badge;
    from_afar.underline = top.owner != view_.me();
    const StyledLine symbol = is_near_ ? unit_symbol(screen_, top.type, top.owner)
                                       : StyledLine(symbols_.code(top.type), from_afar);
    put(at, is_selected ? symbol.restyled(selected_style(top.id == overlay_.selected.front()))
                        : symbol);
    units_.emplace(top.owner == view_.me(), top.owner, top.type);
    if (is_in_city && is_near_) {
      labels_.pop_back();
    }
    if (is_in_city || !is_near_) {
      return;
    }
    if (top.owner != view_.me()) {
      put(at + Point{0, 1}, {owner.letter, owner.badge});
    }
    if (const int full = view_.rules().unit_types[top.type].hit_points; top.hit_points < full) {
      constexpr std::array colours{229, 214, 203};
      const auto wounds = static_cast<std::size_t>(2 - 3 * top.hit_points / full);
      put(at + Point{2, 1}, marks_.wounds[wounds], colours[wounds], CellUse::essential);
    }
    if (units.size() > 1) {
      put(at + Point{3, 1}, {units.size() < 10 ? std::to_string(units.size()) : "+", owner.badge});
    }
  }

  /// A long name spreads over the neighbours, as far as it hides nothing essential.
  void paint_name(Point at, const KnownCity& city) {
    constexpr int longest = 12;
    const int wanted = std::min(width_of(city.name), longest);
    const auto is_spare = [&](int x) {
      return area_.contains({x, at.y}) && use_of({x, at.y}) != CellUse::essential;
    };
    int left = std::max(at.x, area_.x);
    int right = std::min(at.x + tile_width, area_.right());
    while (right - left < wanted && (is_spare(right) || is_spare(left - 1))) {
      const bool goes_right =
          is_spare(right) && (right - at.x - tile_width <= at.x - left || !is_spare(left - 1));
      goes_right ? ++right : --left;
    }
    if (at.y < area_.y || at.y >= area_.bottom() || right <= left) {
      return;
    }
    const TextStyle style = name_style(city.owner);
    canvas_.write({left, at.y, right - left, 1},
                  StyledLine(city.name, style).fit(right - left, style));
    for (int x = left; x < right; ++x) {
      use_of({x, at.y}) = CellUse::essential;
    }
  }

  void paint_border(Point at, TileId tile) {
    if (!tile || use_of(at) != CellUse::free || !view_.knows(tile) || !view_.owner(tile)) {
      return;
    }
    const PlayerId owner = view_.owner(tile);
    const auto is_edge = [&](Point step) {
      const TileId other = viewport_.tile_at(at + step);
      return other && other != tile && view_.knows(other) && view_.owner(other) != owner;
    };
    const std::string_view across =
        is_edge({0, -1}) ? marks_.border_top : (is_edge({0, 1}) ? marks_.border_bottom : "");
    const std::string_view down =
        is_edge({-1, 0}) ? marks_.border_left : (is_edge({1, 0}) ? marks_.border_right : "");
    if (across.empty() && down.empty()) {
      return;
    }
    // A corner says whose border it is, for those who cannot tell by the colour.
    const bool is_corner = across == marks_.border_top && down == marks_.border_left;
    put(at,
        is_corner && owner != view_.me() ? nation(owner).letter : (down.empty() ? across : down),
        nation(owner).colour, CellUse::detail);
  }

  std::vector<LegendEntry> legend() const {
    std::vector<LegendEntry> entries;
    for (const auto& [player, symbol] : nations_) {
      if (player != view_.me()) {
        entries.push_back({{symbol.letter, symbol.badge}, view_.name(player)});
      }
    }
    for (const auto& [is_own, owner, type] : units_) {
      entries.push_back(
          {unit_symbol(screen_, type, owner), title_of(view_.rules().unit_types[type])});
    }
    if (has_cities_) {
      entries.push_back({std::string(marks_.held_city), "held"});
      entries.push_back({std::string(marks_.empty_city), "empty"});
    }
    for (const TerrainId terrain : terrains_) {
      entries.push_back({{symbols_.glyph(terrain), symbols_.style(terrain, true)},
                         title_of(view_.rules().terrains[terrain])});
    }
    for (const auto& [meaning, extra] : extras_) {
      entries.push_back(
          {{symbols_.of(extra).glyph, {symbols_.of(extra).colour, symbols_.darkness().background}},
           meaning});
    }
    return entries;
  }

  const ScreenContext& screen_;
  const MapSymbols& symbols_;
  const FixedMarks& marks_;
  const game::View view_;
  const MapViewport& viewport_;
  const MapOverlay& overlay_;
  Canvas& canvas_;
  const Rect area_;
  const bool is_near_;
  std::vector<CellUse> uses_;
  std::vector<std::pair<Point, KnownCity>> labels_;

  // What has been drawn, for the legend.
  std::map<PlayerId, Nation> nations_;
  std::set<std::tuple<bool, PlayerId, UnitTypeId>> units_;
  bool has_cities_ = false;
  std::set<TerrainId> terrains_;
  std::map<std::string, ExtraId> extras_;
};

}  // namespace

std::vector<LegendEntry> paint_map(const ScreenContext& screen, const MapViewport& viewport,
                                   const MapOverlay& overlay, Canvas& canvas) {
  return MapPainter(screen, viewport, overlay, canvas).paint();
}

StyledLine unit_symbol(const ScreenContext& screen, UnitTypeId type, PlayerId owner) {
  const game::View view = screen.view();
  const std::string_view brackets =
      owner == view.me() ? "()" : (view.is_enemy(owner) ? "<>" : "{}");
  return {fmt::format("{}{}{}", brackets[0], screen.symbols.code(type), brackets[1]),
          screen.symbols.badge(view, owner)};
}

StyledLine nation_symbol(const ScreenContext& screen, PlayerId player) {
  return {MapSymbols::letter(screen.view(), player), screen.symbols.badge(screen.view(), player)};
}

}  // namespace civrules::console
