#pragma once

#include <string>

#include "console/screen/frame.hpp"
#include "game/view.hpp"

namespace civrules::console {

/// The marks that every ruleset's map has.
struct FixedMarks {
  std::string_view held_city;
  std::string_view empty_city;
  /// For less than all, two thirds and a third of a unit's health.
  std::array<std::string_view, 3> wounds;
  std::string_view border_top;
  std::string_view border_bottom;
  std::string_view border_left;
  std::string_view border_right;
  /// Shown only where there is no colour to show it.
  std::string_view fog;
  std::string_view path;
};

/// Gives each terrain, extra and unit type of a ruleset a symbol of its own. Capital letters are
/// kept for nations, and digits for numbers.
class MapSymbols {
 public:
  struct ExtraSymbol {
    std::string glyph;
    /// Resources share a symbol with those that yield the same, and this then names the kind.
    std::string meaning;
    int colour = -1;
    /// A crowded tile shows the extras of the lowest ranks.
    int rank = 0;
    /// The extras that go without saying where this one is.
    ExtraSet replaces;
  };

  MapSymbols(const Ruleset& rules, Appearance appearance);

  const FixedMarks& marks() const { return marks_; }
  const std::string& glyph(TerrainId terrain) const { return terrains_[terrain].glyph; }
  TextStyle style(TerrainId terrain, bool is_in_sight) const {
    return is_in_sight ? terrains_[terrain].seen : terrains_[terrain].fogged;
  }
  const ExtraSymbol& of(ExtraId extra) const { return extras_[extra]; }
  /// Two characters.
  const std::string& code(UnitTypeId type) const { return unit_codes_[type]; }

  /// "@" for the viewer. Only the first 26 rivals have a letter each.
  static std::string letter(const game::View& view, PlayerId player);
  /// For text that stands for the nation: on its colour, or in it if there are no backgrounds.
  TextStyle badge(const game::View& view, PlayerId player) const;
  /// The nation's colour, for lines on a dark background.
  static int colour(const game::View& view, PlayerId player);
  /// For tiles that are unknown.
  TextStyle darkness() const;

 private:
  struct TerrainSymbol {
    std::string glyph;
    TextStyle seen;
    TextStyle fogged;
  };

  Appearance appearance_;
  FixedMarks marks_;
  IdVector<TerrainId, TerrainSymbol> terrains_;
  IdVector<ExtraId, ExtraSymbol> extras_;
  IdVector<UnitTypeId, std::string> unit_codes_;
};

}  // namespace civrules::console
