// The `game.*`, `console.*` and `screen.*` methods, and the notifications that seated clients are
// sent.

#include <algorithm>
#include <mutex>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "command/command.hpp"
#include "console/text/layout.hpp"
#include "game/execute.hpp"
#include "service/rpc_methods.hpp"
#include "service/seat_console.hpp"
#include "service/seat_screen.hpp"
#include "wire/views.hpp"

namespace civrules::service {
namespace {

using namespace std::chrono_literals;
using RpcParams = const Json&;

/// The largest width and height, in tiles, of a `game.map` reply.
constexpr int max_map_side = 128;
/// How long before a turn's deadline the consoles are warned.
constexpr auto deadline_warning_time = 10s;

void throw_if_refused(const std::optional<Failure>& failure) {
  if (failure) {
    throw RpcError(RpcErrorCode::refused, "{}", failure->reason);
  }
}

void throw_if_refused(const std::optional<game::Refusal>& refusal) {
  if (refusal) {
    throw RpcError(*refusal);
  }
}

void require_operator(const RpcCaller& caller) {
  if (caller.role != ClientRole::game_operator) {
    throw RpcError(RpcErrorCode::not_allowed, "only the operator can do that");
  }
}

/// Parses the `command` parameter. From a seat, `end` ends only that player's turn, and the other
/// editing commands are refused.
command::IssuedCommand read_command(RpcParams params, const command::SubjectNameResolver& scope,
                                    bool is_seat) {
  const auto words = command::split_words(params["command"].get<std::string>());
  const auto read = [&] {
    command::WordReader reader(*words);
    if (is_seat && reader.accept_keyword("end")) {
      reader.finish();
      return command::IssuedCommand{.command = game::EndTurn()};
    }
    for (const command::CommandVerb& verb : command::verbs()) {
      if (is_seat && verb.group == command::CommandVerb::Group::author &&
          reader.accept_keyword(verb.name)) {
        throw RpcError(RpcErrorCode::not_allowed,
                       "only the operator can edit the game, with game.edit");
      }
    }
    return command::read_issued_command(reader, scope);
  };
  const auto order = words ? command::catch_parse_error(read) : words.error();
  if (!order) {
    const command::CommandParseError& fault = order.error();
    throw RpcError(RpcErrorCode::bad_command, "{}{}{}", fault.message,
                   fault.hint.empty() ? "" : "; ", fault.hint);
  }
  return *order;
}

console::ScreenSize screen_size_in(RpcParams params) {
  const console::ScreenSize defaults;
  return {std::clamp(params.value("columns", defaults.columns), 20, 400),
          std::clamp(params.value("rows", defaults.rows), 6, 200)};
}

/// A client that has joined the game as a player.
struct SeatedClient {
  RpcCaller* caller;
  PlayerId player;
  /// If set, the player's messages are left for its console, and are not sent as `game.message`.
  bool wants_console = false;
  /// At most one of these two is set.
  std::unique_ptr<SeatConsole> console;
  std::unique_ptr<SeatScreen> screen;
  /// The revision that the client last fetched. Nothing if it has been sent `game.changed` since.
  std::optional<std::uint64_t> seen_revision;

  void notify(std::string_view method, const Json& params) const {
    caller->send(wire::request_message(method, params));
  }
};

class GameMethods : public RpcMethodGroup {
 public:
  GameMethods(HostedGame& hosted, const ServiceSettings& settings)
      : settings_(settings), hosted_(hosted) {}

  void add_methods(RpcMethods& methods) override {
    const auto add = [&](const char* name, auto handler) {
      methods[name] = [this, handler](RpcCaller& caller, RpcParams params) {
        Json result = (this->*handler)(caller, params);
        push_updates();
        return result;
      };
      locking_methods_.insert(name);
    };
    methods["game.status"] = [this](RpcCaller&, RpcParams) { return status(); };
    add("game.join", &GameMethods::join);
    add("game.command", &GameMethods::submit_command);
    add("game.say", &GameMethods::say);
    add("game.view", &GameMethods::view);
    add("game.map", &GameMethods::map);
    add("game.edit", &GameMethods::edit);
    add("game.free_seat", &GameMethods::free_seat);
    add("console.open", &GameMethods::open_console);
    add("console.enter", &GameMethods::enter);
    add("console.proceed", &GameMethods::proceed);
    add("console.complete", &GameMethods::complete);
    add("screen.open", &GameMethods::open_screen);
    add("screen.press", &GameMethods::press);
  }

