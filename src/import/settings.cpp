// The [settings] section.

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "game/setup_checks.hpp"
#include "import/save_reader.hpp"

namespace civrules::import {
namespace {

/// A setting of Freeciv that bears on play, with the value at which our game behaves.
struct AssumedSetting {
  std::string_view name;
  std::string_view value;
};

/// Any other setting that we lack is about Freeciv's server, its map generator or its computer
/// players.
constexpr std::array<AssumedSetting, 2> assumed_settings{
    {{"phasemode", "ALL"}, {"unitwaittime", "0"}}};

/// From 3.2, `topology` and `wrap` each hold a part of our `topology`.
std::optional<game::Refusal> apply_part_of_topology(Settings& settings, bool is_wrap,
                                                    std::string_view value) {
  const int part = is_wrap ? wrap_bits : ~wrap_bits;
  const int rest = settings[Setting::topology] & ~part;
  std::optional<game::Refusal> refusal = game::apply_setting(settings, "topology", value);
  settings.set(Setting::topology, (settings[Setting::topology] & part) | rest);
  return refusal;
}

void read_setting(SaveReader& save, std::string_view name, const syntax::EntryValue& value,
                  Settings& settings) {
  std::optional<game::Refusal> refusal;
  if (save.version >= Dialect::v3_2 && (name == "wrap" || name == "topology")) {
    refusal = apply_part_of_topology(settings, name == "wrap", value.text);
  } else if (name == "nationset" && !value.text.empty()) {
    settings.nation_set = lower_case(value.text);
  } else if (find_setting(name) || name == "startunits") {
    refusal = game::apply_setting(settings, name, value.text);
  } else if (const auto* assumed = std::ranges::find(assumed_settings, name, &AssumedSetting::name);
             assumed != assumed_settings.end() && !same_name(value.text, assumed->value)) {
    save.note_loss(fmt::format("the setting {} is taken as {}, and not {}", name, assumed->value,
                               printable(value.text)));
  }
  if (refusal) {
    // Freeciv ignores it too, and one of its own scenarios has such a value.
    save.report.warning(code::damaged_save, value.span, "the save's value for {} is ignored: {}",
                        name, refusal->text);
  }
}

}  // namespace

void read_settings(SaveReader& save) {
  Settings settings = save.world.settings();
  for (const syntax::EntrySet& row : save.rows(save.section("settings"), "set", "set_count")) {
    const std::string_view name = save.string(row, "name");
    if (const syntax::SectionEntry* value = row.find("value")) {
      read_setting(save, name, value->value(), settings);
    }
  }
  save.world.set_settings(settings);
}

}  // namespace civrules::import
