#include "console/screen/windows/tech_tree_window.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/text_width.hpp"
#include "console/screen/widgets/list_window.hpp"
#include "console/screen/windows/help_windows.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

/// Room for the lines between two columns.
constexpr int gutter = 3;
constexpr int longest_tech_name = 20;

/// The techs in columns, each to the right of all that it needs.
class TechColumns {
 public:
  explicit TechColumns(const Ruleset& rules) : rules_(rules) {
    for (const TechId tech : rules.techs.ids()) {
      if (rules.is_in_tech_tree(tech)) {
        const auto depth = static_cast<std::size_t>(depth_of(tech));
        columns.resize(std::max(columns.size(), depth + 1));
        columns[depth].push_back(tech);
      }
    }
    for (std::vector<TechId>& column : columns) {
      // Near to the techs that it needs, so that the lines are short.
      std::ranges::stable_sort(column, {}, [&](TechId tech) {
        const std::vector<TechId> needed = needs(tech);
        return needed.empty() ? 0 : places[needed.front()].y + places[needed.back()].y;
      });
      for (std::size_t row = 0; row < column.size(); ++row) {
        places[column[row]].y = static_cast<int>(row);
      }
    }
  }

  std::vector<TechId> needs(TechId tech) const {
    std::vector<TechId> needed;
    for (const TechId each : {rules_.techs[tech].req1, rules_.techs[tech].req2}) {
      if (each && rules_.is_in_tech_tree(each) && std::ranges::count(needed, each) == 0) {
        needed.push_back(each);
      }
    }
    return needed;
  }

  std::vector<TechId> leads_to(TechId tech) const {
    std::vector<TechId> later;
    for (const auto& [other, place] : places) {
      if (std::ranges::count(needs(other), tech) > 0) {
        later.push_back(other);
      }
    }
    return later;
  }

  std::vector<std::vector<TechId>> columns;
  /// Each tech's column and row.
  std::map<TechId, Point> places;

 private:
  int depth_of(TechId tech) {
    const auto [found, is_new] = places.try_emplace(tech);
    for (const TechId needed : is_new ? needs(tech) : std::vector<TechId>()) {
      found->second.x = std::max(found->second.x, depth_of(needed) + 1);
    }
    return found->second.x;
  }

  const Ruleset& rules_;
};

class TechTreeWindow : public Window {
 public:
  explicit TechTreeWindow(ScreenContext& screen)
      : Window(Kind::screen),
        screen_(screen),
        view_(screen.view()),
        tree_(view_.rules()),
        chosen_(tree_.columns.front().front()) {
    for (const TechId tech : {view_.research().goal, view_.player().researching}) {
      chosen_ = tree_.places.contains(tech) ? tech : chosen_;
    }
    int x = 0;
    for (const std::vector<TechId>& column : tree_.columns) {
      int widest = 0;
      for (const TechId tech : column) {
        widest = std::max(widest, width_of(tech_title(view_.rules(), tech)));
      }
      column_starts_.push_back(x);
      x += std::min(widest, longest_tech_name) + 2 + gutter;
    }
    column_starts_.push_back(x);
  }

  std::vector<KeyBinding> bindings() override {
    const bool is_open = std::ranges::count(view_.researchable(), chosen_) > 0;
    const bool is_known = view_.player().techs.contains(chosen_);
    const auto aim = [this] { screen_.send(game::SetGoal{chosen_}); };
    return {
        is_open
            ? KeyBinding{"Enter", "research", [this] { screen_.send(game::SetResearch{chosen_}); }}
            : KeyBinding{"Enter", is_known ? "" : "make it the goal", aim},
        {"g", "", aim},
        {"/", "find", [this] { open_search(); }},
        {" ", "about", [this] { open_article(screen_, chosen_); }},
        {"x", view_.research().goal ? "no goal" : "", [this] { screen_.send(game::SetGoal{}); }},
        {"Arrows", "move"}};
  }

