// The hosted game: seats, their commands and consoles, and what is pushed to them.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "command/command.hpp"
#include "console/text/layout.hpp"
#include "game/execute.hpp"
#include "service/methods.hpp"
#include "service/seat_console.hpp"
#include "wire/views.hpp"

namespace civrules::service {
namespace {

using namespace std::chrono_literals;
using Params = const Json&;

/// Of the part of the map that one reply holds.
constexpr int longest_map_side = 128;
constexpr auto last_call = 10s;

std::string_view state_name(console::ConsoleState state) {
  using enum console::ConsoleState;
  switch (state) {
    case ready: return "ready";
    case busy: return "busy";
    case waiting: return "waiting";
    case finished: break;
  }
  return "finished";
}

void require(const std::optional<Failure>& refusal) {
  if (refusal) {
    throw RpcError(ErrorCode::refused, "{}", refusal->reason);
  }
}

void require_operator(const Caller& caller) {
  if (caller.role != ClientRole::game_operator) {
    throw RpcError(ErrorCode::not_allowed, "only the operator can do that");
  }
}

/// A seat's `end` is its own `done`; any other word of an author's is for the operator.
command::Order read_command(Params params, const command::Scope& scope, bool is_seat) {
  const auto words = command::split_words(params["command"].get<std::string>());
  const auto read = [&] {
    command::Reader reader(*words);
    if (is_seat && reader.accept_keyword("end")) {
      reader.finish();
      return command::Order{.command = game::EndTurn()};
    }
    for (const command::Verb& verb : command::verbs()) {
      if (is_seat && verb.group == command::Verb::Group::author &&
          reader.accept_keyword(verb.name)) {
        throw RpcError(ErrorCode::not_allowed,
                       "only the operator can edit the game, with game.edit");
      }
    }
    return command::read_order(reader, scope);
  };
  const auto order = words ? command::catch_fault(read) : words.error();
  if (!order) {
    const command::Fault& fault = order.error();
    throw RpcError(ErrorCode::bad_command, "{}{}{}", fault.message, fault.hint.empty() ? "" : "; ",
                   fault.hint);
  }
  return *order;
}

console::ScreenSize size_in(Params params) {
  const console::ScreenSize usual;
  return {std::clamp(params.value("columns", usual.columns), 20, 400),
          std::clamp(params.value("rows", usual.rows), 6, 200)};
}

/// A client in its seat.
struct Guest {
  Caller* caller;
  PlayerId player;
  /// Its messages wait for its console, and are not pushed.
  bool wants_console = false;
  std::unique_ptr<SeatConsole> console;
  /// The revision that it has last looked at; or nothing, if it has been told to look again.
  std::optional<std::uint64_t> seen;

  void notify(std::string_view method, const Json& params) const {
    caller->send(wire::request_message(method, params));
  }
};

class GameMethods : public MethodGroup {
 public:
  GameMethods(HostedGame& hosted, const ServiceSettings& settings)
      : hosted_(hosted), settings_(settings) {}

  void add_methods(Methods& methods) override {
    const auto add = [&](const char* name, auto work) {
      methods[name] = [this, work](Caller& caller, Params params) {
        Json result = (this->*work)(caller, params);
        announce();
        return result;
      };
    };
    add("game.status", &GameMethods::status);
    add("game.join", &GameMethods::join);
    add("game.command", &GameMethods::give_command);
    add("game.view", &GameMethods::view);
    add("game.map", &GameMethods::map);
    add("game.edit", &GameMethods::edit);
    add("game.free_seat", &GameMethods::free_seat);
    add("console.open", &GameMethods::open_console);
    add("console.enter", &GameMethods::enter);
    add("console.proceed", &GameMethods::proceed);
    add("console.complete", &GameMethods::complete);
  }

  void forget(const Caller& caller) override {
    if (const auto guest = std::ranges::find(guests_, &caller, &Guest::caller);
        guest != guests_.end()) {
      const std::string& name = game().name(guest->player);
      guests_.erase(guest);
      tell_consoles(name + " left. The seat is kept.");
      announce();
    }
  }

