// 32 hosts that keep a running service busy. Each waits for a reply before its next request.
//
//   bench-service ADDRESS PID
//
// The service has the rules of contrib/hosts. In some rounds one more client has it load Freeciv's
// classic again and again. Prints a name and a number a line.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <fstream>
#include <future>
#include <span>
#include <vector>

#include <fmt/core.h>
#include <poll.h>

#include "wire/client_socket.hpp"

namespace {

using namespace civrules;
using Clock = std::chrono::steady_clock;
using Script = std::vector<std::string>;

constexpr int host_count = 32;
constexpr int city_count = 20;
/// The kinds of round take turns, so that a change in the machine's load falls on all.
constexpr int rounds = 20;
constexpr std::chrono::milliseconds round_length(250);

std::string request(std::string_view method, std::string_view params) {
  return fmt::format(R"({{"jsonrpc":"2.0","id":1,"method":"{}","params":{{{}}}}})", method, params);
}

const std::string& checked(const std::string& reply) {
  if (reply.find(R"("result":)") == std::string::npos) {
    throw std::runtime_error("a request failed: " + reply);
  }
  return reply;
}

struct Host {
  explicit Host(const wire::ServiceAddress& address) : link(address) {
    const std::string reply = call("world.new", "");
    const std::string world =
        fmt::format(R"("world":{})", std::stoi(reply.substr(reply.rfind(':') + 1)));
    call("world.add_player", world + R"(,"player":1)");
    for (int city = 0; city < city_count; ++city) {
      call("world.add_city", fmt::format(R"({},"city":{},"owner":1)", world, city));
      work.push_back(request(
          "world.set",
          fmt::format(R"({},"facts":[{{"fact":"city.size","subject":{},"value":{}}},)"
                      R"({{"fact":"player.tech","subject":1,"name":"Sailing","value":{}}}])",
                      world, city, city + 1, city % 2)));
      work.push_back(
          request("world.fire",
                  fmt::format(R"({},"event":"City_Taken","context":{{"city":{}}})", world, city)));
      work.push_back(request("world.take_outcomes", world));
    }
  }

  std::string call(std::string_view method, std::string_view params) {
    link.send(request(method, params));
    return checked(link.receive());
  }

  void send_next(const Script& script) {
    sent_at = Clock::now();
    link.send(script[step++ % script.size()]);
  }

  wire::ClientSocket link;
  Script work;
  Script idle{request("service.ping", "")};
  std::size_t step = 0;
  Clock::time_point sent_at;
};

struct Tally {
  std::vector<double> milliseconds;
  std::chrono::duration<double> elapsed{};
  int outcomes = 0;

  double rate() const { return static_cast<double>(milliseconds.size()) / elapsed.count(); }
  double percentile_99() {
    std::ranges::sort(milliseconds);
    return milliseconds[milliseconds.size() * 99 / 100];
  }
};

void run_round(std::deque<Host>& hosts, Script Host::*script, Tally& tally) {
  const Clock::time_point start = Clock::now();
  std::vector<pollfd> waiting;
  for (Host& host : hosts) {
    host.step = 0;
    host.send_next(host.*script);
    waiting.push_back({host.link.descriptor(), POLLIN});
  }
  for (std::size_t busy = hosts.size(); busy > 0;) {
    poll(waiting.data(), waiting.size(), -1);
    for (std::size_t i = 0; i < hosts.size(); ++i) {
      if (waiting[i].revents == 0) {
        continue;
      }
      Host& host = hosts[i];
      tally.outcomes += checked(host.link.receive()).find("gold.") != std::string::npos ? 1 : 0;
      const Clock::time_point now = Clock::now();
      tally.milliseconds.push_back(
          std::chrono::duration<double, std::milli>(now - host.sent_at).count());
      if (now - start < round_length || host.step % 3 != 0) {
        host.send_next(host.*script);
      } else {
        --busy;
      }
    }
  }
  tally.elapsed += Clock::now() - start;
}

/// Loads a ruleset until it is told to stop, and returns how often it did.
int load_rules(wire::ClientSocket& link, const std::atomic<bool>& is_done) {
  int loads = 0;
  for (; !is_done; ++loads) {
    link.send(request("rules.check", R"("ruleset":"classic")"));
    checked(link.receive());
  }
  return loads;
}

int resident_kib(std::string_view process) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  int kib = 0;
  for (std::string word; status >> word && word != "VmRSS:";) {
  }
  status >> kib;
  return kib;
}

}  // namespace

int main(int argc, char** argv) {
  const std::span words(argv, static_cast<std::size_t>(argc));
  const auto address = words.size() == 3 ? wire::parse_address(words[1]) : std::nullopt;
  if (!address) {
    fmt::print(stderr, "usage: bench-service ADDRESS PID\n");
    return 2;
  }
  std::deque<Host> hosts;
  while (hosts.size() < host_count) {
    hosts.emplace_back(*address);
  }
  Tally work;
  Tally idle;
  Tally beside_loads;
  wire::ClientSocket loader(*address);
  int loads = 0;
  for (int round = 0; round < rounds; ++round) {
    run_round(hosts, &Host::work, work);
    run_round(hosts, &Host::idle, idle);
    std::atomic<bool> is_done = false;
    auto loading = std::async(std::launch::async, [&] { return load_rules(loader, is_done); });
    run_round(hosts, &Host::work, beside_loads);
    is_done = true;
    loads += loading.get();
    if (round == 0) {
      fmt::print("first_kib {}\n", resident_kib(words[2]));
    }
  }
  fmt::print("last_kib {}\nrequests {}\noutcomes {}\n", resident_kib(words[2]),
             work.milliseconds.size(), work.outcomes);
  fmt::print("rate {}\nidle_rate {}\np99 {}\nidle_p99 {}\n", work.rate(), idle.rate(),
             work.percentile_99(), idle.percentile_99());
  fmt::print("loads {}\nloading_p99 {}\n", loads, beside_loads.percentile_99());
}
