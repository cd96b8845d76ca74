#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json_fwd.hpp>

#include "base/limits.hpp"
#include "messages/statement.hpp"

// JSON-RPC 2.0, one message a line.

namespace civrules::wire {

using Json = nlohmann::json;

/// The limit on the length of a message.
inline constexpr std::size_t message_bytes = 4 * limits::mebibyte;
/// A message that holds saved world states may exceed that limit by this much.
inline constexpr std::size_t state_bytes = limits::save_bytes;

/// The first five are the specification's. data/openrpc.json describes them all.
enum class RpcErrorCode : int {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,

  not_allowed = 1,
  over_limit = 2,
  unknown_name = 3,
  unknown_id = 4,
  out_of_range = 5,
  conflict = 6,
  busy = 7,
  bad_rules = 8,
  bad_state = 9,
  runaway = 10,
  bad_command = 11,
  refused = 12,
  missing_fact = 13,
};

/// A JSON-RPC error. A method throws it, and the service sends it as the reply.
class RpcError : public std::runtime_error {
 public:
  template <class... Args>
  RpcError(RpcErrorCode code, fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)), code_(code) {}

  /// The game's refusal of a command.
  explicit RpcError(const Statement& refusal)
      : std::runtime_error(refusal.text), code_(RpcErrorCode::refused), refusal_(refusal) {}

  const std::optional<Statement>& refusal() const { return refusal_; }
  RpcErrorCode code() const { return code_; }

  /// The index of the item of a list that was at fault. Those before it have taken effect.
  std::optional<std::size_t> index;

 private:
  RpcErrorCode code_;
  std::optional<Statement> refusal_;
};

/// Throws an RpcError unless the line is one JSON value, nested no deeper than the limit. A
/// request's id that is a number, and not a plain unsigned one, is kept as a binary value that
/// holds its spelling, so that it comes back unchanged.
Json parse_message(std::string_view line);

/// Whether this part of a message contains the start of a world state, as `world.save` gives it.
bool has_state(std::string_view text);
/// How many bytes of the message such states take.
std::size_t bytes_in_states(std::string_view line);
/// How long the state is in a message, even one that escapes every character beyond ASCII.
std::size_t length_in_message(std::string_view state);

// Each of these gives a message as valid UTF-8, with no line feed.

std::string result_message(const Json& id, const Json& result);
std::string error_message(const Json& id, const RpcError& error);
/// An error with a null id, for when there is no request to answer.
std::string error_message(const RpcError& error);
/// Without an id, it is a notification.
std::string request_message(std::string_view method, const Json& params,
                            std::optional<int> id = std::nullopt);

}  // namespace civrules::wire
