#include "console/screen/windows/city_menus.hpp"

#include <fmt/core.h>

#include "console/input/delegation_verbs.hpp"
#include "console/screen/widgets/confirm_dialog.hpp"
#include "console/screen/widgets/list_window.hpp"
#include "console/screen/windows/help_windows.hpp"
#include "console/text/city_labels.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

constexpr int article_rows = 9;

Window& open_city_menu(ScreenContext& screen, CityId city, std::function<ListContents()> source) {
  return open_menu(screen, std::move(source)).lasts_while([&screen, city] {
    return screen.view().owns(city);
  });
}

ListRow item_row(ScreenContext& screen, CityId city, BuildItem item) {
  const game::View view = screen.view();
  const DefinitionRef thing = item.unit ? DefinitionRef(item.unit) : DefinitionRef(item.building);
  return {.cells = {item_title(view.rules(), item),
                    is_endless(view.rules(), item) ? "" : std::to_string(view.cost(city, item)),
                    build_time_text(view, city, item),
                    {product_notes(view.rules(), item), style::faint}},
          .describe = article_body_writer(screen, thing)};
}

ListContents item_list(std::string title) {
  return {.title = std::move(title),
          .headings = {"", ">Cost", ">Takes", ""},
          .description_rows = article_rows};
}

/// What the city can build, and what the techs on the way to the goal will allow.
std::vector<BuildItem> plannable_items(const ScreenContext& screen, CityId city) {
  const game::View view = screen.view();
  std::vector<BuildItem> items = view.buildable(city);
  TechSet coming = view.research().goal ? view.techs_toward(view.research().goal) : TechSet();
  if (view.rules().techs.contains(view.player().researching)) {
    coming.insert(view.player().researching);
  }
  for (const TechId tech : coming) {
    for (const DefinitionRef thing : screen.encyclopedia.allowed_by(tech)) {
      const BuildItem item =
          thing.kind == DefinitionKind::unit_type  ? BuildItem(UnitTypeId(thing.id))
          : thing.kind == DefinitionKind::building ? BuildItem(BuildingId(thing.id))
                                                   : BuildItem();
      if (item && std::ranges::count(items, item) == 0) {
        items.push_back(item);
      }
    }
  }
  return items;
}

void open_addition_menu(ScreenContext& screen, CityId city) {
  open_city_menu(screen, city, [&screen, city] {
    const game::View view = screen.view();
    const game::CityData& data = view.data(city);
    ListContents list = item_list("Add to the work list of " + data.name);
    for (const BuildItem item : plannable_items(screen, city)) {
      if (item.building &&
          (item == data.production || std::ranges::count(data.worklist, item) > 0)) {
        continue;
      }
      ListRow& row = list.rows.emplace_back(item_row(screen, city, item));
      row.cells[2] = view.can_build(city, item) ? row.cells[2] : StyledLine("later", style::faint);
      row.pick = [&screen, city, item] {
        std::vector<BuildItem> items = screen.view().data(city).worklist;
        items.push_back(item);
        screen.send(game::SetWorklist{city, std::move(items)});
      };
    }
    return list;
  });
}

/// The present item, the queue, and a last row that adds to it.
class WorkListWindow : public ListWindow {
 public:
  WorkListWindow(ScreenContext& screen, CityId city)
      : ListWindow(screen, Kind::dialog, [this] { return rows(); }), context_(screen), city_(city) {
    highlight(adding_row);
  }

 private:
  static constexpr int adding_row = -1;

  std::vector<BuildItem> items() const {
    const game::CityData& data = context_.view().data(city_);
    std::vector<BuildItem> all = data.worklist;
    if (data.production) {
      all.insert(all.begin(), data.production);
    }
    return all;
  }

  /// Returns false, and changes nothing, if the first cannot be built now.
  bool store(const std::vector<BuildItem>& all) const {
    const bool is_same = all.front() == context_.view().data(city_).production;
    return (is_same || context_.send(game::SetProduction{city_, all.front()})) &&
           context_.send(game::SetWorklist{city_, {all.begin() + 1, all.end()}});
  }

  void move(int index, int by) {
    std::vector<BuildItem> all = items();
    if (index + by >= 0 && index + by < std::ssize(all)) {
      std::iter_swap(all.begin() + index, all.begin() + index + by);
      highlight(store(all) ? index + by : index);
    }
  }

  void remove(int index) const {
    std::vector<BuildItem> all = items();
    all.erase(all.begin() + index);
    if (all.empty()) {
      context_.note("A city always builds something.", style::bad);
    } else {
      store(all);
    }
  }

  ListContents rows() {
    const auto add = [this] { open_addition_menu(context_, city_); };
    ListContents list = item_list("The work list of " + context_.view().data(city_).name);
    list.description_rows = 0;
    list.pick_label = "add";
    list.bindings = {{"a", "", add}};
    for (const BuildItem item : items()) {
      const int index = static_cast<int>(list.rows.size());
      ListRow& row = list.rows.emplace_back(item_row(context_, city_, item));
      // The shields in stock go to the first.
      row.cells[2] = index == 0 ? row.cells[2] : StyledLine();
      row.bindings = [this, index]() -> std::vector<KeyBinding> {
        return {{"+", "earlier", [this, index] { move(index, -1); }},
                {"-", "later", [this, index] { move(index, 1); }},
                {"x", "remove", [this, index] { remove(index); }},
                {"Delete", "", [this, index] { remove(index); }}};
      };
    }
    list.rows.push_back({.cells = {{"Add...", style::typed}}, .pick = add, .id = adding_row});
    return list;
  }

