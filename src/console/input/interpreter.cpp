#include "console/input/interpreter.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/command.hpp"
#include "console/input/screen_direction.hpp"
#include "console/input/unit_verbs.hpp"
#include "console/text/string_helpers.hpp"

namespace civrules::console {
namespace {

using command::CommandSubjectKind;
using command::CommandVerb;
using command::WordReader;

constexpr auto short_forms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"?", "help"},
    {"a", "auto"},
    {"b", "found"},
    {"c", "city"},
    {"f", "fortify"},
    {"g", "goto"},
    {"go", "goto"},
    {"h", "help"},
    {"i", "irrigate"},
    {"l", "look"},
    {"m", "mine"},
    {"o", "onward"},
    {"r", "road"},
    {"u", "units"},
    {"x", "explore"},
    {"next", "wait"},
    {"diplomacy", "players"},
    {"science", "techs"},
    {"news", "messages"},
    {"done", "end"},
    {"exit", "quit"},
});

/// These are drastic, so a mistyped prefix must not trigger them.
constexpr auto never_shortened = name_list("cancel", "disband", "surrender", "quit");

/// These would take the short prefixes of `government` and `save`, which are wanted more often.
constexpr auto without_prefixes = name_list("governor", "say");

const CommandVerb* find_verb(std::string_view name) {
  const auto found = std::ranges::find(command::verbs(), name, &CommandVerb::name);
  return found != command::verbs().end() ? &*found : nullptr;
}

bool is_command_word(std::string_view word) {
  const auto is_it = [&](std::string_view name) { return same_name(name, word); };
  const CommandVerb* verb = find_verb(lower_case(word));
  return parse_screen_direction(word) ||
         (verb != nullptr && verb->group != CommandVerb::Group::author) ||
         std::ranges::any_of(console_verbs(), is_it, &ConsoleVerb::name) || expand_short_form(word);
}

