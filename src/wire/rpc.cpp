#include "wire/rpc.hpp"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "wire/statement_json.hpp"

namespace civrules::wire {
namespace {

/// An error may quote what it was sent, which may be huge.
constexpr std::size_t max_error_bytes = 1000;

std::string text_of(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// How the JSON string of a world's state begins.
constexpr std::string_view state_opening = "\"civrules-state\\";

std::string text_of_id(const Json& id) {
  return id.is_binary() ? std::string(id.get_binary().begin(), id.get_binary().end()) : text_of(id);
}

/// Calls `visit` with each string, in its quotes, and each comma and bracket between the strings;
/// and with the number of brackets that are open after it. The line need not be JSON.
void scan(std::string_view line, auto visit) {
  int depth = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::size_t start = at;
    switch (line[at]) {
      case '"':
        for (++at; at < line.size() && line[at] != '"';) {
          at += line[at] == '\\' ? 2 : 1;
        }
        break;
      case '[':
      case '{': ++depth; break;
      case ']':
      case '}': --depth; break;
      case ',': break;
      default: continue;
    }
    visit(line.substr(start, at + 1 - start), depth);
  }
}

/// Values are copied and printed by recursion, so a deep one must not be built at all. Nor must
/// very many, as each takes dozens of times the memory of its text.
void check_nesting_and_size(std::string_view line) {
  constexpr int most_values = 3'000'000;
  int values = 0;
  scan(line, [&](std::string_view token, int depth) {
    if ((token[0] == ',' || token[0] == '[' || token[0] == '{') && ++values > most_values) {
      throw RpcError(RpcErrorCode::invalid_request,
                     "the message has more values than the limit of {}", most_values);
    }
    if (depth > limits::nesting_depth) {
      throw RpcError(RpcErrorCode::invalid_request,
                     "the message is nested deeper than the limit of {}", limits::nesting_depth);
    }
  });
}

/// Whether parsing may have changed its id, as by rounding 1e2 or an integer beyond 64 bits.
bool has_inexact_id(const Json& request) {
  const auto id = request.find("id");
  return id != request.end() && id->is_number() && !id->is_number_unsigned();
}

/// Replaces each id that parsing may have changed with a binary value that holds its text.
void preserve_numeric_ids(std::string_view line, Json& message) {
  const bool is_batch = message.is_array();
  if (is_batch ? std::ranges::none_of(message, has_inexact_id) : !has_inexact_id(message)) {
    return;
  }
  std::map<std::size_t, std::string_view> spellings;
  std::size_t index = 0;
  scan(line, [&](std::string_view token, int depth) {
    index += is_batch && depth == 1 && token == "," ? 1 : 0;
    if (depth == (is_batch ? 2 : 1) && token == R"("id")") {
      const std::string_view rest = trim({token.end(), line.end()});
      if (rest.starts_with(':')) {
        spellings[index] = trim(rest.substr(1, rest.find_first_of(",}") - 1));
      }
    }
  });
  for (const auto& [position, spelling] : spellings) {
    Json& request = is_batch ? message[position] : message;
    // Of two members named "id", the parser may have kept another.
    if (has_inexact_id(request) && Json::parse(spelling, nullptr, false) == request["id"]) {
      request["id"] = Json::binary({spelling.begin(), spelling.end()});
    }
  }
}

}  // namespace

Json parse_message(std::string_view line) {
  check_nesting_and_size(line);
  // The parser would take a NUL byte for the end of the input.
  if (const std::size_t zero = line.find('\0'); zero != std::string_view::npos) {
    throw RpcError(RpcErrorCode::parse_error, "this is not JSON: byte {} is zero", zero + 1);
  }
  try {
    Json message = Json::parse(line);
    preserve_numeric_ids(line, message);
    return message;
  } catch (const Json::exception& fault) {
    const std::string_view text = fault.what();
    throw RpcError(RpcErrorCode::parse_error, "this is not JSON: {}",
                   text.substr(text.find("] ") + 2));
  }
}

bool has_state(std::string_view text) {
  return text.find(state_opening) != std::string_view::npos;
}

std::size_t bytes_in_states(std::string_view line) {
  std::size_t bytes = 0;
  scan(line, [&](std::string_view token, int) {
    bytes += token.starts_with(state_opening) ? token.size() : 0;
  });
  return bytes;
}

std::size_t length_in_message(std::string_view state) {
  return Json(state).dump(-1, ' ', true, Json::error_handler_t::replace).size();
}

std::string result_message(const Json& id, const Json& result) {
  return R"({"jsonrpc":"2.0","id":)" + text_of_id(id) + R"(,"result":)" + text_of(result) + '}';
}

std::string error_message(const Json& id, const RpcError& error) {
  Json body;
  body["code"] = static_cast<int>(error.code());
  body["message"] = printable(cut_to(error.what(), max_error_bytes));
  if (error.index) {
    body["data"]["index"] = *error.index;
  }
  if (error.refusal()) {
    body["data"].update(json_of(*error.refusal()));
  }
  return R"({"jsonrpc":"2.0","id":)" + text_of_id(id) + R"(,"error":)" + text_of(body) + '}';
}

std::string error_message(const RpcError& error) {
  return error_message(nullptr, error);
}

std::string request_message(std::string_view method, const Json& params, std::optional<int> id) {
  return fmt::format(R"({{"jsonrpc":"2.0",{}"method":"{}","params":{}}})",
                     id ? fmt::format(R"("id":{},)", *id) : "", method, text_of(params));
}

}  // namespace civrules::wire
