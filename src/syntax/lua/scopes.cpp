#include "syntax/lua/scopes.hpp"

#include <algorithm>

#include "syntax/lua/lexer.hpp"

namespace civrules::syntax {
namespace {

/// Lua has the same limit. Without it, matching jumps with labels could take minutes.
void check_room(const auto& blocks, auto list, Token added, std::string_view noun) {
  constexpr std::size_t most = 32'767;
  std::size_t count = 0;
  for (const auto& block : blocks) {
    count += (block.*list).size();
  }
  if (count == most) {
    throw_lua_error(added.span, fmt::format("this is past Lua's limit of {} {}", most, noun));
  }
}

}  // namespace

void LuaScopes::open(Kind kind) {
  blocks_.push_back({.kind = kind, .outer_locals = locals_.size()});
}

void LuaScopes::close() {
  const OpenBlock block = std::move(blocks_.back());
  blocks_.pop_back();
  locals_.resize(block.outer_locals);
  for (const PendingGoto& jump : block.gotos) {
    if (block.is_function()) {
      throw_lua_error(jump.label.span,
                      fmt::format("no label \"{}\" is visible from here", jump.label.text));
    }
    blocks_.back().gotos.push_back({jump.label, block.outer_locals});
  }
}

void LuaScopes::add_local(Token name, LuaLocalId local) {
  constexpr std::size_t most = 200;
  if (locals_.size() - function_blocks().front().outer_locals == most) {
    throw_lua_error(name.span, fmt::format("a function or a file can have only {} locals", most));
  }
  locals_.push_back({name.text, local});
}

LuaLocalId LuaScopes::find(std::string_view name) const {
  const auto found = std::ranges::find(locals_.rbegin(), locals_.rend(), name, &VisibleLocal::name);
  return found != locals_.rend() ? found->local : LuaLocalId();
}

void LuaScopes::add_label(Token name, bool ends_block) {
  if (has_label(name.text)) {
    throw_lua_error(name.span, fmt::format("there is a label \"{}\" already", name.text));
  }
  check_room(blocks_, &OpenBlock::labels, name, "labels");
  OpenBlock& block = blocks_.back();
  block.labels.insert(name.text);
  const auto is_resolved = [&](const PendingGoto& jump) { return jump.label.text == name.text; };
  for (const PendingGoto& jump : block.gotos) {
    if (is_resolved(jump) && !ends_block && jump.locals < locals_.size()) {
      throw_lua_error(jump.label.span, fmt::format("this jumps into the scope of the local \"{}\"",
                                                   locals_[jump.locals].name));
    }
  }
  std::erase_if(block.gotos, is_resolved);
}

void LuaScopes::add_goto(Token name) {
  if (!has_label(name.text)) {
    check_room(blocks_, &OpenBlock::gotos, name, "jumps to later labels");
    blocks_.back().gotos.push_back({name, locals_.size()});
  }
}

bool LuaScopes::is_in_loop() const {
  return std::ranges::count(function_blocks(), Kind::loop, &OpenBlock::kind) > 0;
}

bool LuaScopes::has_varargs() const {
  return function_blocks().front().kind == Kind::function_with_varargs;
}

std::span<const LuaScopes::OpenBlock> LuaScopes::function_blocks() const {
  const auto found =
      std::ranges::find_if(blocks_.rbegin(), blocks_.rend(), &OpenBlock::is_function);
  return {std::prev(found.base()), blocks_.end()};
}

bool LuaScopes::has_label(std::string_view name) const {
  return std::ranges::any_of(function_blocks(),
                             [&](const OpenBlock& block) { return block.labels.contains(name); });
}

}  // namespace civrules::syntax
