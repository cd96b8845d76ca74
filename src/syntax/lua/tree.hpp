#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/id.hpp"
#include "base/report.hpp"
#include "syntax/source_text.hpp"

// The syntax tree of Lua 5.4.

namespace civrules::syntax {

using LuaNodeId = Id<struct LuaNode>;
using LuaLocalId = Id<struct LuaLocal>;

/// Each comment lists the node's children.
enum class LuaKind : std::uint8_t {
  nil,
  boolean,
  number,
  string,
  varargs,
  name,
  /// The object and the key. The key of `a.b` is a `string`.
  index,
  /// The function, then the arguments.
  call,
  /// An `index` for the object and the method's name, then the arguments.
  method_call,
  /// A `list` of the parameters' names, and a `block`.
  function,
  /// Values and `keyed_field`s.
  table,
  /// The key and the value.
  keyed_field,
  unary,
  binary,
  parentheses,

  /// Names or expressions.
  list,
  /// Statements.
  block,
  /// A `list` of names and a `list` of values. `local function` is one too.
  declaration,
  /// A `list` of targets and a `list` of values. A `function` statement is one too.
  assignment,
  /// A condition and a `block` for each branch, then the `block` of any `else`.
  if_statement,
  /// The condition and a `block`.
  while_loop,
  /// A `block` and the condition.
  repeat_loop,
  /// A `list` of names, a `list` of expressions and a `block`.
  numeric_for,
  generic_for,
  /// The values.
  return_statement,
  break_statement,
  goto_statement,
  label
};

struct LuaNode {
  LuaKind kind{};
  Span span;
  /// A name, an operator, a string with its escapes decoded, or another literal as written.
  std::string text;
  std::vector<LuaNodeId> children;
  /// Empty for the `block` that is a whole file.
  LuaNodeId parent;
  /// The innermost function around the node, if any.
  LuaNodeId function;
  /// For a `name`, the variable that it declares or refers to. Empty for a global.
  LuaLocalId local;

  bool is_call() const { return kind == LuaKind::call || kind == LuaKind::method_call; }
};

/// A local variable or a parameter.
struct LuaLocal {
  LuaNodeId declaration;
  /// "const", "close" or empty.
  Token attribute;
};

/// The nodes of one or more files. A node comes after its children, so a loop can visit the tree
/// from the leaves up. Do not recurse instead: `a + b + c ...` nests without limit.
struct LuaTree {
  IdVector<LuaNodeId, LuaNode> nodes;
  IdVector<LuaLocalId, LuaLocal> locals;

  const LuaNode& operator[](LuaNodeId id) const { return nodes[id]; }
  const LuaNode& child(const LuaNode& node, std::size_t position) const {
    return nodes[node.children[position]];
  }
};

/// The text without what Lua passes over at the start of a file. Its lines keep their numbers.
std::string_view without_lua_preamble(std::string_view text);

/// Adds a file to the tree, and gives its `block`. Like Lua, it passes over a byte order mark and a
/// first line that starts with `#`, and stops at the first error. It then reports that, adds
/// nothing, and gives an empty id.
LuaNodeId parse_lua(SourceText source, LuaTree& tree, Report& report);

}  // namespace civrules::syntax
