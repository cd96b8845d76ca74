#include <nlohmann/json.hpp>

#include "fuzz/support.hpp"
#include "service/client_session.hpp"
#include "service/hosted_game.hpp"

namespace civrules::fuzz {

/// All that one client sends to a service. Every reply must be one line of JSON.
void try_input(std::string_view input) {
  const auto say_nothing = [](std::string_view) {};
  const service::ServiceSettings settings{
      .rules = {.ruleset = "rules", .data_path = {source_folder() + "/contrib/hosts"}},
      .data_folder = source_folder() + "/data",
      .log = {say_nothing, say_nothing},
      .max_tiles = 4096};
  service::HostedGame game(settings, [] { return service::HostedGame::Start{{small_game()}}; });
  service::RpcService service(settings, game);
  service::ClientSession client(
      service, {"fuzzer", service::ClientRole::user,
                [](std::string_view reply) { insist(wire::Json::accept(reply), reply); }});
  client.receive(input);
  while (client.work() && !client.has_sent_http()) {
  }
}

}  // namespace civrules::fuzz
