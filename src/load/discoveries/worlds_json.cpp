#include "load/discoveries/worlds_json.hpp"

#include "base/text.hpp"

namespace civrules::load {
namespace {

constexpr auto other_json_keys = name_list("discoveries", "layers", "maxPossibleValue", "biomes",
                                           "type", "traits", "loader_version");

void respell_keys(syntax::JsonNode& json, std::span<const std::string_view> known) {
  for (const std::string_view key : known) {
    if (json.key.chars() != key && same_name(json.key.chars(), key)) {
      json.key = syntax::LocatedString({key, json.key.span()});
    }
  }
  for (syntax::JsonNode& item : json.items) {
    respell_keys(item, known);
  }
}

}  // namespace

std::optional<syntax::JsonNode> read_worlds_json(FileId file, ReadMode mode, Report& report) {
  std::optional<syntax::JsonNode> json =
      syntax::read_json(file, report, mode.non_stock().severity());
  if (json && !mode.tolerant) {
    respell_keys(*json, discovery_keys);
    respell_keys(*json, other_json_keys);
  }
  return json;
}

}  // namespace civrules::load