  void press(const Key& key) override {
    const std::map<std::string_view, Point> steps{
        {"Up", {0, -1}},      {"Down", {0, 1}},      {"Left", {-1, 0}},    {"Right", {1, 0}},
        {"WheelUp", {-1, 0}}, {"WheelDown", {1, 0}}, {"Home", {-1000, 0}}, {"End", {1000, 0}}};
    if (const auto step = steps.find(key.name); step != steps.end()) {
      const Point wanted = tree_.places.at(chosen_) + step->second;
      const std::vector<TechId>& column = tree_.columns[static_cast<std::size_t>(
          std::clamp<int>(wanted.x, 0, static_cast<int>(tree_.columns.size()) - 1))];
      chosen_ = column[static_cast<std::size_t>(
          std::clamp<int>(wanted.y, 0, static_cast<int>(column.size()) - 1))];
    }
    for (const auto& [tech, place] : tree_.places) {
      chosen_ = key.name == "Click" && area_.contains(key.at) && box_of(tech).contains(key.at)
                    ? tech
                    : chosen_;
    }
  }

  void draw(Canvas& canvas, Rect area) override {
    area = area.inset(1, 0);
    const TechId goal = view_.research().goal;
    canvas.draw_rule(area.take_top(1),
                     fmt::format("Researching {}{}",
                                 view_.player().researching ? research_text(view_) : "nothing",
                                 goal ? ", toward " + tech_title(view_.rules(), goal) : ""));
    Rect below = area.take_bottom(std::clamp(area.height / 3, 3, 9));
    canvas.draw_rule(below.take_top(1), tech_title(view_.rules(), chosen_));
    canvas.write(below, details(below.width));
    canvas.write(area.take_bottom(1), key_to_marks());
    scroll(area);
    const TechSet on_way = view_.techs_toward(chosen_);
    const std::vector<TechId> open = view_.researchable();
    for (const auto& [tech, place] : tree_.places) {
      Rect box = box_of(tech);
      box.width = std::min(box.width, area.right() - box.x);
      if (area.contains({box.x, box.y})) {
        const StyledLine label =
            label_of(tech, std::ranges::count(open, tech) > 0, on_way.contains(tech));
        canvas.write(box, tech == chosen_
                              ? StyledLine(label).fit(box.width).restyled(style::selected)
                              : label);
      }
    }
    draw_links(canvas, tree_.needs(chosen_), -1);
    draw_links(canvas, tree_.leads_to(chosen_), 1);
  }

 private:
  void open_search() {
    open_menu(screen_, [this] {
      ListContents list{.title = "Find a tech"};
      for (const auto& [tech, place] : tree_.places) {
        list.rows.push_back(
            {{tech_title(view_.rules(), tech)}, [this, found = tech] { chosen_ = found; }});
      }
      return list;
    });
  }

  /// Keeps the chosen tech in view, and its neighbouring columns where they fit.
  void scroll(Rect area) {
    area_ = area;
    const Point place = tree_.places.at(chosen_);
    const auto start = [&](int column) {
      return column_starts_[static_cast<std::size_t>(
          std::min<int>(column, static_cast<int>(tree_.columns.size())))];
    };
    first_.x = std::min(first_.x, std::max(place.x - 1, 0));
    while (first_.x < place.x && start(place.x + 2) - gutter - start(first_.x) > area.width) {
      ++first_.x;
    }
    const auto& column = tree_.columns[static_cast<std::size_t>(place.x)];
    first_.y = scrolled_to(place.y, first_.y, area.height, static_cast<int>(column.size()));
    const std::size_t tallest =
        std::ranges::max(tree_.columns, {}, &std::vector<TechId>::size).size();
    row_height_ = 2 * tallest <= static_cast<std::size_t>(area.height) ? 2 : 1;
  }

  Rect box_of(TechId tech) const {
    const Point place = tree_.places.at(tech);
    const auto column = static_cast<std::size_t>(place.x);
    return {area_.x + column_starts_[column] - column_starts_[static_cast<std::size_t>(first_.x)],
            area_.y + (place.y - first_.y) * row_height_,
            column_starts_[column + 1] - column_starts_[column] - gutter, 1};
  }

  StyledLine label_of(TechId tech, bool is_open, bool is_on_way) const {
    const auto label = [&](std::string_view unicode, std::string_view ascii, TextStyle style) {
      return StyledLine(screen_.appearance.pick(unicode, ascii), style)
          .add(" " + tech_title(view_.rules(), tech),
               is_on_way ? TextStyle{style::notice.foreground, -1, true} : style);
    };
    if (view_.player().techs.contains(tech)) {
      return label("✓", "x", style::faint);
    }
    if (tech == view_.player().researching) {
      return label("►", ">", style::good);
    }
    if (tech == view_.research().goal) {
      return label("★", "*", style::good);
    }
    return is_open ? label("○", "o", style::typed) : label(" ", " ", style::plain);
  }

