#include "script/lua/sandbox.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <ctime>
#include <new>
#include <utility>

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/utf8.hpp"

namespace civrules::script {
namespace {

constexpr int instructions_per_hook = 1000;
/// A refused allocation sets off a full collection, which takes about as long as this.
constexpr std::int64_t cost_of_refusal = 5'000'000;
constexpr std::size_t string_bytes_per_instruction = 16;
/// Lua shares shorter strings, so whether it allocates one depends on the garbage collector.
constexpr std::size_t shortest_charged_string = 256;
constexpr std::size_t most_frames = 12;
constexpr std::size_t longest_message = 1000;

/// Comes before each block of Lua's memory.
struct alignas(std::max_align_t) BlockHeader {
  std::int64_t serial;
};

/// Lua's pointer to a table or a closure is that to its block.
BlockHeader* header_of(const void* block) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): lua_topointer() adds the const.
  return static_cast<BlockHeader*>(const_cast<void*>(block)) - 1;
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

struct ProtectedCall {
  const Sandbox::Body& body;
  LuaError error;
};

int call_body(lua_State* lua) {
  const auto* call = static_cast<const ProtectedCall*>(lua_touserdata(lua, 1));
  lua_pop(lua, 1);
  call->body(lua);
  return 0;
}

/// The message handler. It leaves the error as it is.
int record_traceback(lua_State* lua) {
  auto& frames =
      static_cast<ProtectedCall*>(lua_touserdata(lua, lua_upvalueindex(1)))->error.traceback;
  lua_Debug frame;
  for (int level = 1; frames.size() < most_frames && lua_getstack(lua, level, &frame) != 0;
       ++level) {
    lua_getinfo(lua, "Sln", &frame);
    if (frame.currentline > 0 && std::string_view(frame.source) != Sandbox::built_in_chunk) {
      frames.push_back(
          {frame.short_src, frame.currentline, frame.name != nullptr ? frame.name : ""});
    }
  }
  return 1;
}

std::string message_on_top(lua_State* lua) {
  if (lua_type(lua, -1) != LUA_TSTRING) {
    return fmt::format("the error raised is a {}, and not a message", luaL_typename(lua, -1));
  }
  std::string_view text = cut_to(check_string(lua, -1), longest_message);
  // A place in data/script would mean nothing to the author.
  if (text.starts_with(Sandbox::built_in_chunk + 1) && text.find(": ") != std::string_view::npos) {
    text.remove_prefix(text.find(": ") + 2);
  }
  return text == "not enough memory"
             ? fmt::format("the scripts have reached their limit of {} MiB of memory",
                           limits::script_bytes / limits::mebibyte)
             : std::string(text);
}

}  // namespace

Sandbox::Sandbox(void* owner)
    : owner_(owner), most_bytes_(limits::script_bytes), main_(lua_newstate(allocate, this)) {
  if (main_ == nullptr) {
    throw std::bad_alloc();
  }
  *static_cast<Sandbox**>(lua_getextraspace(main_)) = this;
  renew_limits();
}

Sandbox::~Sandbox() {
  lua_close(main_);
}

/// For a new block, `old_size` is the type of the object that it is for.
void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  const std::size_t held = block != nullptr ? old_size + sizeof(BlockHeader) : 0;
  BlockHeader* header = block != nullptr ? header_of(block) : nullptr;
  if (size == 0) {
    sandbox.bytes_ -= held;
    std::free(header);  // NOLINT(cppcoreguidelines-no-malloc): Lua's interface is realloc's.
    return nullptr;
  }
  const std::size_t wanted = size + sizeof(BlockHeader);
  if (wanted > held && sandbox.bytes_ - held + wanted > sandbox.most_bytes_) {
    sandbox.instructions_left_ -= cost_of_refusal;
    return nullptr;
  }
  // NOLINTNEXTLINE(cppcoreguidelines-no-malloc)
  header = static_cast<BlockHeader*>(std::realloc(header, wanted));
  if (header == nullptr) {
    return nullptr;
  }
  sandbox.bytes_ += wanted - held;
  const std::size_t type = block == nullptr ? old_size : LUA_TNIL;
  if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD) {
    header->serial = sandbox.next_serial++;
  } else if (type == LUA_TSTRING && size >= shortest_charged_string) {
    sandbox.instructions_left_ -= static_cast<std::int64_t>(size / string_bytes_per_instruction);
  }
  return header + 1;
}

void Sandbox::hook(lua_State* lua, lua_Debug* event) {
  Sandbox& sandbox = of(lua);
  if (event->event == LUA_HOOKCOUNT) {
    sandbox.charge(lua, instructions_per_hook);
  } else if (sandbox.line_hook && lua_getinfo(lua, "S", event) != 0) {
    sandbox.line_hook(event->source + 1, event->currentline);
  }
}