  std::unique_lock<std::mutex> lock_for(std::string_view method) override {
    return locking_methods_.contains(method) ? std::unique_lock(mutex_)
                                             : std::unique_lock<std::mutex>();
  }

  void forget(const RpcCaller& caller) override {
    if (!caller.has_joined) {
      return;
    }
    const std::lock_guard lock(mutex_);
    if (const auto client = std::ranges::find(clients_, &caller, &SeatedClient::caller);
        client != clients_.end()) {
      const std::string& name = game().name(client->player);
      clients_.erase(client);
      note_on_consoles(name + " left. The seat is kept.");
      push_updates();
    }
  }

  void tick() override {
    const std::lock_guard lock(mutex_);
    hosted_.save_read_marks();
    record_status();
    if (!deadline_) {
      return;
    }
    if (Clock::now() >= *deadline_) {
      deadline_.reset();
      note_on_consoles("Time is up.");
      if (const std::optional<game::Refusal> refusal = hosted_.end_turn()) {
        settings_.log.warning(refusal->text);
      }
    } else if (Clock::now() + deadline_warning_time >= *deadline_ &&
               std::exchange(is_deadline_warning_due_, false)) {
      note_on_consoles(fmt::format("The turn ends in {} seconds.", deadline_warning_time.count()));
    }
    push_updates();
  }

 private:
  const game::Game& game() const { return hosted_.game(); }

  SeatedClient& client_of(const RpcCaller& caller) {
    const auto client = std::ranges::find(clients_, &caller, &SeatedClient::caller);
    if (client == clients_.end()) {
      throw RpcError(RpcErrorCode::not_allowed, "this connection has no seat: game.join takes one");
    }
    return *client;
  }

  SeatConsole& console_of(const RpcCaller& caller) {
    const SeatedClient& client = client_of(caller);
    if (!client.console) {
      throw RpcError(RpcErrorCode::conflict, "this seat has no console: console.open starts one");
    }
    return *client.console;
  }

  // Notifications.

  void unseat(PlayerId player, std::string_view reason) {
    if (const auto client = std::ranges::find(clients_, player, &SeatedClient::player);
        client != clients_.end()) {
      client->notify("game.unseated", {{"reason", reason}});
      clients_.erase(client);
    }
  }

  /// Sends `game.changed`, at most once until the client fetches the game again.
  static void notify_changed(SeatedClient& client) {
    if (std::exchange(client.seen_revision, std::nullopt)) {
      client.notify("game.changed", Json::object());
    }
  }

  void note_on_consoles(const std::string& text) {
    for (SeatedClient& client : clients_) {
      if (client.console) {
        client.console->console().note(text);
        notify_changed(client);
      } else if (client.screen) {
        client.screen->note(text);
        notify_changed(client);
      }
    }
  }

  /// Starts or stops the turn timer. It runs only while some client is seated.
  void update_deadline(bool is_new_turn) {
    if (!settings_.turn_time || clients_.empty() || game().is_over()) {
      deadline_.reset();
    } else if (is_new_turn || !deadline_) {
      deadline_ = Clock::now() + *settings_.turn_time;
      is_deadline_warning_due_ = *settings_.turn_time > 2 * deadline_warning_time;
    }
  }

  /// Sends clients their pending notifications. Call it after anything that may change the game.
  void push_updates() {
    if (!hosted_.has_begun()) {
      return;
    }
    for (const PlayerId player : game().world.players()) {
      if (game().player(player).ai) {
        unseat(player, "the operator has given your seat to the computer");
      }
    }
    const bool is_new_turn = std::exchange(notified_turn_, game().turn()) != game().turn();
    update_deadline(is_new_turn);
    // First, since a client may answer a notification by asking for the status.
    record_status();
    for (SeatedClient& client : clients_) {
      if (!client.wants_console) {
        for (const game::Message& message : hosted_.take_messages(client.player)) {
          client.notify("game.message", wire::json_of(message, game().grid()));
        }
      }
      if (is_new_turn) {
        client.notify("game.turn", {{"turn", notified_turn_}});
      }
      if (client.seen_revision != hosted_.revision()) {
        notify_changed(client);
      }
    }
  }

