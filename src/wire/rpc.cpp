#include "wire/rpc.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace civrules::wire {
namespace {

/// An error may quote what it was sent, which may be huge.
constexpr std::size_t longest_complaint = 1000;

std::string text_of(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Values are copied and printed by recursion, so a deep one must not be built at all.
void check_nesting(std::string_view line) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (letter == '"') {
      in_string = !in_string;
    } else if (in_string) {
      at += letter == '\\' ? 1 : 0;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if ((letter == '[' || letter == '{') && ++depth > limits::nesting_depth) {
      throw Error(ErrorCode::invalid_request, "the message is nested deeper than the limit of {}",
                  limits::nesting_depth);
    }
  }
}

}  // namespace

Json parse_message(std::string_view line) {
  check_nesting(line);
  // The parser would take it for the end.
  if (const std::size_t zero = line.find('\0'); zero != std::string_view::npos) {
    throw Error(ErrorCode::parse_error, "this is not JSON: byte {} is zero", zero + 1);
  }
  try {
    return Json::parse(line);
  } catch (const Json::exception& fault) {
    const std::string_view text = fault.what();
    throw Error(ErrorCode::parse_error, "this is not JSON: {}", text.substr(text.find("] ") + 2));
  }
}

std::string result_message(const Json& id, const Json& result) {
  return R"({"jsonrpc":"2.0","id":)" + text_of(id) + R"(,"result":)" + text_of(result) + '}';
}

std::string error_message(const Json& id, const Error& error) {
  Json body;
  body["code"] = static_cast<int>(error.code());
  body["message"] = printable(std::string_view(error.what()).substr(0, longest_complaint));
  if (error.index) {
    body["data"]["index"] = *error.index;
  }
  return R"({"jsonrpc":"2.0","id":)" + text_of(id) + R"(,"error":)" + text_of(body) + '}';
}

std::string error_message(const Error& error) {
  return error_message(nullptr, error);
}

std::string request_message(std::string_view method, const Json& params, std::optional<int> id) {
  return fmt::format(R"({{"jsonrpc":"2.0",{}"method":"{}","params":{}}})",
                     id ? fmt::format(R"("id":{},)", *id) : "", method, text_of(params));
}

}  // namespace civrules::wire
