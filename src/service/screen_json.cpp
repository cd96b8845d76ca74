#include "service/screen_json.hpp"

#include <nlohmann/json.hpp>

#include "base/utf8.hpp"
#include "rules/enum_names.hpp"

namespace civrules::service {
namespace {

using console::TextStyle;

constexpr auto state_names = name_list("ready", "busy", "waiting", "finished");
/// In the order of their bits.
constexpr std::array attributes{&TextStyle::bold, &TextStyle::reverse, &TextStyle::underline,
                                &TextStyle::dim};

wire::Json point_to_json(console::Point point) {
  return {{"x", point.x}, {"y", point.y}};
}

console::Point point_from_json(const wire::Json& point) {
  return {point.at("x").get<int>(), point.at("y").get<int>()};
}

wire::Json row_to_json(const console::StyledLine& row) {
  wire::Json runs = wire::Json::array();
  for (const auto& [text, style] : row.runs()) {
    unsigned bits = 0;
    for (std::size_t i = 0; i < attributes.size(); ++i) {
      bits |= style.*attributes[i] ? 1U << i : 0U;
    }
    runs.push_back(wire::Json::array({text, style.foreground, style.background, bits}));
  }
  return runs;
}

console::StyledLine row_from_json(const wire::Json& runs) {
  console::StyledLine row;
  for (const wire::Json& run : runs) {
    TextStyle style{run.at(1).get<int>(), run.at(2).get<int>()};
    for (std::size_t i = 0; i < attributes.size(); ++i) {
      style.*attributes[i] = (run.at(3).get<unsigned>() >> i & 1U) != 0;
    }
    row.add(run.at(0).get<std::string>(), style);
  }
  return row;
}

}  // namespace

std::string_view state_name(console::ConsoleState state) {
  return state_names[index_of(state)];
}

wire::Json keys_to_json(const std::vector<console::Key>& keys) {
  wire::Json all = wire::Json::array();
  for (const console::Key& key : keys) {
    all.push_back({{"key", key.name},
                   {"at", point_to_json(key.at)},
                   {"from", point_to_json(key.from)},
                   {"pasted", key.is_pasted}});
  }
  return all;
}

std::vector<console::Key> keys_from_json(const wire::Json& keys) {
  std::vector<console::Key> all;
  for (const wire::Json& key : keys) {
    const console::Point at = key.contains("at") ? point_from_json(key["at"]) : console::Point();
    all.push_back({printable(key.at("key").get<std::string>()), at,
                   key.contains("from") ? point_from_json(key["from"]) : at,
                   key.value("pasted", false)});
  }
  return all;
}

wire::Json frame_to_json(const console::Frame& frame, const console::Frame& previous) {
  wire::Json rows = wire::Json::array();
  for (std::size_t y = 0; y < frame.rows.size(); ++y) {
    const bool is_same = y < previous.rows.size() && frame.rows[y] == previous.rows[y];
    rows.push_back(is_same ? wire::Json() : row_to_json(frame.rows[y]));
  }
  wire::Json json{{"rows", std::move(rows)}, {"state", state_name(frame.state)}};
  if (frame.cursor) {
    json["cursor"] = point_to_json(*frame.cursor);
  }
  return json;
}

void update_frame(console::Frame& frame, const wire::Json& json) {
  const wire::Json& rows = json.at("rows");
  frame.rows.resize(rows.size());
  for (std::size_t y = 0; y < rows.size(); ++y) {
    if (!rows.at(y).is_null()) {
      frame.rows[y] = row_from_json(rows[y]);
    }
  }
  frame.cursor =
      json.contains("cursor") ? std::optional(point_from_json(json["cursor"])) : std::nullopt;
  const auto* state = std::ranges::find(state_names, json.at("state").get<std::string>());
  frame.state = state != state_names.end() ? console::ConsoleState(state - state_names.begin())
                                           : console::ConsoleState::ready;
}

}  // namespace civrules::service
