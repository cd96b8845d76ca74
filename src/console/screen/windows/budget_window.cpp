#include "console/screen/windows/budget_window.hpp"

#include <fmt/core.h>

#include "console/reports/empire_reports.hpp"
#include "console/screen/widgets/confirm_dialog.hpp"
#include "console/screen/widgets/list_window.hpp"
#include "console/screen/windows/help_windows.hpp"
#include "console/text/labels.hpp"
#include "rules/words/condition_words.hpp"

namespace civrules::console {
namespace {

constexpr int rate_step = 10;
using Rate = int TaxRates::*;

std::vector<KeyBinding> adjusting_keys(const ScreenContext& screen,
                                       const std::function<void(int)>& adjust) {
  return {{std::string(screen.appearance.pick("←→", "Left/Right")), "change"},
          {"Left", "", [adjust] { adjust(-1); }},
          {"-", "", [adjust] { adjust(-1); }},
          {"Right", "", [adjust] { adjust(1); }},
          {"+", "", [adjust] { adjust(1); }}};
}

/// The difference goes to or comes from the first of the others that has room for it.
void adjust_rate(ScreenContext& screen, Rate rate, int change) {
  const game::View view = screen.view();
  for (const Rate other : {&TaxRates::tax, &TaxRates::science, &TaxRates::luxury}) {
    TaxRates rates = view.data().rates;
    rates.*rate += change;
    rates.*other -= change;
    if (other != rate && !view.check(game::SetRates{rates})) {
      screen.send(game::SetRates{rates});
      return;
    }
  }
  screen.note(
      fmt::format("Each rate must be from 0 to {}% under this government.", view.max_rate()),
      style::bad);
}

void add_rates(ScreenContext& screen, ListContents& list) {
  for (const auto& [name, rate, help] :
       {std::tuple("Science", &TaxRates::science, "This share of your trade pays for research."),
        std::tuple("Tax", &TaxRates::tax, "This share of your trade becomes gold."),
        std::tuple("Luxury", &TaxRates::luxury,
                   "This share of your trade keeps your citizens content.")}) {
    const int percent = screen.view().data().rates.*rate;
    StyledLine bar(fmt::format("{:>3}% ", percent));
    for (int step = 0; step < screen.view().max_rate(); step += rate_step) {
      step < percent ? bar.add(screen.appearance.pick("■■", "##"), style::good)
                     : bar.add(screen.appearance.pick("··", ".."), style::faint);
    }
    list.rows.push_back({.cells = {name, bar},
                         .describe = [text = help](TextPage& page) { page.add_text(text); },
                         .bindings =
                             [&screen, member = rate] {
                               return adjusting_keys(screen, [&screen, member](int sign) {
                                 adjust_rate(screen, member, sign * rate_step);
                               });
                             }});
  }
}

void add_policies(ScreenContext& screen, ListContents& list) {
  const game::View view = screen.view();
  for (const MultiplierId id : view.rules().multipliers.ids()) {
    const Multiplier& policy = view.rules().multipliers[id];
    const int now = view.player().multipliers[id];
    const int wanted = view.data().requested_multipliers[id];
    list.rows.push_back(
        {.cells = {title_of(policy),
                   fmt::format("{}{} ({} to {})", now,
                               wanted == now ? "" : fmt::format(", next turn {}", wanted),
                               policy.start, policy.stop)},
         .describe = article_body_writer(screen, id),
         .bindings = [&screen, id, wanted, step = policy.step] {
           return adjusting_keys(screen, [&screen, id, wanted, step](int sign) {
             screen.send(game::SetMultiplier{id, wanted + sign * step});
           });
         }});
  }
}

void add_governments(ScreenContext& screen, ListContents& list) {
  const game::View view = screen.view();
  const Ruleset& rules = view.rules();
  for (const GovernmentId id : rules.governments.ids()) {
    const std::string& title = title_of(rules.governments[id]);
    ListRow row{.cells = {title, {"your government", style::heading}},
                .describe = article_body_writer(screen, id)};
    if (id != view.player().government && id == rules.revolution_government) {
      continue;
    }
    if (id != view.player().government && !view.can_adopt(id)) {
      row.cells[1] = {"needs " + in_words(rules, rules.governments[id].reqs).plain(), style::faint};
    } else if (id != view.player().government) {
      row.cells[1] = {id == view.data().target_government ? "after the revolution" : "open to you",
                      style::good};
      row.pick = [&screen, id, title] {
        confirm(screen, fmt::format("Start a revolution for {}?", title),
                [&screen, id] { screen.send(game::ChangeGovernment{id}); },
                {"Some turns of anarchy may come first."});
      };
    }
    list.rows.push_back(std::move(row));
  }
}

void write_balance(const game::View& view, TextPage& page) {
  const game::Budget budget = view.budget();
  const int balance = budget.income - budget.upkeep;
  page.add_text(fmt::format("{} in the treasury. Income {}, upkeep {}: {:+} a turn.",
                            view.player().gold, budget.income, budget.upkeep, balance),
                balance < 0 ? style::notice : style::plain, "Gold     ");
  page.add_text(
      fmt::format("{} a turn. {}", counted(bulbs_per_turn(view), "bulb"), research_text(view)),
      style::plain, "Science  ");
  report_infrastructure(view, page);
  page.add({});
}

}  // namespace

void open_budget(ScreenContext& screen) {
  screen.open<ListWindow>(Window::Kind::screen, [&screen] {
    ListContents list{
        .title = "Budget and government",
        .introduce = [&screen](TextPage& page) { write_balance(screen.view(), page); },
        .headings = {"", ""},
        .pick_label = "revolution",
        .description_rows = 24};
    add_rates(screen, list);
    add_policies(screen, list);
    add_governments(screen, list);
    if (!screen.view().check(game::LaunchSpaceship())) {
      list.bindings.push_back({"l", "launch the spaceship", [&screen] {
                                 confirm(screen, "Launch your spaceship?",
                                         [&screen] { screen.send(game::LaunchSpaceship()); });
                               }});
    }
    return list;
  });
}

}  // namespace civrules::console
