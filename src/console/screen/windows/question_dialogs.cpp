#include "console/screen/windows/question_dialogs.hpp"

#include <fmt/core.h>

#include "console/input/delegation_verbs.hpp"
#include "console/reports/choice_reports.hpp"
#include "console/reports/diplomacy_reports.hpp"
#include "console/reports/empire_reports.hpp"
#include "console/screen/widgets/confirm_dialog.hpp"
#include "console/screen/widgets/list_window.hpp"
#include "console/screen/widgets/page_window.hpp"
#include "console/screen/windows/budget_window.hpp"
#include "console/screen/windows/city_menus.hpp"
#include "console/screen/windows/city_window.hpp"
#include "console/screen/windows/help_windows.hpp"
#include "console/screen/windows/tech_tree_window.hpp"
#include "console/text/labels.hpp"
#include "mechanics/player/tech_tree.hpp"

namespace civrules::console {
namespace {

constexpr PageOptions question_dialog{.width = 68};

std::vector<game::TreatyClause> terms_from(const game::View& view, PlayerId from) {
  const std::vector<game::TreatyProposal> proposals = view.proposals();
  const auto found = std::ranges::find(proposals, from, &game::TreatyProposal::from);
  return found != proposals.end() ? found->clauses : std::vector<game::TreatyClause>();
}

/// It closes if the terms change, so that the player never signs what they have not read.
Window& open_proposal(ScreenContext& screen, PlayerId from) {
  return screen
      .open<PageWindow>(
          question_dialog,
          [&screen, from](TextPage& page) { offer_answers(screen.view(), from, page); })
      .lasts_while([&screen, from, terms = terms_from(screen.view(), from)] {
        return terms_from(screen.view(), from) == terms;
      });
}

Window& open_research_menu(ScreenContext& screen) {
  const TechId advised = screen.session.automation.adviser().tech(screen.view());
  return open_menu(screen, [&screen, advised] {
    const game::View view = screen.view();
    ListContents list{.title = "What will you research?",
                      .headings = {"", ">Takes", "Allows"},
                      .description_rows = 7};
    for (const TechId tech : view.researchable()) {
      list.first_choice = tech == advised ? list.rows.size() : list.first_choice;
      list.rows.push_back(
          {.cells = {tech_title(view.rules(), tech), research_time_text(view, tech),
                     StyledLine(tech == advised ? "Advised: " : "", style::good)
                         .add(tech_benefits(screen.encyclopedia, tech), style::faint)},
           .pick = [&screen, tech] { screen.send(game::SetResearch{tech}); },
           .describe = tech != future_tech ? article_body_writer(screen, tech) : nullptr});
    }
    list.rows.push_back({{{"Pick a goal", style::typed},
                          "",
                          {"from the whole tree, and be asked less", style::faint}},
                         [&screen] { open_tech_tree(screen); }});
    return list;
  });
}

Window& open_disorder_menu(ScreenContext& screen, CityId city) {
  return open_menu(screen, [&screen, city] {
    return ListContents{
        .title = screen.view().data(city).name + " is in disorder, and makes nothing",
        .rows = {{{"Calm it, by taking citizens off the land"},
                  [&screen, city] { screen.send(game::ArrangeWorkers{city}); }},
                 {{"Give it a governor, who keeps it calm"},
                  [&screen, city] {
                    set_governor(screen.session, city, store::GovernorFocus::balanced);
                  }},
                 {{"Give every city a governor"},
                  [&screen] { set_governor(screen.session, {}, store::GovernorFocus::balanced); }},
                 {{"Look into it"}, [&screen, city] { open_city(screen, city); }},
                 {{"Spend more on luxury"}, [&screen] { open_budget(screen); }}}};
  });
}

Window& open_dialog_for(ScreenContext& screen, const PlayerQuestion& question) {
  switch (question.kind) {
    case PlayerQuestion::Kind::choice:
      return screen.open<PageWindow>(
          question_dialog, [&screen, number = question.choice](TextPage& page) {
            offer_options(screen.view(), number, page);
            page.add({});
            page.add_text("If you give no answer, * is taken as the turn ends.", style::faint);
          });
    case PlayerQuestion::Kind::proposal: return open_proposal(screen, question.from);
    case PlayerQuestion::Kind::disorder: return open_disorder_menu(screen, question.city);
    case PlayerQuestion::Kind::production: return open_production_menu(screen, question.city);
    case PlayerQuestion::Kind::research: break;
  }
  return open_research_menu(screen);
}

}  // namespace

void open_question(ScreenContext& screen, const PlayerQuestion& question) {
  QuestionTracker& tracker = screen.session.question_tracker;
  open_dialog_for(screen, question)
      .lasts_while([&tracker, question] { return tracker.questions().contains(question); })
      .on_close([&tracker, question] { tracker.drop(question); });
}

void ask_again_about_proposal(ScreenContext& screen, PlayerId from) {
  screen.return_to_map();
  screen.session.question_tracker.ask({PlayerQuestion::Kind::proposal, from});
}

void reopen_choices(ScreenContext& screen) {
  if (screen.view().choices().empty()) {
    screen.note("No choice awaits you.");
  }
  screen.session.question_tracker.ask_choices_again(screen.view());
}

void open_confirmation(ScreenContext& screen) {
  ConsoleSession& session = screen.session;
  // Enter is pressed too often to be trusted with these.
  confirm(screen, session.confirmation->question, [&session] { session.answer_confirmation(true); },
          {.other_keys = {}})
      .on_close([&session] { session.answer_confirmation(false); });
}

}  // namespace civrules::console
