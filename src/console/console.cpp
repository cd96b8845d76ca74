#include "console/console.hpp"

#include <algorithm>

#include "command/command.hpp"
#include "console/compass.hpp"
#include "console/labels.hpp"
#include "console/own_verbs.hpp"
#include "console/prose.hpp"

namespace civrules::console {
namespace {

using command::Reader;
using command::Thing;
using command::Verb;

constexpr auto short_forms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"?", "help"},
    {"a", "auto"},
    {"b", "found"},
    {"f", "fortify"},
    {"g", "goto"},
    {"go", "goto"},
    {"i", "irrigate"},
    {"m", "mine"},
    {"r", "road"},
    {"x", "explore"},
    {"next", "wait"},
    {"done", "end"},
    {"exit", "quit"},
});

/// A slip of the finger must not do these.
constexpr auto never_shortened = name_list("disband", "surrender", "quit");

const Verb* find_verb(std::string_view name) {
  const auto found = std::ranges::find(command::verbs(), name, &Verb::name);
  return found != command::verbs().end() ? &*found : nullptr;
}

/// Takes the first word, and gives the verb that it stands for.
std::string_view read_verb(Reader& reader) {
  std::vector<std::string_view> all;
  std::vector<std::string_view> everyday;
  for (const OwnVerb& verb : own_verbs()) {
    all.push_back(verb.name);
  }
  std::ranges::copy(all, std::back_inserter(everyday));
  for (const Verb& verb : command::verbs()) {
    all.push_back(verb.name);
    if (verb.group != Verb::Group::author) {
      everyday.push_back(verb.name);
    }
  }
  for (const auto& [shortened, verb] : short_forms) {
    if (same_name(reader.peek(), shortened)) {
      reader.word("command");
      return verb;
    }
  }
  if (const auto found = reader.accept(all)) {
    return all[*found];
  }
  const std::string typed(reader.peek());
  const std::string_view verb = everyday[reader.name("command", everyday)];
  if (std::ranges::count(never_shortened, verb) > 0) {
    reader.refuse(fmt::format("if \"{}\" means `{}`, type it in full", typed, verb));
  }
  return verb;
}

Deed giving(const command::Order& order) {
  return [command = order.command](Session& session) { session.give(command); };
}

Deed read_edit(const Verb& verb, Reader& reader, const Session& session) {
  const game::Game* game = session.seat.operated_game();
  if (game == nullptr) {
    reader.refuse("only the operator of a game can edit it");
  }
  return giving(read_operands(verb, reader, command::Scope(*game)));
}

Deed read_order(const Verb& verb, Reader& reader, const Session& session) {
  const bool for_unit = verb.group == Verb::Group::unit;
  const command::Scope scope = session.attention.scope(session.view(), for_unit);
  Reader rest = reader;
  game::Subject addressee = scope.implied;
  if (for_unit || verb.group == Verb::Group::city) {
    addressee = scope.accept_own(rest, for_unit ? Thing::unit : Thing::city).value_or(addressee);
    if (for_unit && !session.view().owns(addressee.unit)) {
      reader.refuse("no unit of yours is in focus", "`units` lists them, and `select` picks one");
    }
    if (!for_unit && !session.view().owns(addressee.city)) {
      reader.refuse("that needs a city of yours", "`found` starts one");
    }
  }
  // The operands are read even for a menu, since that is what gathers the completions.
  const auto order = command::catch_fault([&] { return read_operands(verb, reader, scope); });
  if (order) {
    return giving(*order);
  }
  if (Deed menu = rest.at_end() ? menu_for(verb.name, addressee) : Deed()) {
    return menu;
  }
  throw order.error();
}

/// Reads a whole line. Throws a command::Fault.
Deed read_line(Reader& reader, const Session& session) {
  if (parse_bearing(reader.peek())) {
    return read_steps(reader, session);
  }
  const std::string_view name = read_verb(reader);
  const Verb* verb = find_verb(name);
  const auto own = std::ranges::find(own_verbs(), name, &OwnVerb::name);
  if (own == own_verbs().end()) {
    return verb->group == Verb::Group::author ? read_edit(*verb, reader, session)
                                              : read_order(*verb, reader, session);
  }
  // `city Rome` is a report, but `city Rome Romans 3,4` is an author's line.
  if (verb != nullptr && name != "end") {
    Reader trial = reader;
    if (auto edit = command::catch_fault([&] { return read_edit(*verb, trial, session); })) {
      reader = trial;
      return *edit;
    }
  }
  return own->read(reader, session);
}