  StyledLine key_to_marks() const {
    return {screen_.appearance.pick("✓ known  ► now  ★ goal  ○ open  bold: on the way to this one",
                                    "x known  > now  * goal  o open  bold: on the way to this one"),
            style::faint};
  }

  /// Joins the chosen tech to those of the others that are in the next column on one side.
  void draw_links(Canvas& canvas, const std::vector<TechId>& others, int side) const {
    enum Arm : std::uint8_t { up = 1, down = 2, left = 4, right = 8 };
    const Rect own = box_of(chosen_);
    const int x = side < 0 ? own.x - 2 : own.right() + 1;
    std::map<int, unsigned> arms_by_row;
    for (const TechId other : others) {
      if (tree_.places.at(other).x != tree_.places.at(chosen_).x + side) {
        continue;
      }
      const int y = box_of(other).y;
      arms_by_row[y] |= side < 0 ? left : right;
      arms_by_row[own.y] |= side < 0 ? right : left;
      for (int row = std::min(y, own.y); row < std::max(y, own.y); ++row) {
        arms_by_row[row] |= down;
        arms_by_row[row + 1] |= up;
      }
    }
    constexpr auto joints =
        name_list(" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼");
    const auto put = [&](Point at, std::string_view unicode, std::string_view ascii) {
      if (area_.contains(at)) {
        canvas.set(at, screen_.appearance.pick(unicode, ascii), style::notice);
      }
    };
    for (const auto& [y, arms] : arms_by_row) {
      put({x, y}, joints[arms], arms < left ? "|" : "+");
      put({x - 1, y}, (arms & left) != 0 ? "─" : " ", (arms & left) != 0 ? "-" : " ");
      put({x + 1, y}, (arms & right) != 0 ? "─" : " ", (arms & right) != 0 ? "-" : " ");
    }
  }

  std::string cost_text() const {
    if (view_.player().techs.contains(chosen_)) {
      return "You know it.";
    }
    if (!view_.can_reach(chosen_)) {
      return "You cannot learn it.";
    }
    const TechSet way = view_.techs_toward(chosen_);
    std::int64_t bulbs = -view_.bulbs();
    for (const TechId tech : way) {
      bulbs += view_.tech_cost(tech);
    }
    // Over a longer time, science grows too much for an estimate to mean anything.
    constexpr std::int64_t longest_estimate = 100;
    const int pace = bulbs_per_turn(view_);
    const bool has_estimate = pace > 0 && bulbs <= longest_estimate * pace;
    return fmt::format(
        "{} and {} away{}.", counted(way.size(), "tech"),
        counted(std::max<std::int64_t>(bulbs, 0), "bulb"),
        has_estimate ? ": " + turns_needed_text(static_cast<int>(bulbs), pace) + " at today's pace"
                     : "");
  }

  TextPage details(int width) const {
    TextPage page(width);
    page.add_text(cost_text());
    const auto add = [&](std::string_view label, const auto& things) {
      if (!things.empty()) {
        page.add_text(join_linked(links_to(view_.rules(), things), "and").plain(), style::plain,
                      label);
      }
    };
    std::vector<DefinitionRef> allowed = screen_.encyclopedia.allowed_by(chosen_);
    std::erase_if(allowed, [](DefinitionRef thing) { return thing.kind == DefinitionKind::tech; });
    add("Allows    ", allowed);
    add("Needs     ", tree_.needs(chosen_));
    add("Leads to  ", tree_.leads_to(chosen_));
    page.add_text(view_.rules().techs[chosen_].help, style::faint);
    return page;
  }

  ScreenContext& screen_;
  game::View view_;
  TechColumns tree_;
  TechId chosen_;
  /// Where each column begins, and where the last ends.
  std::vector<int> column_starts_;
  // As last drawn.
  Rect area_;
  Point first_;
  int row_height_ = 1;
};

}  // namespace

void open_tech_tree(ScreenContext& screen) {
  if (TechColumns(screen.view().rules()).columns.empty()) {
    screen.note("These rules have no techs.");
  } else {
    screen.open<TechTreeWindow>();
  }
}

}  // namespace civrules::console
