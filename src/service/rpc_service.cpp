#include "service/rpc_service.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/spelling.hpp"
#include "service/tokens.hpp"

namespace civrules::service {
namespace {

constexpr std::string_view login = "service.login";
/// No spelling is suggested for a method name longer than this.
constexpr std::size_t longest_name = 64;

/// The object's member with this key, or null.
Json* member(Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() ? &*found : nullptr;
}

/// Whether the value may be a request's id. parse_message() keeps some numbers as binary values.
bool is_id(const Json& id) {
  return id.is_string() || id.is_number() || id.is_null() || id.is_binary();
}

/// Why the value is not a well-formed request. Empty if it is one.
std::string_view why_not_a_request(Json& request) {
  if (!request.is_object()) {
    return "a request must be an object";
  }
  const Json* version = member(request, "jsonrpc");
  if (version == nullptr || !version->is_string() ||
      version->get_ref<const std::string&>() != "2.0") {
    return R"(a request must have "jsonrpc": "2.0")";
  }
  if (const Json* method = member(request, "method"); method == nullptr || !method->is_string()) {
    return R"(a request must have a string as its "method")";
  }
  if (const Json* params = member(request, "params"); params && !params->is_structured()) {
    return R"("params" must be an object or an array)";
  }
  const Json* id = member(request, "id");
  return id != nullptr && !is_id(*id) ? R"("id" must be a string, a number or null)" : "";
}

}  // namespace

RpcService::RpcService(const ServiceSettings& settings, HostedGame& game)
    : settings_(settings),
      schema_(settings.data_folder + "/openrpc.json"),
      groups_{world_methods(settings), game_methods(game, settings)} {
  methods_["rpc.discover"] = [this](RpcCaller&, const Json&) { return schema_.document(); };
  methods_["service.ping"] = [](RpcCaller&, const Json&) { return Json(); };
  methods_[std::string(login)] = [this](RpcCaller& caller, const Json& params) {
    return log_in(caller, params["token"].get<std::string>());
  };
  for (const auto& group : groups_) {
    group->add_methods(methods_);
  }
  if (!std::ranges::equal(schema_.methods(), methods_, {}, {}, &RpcMethods::value_type::first)) {
    throw std::runtime_error(settings.data_folder + "/openrpc.json is of another release");
  }
}

Json RpcService::log_in(RpcCaller& caller, const std::string& token) const {
  if (token_matches(token, settings_.operator_token)) {
    caller.role = ClientRole::game_operator;
  } else if (token_matches(token, settings_.token)) {
    caller.role = std::max(caller.role, ClientRole::user);
  } else {
    settings_.log.info(caller.name + " gave a wrong token");
    throw RpcError(RpcErrorCode::not_allowed, "that is not a token of this service");
  }
  return {{"operator", caller.role == ClientRole::game_operator}};
}

const RpcMethod& RpcService::checked_method(const RpcCaller& caller, const std::string& name,
                                            Json& params) const {
  const auto method = methods_.find(name);
  if (method == methods_.end()) {
    const auto near =
        name.size() <= longest_name ? closest_name(name, schema_.methods()) : std::nullopt;
    throw RpcError(RpcErrorCode::method_not_found, "there is no method \"{}\"; {}", name,
                   near ? fmt::format("did you mean \"{}\"?", *near) : "rpc.discover lists them");
  }
  if (caller.role == ClientRole::anonymous && name != login) {
    throw RpcError(RpcErrorCode::not_allowed,
                   "this service needs its token: give --token, or call {}", login);
  }
  schema_.check(name, params);
  return method->second;
}

std::unique_lock<std::mutex> RpcService::lock_for(std::string_view method) {
  for (const auto& group : groups_) {
    if (std::unique_lock lock = group->lock_for(method)) {
      return lock;
    }
  }
  return {};
}

void RpcService::answer(RpcCaller& caller, Json& request, const ReplyHandler& reply,
                        const RpcError* refusal) {
  const Json* id = member(request, "id");
  if (const std::string_view reason = why_not_a_request(request); !reason.empty()) {
    return reply(error_message(id != nullptr && is_id(*id) ? *id : Json(),
                               RpcError(RpcErrorCode::invalid_request, "{}", reason)));
  }
  const auto fail = [&](const RpcError& error) {
    if (id != nullptr) {
      reply(error_message(*id, error));
    }
  };
  if (refusal != nullptr) {
    return fail(*refusal);
  }
  const auto& method = request["method"].get_ref<const std::string&>();
  try {
    const RpcMethod& handler = checked_method(caller, method, request["params"]);
    // A notification of a later change must not overtake the reply.
    const std::unique_lock lock = lock_for(method);
    const Json result = handler(caller, request["params"]);
    if (id != nullptr) {
      reply(wire::result_message(*id, result));
    }
  } catch (const RpcError& error) {
    fail(error);
  } catch (const std::exception& error) {
    settings_.log.warning(fmt::format("{} failed for {}: {}", method, caller.name, error.what()));
    fail(RpcError(RpcErrorCode::internal_error, "{}", error.what()));
  }
}

bool RpcService::reserve_memory(std::size_t bytes) {
  const bool fits = (reserved_bytes_ += bytes) <= states_in_transit_bytes;
  release_memory(fits ? 0 : bytes);
  return fits;
}

void RpcService::forget(const RpcCaller& caller) {
  for (const auto& group : groups_) {
    group->forget(caller);
  }
}

void RpcService::tick() {
  for (const auto& group : groups_) {
    group->tick();
  }
}

}  // namespace civrules::service
