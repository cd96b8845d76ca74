#include "console/screen/map/map_symbols.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/ascii.hpp"
#include "base/copy_of.hpp"
#include "base/utf8.hpp"

namespace civrules::console {
namespace {

constexpr int black = 16;
constexpr int white = 231;

constexpr FixedMarks unicode_marks{"■", "□", {"▆", "▄", "▂"}, "▔", "▁", "▏", "▕", "░", "•"};
constexpr FixedMarks ascii_marks{"#", "o", {"'", "/", "!"}, "-", "_", "|", "|", ".", "*"};
/// The other fixed marks: round a unit, for the viewer, and for a large stack.
constexpr std::string_view unit_marks = "()<>{}@+";

/// Okabe and Ito's colours, which the colour-blind can tell apart, and some more that differ in
/// brightness. The blue comes late, since it is like the sea.
constexpr std::array rival_colours{214, 117, 175, 166, 43, 141, 186, 209, 39, 143, 217, 250};
constexpr int barbarian_colour = 196;

/// Hands out symbols that nothing else has.
class SymbolPool {
 public:
  SymbolPool(const FixedMarks& marks, bool has_unicode) : has_unicode_(has_unicode) {
    taken_.insert({marks.held_city, marks.empty_city, marks.border_top, marks.border_bottom,
                   marks.border_left, marks.border_right, marks.fog, marks.path});
    taken_.insert(marks.wounds.begin(), marks.wounds.end());
    for (std::size_t i = 0; i < unit_marks.size(); ++i) {
      taken_.insert(unit_marks.substr(i, 1));
    }
  }

  /// The first free one of the wanted characters, of the name's letters, or of any. If a ruleset
  /// has more things than there are characters, the last ones share "%".
  std::string take(std::string_view wanted, std::string_view name) {
    const std::string choices = std::string(wanted) + lower_case(in_ascii(name)) +
                                "abcdefghijklmnopqrstuvwxyz;:,~^\"`&$=?\\[]"
                                "αβγδεζηθλμξπστφψω§¶¤£¢";
    for (std::string_view rest = choices; !rest.empty();) {
      const std::string glyph(rest.substr(0, first_character(rest).bytes));
      rest.remove_prefix(glyph.size());
      const char first = glyph.front();
      const bool is_usable = glyph.size() > 1
                                 ? has_unicode_
                                 : first > ' ' && first < 0x7F && first != '%' &&
                                       (first < '0' || first > '9') && (first < 'A' || first > 'Z');
      if (is_usable && !taken_.contains(glyph) && given_.insert(glyph).second) {
        return glyph;
      }
    }
    return "%";
  }

