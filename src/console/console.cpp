#include "console/console.hpp"

#include <fmt/core.h>

#include "console/input/interpreter.hpp"
#include "console/line/hints.hpp"
#include "console/line/line_display.hpp"
#include "console/line/main_screen.hpp"
#include "console/line/question_page.hpp"
#include "console/terminal/signals.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

constexpr int fewest_map_rows = 6;

MainScreen main_screen_of(ConsoleSession& session, LineDisplay& display) {
  const game::View view = session.view();
  const auto question = session.question();
  MainScreen main_screen{.status = status_line(view), .hints = display.new_page()};
  if (display.shows_report()) {
    return main_screen;
  }
  if (!question) {
    main_screen.body = [&session](ScreenSize size) {
      return map_with_panel(session.view(), session.selection, size);
    };
    write_hints(view, session.selection.unit(), session.automation, main_screen.hints);
    main_screen.suggestions =
        suggestion_line(view, session.selection, !session.question_tracker.questions().empty(),
                        display.size().columns);
    return main_screen;
  }
  if (question->city) {
    session.selection.select(question->city);
    session.selection.look_at(view.city(question->city).tile);
  }
  main_screen.body = [&session, question](ScreenSize size) {
    TextPage page = question_page(session.view(), *question, session.automation.adviser(), size);
    const int spare_rows = size.rows - page.height();
    if (spare_rows >= fewest_map_rows) {
      page.prepend(map_with_panel(session.view(), session.selection, {size.columns, spare_rows}));
    }
    return page;
  };
  main_screen.overflow =
      fmt::format("(`{}` lists the rest.)",
                  question->choice != 0 ? "choose" : (question->city ? "build" : "research"));
  write_warnings(view, main_screen.hints);
  return main_screen;
}

void update_window(ConsoleSession& session, LineDisplay& display, bool if_changed) {
  if (display.is_interactive()) {
    display.draw(main_screen_of(session, display), if_changed);
  } else {
    display.print_notes();
  }
}

/// An empty line at a terminal takes the obvious next step.
void handle_empty_line(const Menu& menu, ConsoleSession& session, LineDisplay& display) {
  if (display.shows_report()) {
    display.next_page();
  } else if (const auto question = session.question()) {
    if (menu.advised) {
      session.question_tracker.drop(*question);
      interpret(menu.choices[*menu.advised].line, {}, session);
    } else {
      display.note("Choose one, or put it aside with `skip`.");
    }
  } else if (!session.question_tracker.questions().empty()) {
    session.prefers_map = false;
  } else if (const UnitId unit = session.selection.unit()) {
    session.selection.select(session.view(), unit);
    display.note("This unit awaits an order. `skip` leaves it be, and `end` ends the turn.");
  } else if (!session.has_shown_ending) {
    session.end_turns(1);
  }
}

}  // namespace

Console::Console(match::PlayerSeat& seat, OutputWindow& window, const ConsoleOptions& options)
    : display_(std::make_unique<LineDisplay>(window, options.colour)),
      session_(std::make_unique<ConsoleSession>(seat, *display_, options)) {
  const bool has_city = !seat.view().player().cities.empty();
  session_->greet(fmt::format("{}`help` explains the game.",
                              has_city ? "" : "The @ is the unit that awaits your orders. "),
                  options.notices);
  session_->catch_up(true);
  display_->show_map(seat.view(), session_->selection);
}

Console::~Console() = default;

ConsoleState Console::state() const {
  return session_->state();
}

std::string Console::prompt() const {
  const ConsoleSession& session = *session_;
  if (session.confirmation) {
    return session.confirmation->question + " (yes or no)> ";
  }
  if (display_->shows_report()) {
    return "> ";
  }
  if (const auto question = session.question()) {
    return question_title(session.view(), *question) + "> ";
  }
  const UnitId unit = session.selection.unit();
  return (session.view().owns(unit) ? unit_title(session.view(), unit) : "") + "> ";
}

std::vector<std::string> Console::completions(std::string_view start) {
  session_->selection.update(session_->view(), false);
  std::vector<std::string> names = completions_after(start, *session_);
  if (trim(start).empty()) {
    for (const MenuChoice& choice : display_->menu().choices) {
      names.push_back(choice.name);
    }
  }
  return names;
}

bool Console::expectations_held() const {
  return !session_->has_failed_expectation;
}

void Console::run_line(const std::string& line) {
  ConsoleSession& session = *session_;
  session.stop();
  const Menu menu = display_->begin_line();
  const bool is_answer = session.confirmation.has_value();
  session.catch_up(false);
  if (is_answer) {
    session.answer_confirmation(same_name(trim(line), "y") || same_name(trim(line), "yes"));
  } else if (trim(line).empty() && display_->is_interactive()) {
    handle_empty_line(menu, session, *display_);
  } else {
    interpret(line, menu, session);
  }
}

void Console::proceed() {
  session_->proceed();
}

void Console::stop() {
  session_->stop();
}

void Console::note(std::string text) {
  session_->display.note(std::move(text), style::notice);
}

void Console::show() {
  update_window(*session_, *display_, false);
}

void Console::show_changes() {
  update_window(*session_, *display_, true);
}

bool play(match::PlayerSeat& seat, Terminal& terminal, const ConsoleOptions& options) {
  Console console(seat, terminal, options);
  const Terminal::Completer complete = [&](std::string_view start) {
    return console.completions(start);
  };
  terminal.on_resize([&] {
    console.show();
    return console.prompt();
  });
  while (console.state() != ConsoleState::finished) {
    console.show();
    options.before_input();
    std::optional<EndInputOnTermination> waiting(std::in_place);
    const auto line = terminal.read_line(console.prompt(), complete);
    waiting.reset();
    if (!line || EndInputOnTermination::has_hung_up()) {
      break;
    }
    console.run_line(*line);
    const InterruptGuard guard(terminal.is_interactive());
    while (console.state() == ConsoleState::busy) {
      console.proceed();
      if (guard.was_interrupted()) {
        console.stop();
      }
    }
  }
  terminal.on_resize(nullptr);
  return console.expectations_held();
}

}  // namespace civrules::console
