#include "cli/connect.hpp"

#include <filesystem>
#include <fstream>
#include <set>

#include <sys/file.h>

#include "cli/folders.hpp"
#include "cli/game_to_play.hpp"
#include "cli/output.hpp"
#include "service/tokens.hpp"
#include "wire/remote_game.hpp"

namespace civrules::cli {
namespace {

namespace fs = std::filesystem;

/// The tickets of the user's seats at one address: a file for each, named after its player. The one
/// in use is locked, so that a second console of the same user takes another seat.
class Wallet {
 public:
  explicit Wallet(wire::Address address) {
    if (address.is_unix()) {
      address.path = fs::absolute(address.path).lexically_normal();
    }
    folder_ = fs::path(users_data_folder()) / "seats" / file_name_for(address.text());
  }

  /// Comes back to one of the seats; to `player`'s, unless that is empty.
  std::optional<wire::Ticket> rejoin(wire::RemoteGame& game, const std::string& player) {
    std::error_code ignored;
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder_, ignored), {})) {
      wire::Ticket ticket;
      std::ifstream(path) >> ticket.token;
      // Whoever names a seat means it, even if a console that hangs still has it.
      if (ticket.token.empty() || (player.empty() ? !lock(path) : path != path_for(player))) {
        continue;
      }
      try {
        return game.join(ticket);
      } catch (const wire::Error& error) {
        // That ticket is for another game, which may be served here again some day.
        if (error.code() != wire::ErrorCode::not_allowed) {
          throw;
        }
      }
    }
    return std::nullopt;
  }

  game::Verdict keep(const wire::Ticket& ticket) {
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    const fs::path path = path_for(ticket.player);
    game::Verdict failure = service::write_secret(path, ticket.token + "\n");
    lock(path);
    return failure;
  }

 private:
  static std::string file_name_for(std::string_view text) {
    constexpr std::size_t longest = 200;
    std::string name;
    for (const char letter : lower_case(text)) {
      const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
      name += is_plain ? std::string(1, letter)
                       : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return name.substr(name.size() - std::min(name.size(), longest));
  }

  fs::path path_for(const std::string& player) const { return folder_ / file_name_for(player); }

  bool lock(const fs::path& path) {
    locked_.reset(std::fopen(path.c_str(), "r"));
    return locked_ && flock(fileno(locked_.get()), LOCK_EX | LOCK_NB) == 0;
  }

  fs::path folder_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> locked_{nullptr, std::fclose};
};

void take_seat(wire::RemoteGame& game, Wallet& wallet, const wire::Ticket& wanted) {
  const auto kept = wanted.token.empty() ? wallet.rejoin(game, wanted.player) : std::nullopt;
  const wire::Ticket ticket = kept ? *kept : game.join(wanted);
  if (const game::Verdict failure = wallet.keep(ticket)) {
    print_note(fmt::format("{} To come back you will need: --seat-token {}", failure->reason,
                           printable(ticket.token)));
  }
}

}  // namespace

wire::Address address_in(const std::string& text, const Option& option, const Choices& choices) {
  const auto address = wire::parse_address(text);
  if (!address) {
    choices.refuse(option, fmt::format("\"{}\" is not HOST:PORT or unix:PATH", text));
  }
  return *address;
}

Status play_served_game(const Choices& choices, const std::string& player) {
  for (const Option& local :
       {option::ruleset, option::plugin, option::seed, option::players, option::size, option::level,
        option::set, option::nation, option::game, option::resume, option::save, option::no_save}) {
    if (choices.is_on_command_line(local)) {
      choices.refuse(local, "with --connect, that is for whoever serves the game to choose");
    }
  }
  const wire::Address address =
      address_in(*choices.text(option::connect), option::connect, choices);
  wire::RemoteGame game(address);
  if (const auto token = choices.text(option::token)) {
    game.log_in(*token);
  }
  Wallet wallet(address);
  take_seat(game, wallet, {player, choices.text(option::seat_token).value_or("")});

  const std::string way_back = "civrules play --connect " + address.text();
  try {
    const bool went_well =
        game.play(*console::open_terminal(stdin, stdout), colour_for(stdout, choices));
    if (is_terminal(stdin)) {
      print_note("your seat is kept; come back with: " + way_back);
    }
    return went_well ? Status::success : Status::bad_input;
  } catch (const wire::Disconnected& lost) {
    throw Failure(Status::bad_input, fmt::format("{}; come back with: {}", lost.what(), way_back));
  }
}

}  // namespace civrules::cli