  ScreenContext& context_;
  CityId city_;
};

void open_work_list(ScreenContext& screen, CityId city) {
  screen.open<WorkListWindow>(city).lasts_while(
      [&screen, city] { return screen.view().owns(city); });
}

void open_governor_menu(ScreenContext& screen, CityId city, bool is_for_all) {
  constexpr auto meanings =
      name_list("You place the citizens", "A little of everything", "Grow fast", "Build fast",
                "Fill the treasury", "Research fast");
  open_city_menu(screen, city, [&screen, city, is_for_all, meanings] {
    ListContents list{
        .title = "The governor of " + (is_for_all ? "every city" : screen.view().data(city).name),
        .introduce =
            [](TextPage& page) {
              page.add_text("It places the citizens each turn, and keeps them fed and calm.",
                            style::faint);
            },
        .headings = {"", ""},
        .first_choice = index_of(screen.session.automation.focus_of(city))};
    for (const store::GovernorFocus focus : values_of<store::GovernorFocus>()) {
      list.rows.push_back(
          {{name_of(focus), meanings[index_of(focus)]}, [&screen, city, is_for_all, focus] {
             set_governor(screen.session, is_for_all ? CityId() : city, focus);
           }});
    }
    return list;
  });
}

void offer_purchase(ScreenContext& screen, CityId city) {
  const game::View view = screen.view();
  if (view.check(game::Buy{city})) {
    screen.send(game::Buy{city});
    return;
  }
  confirm(screen,
          fmt::format("Buy {} for {} gold?", item_title(view.rules(), view.data(city).production),
                      view.buy_price(city)),
          [&screen, city] { screen.send(game::Buy{city}); },
          {fmt::format("You have {}.", view.player().gold)});
}

}  // namespace

Window& open_production_menu(ScreenContext& screen, CityId city) {
  const BuildItem advised = screen.session.automation.adviser().product(screen.view(), city);
  return open_city_menu(screen, city, [&screen, city, advised] {
    const game::View view = screen.view();
    ListContents list = item_list(
        fmt::format("What shall {} (size {}) build?", view.data(city).name, view.city(city).size));
    for (const BuildItem item : view.buildable(city)) {
      list.first_choice = item == advised ? list.rows.size() : list.first_choice;
      ListRow& row = list.rows.emplace_back(item_row(screen, city, item));
      row.cells.back() =
          StyledLine(item == advised ? "Advised: " : "", style::good).append(row.cells.back());
      row.pick = [&screen, city, item] { screen.send(game::SetProduction{city, item}); };
    }
    if (!screen.session.automation.manages(city)) {
      for (const CityId managed : {city, CityId()}) {
        list.rows.push_back({.cells = {{managed ? "Let it choose" : "Let all choose", style::typed},
                                       "",
                                       "",
                                       {"from now on, without asking", style::faint}},
                             .pick = [&screen, city, managed, advised] {
                               if (advised) {
                                 screen.send(game::SetProduction{city, advised});
                               }
                               set_managed(screen.session, managed, true);
                             }});
      }
    }
    return list;
  });
}

void open_sale_menu(ScreenContext& screen, CityId city) {
  open_city_menu(screen, city, [&screen, city] {
    const game::View view = screen.view();
    ListContents list{.title = "The buildings of " + view.data(city).name,
                      .headings = {"", ">Upkeep"},
                      .pick_label = "sell",
                      .description_rows = article_rows};
    for (const BuildingId building : view.city(city).buildings) {
      const std::string& title = title_of(view.rules().buildings[building]);
      ListRow& row = list.rows.emplace_back(item_row(screen, city, building));
      row.cells = {title, std::to_string(view.upkeep(city, building))};
      row.pick = [&screen, title, sale = game::Sell{city, building}] {
        const auto sell = [&screen, sale] { screen.send(sale); };
        screen.view().check(sale) ? sell()
                                  : void(confirm(screen, fmt::format("Sell {}?", title), sell));
      };
    }
    return list;
  });
}

void open_specialist_menu(ScreenContext& screen, CityId city) {
  open_city_menu(screen, city, [&screen, city] {
    const game::View view = screen.view();
    const auto& kinds = view.rules().specialists;
    ListContents list{.title = "Give a specialist another trade"};
    for (const SpecialistId from : kinds.ids()) {
      for (const SpecialistId to : kinds.ids()) {
        if (const game::ChangeSpecialist change{city, from, to};
            from != to && !view.check(change)) {
          list.rows.push_back(
              {{fmt::format("{}, from {}", title_of(kinds[to]), title_of(kinds[from]))},
               [&screen, change] { screen.send(change); }});
        }
      }
    }
    return list;
  });
}

std::vector<KeyBinding> city_bindings(ScreenContext& screen, CityId city) {
  const bool is_managed = screen.session.automation.manages(city);
  return {
      {"p", "build", [&screen, city] { open_production_menu(screen, city); }},
      {"w", "work list", [&screen, city] { open_work_list(screen, city); }},
      {"b", "buy", [&screen, city] { offer_purchase(screen, city); }},
      {"g", "governor", [&screen, city] { open_governor_menu(screen, city, false); }},
      {"G", "", [&screen, city] { open_governor_menu(screen, city, true); }},
      {"m", "", [&screen, city, is_managed] { set_managed(screen.session, city, !is_managed); }},
      {"M", "", [&screen, is_managed] { set_managed(screen.session, {}, !is_managed); }}};
}

}  // namespace civrules::console
