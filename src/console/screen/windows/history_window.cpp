#include "console/screen/windows/history_window.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "console/screen/map/map_painter.hpp"

namespace civrules::console {
namespace {

using store::NationStanding;

struct Measure {
  std::string_view name;
  std::string_view remark;
  std::optional<int> (*of)(const NationStanding& standing);
};

template <auto Member>
std::optional<int> figure(const NationStanding& standing) {
  return standing.*Member;
}

constexpr std::string_view needs_embassy = "A rival shows while you have an embassy with it.";
constexpr auto measures = std::to_array<Measure>({
    {"Cities", "Without an embassy, only the cities that you knew of count.",
     figure<&NationStanding::cities>},
    {"Citizens", "Only the cities that you knew of count, as you last saw them.",
     figure<&NationStanding::citizens>},
    {"Score", needs_embassy, figure<&NationStanding::score>},
    {"Techs", needs_embassy, figure<&NationStanding::techs>},
    {"Gold", needs_embassy, figure<&NationStanding::gold>},
});

/// One nation's values, by turn.
using Series = std::map<int, int>;

class HistoryWindow : public Window {
 public:
  explicit HistoryWindow(ScreenContext& screen) : Window(Kind::screen), screen_(screen) {}

  std::vector<KeyBinding> bindings() override {
    return {
        {std::string(screen_.appearance.pick("←→", "Left/Right")), "measure"},
        {"Right", "", [this] { measure_ = (measure_ + 1) % measures.size(); }},
        {"Left", "", [this] { measure_ = (measure_ + measures.size() - 1) % measures.size(); }}};
  }

  void draw(Canvas& canvas, Rect area) override {
    area = area.inset(1, 0);
    canvas.draw_rule(area.take_top(1), "How the nations compare");
    StyledLine names;
    for (const Measure& measure : measures) {
      names.add(fmt::format(" {} ", measure.name),
                &measure == &measures[measure_] ? style::selected : style::faint);
    }
    canvas.write(area.take_top(1), names);
    canvas.write(area.take_bottom(1), StyledLine(measures[measure_].remark, style::faint));

    std::map<PlayerId, Series> all;
    greatest_ = 1;
    const std::vector<NationStanding>& standings = screen_.session.seat.record().standings;
    for (const NationStanding& standing : standings) {
      if (const std::optional<int> value = measures[measure_].of(standing)) {
        all[standing.player][standing.turn] = *value;
        greatest_ = std::max(greatest_, *value);
      }
    }
    if (all.empty()) {
      return;
    }
    first_turn_ = standings.front().turn;
    last_turn_ = standings.back().turn;
    draw_ranking(canvas, area.take_right(std::min(area.width / 3, 22)).inset(1, 0), all);
    const Rect plot = draw_axes(canvas, area);
    // The player's own line goes on top.
    for (const bool is_own : {false, true}) {
      for (const auto& [player, series] : all) {
        if (is_own == (player == screen_.view().me())) {
          draw_series(canvas, plot, player, series);
        }
      }
    }
  }

 private:
  void draw_ranking(Canvas& canvas, Rect area, const std::map<PlayerId, Series>& all) const {
    std::vector<std::pair<int, PlayerId>> latest;
    for (const auto& [player, series] : all) {
      latest.emplace_back(series.rbegin()->second, player);
    }
    std::ranges::sort(latest, std::greater());
    for (const auto& [value, player] : latest) {
      const std::string number = fmt::format(" {}", value);
      canvas.write(area.take_top(1), nation_symbol(screen_, player)
                                         .add(" " + screen_.view().name(player))
                                         .fit(area.width - static_cast<int>(number.size()))
                                         .add(number));
    }
  }

  /// Returns the room inside them.
  Rect draw_axes(Canvas& canvas, Rect area) const {
    const std::string top = std::to_string(greatest_);
    Rect labels = area.take_left(static_cast<int>(top.size()) + 1);
    Rect turns = area.take_bottom(1);
    labels.take_bottom(1);
    canvas.write(labels, StyledLine(top, style::faint));
    canvas.write(labels.take_bottom(1),
                 StyledLine(fmt::format("{:>{}}", 0, top.size()), style::faint));
    const StyledLine last(fmt::format("turn {}", last_turn_), style::faint);
    canvas.write(turns.take_right(last.width()), last);
    canvas.write(turns, StyledLine(fmt::format("turn {}", first_turn_), style::faint));
    canvas.fill(area, screen_.symbols.darkness());
    return area;
  }

  void draw_series(Canvas& canvas, Rect plot, PlayerId player, const Series& series) const {
    constexpr int letter_period = 8;
    const std::string letter = MapSymbols::letter(screen_.view(), player);
    const TextStyle style{MapSymbols::colour(screen_.view(), player),
                          screen_.symbols.darkness().background};
    for (int x = 0; x < plot.width && plot.height > 0; ++x) {
      const std::int64_t span = std::int64_t{last_turn_} - first_turn_;
      const auto found = series.find(static_cast<int>(
          first_turn_ + (span * x + plot.width / 2) / std::max(plot.width - 1, 1)));
      if (found == series.end()) {
        continue;
      }
      // Each row has four levels, as the dots of a braille character do.
      const auto level = static_cast<int>(std::int64_t{std::max(found->second, 0)} *
                                          (4 * plot.height - 1) / greatest_);
      constexpr auto dots = name_list("⣀", "⠤", "⠒", "⠉");
      const bool has_letter =
          (plot.width - 1 - x) % letter_period == 0 || !screen_.appearance.has_backgrounds();
      canvas.set({plot.x + x, plot.bottom() - 1 - level / 4},
                 has_letter
                     ? letter
                     : screen_.appearance.pick(dots[static_cast<std::size_t>(level % 4)], "-"),
                 style);
    }
  }

  ScreenContext& screen_;
  std::size_t measure_ = 0;
  // The scales of the chart that is being drawn.
  int greatest_ = 1;
  int first_turn_ = 0;
  int last_turn_ = 0;
};

}  // namespace

void open_history(ScreenContext& screen) {
  screen.open<HistoryWindow>();
}

}  // namespace civrules::console
