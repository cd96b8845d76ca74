// Messages to players, the links in them, and the log.

#include "base/codes.hpp"
#include "base/limits.hpp"
#include "base/utf8.hpp"
#include "engine/derived_facts.hpp"
#include "game/messages/tell.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

constexpr std::size_t longest_text = 4096;
constexpr std::int64_t cost_of_message = 5000;

/// The value of `key=...` in a tag, with or without quotes.
std::string_view attribute(std::string_view tag, std::string_view key) {
  const std::size_t at = tag.find(fmt::format(" {}=", key));
  if (at == std::string_view::npos) {
    return "";
  }
  tag.remove_prefix(at + key.size() + 2);
  return tag.starts_with('"') ? tag.substr(1, tag.find('"', 1) - 1) : tag.substr(0, tag.find(' '));
}

/// What a tag of Freeciv's markup reads as. Nothing if it is no such tag.
std::optional<std::string> text_of_tag(std::string_view tag) {
  constexpr auto names = name_list("b", "bold", "i", "italic", "s", "strike", "u", "underline", "c",
                                   "color", "l", "link");
  const std::string_view opened = tag.substr(tag.starts_with('/') ? 1 : 0);
  if (!index_of_name(names, opened.substr(0, opened.find(' ')))) {
    return std::nullopt;
  }
  if (tag.ends_with('/') && attribute(tag, "tgt") == "tile") {
    return fmt::format("({}, {})", attribute(tag, "x"), attribute(tag, "y"));
  }
  return std::string(tag.ends_with('/') ? attribute(tag, "name") : "");
}

std::string without_markup(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t end = text.starts_with('[') ? text.find(']') : std::string_view::npos;
    const auto shown =
        end != std::string_view::npos ? text_of_tag(text.substr(1, end - 1)) : std::nullopt;
    plain += shown ? std::string_view(*shown) : text.substr(0, 1);
    text.remove_prefix(shown ? end + 1 : 1);
  }
  return plain;
}

std::string_view cut_to_longest(const Game& game, std::string_view text) {
  if (text.size() > longest_text) {
    game.warnings.add({code::limit_exceeded,
                       fmt::format("A script's message is cut short at {} bytes.", longest_text)});
  }
  return cut_to(text, longest_text);
}

void tell_those(ApiCall& call, TileId tile, std::string_view text, auto&& is_told) {
  call.cost = cost_of_message;
  const std::string plain = printable(without_markup(cut_to_longest(call.game, text)));
  for (const PlayerId player : call.game.world.players()) {
    if (!call.is_loading && is_told(player)) {
      // A message about a tile that the player does not know must not show where that is.
      const bool is_known = tile && call.game.data(player).map[tile].ground;
      tell(call.game, player, is_known ? tile : TileId(), news::script_message, plain);
    }
  }
}

void add_notify_functions(ApiFunctions& api) {
  api.query("notify.event_msg",
            [](ApiCall& call, PlayerId to, TileId tile, int, std::string_view text) {
              tell_those(call, tile, text, [&](PlayerId each) { return !to || each == to; });
            });
  api.query("notify.embassies_msg",
            [](ApiCall& call, PlayerId host, TileId tile, int, std::string_view text) {
              tell_those(call, tile, text, [&](PlayerId each) {
                return each != host && has_embassy(call.game.world, each, host);
              });
            });
  api.query("notify.research_msg",
            [](ApiCall& call, PlayerId player, bool is_included, int, std::string_view text) {
              tell_those(call, {}, text, [&](PlayerId each) {
                return each == player ? is_included : shares_research(call.game, each, player);
              });
            });
  api.query("notify.research_embassies_msg", [](ApiCall& call, PlayerId player, int,
                                                std::string_view text) {
    const std::vector<PlayerId> members = research_members(call.game, player);
    tell_those(call, {}, text, [&](PlayerId each) {
      const auto hosts = [&](PlayerId member) {
        return has_embassy(call.game.world, each, member);
      };
      return !shares_research(call.game, each, player) && std::ranges::any_of(members, hosts);
    });
  });
}

/// The number of a level of the log. Version 3.0 has no WARN, so its later levels are one lower.
template <int Level>
int log_level(const Game& game) {
  return Level > 2 && game.rules().dialect == Dialect::v3_0 ? Level - 1 : Level;
}

void add_log_functions(ApiFunctions& api) {
  constexpr int normal = 3;
  api.query("log.level.FATAL", log_level<0>);
  api.query("log.level.ERROR", log_level<1>);
  api.query("log.level.WARN", log_level<2>);
  api.query("log.level.NORMAL", log_level<normal>);
  api.query("log.level.VERBOSE", log_level<4>);
  api.query("log.level.DEBUG", log_level<5>);
  api.query("log.base", [](Game& game, int level, std::string_view text) {
    if (level <= log_level<normal>(game)) {
      print_line(game, {std::string(cut_to_longest(game, text)), true});
    }
  });
  // Freeciv too is silent unless it is asked for these.
  api.query("log.deprecation_warning", [](const Game&) {});
}

std::string link_to(std::string_view kind, int id, std::string_view name) {
  return fmt::format(R"([l tgt="{}" id={} name="{}" /])", kind, id, name);
}

/// Players here know tiles by their native coordinates.
std::string tile_link(const Game& game, TileId tile, std::string_view text) {
  const auto [x, y] = game.grid().position(tile);
  return fmt::format(R"([l tgt="tile" x={} y={}{})", x, y,
                     text.empty() ? " /]" : fmt::format("]{}[/l]", text));
}

}  // namespace

void print_line(Game& game, game::ScriptOutput line) {
  if (!game.outbox.print(std::move(line))) {
    game.warnings.add(
        {code::limit_exceeded,
         fmt::format("Scripts print more than {} MiB at once, so the rest is dropped.",
                     limits::file_bytes / limits::mebibyte)});
  }
}

void add_message_functions(ApiFunctions& api) {
  add_notify_functions(api);
  add_log_functions(api);
  api.query("City:link_text", [](const Game& game, CityId city) {
    return link_to("city", public_id(game, {ScriptType::city, city.value()}), game.name(city));
  });
  api.query("Unit:link_text", [](const Game& game, UnitId unit) {
    return link_to("unit", public_id(game, {ScriptType::unit, unit.value()}), game.name(unit));
  });
  api.query("City:tile_link_text", [](const Game& game, CityId city) {
    return tile_link(game, game.city(city).tile, game.name(city));
  });
  api.query("Unit:tile_link_text", [](const Game& game, UnitId unit) {
    return tile_link(game, game.unit(unit).tile, game.name(unit));
  });
  for (const char* name : {"Tile:link_text", "Tile.link_text"}) {
    api.query(name, [](const Game& game, TileId tile) { return tile_link(game, tile, ""); });
  }
}

}  // namespace civrules::script
