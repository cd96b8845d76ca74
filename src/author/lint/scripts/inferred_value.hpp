#pragma once

#include <cstdint>
#include <string_view>

#include "rules/scripts/script_api.hpp"
#include "syntax/lua/tree.hpp"

namespace civrules::author::lint {

/// What is known of the values that an expression can have. All but `missing` may be nil too.
struct InferredValue {
  enum class Kind : std::uint8_t {
    /// No value has been seen to reach it yet.
    pending,
    nil,
    /// A global or a member that nothing defines.
    missing,
    /// Of `type`.
    typed,
    /// The script's own function `node`.
    function,
    /// The table `name` of the API or of Lua's library.
    module,
    /// The function `name` of the API, with its `entry`, or of Lua's library.
    built_in,
    /// What a `for` calls to get values of `type`.
    iterator,
    unknown
  };

  Kind kind = Kind::pending;
  ScriptType type{};
  /// For a string, the literal, if it can only be that one.
  syntax::LuaNodeId node;
  std::string_view name;
  /// For a `typed` value, the field or function that gives it, if there is only one.
  const ScriptEntry* entry = nullptr;

  static InferredValue of(ScriptType type, const ScriptEntry* entry = nullptr) {
    return type == ScriptType::any
               ? InferredValue{Kind::unknown}
               : InferredValue{.kind = Kind::typed, .type = type, .entry = entry};
  }
  bool is(ScriptType wanted) const { return kind == Kind::typed && type == wanted; }
  bool is_object() const { return kind == Kind::typed && is_class(type); }
  bool operator==(const InferredValue&) const = default;
};

}  // namespace civrules::author::lint
