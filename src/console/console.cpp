#include "console/console.hpp"

#include <algorithm>

#include "console/guidance.hpp"
#include "console/interpreter.hpp"
#include "console/labels.hpp"
#include "console/prose.hpp"
#include "console/questions.hpp"
#include "console/screen.hpp"
#include "console/signals.hpp"

namespace civrules::console {
namespace {

constexpr int fewest_map_rows = 6;

std::vector<Usage> own_usages() {
  std::vector<Usage> usages;
  for (const OwnVerb& verb : own_verbs()) {
    usages.push_back({verb.name, std::string(verb.operands), verb.help, verb.topic});
  }
  return usages;
}

void welcome(Session& session, const Options& options) {
  const game::View view = session.view();
  session.display.note(fmt::format(
      "You play {} under the rules of {}. {}`help` explains the game.", view.name(view.me()),
      title_of(view.rules()),
      view.player().cities.empty() ? "The @ is the unit that awaits your orders. " : ""));
  if (!view.rules().scripts.empty()) {
    session.display.note("This ruleset's Lua scripts are not run.", look::notice);
  }
  for (const std::string& notice : options.notices) {
    session.display.note(notice, look::faint);
  }
}

Scene scene_of(Session& session) {
  const game::View view = session.view();
  const auto question = session.question();
  Scene scene{.status = status_line(view), .guidance = session.display.new_page()};
  if (session.display.shows_report()) {
    return scene;
  }
  if (!question) {
    scene.body = [&session](ScreenSize size) {
      return map_with_panel(session.view(), session.attention, size);
    };
    write_guidance(view, session.attention.unit(), session.steward, scene.guidance);
    scene.advice = advice_line(view, session.attention, !session.agenda.questions().empty(),
                               session.display.size().columns);
    return scene;
  }
  if (question->city) {
    session.attention.select(question->city);
    session.attention.look_at(view.city(question->city).tile);
  }
  scene.body = [&session, question](ScreenSize size) {
    Page page = question_page(session.view(), *question, session.steward.adviser(), size);
    const int spare_rows = size.rows - page.height();
    if (spare_rows >= fewest_map_rows) {
      page.prepend(map_with_panel(session.view(), session.attention, {size.columns, spare_rows}));
    }
    return page;
  };
  scene.overflow = fmt::format("(`{}` lists the rest.)", question->city ? "build" : "research");
  write_warnings(view, scene.guidance);
  return scene;
}

void update_window(Session& session, bool if_changed) {
  if (session.display.is_interactive()) {
    session.display.draw(scene_of(session), if_changed);
  } else {
    session.display.print_notes();
  }
}

/// An empty line at a terminal takes the obvious next step.
void go_on(const Menu& menu, Session& session) {
  if (session.display.shows_report()) {
    session.display.turn_page();
  } else if (const auto question = session.question()) {
    if (menu.advised) {
      session.agenda.drop(*question);
      carry_out(menu.choices[*menu.advised].line, {}, session);
    } else {
      session.display.note("Choose one, or put it aside with `skip`.");
    }
  } else if (!session.agenda.questions().empty()) {
    session.prefers_map = false;
  } else if (const UnitId unit = session.attention.unit()) {
    session.attention.select(session.view(), unit);
    session.display.note(
        "This unit awaits an order. `skip` leaves it be, and `end` ends the turn.");
  } else if (!session.knows_the_end) {
    session.end_turns(1);
  }
}

}  // namespace

Console::Console(match::Seat& seat, Window& window, const Options& options)
    : session_(std::make_unique<Session>(Session{seat, Display(window, options.colour),
                                                 Help(options.help_folder, own_usages()),
                                                 Steward(seat), options.keeping})) {
  session_->attention.update(seat.view(), true);
  welcome(*session_, options);
  session_->catch_up(true);
  print_map(*session_);
}

Console::~Console() = default;

Console::State Console::state() const {
  if (session_->has_quit) {
    return State::finished;
  }
  if (session_->view().data().ended_turn && !session_->knows_the_end) {
    return State::waiting;
  }
  return session_->turns_to_end > 0 ? State::busy : State::ready;
}

std::string Console::prompt() const {
  const Session& session = *session_;
  if (session.display.shows_report()) {
    return "> ";
  }
  if (const auto question = session.question()) {
    return question_title(session.view(), *question) + "> ";
  }
  const UnitId unit = session.attention.unit();
  return (session.view().owns(unit) ? unit_title(session.view(), unit) : "") + "> ";
}

std::vector<std::string> Console::completions(std::string_view start) {
  session_->attention.update(session_->view(), false);
  std::vector<std::string> names = offers_after(start, *session_);
  if (trim(start).empty()) {
    for (const Menu::Choice& choice : session_->display.menu().choices) {
      names.push_back(choice.name);
    }
  }
  return names;
}

bool Console::went_well() const {
  return !session_->was_disappointed;
}

void Console::obey(const std::string& line) {
  Session& session = *session_;
  session.turns_to_end = 0;
  session.onward_from.reset();
  session.is_alarmed = false;
  const Menu menu = session.display.begin_line();
  session.catch_up(false);
  if (trim(line).empty() && session.display.is_interactive()) {
    go_on(menu, session);
  } else {
    carry_out(line, menu, session);
  }
}

void Console::proceed() {
  Session& session = *session_;
  session.catch_up(false);
  const bool has_gone_onward = session.onward_from && session.onward_from != session.turn;
  if (state() == State::busy && has_gone_onward && session.needs_player()) {
    stop();
  }
  if (state() == State::busy) {
    const bool goes_on = session.give(game::EndTurn()) && !session.knows_the_end;
    session.turns_to_end = goes_on ? session.turns_to_end - 1 : 0;
  }
}

void Console::stop() {
  session_->turns_to_end = 0;
}

void Console::note(std::string text) {
  session_->display.note(std::move(text), look::notice);
}

void Console::show() {
  update_window(*session_, false);
}

void Console::show_changes() {
  update_window(*session_, true);
}

bool play(match::Seat& seat, Terminal& terminal, const Options& options) {
  Console console(seat, terminal, options);
  const Terminal::Completer complete = [&](std::string_view start) {
    return console.completions(start);
  };
  terminal.on_resize([&] {
    console.show();
    return console.prompt();
  });
  while (console.state() != Console::State::finished) {
    console.show();
    options.before_input();
    std::optional<HangUpGuard> waiting(std::in_place);
    const auto line = terminal.read_line(console.prompt(), complete);
    waiting.reset();
    if (!line || HangUpGuard::has_hung_up()) {
      break;
    }
    console.obey(*line);
    const InterruptGuard guard(terminal.is_interactive());
    while (console.state() == Console::State::busy) {
      console.proceed();
      if (guard.was_interrupted()) {
        console.stop();
      }
    }
  }
  terminal.on_resize(nullptr);
  return console.went_well();
}

}  // namespace civrules::console
