#include "console/interpreter.hpp"

#include <algorithm>

#include "command/command.hpp"
#include "console/compass.hpp"
#include "console/prose.hpp"
#include "console/sentences.hpp"
#include "console/unit_verbs.hpp"

namespace civrules::console {
namespace {

using command::Reader;
using command::SubjectKind;
using command::Verb;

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

/// A slip of the finger must not do these.
constexpr auto never_shortened = name_list("cancel", "disband", "surrender", "quit");

const Verb* find_verb(std::string_view name) {
  const auto found = std::ranges::find(command::verbs(), name, &Verb::name);
  return found != command::verbs().end() ? &*found : nullptr;
}

bool is_command_word(std::string_view word) {
  const auto is_it = [&](std::string_view name) { return same_name(name, word); };
  const Verb* verb = find_verb(lower_case(word));
  return parse_bearing(word) || (verb != nullptr && verb->group != Verb::Group::author) ||
         std::ranges::any_of(own_verbs(), is_it, &OwnVerb::name) || verb_shortened_as(word);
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
  if (const auto verb = verb_shortened_as(reader.peek())) {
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

Deed giving(const command::IssuedCommand& order) {
  return [command = order.command](Session& session) { session.give(command); };
}

Deed read_edit(const Verb& verb, Reader& reader, const Session& session) {
  const game::Game* game = session.seat.operated_game();
  if (game == nullptr) {
    reader.refuse("only the operator of a game can edit it");
  }
  return giving(read_operands(verb, reader, command::NameScope(*game)));
}

/// Takes a word that begins the name of just one city of the player's, if the command cannot be
/// read otherwise: `build ar` is for Archers, and `buy ar` for Argos.
void accept_short_city(const Verb& verb, Reader& reader, const game::View& view,
                       command::NameScope& scope) {
  Reader trial = reader;
  const auto is_whole = command::catch_line_error([&] {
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
      !scope.accept_own(trial, SubjectKind::city)) {
    reader.word("city");
    scope.implied.city = cities.front();
  }
}

Deed read_order(const Verb& verb, Reader& reader, const Session& session) {
  const bool for_unit = verb.group == Verb::Group::unit;
  command::NameScope scope = session.attention.scope(session.view(), for_unit);
  if (verb.group == Verb::Group::city) {
    accept_short_city(verb, reader, session.view(), scope);
  }
  Reader rest = reader;
  game::Subject addressee = scope.implied;
  if (for_unit || verb.group == Verb::Group::city) {
    addressee = scope.accept_own(rest, for_unit ? SubjectKind::unit : SubjectKind::city)
                    .value_or(addressee);
    if (for_unit && !session.view().owns(addressee.unit)) {
      reader.refuse("no unit of yours is in focus", "`units` lists them, and `select` picks one");
    }
    if (!for_unit && !session.view().owns(addressee.city)) {
      reader.refuse("that needs a city of yours", "`found` starts one");
    }
  }
  // The operands are read even for a menu, since that is what gathers the completions.
  const auto order = command::catch_line_error([&] { return read_operands(verb, reader, scope); });
  if (Deed menu = rest.at_end() ? menu_for(verb.name, addressee) : Deed()) {
    return menu;
  }
  if (order) {
    return giving(*order);
  }
  throw order.error();
}

/// Reads a whole line. Throws a command::LineError.
Deed read_line(Reader& reader, const Session& session) {
  if (parse_bearing(reader.peek())) {
    return read_steps(reader, session);
  }
  // A unit or a city by itself is a wish to see it.
  if (!reader.at_end() && !is_command_word(reader.peek())) {
    const command::NameScope scope(session.view());
    for (const auto& [kind, verb] :
         {std::pair(SubjectKind::unit, "select"), std::pair(SubjectKind::city, "city")}) {
      if (Reader trial = reader;
          !reader.peek().starts_with('@') && scope.accept_own(trial, kind) && trial.at_end()) {
        return std::ranges::find(own_verbs(), verb, &OwnVerb::name)->read(reader, session);
      }
    }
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
    const auto edit = command::catch_line_error([&] { return read_edit(*verb, trial, session); });
    if (edit) {
      reader = trial;
      return *edit;
    }
    // One whose first two operands were sound is a faulty line of an author's.
    if (reader.words_left() - trial.words_left() > 2) {
      throw edit.error();
    }
  }
  return own->read(reader, session);
}

void complain(const command::LineError& fault, std::string_view verb, Session& session) {
  const std::string usage = session.help.usage_of(verb);
  std::string hint = sentence(fault.hint);
  if (hint.empty() && (usage.empty() || fault.where.length == 0)) {
    hint = usage.empty() ? "`help` shows the way." : fmt::format("It goes: `{}`.", usage);
  }
  session.display.note(sentence(fault.message) + " " + hint, look::bad);
}

/// The line that the words stand for, if they pick from the menu. Throws a command::LineError.
std::optional<std::string> read_choice(Reader reader, const Menu& menu) {
  if (menu.choices.empty()) {
    return std::nullopt;
  }
  if (parse_integer(reader.peek()) && reader.words_left() == 1) {
    const int number = reader.number("choice", 1, static_cast<int>(menu.choices.size()));
    return menu.choices[static_cast<std::size_t>(number - 1)].line;
  }
  const bool is_command = is_command_word(reader.peek());
  const std::string typed = reader.phrase("choice");
  std::vector<std::string_view> fitting;
  const Menu::Choice* found = nullptr;
  for (const Menu::Choice& choice : menu.choices) {
    if (same_name(choice.name, typed)) {
      return choice.line;
    }
    if (!is_command && same_name(choice.name.substr(0, typed.size()), typed)) {
      fitting.emplace_back(choice.name);
      found = &choice;
    }
  }
  if (fitting.size() > 1) {
    // This throws the usual fault for a start that several names share.
    Reader({{typed}}, command::Spelling::casual).name("choice", fitting);
  }
  return found != nullptr ? std::optional(found->line) : std::nullopt;
}

}  // namespace

std::optional<std::string_view> verb_shortened_as(std::string_view word) {
  for (const auto& [shortened, verb] : short_forms) {
    if (same_name(word, shortened)) {
      return verb;
    }
  }
  return std::nullopt;
}

void carry_out(std::string_view line, const Menu& menu, Session& session) {
  const auto words = command::split_words(line);
  if (!words) {
    complain(words.error(), "", session);
    return;
  }
  if (words->empty()) {
    return;
  }
  const Reader reader(*words, command::Spelling::casual);
  const auto choice = command::catch_line_error([&] { return read_choice(reader, menu); });
  if (!choice) {
    complain(choice.error(), "", session);
  } else if (*choice) {
    carry_out(**choice, {}, session);
  } else {
    carry_out(reader, session);
  }
}

void carry_out(Reader reader, Session& session) {
  Reader start = reader;
  const auto deed = command::catch_line_error([&] {
    Deed read = read_line(reader, session);
    reader.finish();
    return read;
  });
  if (deed) {
    (*deed)(session);
  } else {
    const auto verb = command::catch_line_error([&] { return read_verb(start); });
    complain(deed.error(), verb ? *verb : "", session);
  }
}

std::vector<std::string> offers_after(std::string_view line, const Session& session) {
  auto words = command::split_words(line);
  if (!words) {
    return {};
  }
  Reader reader(std::move(*words), command::Spelling::casual);
  static_cast<void>(command::catch_line_error([&] { return read_line(reader, session); }));
  return reader.offers();
}

Deed read_unit_order(Reader& reader, const Session& session) {
  if (Reader start = reader; !parse_bearing(reader.peek())) {
    const std::string_view name = read_verb(start);
    const Verb* verb = find_verb(name);
    if ((verb == nullptr || verb->group != Verb::Group::unit) && name != "settle" &&
        name != "skip") {
      start.refuse(fmt::format("`{}` is not an order for a unit", name));
    }
  }
  return read_line(reader, session);
}

}  // namespace civrules::console
