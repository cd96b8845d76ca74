#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "syntax/lua/tree.hpp"

namespace civrules::syntax {

/// The blocks that are open while Lua is parsed, with their locals and labels. It throws
/// `LuaSyntaxError` for what Lua's compiler refuses of them.
class LuaScopes {
 public:
  enum class Kind : std::uint8_t { plain, loop, function, function_with_varargs };

  void open(Kind kind);
  void close();

  /// A loop's own state takes the place of locals, which have no name and no id.
  void add_local(Token name, LuaLocalId local);
  /// Empty for a global.
  LuaLocalId find(std::string_view name) const;

  /// `ends_block` is whether only labels follow in its block.
  void add_label(Token name, bool ends_block);
  void add_goto(Token name);
  bool is_in_loop() const;
  bool has_varargs() const;

 private:
  struct VisibleLocal {
    std::string_view name;
    LuaLocalId local;
  };
  struct PendingGoto {
    Token label;
    /// How many locals were visible at the jump.
    std::size_t locals = 0;
  };
  struct OpenBlock {
    Kind kind{};
    /// How many locals were visible when it opened.
    std::size_t outer_locals = 0;
    std::set<std::string_view> labels;
    std::vector<PendingGoto> gotos;

    bool is_function() const { return kind >= Kind::function; }
  };

  /// The blocks of the innermost function, from the outside in.
  std::span<const OpenBlock> function_blocks() const;
  bool has_label(std::string_view name) const;

  std::vector<OpenBlock> blocks_;
  std::vector<VisibleLocal> locals_;
};

}  // namespace civrules::syntax