  void tick() override {
    hosted_.save_read_marks();
    if (!deadline_) {
      return;
    }
    if (Clock::now() >= *deadline_) {
      deadline_.reset();
      tell_consoles("Time is up.");
      if (const std::optional<Failure> failure = hosted_.end_turn()) {
        settings_.log.warning(failure->reason);
      }
    } else if (Clock::now() + last_call >= *deadline_ && std::exchange(owes_last_call_, false)) {
      tell_consoles(fmt::format("The turn ends in {} seconds.", last_call.count()));
    }
    announce();
  }

 private:
  const game::Game& game() const { return hosted_.game(); }

  Guest& guest_of(const Caller& caller) {
    const auto guest = std::ranges::find(guests_, &caller, &Guest::caller);
    if (guest == guests_.end()) {
      throw RpcError(ErrorCode::not_allowed, "this connection has no seat: game.join takes one");
    }
    return *guest;
  }

  SeatConsole& console_of(const Caller& caller) {
    const Guest& guest = guest_of(caller);
    if (!guest.console) {
      throw RpcError(ErrorCode::conflict, "this seat has no console: console.open starts one");
    }
    return *guest.console;
  }

  // What is pushed.

  void unseat(PlayerId player, std::string_view reason) {
    if (const auto guest = std::ranges::find(guests_, player, &Guest::player);
        guest != guests_.end()) {
      guest->notify("game.unseated", {{"reason", reason}});
      guests_.erase(guest);
    }
  }

  static void ask_to_look(Guest& guest) {
    if (std::exchange(guest.seen, std::nullopt)) {
      guest.notify("game.changed", Json::object());
    }
  }

  void tell_consoles(const std::string& text) {
    for (Guest& guest : guests_) {
      if (guest.console) {
        guest.console->console().note(text);
        ask_to_look(guest);
      }
    }
  }

  /// The clock runs only while somebody is there to play.
  void set_clock(bool is_new_turn) {
    if (!settings_.turn_time || guests_.empty() || game().is_over()) {
      deadline_.reset();
    } else if (is_new_turn || !deadline_) {
      deadline_ = Clock::now() + *settings_.turn_time;
      owes_last_call_ = *settings_.turn_time > 2 * last_call;
    }
  }

  /// After anything that may have changed the game.
  void announce() {
    if (!hosted_.has_begun()) {
      return;
    }
    for (const PlayerId player : game().world.players()) {
      if (game().player(player).ai) {
        unseat(player, "the operator has given your seat to the computer");
      }
    }
    const bool is_new_turn = std::exchange(turn_, game().turn()) != game().turn();
    set_clock(is_new_turn);
    for (Guest& guest : guests_) {
      if (!guest.wants_console) {
        for (const game::Message& message : hosted_.take_messages(guest.player)) {
          guest.notify("game.message", wire::json_of(message, game().grid()));
        }
      }
      if (is_new_turn) {
        guest.notify("game.turn", {{"turn", turn_}});
      }
      if (guest.seen != hosted_.revision()) {
        ask_to_look(guest);
      }
    }
  }

  // game.*

  Json status(Caller& /*caller*/, Params /*params*/) {
    if (!hosted_.has_begun()) {
      return nullptr;
    }
    Json json{
        {"ruleset", game().rules().name}, {"turn", game().turn()}, {"over", game().is_over()}};
    const std::vector<PlayerId> awaited = hosted_.awaited();
    Json& seats = json["seats"] = Json::array();
    for (const PlayerId id : game().world.players()) {
      if (!game().player(id).is_barbarian()) {
        seats.push_back({{"player", game().name(id)},
                         {"computer", game().player(id).ai.has_value()},
                         {"free", hosted_.is_free(id)},
                         {"connected", std::ranges::count(guests_, id, &Guest::player) > 0},
                         {"awaited", std::ranges::count(awaited, id) > 0}});
      }
    }
    if (deadline_) {
      json["seconds_left"] =
          std::chrono::ceil<std::chrono::seconds>(*deadline_ - Clock::now()).count();
    }
    return json;
  }

  PlayerId seat_for(Params params) {
    if (!params.contains("token")) {
      const auto claimed = hosted_.claim(params.value("player", ""));
      require(claimed ? std::optional<Failure>() : claimed.error());
      return *claimed;
    }
    const PlayerId player = hosted_.tokens().holder_of(params["token"].get<std::string>());
    if (!game().world.has(player) || game().player(player).ai) {
      throw RpcError(ErrorCode::not_allowed, "no seat of this game has that token");
    }
    return player;
  }