 private:
  bool has_unicode_;
  std::set<std::string_view> taken_;
  std::set<std::string> given_;
};

/// What a kind of terrain looks like. A terrain gets the first that fits it. The ruleset's own
/// colours are not used, since among 256 their darker shades come out alike.
struct TerrainKind {
  std::string_view pictures;
  int foreground;
  /// For the first terrain of the kind, and for any other.
  std::array<int, 2> backgrounds;
  bool (*fits)(const Terrain& terrain);
};

template <TerrainProperty Property, int Least>
bool has_property(const Terrain& terrain) {
  return terrain.properties[Property] >= Least;
}

constexpr auto terrain_kinds = std::to_array<TerrainKind>({
    {"≈∽", 69, {19, 18}, has_property<TerrainProperty::ocean_depth, 50>},
    {"∼∽", 75, {25, 31}, has_property<TerrainProperty::ocean_depth, 1>},
    {"∽∼", 117, {31, 24}, [](const Terrain& terrain) { return terrain.is_water(); }},
    {"▲△", 254, {240, 95}, has_property<TerrainProperty::mountainous, 50>},
    {"∩△", 180, {94, 95}, has_property<TerrainProperty::mountainous, 20>},
    {"♣♠¥", 77, {22, 29}, has_property<TerrainProperty::foliage, 20>},
    {"✳▫", white, {103, 109}, has_property<TerrainProperty::frozen, 50>},
    {"ψω", 115, {23, 30}, has_property<TerrainProperty::wet, 50>},
    {"∴∵", 229, {137, 136}, has_property<TerrainProperty::dry, 50>},
    {"∵∴", 252, {66, 102}, has_property<TerrainProperty::cold, 50>},
    {"„‚",
     150,
     {64, 28},
     [](const Terrain& terrain) { return terrain.output[OutputType::food] >= 2; }},
    {"·∘", 187, {100, 101}, [](const Terrain&) { return true; }},
});

/// What a kind of extra looks like. An extra gets the first that fits it.
struct ExtraKind {
  std::string_view pictures;
  int colour;
  bool (*fits)(const Extra& extra);
};

template <ExtraCause... Causes>
bool has_cause(const Extra& extra) {
  return (extra.causes.contains(Causes) || ...);
}

constexpr auto extra_kinds = std::to_array<ExtraKind>({
    {"⌂?", 226, has_cause<ExtraCause::hut>},
    {"☠☢xz", 207, has_cause<ExtraCause::pollution, ExtraCause::fallout>},
    {"◆◇●$&", 229, [](const Extra& extra) { return extra.resource.has_value(); }},
    {"∫\\", 87,
     [](const Extra& extra) { return extra.road && extra.road->flags.contains(RoadFlag::river); }},
    {"♜✈⚑[]", white, [](const Extra& extra) { return extra.base.has_value(); }},
    {"═╪╬=", 187, [](const Extra& extra) { return extra.road.has_value(); }},
    {"≡≣\"", 152, has_cause<ExtraCause::irrigation>},
    {"⚒▼", 252, has_cause<ExtraCause::mine>},
    {"†‡", 252, [](const Extra&) { return true; }},
});

/// The symbol for the output that the resource gives most of.
MapSymbols::ExtraSymbol resource_kind(const Extra& extra) {
  const OutputAmounts& gain = extra.resource->output;
  const int food = gain[OutputType::food];
  const int shields = gain[OutputType::shield];
  if (gain[OutputType::trade] > std::max(food, shields)) {
    return {"$", "trade resource", 226};
  }
  return shields > food ? MapSymbols::ExtraSymbol{"◆&", "shield resource", 255}
                        : MapSymbols::ExtraSymbol{"●,", "food resource", 192};
}

/// The extras of its own kind that the extra needs on its tile, as a railway does a road.
ExtraSet improved_by(const Ruleset& rules, ExtraId extra, const ExtraKind& kind) {
  ExtraSet lesser;
  for (const ConditionLiteral& literal : literals(rules.extras[extra].reqs)) {
    const Requirement& needed = literal.requirement();
    if (literal.present && needed.kind == RequirementKind::extra && needed.range <= Range::tile &&
        needed.as<ExtraId>() != extra && kind.fits(rules.extras[needed.as<ExtraId>()])) {
      lesser.insert(needed.as<ExtraId>());
    }
  }
  return lesser;
}

/// The initial with another letter of the name, as far as those are free.
std::string unit_code(const std::string& title, std::set<std::string>& taken) {
  constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz";
  std::string letters = lower_case(in_ascii(title));
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  for (const char first : letters.substr(0, 1) + std::string(alphabet)) {
    for (const char second : letters.substr(letters.empty() ? 0 : 1) + std::string(alphabet)) {
      if (std::string code{static_cast<char>(first - 'a' + 'A'), second};
          taken.insert(code).second) {
        return code;
      }
    }
  }
  return "%%";
}

}  // namespace

MapSymbols::MapSymbols(const Ruleset& rules, Appearance appearance)
    : appearance_(appearance), marks_(appearance.has_unicode ? unicode_marks : ascii_marks) {
  constexpr TextStyle fogged_land{244, 236};
  constexpr TextStyle fogged_water{61, 17};
  SymbolPool pool(marks_, appearance.has_unicode);
  std::set<const TerrainKind*> used;
  // A terrain that few maps have chooses last.
  std::vector<TerrainId> by_need = copy_of(rules.terrains.ids());
  std::ranges::stable_partition(by_need, [&](TerrainId id) {
    return !rules.terrains[id].flags.contains(TerrainFlag::not_generated);
  });
  terrains_.resize(by_need.size());
  for (const TerrainId id : by_need) {
    const Terrain& terrain = rules.terrains[id];
    const TerrainKind* kind = std::ranges::find_if(
        terrain_kinds, [&](const TerrainKind& each) { return each.fits(terrain); });
    const std::string wanted =
        std::string(kind->pictures) + terrain.identifier + (terrain.is_water() ? "~:" : "");
    const TextStyle seen{kind->foreground, kind->backgrounds[used.insert(kind).second ? 0 : 1]};
    const TextStyle fogged = terrain.is_water() ? fogged_water : fogged_land;
    terrains_[id] = {pool.take(wanted, title_of(terrain)), seen,
                     appearance.has_backgrounds()
                         ? fogged
                         : TextStyle{.foreground = kind->foreground, .dim = true}};
  }

  // The kinds that matter most choose first.
  extras_.resize(rules.extras.size());
  std::map<std::string, std::string> glyph_by_meaning;
  for (const ExtraKind& kind : extra_kinds) {
    for (const ExtraId id : rules.extras.ids()) {
      const Extra& extra = rules.extras[id];
      if (!extras_[id].glyph.empty() || !kind.fits(extra)) {
        continue;
      }
      ExtraSymbol symbol =
          extra.resource ? resource_kind(extra)
                         : ExtraSymbol{std::string(kind.pictures), title_of(extra), kind.colour};
      std::string& glyph = glyph_by_meaning[symbol.meaning];
      symbol.glyph = glyph = glyph.empty() ? pool.take(symbol.glyph, symbol.meaning) : glyph;
      symbol.rank = static_cast<int>(&kind - extra_kinds.data());
      symbol.replaces = improved_by(rules, id, kind);
      extras_[id] = std::move(symbol);
    }
  }

  std::set<std::string> codes;
  for (const UnitType& type : rules.unit_types) {
    unit_codes_.add(unit_code(title_of(type), codes));
  }
}

std::string MapSymbols::letter(const game::View& view, PlayerId player) {
  if (player == view.me()) {
    return "@";
  }
  // Each rival takes the first free letter of its name.
  std::string free = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  for (const PlayerId other : view.others()) {
    std::string name = lower_case(in_ascii(view.name(other)));
    const std::size_t at = name.find_first_of(lower_case(free));
    const std::size_t index = at == std::string::npos ? 0 : lower_case(free).find(name[at]);
    if (other == player || free.empty()) {
      return free.empty() ? "%" : free.substr(index, 1);
    }
    free.erase(index, 1);
  }
  return "%";
}

int MapSymbols::colour(const game::View& view, PlayerId player) {
  if (player == view.me()) {
    return white;
  }
  if (view.is_barbarian(player)) {
    return barbarian_colour;
  }
  return rival_colours[(player.index() - (player > view.me() ? 1 : 0)) % rival_colours.size()];
}

TextStyle MapSymbols::badge(const game::View& view, PlayerId player) const {
  return appearance_.has_backgrounds()
             ? TextStyle{black, colour(view, player)}
             : TextStyle{.foreground = colour(view, player), .bold = true};
}

TextStyle MapSymbols::darkness() const {
  return appearance_.has_backgrounds() ? TextStyle{white, black} : TextStyle{};
}

}  // namespace civrules::console