/// Consumes the first word, and returns the full name of its verb.
std::string_view read_verb(WordReader& reader) {
  std::vector<std::string_view> all;
  std::vector<std::string_view> everyday;
  for (const ConsoleVerb& verb : console_verbs()) {
    all.push_back(verb.name);
  }
  std::ranges::copy_if(all, std::back_inserter(everyday), [](std::string_view name) {
    return std::ranges::count(without_prefixes, name) == 0;
  });
  for (const CommandVerb& verb : command::verbs()) {
    all.push_back(verb.name);
    if (verb.group != CommandVerb::Group::author) {
      everyday.push_back(verb.name);
    }
  }
  if (const auto verb = expand_short_form(reader.peek())) {
    reader.word("command");
    return *verb;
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

SessionAction order_action(const command::IssuedCommand& order) {
  return [command = order.command](ConsoleSession& session) { session.send_command(command); };
}

SessionAction read_edit(const CommandVerb& verb, WordReader& reader,
                        const ConsoleSession& session) {
  const game::Game* game = session.seat.operated_game();
  if (game == nullptr) {
    reader.refuse("only the operator of a game can edit it");
  }
  return order_action(read_operands(verb, reader, command::SubjectNameResolver(*game)));
}

/// Consumes a word that is a prefix of exactly one of the player's cities, if the command does not
/// parse otherwise: `build ar` is for Archers, and `buy ar` for Argos.
void accept_short_city(const CommandVerb& verb, WordReader& reader, const game::View& view,
                       command::SubjectNameResolver& scope) {
  WordReader trial = reader;
  const auto is_whole = command::catch_parse_error([&] {
    read_operands(verb, trial, scope);
    return trial.at_end();
  });
  std::vector<CityId> cities = view.player().cities;
  std::erase_if(cities, [&](CityId city) {
    const std::string& name = view.data(city).name;
    return name.size() <= reader.peek().size() ||
           !same_name(name.substr(0, reader.peek().size()), reader.peek());
  });
  trial = reader;
  if (!(is_whole && *is_whole) && !reader.at_end() && cities.size() == 1 &&
      !scope.accept_own(trial, CommandSubjectKind::city)) {
    reader.word("city");
    scope.implied.city = cities.front();
  }
}

SessionAction read_order(const CommandVerb& verb, WordReader& reader,
                         const ConsoleSession& session) {
  const bool for_unit = verb.group == CommandVerb::Group::unit;
  command::SubjectNameResolver scope = session.selection.scope(session.view(), for_unit);
  if (verb.group == CommandVerb::Group::city) {
    accept_short_city(verb, reader, session.view(), scope);
  }
  WordReader rest = reader;
  game::CommandSubject addressee = scope.implied;
  if (for_unit || verb.group == CommandVerb::Group::city) {
    addressee =
        scope.accept_own(rest, for_unit ? CommandSubjectKind::unit : CommandSubjectKind::city)
            .value_or(addressee);
    if (for_unit && !session.view().owns(addressee.unit)) {
      reader.refuse("no unit of yours is in focus", "`units` lists them, and `select` picks one");
    }
    if (!for_unit && !session.view().owns(addressee.city)) {
      reader.refuse("that needs a city of yours", "`found` starts one");
    }
  }
  // The operands are read even for a menu, since that is what gathers the completions.
  const auto order = command::catch_parse_error([&] { return read_operands(verb, reader, scope); });
  // The error for an unknown option would list those of stories that are yet to come.
  const bool wants_menu = rest.at_end() || (!order && verb.name == "choose");
  if (SessionAction menu = wants_menu ? menu_for(verb.name, addressee) : SessionAction()) {
    while (!reader.at_end()) {
      reader.word("option");
    }
    return menu;
  }
  if (order) {
    return order_action(*order);
  }
  throw order.error();
}

/// Reads a whole line. Throws a command::CommandParseError.
SessionAction read_line(WordReader& reader, const ConsoleSession& session) {
  if (parse_screen_direction(reader.peek())) {
    return read_steps(reader, session);
  }
  // The name of a unit or a city by itself selects it.
  if (!reader.at_end() && !is_command_word(reader.peek())) {
    const command::SubjectNameResolver scope(session.view());
    for (const auto& [kind, verb] : {std::pair(CommandSubjectKind::unit, "select"),
                                     std::pair(CommandSubjectKind::city, "city")}) {
      if (WordReader trial = reader;
          !reader.peek().starts_with('@') && scope.accept_own(trial, kind) && trial.at_end()) {
        return std::ranges::find(console_verbs(), verb, &ConsoleVerb::name)->read(reader, session);
      }
    }
  }
  const std::string_view name = read_verb(reader);
  const CommandVerb* verb = find_verb(name);
  const auto own = std::ranges::find(console_verbs(), name, &ConsoleVerb::name);
  if (own == console_verbs().end()) {
    return verb->group == CommandVerb::Group::author ? read_edit(*verb, reader, session)
                                                     : read_order(*verb, reader, session);
  }
  // `city Rome` is a report, but `city Rome Romans 3,4` is an author's line.
  if (verb != nullptr && name != "end") {
    WordReader trial = reader;
    const auto edit = command::catch_parse_error([&] { return read_edit(*verb, trial, session); });
    if (edit) {
      reader = trial;
      return *edit;
    }
    // If the first two operands parsed, it was meant as an edit: report the edit's error.
    if (reader.words_left() - trial.words_left() > 2) {
      throw edit.error();
    }
  }
  return own->read(reader, session);
}

void show_fault(const command::CommandParseError& fault, std::string_view verb,
                ConsoleSession& session) {
  const std::string usage = session.help.usage_of(verb);
  std::string hint = as_sentence(fault.hint);
  if (hint.empty() && (usage.empty() || fault.where.length == 0)) {
    hint = usage.empty() ? "`help` shows the way." : fmt::format("It goes: `{}`.", usage);
  }
  session.display.note(as_sentence(fault.message) + " " + hint, style::bad);
}

/// The command line of the menu choice that the words pick, if any. Throws a
/// command::CommandParseError.
std::optional<std::string> read_choice(WordReader reader, const Menu& menu,
                                       const game::View& view) {
  if (menu.choices.empty()) {
    return std::nullopt;
  }
  if (WordReader rest = reader; rest.accept_keyword("choose") && parse_integer(rest.peek())) {
    reader = rest;
  }
  if (parse_integer(reader.peek()) && reader.words_left() == 1) {
    const int number = reader.number("choice", 1, static_cast<int>(menu.choices.size()));
    return menu.choices[static_cast<std::size_t>(number - 1)].line;
  }
  // An option of an event's choice may mention a city, whose name by itself is a command.
  WordReader city = reader;
  const bool is_command =
      is_command_word(reader.peek()) ||
      command::SubjectNameResolver(view).accept_own(city, CommandSubjectKind::city);
  const std::string typed = reader.phrase("choice");
  std::vector<std::string_view> names;
  for (const MenuChoice& choice : menu.choices) {
    if (same_name(choice.name, typed)) {
      return choice.line;
    }
    names.emplace_back(choice.name);
  }
  if (is_command || command::names_begun_by(typed, names).empty()) {
    return std::nullopt;
  }
  return menu.choices[WordReader({{typed}}, command::NameSpelling::casual).name("choice", names)]
      .line;
}

}  // namespace

std::optional<std::string_view> expand_short_form(std::string_view word) {
  for (const auto& [shortened, verb] : short_forms) {
    if (same_name(word, shortened)) {
      return verb;
    }
  }
  return std::nullopt;
}

void interpret(std::string_view line, const Menu& menu, ConsoleSession& session) {
  const auto words = command::split_words(line);
  if (!words) {
    show_fault(words.error(), "", session);
    return;
  }
  if (words->empty()) {
    return;
  }
  const WordReader reader(*words, command::NameSpelling::casual);
  const auto choice =
      command::catch_parse_error([&] { return read_choice(reader, menu, session.view()); });
  if (!choice) {
    show_fault(choice.error(), "", session);
  } else if (*choice) {
    interpret(**choice, {}, session);
  } else {
    interpret(reader, session);
  }
}

void interpret(WordReader reader, ConsoleSession& session) {
  WordReader start = reader;
  const auto action = command::catch_parse_error([&] {
    SessionAction read = read_line(reader, session);
    reader.finish();
    return read;
  });
  if (action) {
    (*action)(session);
  } else {
    const auto verb = command::catch_parse_error([&] { return read_verb(start); });
    show_fault(action.error(), verb ? *verb : "", session);
  }
}

std::vector<std::string> completions_after(std::string_view line, const ConsoleSession& session) {
  auto words = command::split_words(line);
  if (!words) {
    return {};
  }
  WordReader reader(std::move(*words), command::NameSpelling::casual);
  static_cast<void>(command::catch_parse_error([&] { return read_line(reader, session); }));
  return reader.offers();
}

SessionAction read_unit_order(WordReader& reader, const ConsoleSession& session) {
  if (WordReader start = reader; !parse_screen_direction(reader.peek())) {
    const std::string_view name = read_verb(start);
    const CommandVerb* verb = find_verb(name);
    if ((verb == nullptr || verb->group != CommandVerb::Group::unit) && name != "settle" &&
        name != "skip") {
      start.refuse(fmt::format("`{}` is not an order for a unit", name));
    }
  }
  return read_line(reader, session);
}

}  // namespace civrules::console
