#include "console/line/question_page.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "console/reports/choice_reports.hpp"
#include "console/reports/city_reports.hpp"
#include "console/reports/diplomacy_reports.hpp"
#include "console/reports/empire_reports.hpp"

namespace civrules::console {
namespace {

void offer_disorder_choices(const game::View& view, CityId city, TextPage& page) {
  page.add_heading(fmt::format("{} is in disorder, and makes nothing.", view.data(city).name));
  page.add(page.offer("arrange", fmt::format("arrange @c{}", city.value()), true)
               .add("  Take citizens off the land until it is calm."));
  page.add(page.offer("city", fmt::format("city @c{}", city.value())).add("     Look into it."));
  page.add(page.offer("rates", "rates").add("    Spend more on luxury."));
}

/// A compact form of the page's menu: only the names, in as many columns as fit.
TextPage in_columns(const TextPage& full, const StyledLine& heading) {
  constexpr int label_room = 5;
  const Menu& menu = full.menu();
  int column_width = 0;
  for (const MenuChoice& choice : menu.choices) {
    column_width = std::max(column_width, StyledLine(choice.name).width() + label_room);
  }
  TextPage page(full.width());
  page.add(heading);
  StyledLine line;
  for (std::size_t i = 0; i < menu.choices.size(); ++i) {
    if (line.width() > 0 && line.width() + column_width > page.width()) {
      page.add(std::exchange(line, {}));
    }
    line.append(page.offer(menu.choices[i].name, menu.choices[i].line, menu.advised == i)
                    .fit(column_width));
  }
  page.add(line);
  return page;
}

void write_question(const game::View& view, const PlayerQuestion& question,
                    const ai::Adviser& adviser, TextPage& page) {
  switch (question.kind) {
    case PlayerQuestion::Kind::choice: offer_options(view, question.choice, page); break;
    case PlayerQuestion::Kind::proposal: offer_answers(view, question.from, page); break;
    case PlayerQuestion::Kind::disorder: offer_disorder_choices(view, question.city, page); break;
    case PlayerQuestion::Kind::production:
      page.add_heading(fmt::format("What shall {} (size {}) build?", view.data(question.city).name,
                                   view.city(question.city).size));
      offer_products(view, question.city, adviser.product(view, question.city), page);
      break;
    case PlayerQuestion::Kind::research:
      page.add_heading("What will you research?");
      offer_techs(view, adviser.tech(view), page);
      break;
  }
}

}  // namespace

TextPage question_page(const game::View& view, const PlayerQuestion& question,
                       const ai::Adviser& adviser, ScreenSize size) {
  TextPage page(size.columns);
  write_question(view, question, adviser, page);
  const bool has_list = question.kind == PlayerQuestion::Kind::production ||
                        question.kind == PlayerQuestion::Kind::research;
  if (page.height() > size.rows && has_list) {
    StyledLine heading = page.lines().front();
    return in_columns(
        page, heading.add(question.city ? "  (`build` tells more)" : "  (`research` tells more)",
                          style::faint));
  }
  return page;
}

std::string question_title(const game::View& view, const PlayerQuestion& question) {
  switch (question.kind) {
    case PlayerQuestion::Kind::choice: return "Choose";
    case PlayerQuestion::Kind::proposal: return "Answer";
    case PlayerQuestion::Kind::disorder: return view.data(question.city).name;
    case PlayerQuestion::Kind::production: return view.data(question.city).name + " builds";
    case PlayerQuestion::Kind::research: return "Research";
  }
  return "";
}

}  // namespace civrules::console