  Json join(Caller& caller, Params params) {
    if (std::ranges::count(guests_, &caller, &Guest::caller) > 0) {
      throw RpcError(ErrorCode::conflict, "this connection has a seat already");
    }
    hosted_.begin();
    announce();
    const PlayerId player = seat_for(params);
    // The old connection may be dead without anyone knowing yet.
    unseat(player, "your seat has been taken up from another connection");
    tell_consoles(game().name(player) + " joined the game.");
    guests_.push_back(
        {&caller, player, params.value("console", false), nullptr, hosted_.revision()});
    settings_.log.info(fmt::format("{} plays {}", caller.name, game().name(player)));
    return {{"player", game().name(player)}, {"token", hosted_.tokens().of(player)}};
  }

  Json give_command(Caller& caller, Params params) {
    const PlayerId player = guest_of(caller).player;
    const command::Scope scope(game::View(game(), player));
    require(hosted_.submit(player, read_command(params, scope, true).command));
    return nullptr;
  }

  Json view(Caller& caller, Params /*params*/) {
    Guest& guest = guest_of(caller);
    guest.seen = hosted_.revision();
    return wire::json_of(game::View(game(), guest.player));
  }

  Json map(Caller& caller, Params params) {
    const PlayerId player = guest_of(caller).player;
    return wire::known_tiles(
        game::View(game(), player), {params.value("x", 0), params.value("y", 0)},
        {params.value("width", longest_map_side), params.value("height", longest_map_side)});
  }

  Json edit(Caller& caller, Params params) {
    require_operator(caller);
    hosted_.begin();
    const command::Order order = read_command(params, command::Scope(game()), false);
    if (!std::holds_alternative<game::AdvanceTurn>(order.command)) {
      require(hosted_.submit(order.actor, order.command));
    } else if (order.times == 1) {
      require(hosted_.end_turn());
    } else {
      throw RpcError(ErrorCode::bad_command, "a served game ends one turn at a time");
    }
    return nullptr;
  }

  Json free_seat(Caller& caller, Params params) {
    require_operator(caller);
    hosted_.begin();
    const auto name = params["player"].get<std::string>();
    const PlayerId player = find_player(game(), name);
    if (!player) {
      throw RpcError(ErrorCode::unknown_name, "no player is named \"{}\"", name);
    }
    require(hosted_.tokens().revoke(player));
    unseat(player, "the operator has freed your seat");
    return nullptr;
  }

  // console.*

  Json screen(const Caller& caller) {
    SeatConsole& seat = console_of(caller);
    guest_of(caller).seen = hosted_.revision();
    return {{"text", seat.take_text()},
            {"prompt", seat.prompt()},
            {"state", state_name(seat.console().state())},
            {"went_well", seat.console().expectations_held()}};
  }

  Json open_console(Caller& caller, Params params) {
    Guest& guest = guest_of(caller);
    SeatConsole::Setup setup{
        .player = guest.player,
        .is_operator = caller.role == ClientRole::game_operator,
        .is_interactive = params.value("interactive", false),
        .size = size_in(params),
        .options = {Colour(params.value("colour", false)), settings_.data_folder + "/help"}};
    if (settings_.turn_time) {
      setup.options.notices.push_back(
          fmt::format("A turn lasts at most {}.", counted(settings_.turn_time->count(), "second")));
    }
    guest.console = std::make_unique<SeatConsole>(hosted_, std::move(setup));
    guest.wants_console = true;
    return screen(caller);
  }

  Json enter(Caller& caller, Params params) {
    console_of(caller).resize(size_in(params));
    console_of(caller).enter(params["line"].get<std::string>());
    return screen(caller);
  }

  Json proceed(Caller& caller, Params params) {
    console_of(caller).resize(size_in(params));
    console_of(caller).proceed();
    return screen(caller);
  }

  Json complete(Caller& caller, Params params) {
    return console_of(caller).console().completions(params["line"].get<std::string>());
  }

  HostedGame& hosted_;
  const ServiceSettings& settings_;
  std::vector<Guest> guests_;
  /// The last that has been announced.
  int turn_ = 0;
  std::optional<Clock::time_point> deadline_;
  bool owes_last_call_ = false;
};

}  // namespace

std::unique_ptr<MethodGroup> game_methods(HostedGame& game, const ServiceSettings& settings) {
  return std::make_unique<GameMethods>(game, settings);
}

}  // namespace civrules::service
