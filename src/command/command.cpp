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

std::span<const Verb> verbs() {
  static const std::vector<Verb> all = [] {
    std::vector<Verb> rows(player_verbs().begin(), player_verbs().end());
    rows.insert(rows.end(), author_verbs().begin(), author_verbs().end());
    return rows;
  }();
  return all;
}

Order read_operands(const Verb& verb, Reader& reader, const Scope& scope) {
  constexpr std::make_index_sequence<std::variant_size_v<game::Command>> all_kinds;
  Order order{.command = blank_command(verb.kind, all_kinds)};
  Syntax syntax(scope, order.actor, &reader);
  verb.spell(syntax, order);
  reader.finish();
  return order;
}

Order read_order(Reader& reader, const Scope& scope) {
  std::vector<std::string_view> names;
  for (const Verb& verb : verbs()) {
    names.push_back(verb.name);
  }
  return read_operands(verbs()[reader.name("command", names)], reader, scope);
}

Result<Order, Fault> parse(std::string_view line, const game::Game& game) {
  auto words = split_words(line);
  if (!words) {
    return words.error();
  }
  Reader reader(std::move(*words));
  Scope scope(game);
  scope.admits_gone_cities = true;
  return catch_fault([&] { return read_order(reader, scope); });
}

std::string format(PlayerId actor, const game::Command& command, const game::Game& game) {
  const Scope scope(game);
  for (const Verb& verb : verbs()) {
    if (verb.kind == command.index()) {
      Order order{actor, command};
      Syntax syntax(scope, order.actor, nullptr);
      verb.spell(syntax, order);
      if (syntax.fits()) {
        return std::string(verb.name) + syntax.written();
      }
    }
  }
  throw std::logic_error("a command has no verb");
}

}  // namespace civrules::command
