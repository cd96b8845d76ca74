#include "cli/games/service_client.hpp"

#include <nlohmann/json.hpp>

namespace civrules::cli {

void disconnect_on_malformed_reply(const std::function<void()>& read) {
  try {
    read();
  } catch (const wire::Json::exception&) {
    throw wire::ConnectionError("what answers there is not a civrules service");
  }
}

void ServiceClient::start_call(std::string_view method, const wire::Json& params) {
  socket_.send(wire::request_message(method, params, ++last_id_));
}

void ServiceClient::await_notification() {
  handle_message(socket_.receive());
}

std::optional<wire::Json> ServiceClient::take_result() {
  while (const std::optional<std::string> line = socket_.take_received()) {
    if (std::optional<wire::Json> result = handle_message(*line)) {
      return result;
    }
  }
  return std::nullopt;
}

std::optional<wire::Json> ServiceClient::handle_message(const std::string& line) {
  wire::Json message = wire::parse_message(line);
  if (message.contains("error")) {
    const wire::Json& error = message["error"];
    throw wire::RpcError(error.at("code").get<wire::RpcErrorCode>(), "{}",
                         error.at("message").get<std::string>());
  }
  if (message.contains("result")) {
    return std::optional<wire::Json>(std::in_place, std::move(message["result"]));
  }
  if (message.at("method") == "game.unseated") {
    throw wire::ConnectionError(message.at("params").at("reason").get<std::string>());
  }
  was_notified_ = true;
  return std::nullopt;
}

wire::Json ServiceClient::call(std::string_view method, const wire::Json& params) {
  start_call(method, params);
  while (true) {
    if (std::optional<wire::Json> result = handle_message(socket_.receive())) {
      return std::move(*result);
    }
  }
}

void ServiceClient::log_in(const std::string& token) {
  disconnect_on_malformed_reply([&] { call("service.login", {{"token", token}}); });
}

SeatCredentials ServiceClient::join(const SeatCredentials& wanted) {
  wire::Json params{{"console", true}};
  if (!wanted.token.empty()) {
    params["token"] = wanted.token;
  } else if (!wanted.player.empty()) {
    params["player"] = wanted.player;
  }
  SeatCredentials taken;
  disconnect_on_malformed_reply([&] {
    const wire::Json seat = call("game.join", params);
    taken = {seat.at("player").get<std::string>(), seat.at("token").get<std::string>()};
  });
  return taken;
}

}  // namespace civrules::cli