void complain(const command::Fault& fault, std::string_view verb, Session& session) {
  const std::string usage = session.help.usage_of(verb);
  std::string hint = sentence(fault.hint);
  if (hint.empty() && (usage.empty() || fault.where.length == 0)) {
    hint = usage.empty() ? "`help` shows the way." : fmt::format("It goes: `{}`.", usage);
  }
  session.display.note(sentence(fault.message) + " " + hint, look::bad);
}

void carry_out(const std::string& line, Session& session) {
  const auto words = command::split_words(line);
  if (!words) {
    complain(words.error(), "", session);
    return;
  }
  if (words->empty()) {
    session.display.return_to_map();
    return;
  }
  Reader reader(*words, command::Spelling::casual);
  Reader start = reader;
  const auto deed = command::catch_fault([&] {
    Deed read = read_line(reader, session);
    reader.finish();
    return read;
  });
  if (deed) {
    (*deed)(session);
  } else {
    const auto verb = command::catch_fault([&] { return read_verb(start); });
    complain(deed.error(), verb ? *verb : "", session);
  }
}

std::vector<std::string> offers_after(std::string_view line, const Session& session) {
  auto words = command::split_words(line);
  if (!words) {
    return {};
  }
  Reader reader(std::move(*words), command::Spelling::casual);
  static_cast<void>(command::catch_fault([&] { return read_line(reader, session); }));
  return reader.offers();
}

std::vector<Usage> own_usages() {
  std::vector<Usage> usages;
  for (const OwnVerb& verb : own_verbs()) {
    usages.push_back({verb.name, std::string(verb.operands), verb.help, verb.topic});
  }
  return usages;
}

void welcome(Session& session, const Options& options) {
  const game::View view = session.view();
  const UnitId unit = session.attention.unit();
  const bool can_settle =
      unit && view.player().cities.empty() && view.can_act(unit, Action::found_city);
  session.display.note(
      fmt::format("You play {} under the rules of {}. The @ is the unit that awaits your orders: "
                  "{}move it with a "
                  "direction such as `ne`. `end` ends the turn, and `help` explains the rest.",
                  view.name(view.me()), title_of(view.rules()),
                  can_settle ? "type `found` to start a city, or " : ""));
  if (!view.rules().scripts.empty()) {
    session.display.note("This ruleset's Lua scripts are not run.", look::notice);
  }
  for (const std::string& notice : options.notices) {
    session.display.note(notice, look::faint);
  }
}

}  // namespace

Console::Console(match::Seat& seat, Window& window, const Options& options)
    : session_(std::make_unique<Session>(Session{seat, Display(window, options.colour),
                                                 Help(options.help_folder, own_usages())})) {
  session_->attention.update(seat.view(), true);
  welcome(*session_, options);
  session_->catch_up(true);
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
  if (is_paging()) {
    return "-- Enter for more, q to stop -- ";
  }
  const UnitId unit = session_->attention.unit();
  return (session_->view().owns(unit) ? unit_title(session_->view(), unit) : "") + "> ";
}

bool Console::is_paging() const {
  return session_->display.has_more();
}

std::vector<std::string> Console::completions(std::string_view start) {
  session_->attention.update(session_->view(), false);
  return is_paging() ? std::vector<std::string>() : offers_after(start, *session_);
}

bool Console::went_well() const {
  return !session_->was_disappointed;
}

void Console::obey(const std::string& line) {
  session_->turns_to_end = 0;
  session_->catch_up(false);
  if (is_paging()) {
    session_->display.answer_more(line.empty());
  } else {
    carry_out(line, *session_);
  }
}

void Console::proceed() {
  Session& session = *session_;
  session.catch_up(false);
  if (state() == State::busy) {
    const bool goes_on = session.give(game::EndTurn()) && !session.knows_the_end;
    session.turns_to_end = goes_on ? session.turns_to_end - 1 : 0;
  }
}

void Console::note(std::string text) {
  session_->display.note(std::move(text), look::notice);
}

void Console::show() {
  session_->display.refresh(session_->view(), session_->attention);
}

void Console::show_changes() {
  if (session_->display.is_behind(session_->view(), session_->attention)) {
    show();
  }
}

bool play(match::Seat& seat, Terminal& terminal, const Options& options) {
  Console console(seat, terminal, options);
  const Terminal::Completer complete = [&](std::string_view start) {
    return console.completions(start);
  };
  while (console.state() != Console::State::finished) {
    console.show();
    const auto line =
        terminal.read_line(console.prompt(), console.is_paging() ? nullptr : complete);
    if (!line) {
      break;
    }
    console.obey(*line);
    while (console.state() == Console::State::busy) {
      console.proceed();
    }
  }
  return console.went_well();
}

}  // namespace civrules::console
