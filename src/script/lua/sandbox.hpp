#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "script/lua/c_api.hpp"

namespace civrules::script {

/// Why a call into Lua failed.
struct LuaError {
  struct Frame {
    std::string chunk;
    int line = 0;
    /// Empty if Lua cannot tell.
    std::string function;
  };

  std::string message;
  /// The scripts' own functions that were running, the innermost first.
  std::vector<Frame> traceback;
  /// Whether the call was stopped at the limit on instructions, time or nesting.
  bool is_overrun = false;
};

/// A Lua state that keeps to the limits on memory and instructions. It starts empty.
///
/// It also gives each table, function and coroutine a serial number, in order of creation. That
/// stands for the address wherever a script could see one, so that every run is the same.
class Sandbox {
 public:
  using Body = std::function<void(lua_State*)>;
  using LineHook = std::function<void(std::string_view chunk, int line)>;

  /// The name of the chunks of data/script, which tracebacks leave out.
  static constexpr const char* built_in_chunk = "=built-in";

  /// `owner` is for C functions, which get it back from owner_of().
  explicit Sandbox(void* owner);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
  static void* owner_of(lua_State* lua) { return of(lua).owner_; }

  /// Gives what runs from now on `allowances` times the limits, in place of what is left of them.
  /// It must not be called during run().
  void renew_limits(int allowances = 1);
  /// Calls `body` with an empty stack, and catches what it raises. It is the only safe way to use
  /// the state. A C function that leads here again must call enter() first.
  std::optional<LuaError> run(const Body& body);
  /// Notes the coroutine on which a nested run() is to continue.
  void enter(lua_State* lua) { running_ = lua; }
  bool is_running() const { return depth_ > 0; }

  /// Counts work as so many instructions. Raises an error if that passes the limit, after which
  /// every instruction raises it again, so that no script can catch it.
  void charge(lua_State* lua, std::int64_t instructions);
  std::int64_t instructions_left() const { return instructions_left_; }
  bool is_stopped() const { return !stop_reason_.empty(); }
  /// Changes with each renew_limits().
  std::int64_t epoch() const { return epoch_; }

  /// The serial number of the table, function or coroutine at that index.
  std::int64_t serial_of(lua_State* lua, int index) const;
  /// For a table or a Lua function that is being restored.
  static void set_serial(lua_State* lua, int index, std::int64_t serial);
  /// Gives a serial number to a C function that has no upvalues, and so no memory to hold one.
  void name_function(lua_CFunction function, std::string_view name);

  std::int64_t next_serial = 1;
  /// Set it before renew_limits().
  LineHook line_hook;

 private:
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static void hook(lua_State* lua, lua_Debug* event);
  [[noreturn]] void stop(lua_State* lua, std::string reason);
  bool is_out_of_time();

  void* owner_;
  std::size_t bytes_ = 0;
  std::size_t most_bytes_ = 0;
  std::int64_t instructions_left_ = 0;
  int allowances_ = 1;
  std::optional<double> deadline_;
  std::string stop_reason_;
  std::int64_t epoch_ = 0;
  int depth_ = 0;
  std::map<lua_CFunction, std::int64_t> function_serials_;
  lua_State* main_ = nullptr;
  lua_State* running_ = nullptr;
};

inline void push_string(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

/// The string or number at that index. Raises an error for any other value.
inline std::string_view check_string(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

/// Raises an error that names the line of the calling script.
[[noreturn]] void raise(lua_State* lua, std::string_view message);
/// Compiles source text, never bytecode, and pushes its function. Raises a syntax error.
void compile(lua_State* lua, std::string_view code, const char* chunk_name);

}  // namespace civrules::script