  // game.*

  /// While the game is busy, as when the computer players move, this gives the last status before.
  Json status() {
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) {
      record_status();
    }
    const std::lock_guard lock(status_mutex_);
    return status_;
  }

  void record_status() {
    if (!hosted_.has_begun()) {
      return;
    }
    Json json{
        {"ruleset", game().rules().name}, {"turn", game().turn()}, {"over", game().is_over()}};
    const std::vector<PlayerId> awaited = hosted_.awaited_players();
    Json& seats = json["seats"] = Json::array();
    for (const PlayerId id : game().world.players()) {
      if (!game().player(id).is_barbarian()) {
        seats.push_back({{"player", game().name(id)},
                         {"computer", game().player(id).ai.has_value()},
                         {"free", hosted_.is_seat_free(id)},
                         {"connected", std::ranges::count(clients_, id, &SeatedClient::player) > 0},
                         {"awaited", std::ranges::count(awaited, id) > 0}});
      }
    }
    if (deadline_) {
      json["seconds_left"] =
          std::chrono::ceil<std::chrono::seconds>(*deadline_ - Clock::now()).count();
    }
    const std::lock_guard lock(status_mutex_);
    status_ = std::move(json);
  }

  /// The seat that has the `token` parameter, or else a free seat, which is claimed.
  PlayerId seat_for(RpcParams params) {
    if (!params.contains("token")) {
      const auto claimed = hosted_.claim_seat(params.value("player", ""));
      throw_if_refused(claimed ? std::optional<Failure>() : claimed.error());
      return *claimed;
    }
    const PlayerId player = hosted_.tokens().holder_of(params["token"].get<std::string>());
    if (!game().world.has(player) || game().player(player).ai) {
      throw RpcError(RpcErrorCode::not_allowed, "no seat of this game has that token");
    }
    return player;
  }

  Json join(RpcCaller& caller, RpcParams params) {
    if (std::ranges::count(clients_, &caller, &SeatedClient::caller) > 0) {
      throw RpcError(RpcErrorCode::conflict, "this connection has a seat already");
    }
    hosted_.begin();
    push_updates();
    const PlayerId player = seat_for(params);
    // The seat's previous connection may be dead without having been closed yet.
    unseat(player, "your seat has been taken up from another connection");
    note_on_consoles(game().name(player) + " joined the game.");
    caller.has_joined = true;
    clients_.push_back(
        {&caller, player, params.value("console", false), nullptr, nullptr, hosted_.revision()});
    settings_.log.info(fmt::format("{} plays {}", caller.name, game().name(player)));
    return {{"player", game().name(player)}, {"token", hosted_.tokens().of(player)}};
  }

  Json submit_command(RpcCaller& caller, RpcParams params) {
    const PlayerId player = client_of(caller).player;
    const command::SubjectNameResolver scope(game::View(game(), player));
    throw_if_refused(hosted_.submit(player, read_command(params, scope, true).command));
    return nullptr;
  }

  Json say(RpcCaller& caller, RpcParams params) {
    throw_if_refused(hosted_.say(client_of(caller).player, params["text"].get<std::string>()));
    return nullptr;
  }

  Json view(RpcCaller& caller, RpcParams /*params*/) {
    SeatedClient& client = client_of(caller);
    client.seen_revision = hosted_.revision();
    return wire::json_of(game::View(game(), client.player));
  }

  Json map(RpcCaller& caller, RpcParams params) {
    const PlayerId player = client_of(caller).player;
    return wire::known_tiles(
        game::View(game(), player), {params.value("x", 0), params.value("y", 0)},
        {params.value("width", max_map_side), params.value("height", max_map_side)});
  }