void Sandbox::renew_limits(int allowances) {
  allowances_ = allowances;
  most_bytes_ = limits::script_bytes * static_cast<std::size_t>(allowances);
  instructions_left_ = limits::script_instructions * allowances;
  deadline_.reset();
  stop_reason_.clear();
  ++epoch_;
  lua_sethook(main_, hook, LUA_MASKCOUNT | (line_hook ? LUA_MASKLINE : 0), instructions_per_hook);
}

std::optional<LuaError> Sandbox::run(const Body& body) {
  lua_State* lua = depth_ > 0 ? running_ : main_;
  if (!is_stopped() &&
      (depth_ > limits::nested_signals || lua_checkstack(lua, LUA_MINSTACK) == 0)) {
    stop_reason_ = fmt::format("signals are nested beyond the limit of {}", limits::nested_signals);
    lua_sethook(lua, hook, LUA_MASKCOUNT, 1);
  }
  if (is_stopped()) {
    return LuaError{stop_reason_, {}, true};
  }
  ProtectedCall call{body};
  const int top = lua_gettop(lua);
  // The message handler is no script's, so it may not fail for memory, nor take a serial number.
  const std::size_t most_bytes = std::exchange(most_bytes_, SIZE_MAX);
  lua_pushlightuserdata(lua, &call);
  lua_pushcclosure(lua, record_traceback, 1);
  --next_serial;
  most_bytes_ = most_bytes;
  lua_pushcfunction(lua, call_body);
  lua_pushlightuserdata(lua, &call);
  ++depth_;
  const bool has_failed = lua_pcall(lua, 1, 0, top + 1) != LUA_OK;
  --depth_;
  running_ = lua;
  if (has_failed) {
    call.error.is_overrun = is_stopped();
    call.error.message = is_stopped() ? stop_reason_ : message_on_top(lua);
  }
  lua_settop(lua, top);
  return has_failed ? std::optional(std::move(call.error)) : std::nullopt;
}

bool Sandbox::is_out_of_time() {
  const double now = thread_seconds();
  deadline_ = deadline_.value_or(now + limits::script_seconds * allowances_);
  return now > *deadline_;
}

void Sandbox::charge(lua_State* lua, std::int64_t instructions) {
  instructions_left_ -= std::clamp<std::int64_t>(instructions, 0, INT32_MAX);
  if (is_stopped()) {
    stop(lua, stop_reason_);
  }
  if (instructions_left_ < 0) {
    stop(lua,
         fmt::format("it has passed the limit of {} instructions", limits::script_instructions));
  }
  if (instructions >= instructions_per_hook && is_out_of_time()) {
    stop(lua, fmt::format("it has passed the limit of {} seconds", limits::script_seconds));
  }
}

void Sandbox::stop(lua_State* lua, std::string reason) {
  stop_reason_ = std::move(reason);
  lua_sethook(lua, hook, LUA_MASKCOUNT, 1);
  raise(lua, stop_reason_);
}

std::int64_t Sandbox::serial_of(lua_State* lua, int index) const {
  if (lua_State* thread = lua_tothread(lua, index)) {
    return thread == main_ ? 0 : header_of(lua_getextraspace(thread))->serial;
  }
  if (const lua_CFunction function = lua_tocfunction(lua, index)) {
    if (lua_getupvalue(lua, index, 1) == nullptr) {
      const auto found = function_serials_.find(function);
      return found != function_serials_.end() ? found->second : 0;
    }
    lua_pop(lua, 1);
  }
  return header_of(lua_topointer(lua, index))->serial;
}

void Sandbox::set_serial(lua_State* lua, int index, std::int64_t serial) {
  if (lua_istable(lua, index) || (lua_isfunction(lua, index) && lua_iscfunction(lua, index) == 0)) {
    header_of(lua_topointer(lua, index))->serial = serial;
  }
}

void Sandbox::name_function(lua_CFunction function, std::string_view name) {
  function_serials_[function] = static_cast<std::int64_t>(mix(0, name) >> 1U);
}

void raise(lua_State* lua, std::string_view message) {
  lua_Debug frame;
  int level = 0;
  while (lua_getstack(lua, level, &frame) != 0 && lua_getinfo(lua, "Sl", &frame) != 0 &&
         (frame.currentline < 0 || std::string_view(frame.source) == Sandbox::built_in_chunk)) {
    ++level;
  }
  luaL_where(lua, level);
  push_string(lua, message);
  lua_concat(lua, 2);
  lua_error(lua);
  std::abort();
}

void compile(lua_State* lua, std::string_view code, const char* chunk_name) {
  if (luaL_loadbufferx(lua, code.data(), code.size(), chunk_name, "t") != LUA_OK) {
    lua_error(lua);
  }
}

}  // namespace civrules::script
