#pragma once

#include "console/input/screen_direction.hpp"
#include "console/screen/map/map_painter.hpp"
#include "console/screen/map/news_panel.hpp"
#include "console/screen/map/overview_map.hpp"
#include "console/screen/map/unit_group.hpp"

namespace civrules::console {

/// The main window. Its keys give orders to the selected units, or else move a cursor.
class MapWindow : public Window {
 public:
  explicit MapWindow(ScreenContext& screen);

  void draw(Canvas& canvas, Rect area) override;
  std::vector<KeyBinding> bindings() override;
  void press(const Key& key) override;

  /// Follows the focus. Call it after anything that may change the game.
  void update();
  UnitGroup& group() { return group_; }
  void centre_on(TileId tile);
  /// Puts the cursor on the tile, to look at it.
  void look_at(TileId tile);

 private:
  struct Cursor {
    TileId tile;
    /// Whether Enter sends the units there, or else selects or opens what is there.
    bool is_for_journey = false;
    /// How many times Tab has been pressed.
    std::size_t places_visited = 0;
  };

  TileId focus_tile() const;
  void show_cursor(TileId tile, bool is_for_journey);
  void step(ScreenDirection direction);
  void send_to_cursor();
  void select_at(TileId tile);
  void visit_next_place(int step);
  void visit_next_news();
  void end_turn();
  void change_zoom(int step);
  void click(const Key& key);
  void select_within(Point corner, Point opposite);

  std::vector<KeyBinding> cursor_bindings();
  std::vector<KeyBinding> group_bindings();
  std::vector<KeyBinding> idle_bindings();
  std::string hint_for_focus() const;
  void draw_side_panel(Canvas& canvas, Rect area, const std::vector<LegendEntry>& legend);

  ScreenContext& screen_;
  UnitGroup group_;
  NewsPanel news_;
  std::optional<Cursor> cursor_;
  /// 0 and 1 are the values of MapZoom, and 2 is the whole world.
  int zoom_ = 0;
  TileId centre_;
  /// The map scrolls to this tile when it is next drawn, if it is out of view.
  TileId wanted_;
  /// The session's centre and turn at the last update.
  TileId followed_;
  int turn_ = 0;
  std::size_t news_visited_ = 0;

  // As last drawn, for the mouse.
  std::optional<MapViewport> viewport_;
  std::optional<OverviewMap> overview_;
};

}  // namespace civrules::console