  Json edit(RpcCaller& caller, RpcParams params) {
    require_operator(caller);
    hosted_.begin();
    const command::IssuedCommand order =
        read_command(params, command::SubjectNameResolver(game()), false);
    if (!std::holds_alternative<game::AdvanceTurn>(order.command)) {
      throw_if_refused(hosted_.submit(order.actor, order.command));
    } else if (order.times == 1) {
      throw_if_refused(hosted_.end_turn());
    } else {
      throw RpcError(RpcErrorCode::bad_command, "a served game ends one turn at a time");
    }
    return nullptr;
  }

  Json free_seat(RpcCaller& caller, RpcParams params) {
    require_operator(caller);
    hosted_.begin();
    const auto name = params["player"].get<std::string>();
    const PlayerId player = find_player(game(), name);
    if (!player) {
      throw RpcError(RpcErrorCode::unknown_name, "no player is named \"{}\"", name);
    }
    throw_if_refused(hosted_.tokens().revoke(player));
    unseat(player, "the operator has freed your seat");
    return nullptr;
  }

  // console.*

  Json console_reply(const RpcCaller& caller) {
    SeatConsole& seat = console_of(caller);
    client_of(caller).seen_revision = hosted_.revision();
    return {{"text", seat.take_text()},
            {"prompt", seat.prompt()},
            {"state", state_name(seat.console().state())},
            {"went_well", seat.console().expectations_held()}};
  }

  HostedSeat seat_of(const RpcCaller& caller) {
    return {hosted_, client_of(caller).player, caller.role == ClientRole::game_operator};
  }

  console::ConsoleOptions console_options(RpcParams params) const {
    console::ConsoleOptions options{ColourMode(params.value("colour", false)),
                                    settings_.data_folder + "/help",
                                    params.value("ask_first", false)};
    if (settings_.turn_time) {
      options.notices.push_back(
          fmt::format("A turn lasts at most {}.", counted(settings_.turn_time->count(), "second")));
    }
    return options;
  }

  Json open_console(RpcCaller& caller, RpcParams params) {
    SeatedClient& client = client_of(caller);
    client.screen.reset();
    client.console = std::make_unique<SeatConsole>(
        seat_of(caller), SeatConsole::Setup{params.value("interactive", false),
                                            screen_size_in(params), console_options(params)});
    client.wants_console = true;
    return console_reply(caller);
  }

  Json enter(RpcCaller& caller, RpcParams params) {
    console_of(caller).resize(screen_size_in(params));
    console_of(caller).enter(params["line"].get<std::string>());
    return console_reply(caller);
  }

  Json proceed(RpcCaller& caller, RpcParams params) {
    console_of(caller).resize(screen_size_in(params));
    console_of(caller).proceed();
    return console_reply(caller);
  }

  Json complete(RpcCaller& caller, RpcParams params) {
    return console_of(caller).console().completions(params["line"].get<std::string>());
  }

  // screen.*

  Json open_screen(RpcCaller& caller, RpcParams params) {
    SeatedClient& client = client_of(caller);
    const console::Appearance appearance{params.value("unicode", false),
                                         params.value("colours", 0)};
    client.console.reset();
    client.screen = std::make_unique<SeatScreen>(seat_of(caller), appearance,
                                                 screen_size_in(params), console_options(params));
    client.wants_console = true;
    return press(caller, params);
  }

  Json press(RpcCaller& caller, RpcParams params) {
    SeatedClient& client = client_of(caller);
    if (!client.screen) {
      throw RpcError(RpcErrorCode::conflict, "this seat has no screen: screen.open starts one");
    }
    Json frame = client.screen->advance(keys_from_json(params.value("keys", Json::array())),
                                        screen_size_in(params));
    client.seen_revision = hosted_.revision();
    return frame;
  }

  const ServiceSettings& settings_;
  std::set<std::string_view> locking_methods_;
  std::mutex status_mutex_;
  Json status_;

  /// Guards all that follows.
  std::mutex mutex_;
  HostedGame& hosted_;
  std::vector<SeatedClient> clients_;
  /// The turn of the last `game.turn` notification.
  int notified_turn_ = 0;
  std::optional<Clock::time_point> deadline_;
  bool is_deadline_warning_due_ = false;
};

}  // namespace

std::unique_ptr<RpcMethodGroup> game_methods(HostedGame& game, const ServiceSettings& settings) {
  return std::make_unique<GameMethods>(game, settings);
}

}  // namespace civrules::service
