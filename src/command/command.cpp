#include "command/command.hpp"

#include <stdexcept>
#include <utility>

#include "command/verb_table.hpp"

namespace civrules::command {
namespace {

template <std::size_t... Kinds>
game::Command blank_command(std::size_t kind, std::index_sequence<Kinds...> /*all*/) {
  game::Command command;
  ((kind == Kinds ? void(command.emplace<Kinds>()) : void()), ...);
  return command;
}

}  // namespace

std::span<const CommandVerb> verbs() {
  static const std::vector<CommandVerb> all = [] {
    std::vector<CommandVerb> rows(player_verbs().begin(), player_verbs().end());
    rows.insert(rows.end(), author_verbs().begin(), author_verbs().end());
    return rows;
  }();
  return all;
}

IssuedCommand read_operands(const CommandVerb& verb, WordReader& reader,
                            const SubjectNameResolver& scope) {
  constexpr std::make_index_sequence<std::variant_size_v<game::Command>> all_kinds;
  IssuedCommand issued{.command = blank_command(verb.kind, all_kinds)};
  OperandCodec codec(scope, issued.actor, &reader);
  verb.visit_operands(codec, issued);
  reader.finish();
  return issued;
}

IssuedCommand read_issued_command(WordReader& reader, const SubjectNameResolver& scope) {
  std::vector<std::string_view> names;
  for (const CommandVerb& verb : verbs()) {
    names.push_back(verb.name);
  }
  return read_operands(verbs()[reader.name("command", names)], reader, scope);
}

Result<IssuedCommand, CommandParseError> parse(std::string_view line, const game::Game& game) {
  auto words = split_words(line);
  if (!words) {
    return words.error();
  }
  WordReader reader(std::move(*words));
  SubjectNameResolver scope(game);
  scope.admits_gone_cities = true;
  return catch_parse_error([&] { return read_issued_command(reader, scope); });
}

std::string format(PlayerId actor, const game::Command& command, const game::Game& game) {
  const SubjectNameResolver scope(game);
  for (const CommandVerb& verb : verbs()) {
    if (verb.kind == command.index()) {
      IssuedCommand issued{actor, command};
      OperandCodec codec(scope, issued.actor, nullptr);
      verb.visit_operands(codec, issued);
      if (codec.fits()) {
        return std::string(verb.name) + codec.written();
      }
    }
  }
  throw std::logic_error("a command has no verb");
}

}  // namespace civrules::command
