#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "load/steps.hpp"
#include "rules/wording.hpp"

namespace civrules::load {
namespace {

/// The settings of Freeciv's server that are only about running it, its reports, and its computer
/// players. The two percentages scale only a figure that its client and its automated workers read.
constexpr std::string_view cosmetic_settings =
    "ailevel aitoggle aitype allowtake autosaves autotoggle compress compresstype demography "
    "ec_chat ec_info ec_max_size ec_turns first_timeout fixedlength globalwarming_percent iphide "
    "kicktime luatimeout maxconnectionsperhost metamessage minplayers netwait "
    "nettimeout nuclearwinter_percent persistentready pingtime pingtimeout plrcolormode "
    "savefrequency savename saveturns scorefile scoreloglevel scorelog threaded_save "
    "timeaddenemymove timeout top_cities traitdistribution turnblock unitwaittime "
    "unitwaittime_extended unitwaittime_style";

/// The settings that shape a game of Freeciv, and do nothing here.
constexpr std::string_view unused_settings =
    "alliedvictory citynames gameseed generator mapseed phasemode spacerace";

std::optional<int> parse_value(Setting setting, const syntax::EntryValue& value) {
  const SettingInfo& info = info_of(setting);
  if (value.is_string()) {
    return parse_setting(setting, value.text);
  }
  // Old rulesets give switches and choices by number.
  const bool fits = value.number >= info.min && value.number <= info.max;
  return fits && value.kind != syntax::EntryValue::Kind::real ? std::optional(value.number)
                                                              : std::nullopt;
}

bool is_only_of_the_fork(Setting setting, int value) {
  return setting == Setting::caravan_bonus_style &&
         static_cast<CaravanBonusStyle>(value) > CaravanBonusStyle::logarithmic;
}

bool is_listed_setting(std::string_view name, std::string_view list) {
  return std::ranges::count(split(list, ' '), name) > 0;
}

void note_if_unused(std::string_view name, UnusedEntries& unused) {
  if (is_listed_setting(name, cosmetic_settings)) {
    unused.cosmetic.emplace_back(name);
  } else if (is_listed_setting(name, unused_settings)) {
    unused.settings.emplace_back(name);
  }
}

void report_unknown(Token name, const FieldReader& row) {
  if (!is_listed_setting(name.text, cosmetic_settings) &&
      !is_listed_setting(name.text, unused_settings)) {
    row.reject(code::unknown_name, name.span,
               fmt::format("civrules has no setting \"{}\"", name.text), "and ignores it")
        .advice =
        suggestion(name.text, value_names(*row.origin().rules, RequirementValueKind::setting));
  }
}

void read_row(const FieldReader& row, Settings& settings) {
  const auto name = row.required_string("name");
  const syntax::EntryValue* value = row.value("value");
  row.value("lock");
  row.validate(value != nullptr, "value", "be given");
  if (!name || value == nullptr) {
    return;
  }
  if (name->text == "startunits") {
    row.read("value", settings.start_units);
    return;
  }
  if (name->text == "nationset") {
    settings.nation_set = value->text.empty() ? settings.nation_set : lower_case(value->text);
    return;
  }
  const bool is_wrap = name->text == "wrap";
  const auto setting = is_wrap ? Setting::topology : find_setting(name->text);
  if (!setting) {
    report_unknown(*name, row);
    return;
  }
  row.validate(value->kind != syntax::EntryValue::Kind::boolean ||
                   info_of(*setting).type == SettingInfo::Type::toggle,
               "value", "not be TRUE or FALSE for this setting");
  std::optional<int> number = parse_value(*setting, *value);
  if (!number) {
    const SettingInfo& info = info_of(*setting);
    row.reject(code::bad_value, value->span,
               fmt::format("the setting \"{}\" cannot have this value", name->text),
               "and keeps its default")
        .advice = info.options.empty() ? fmt::format("it can be from {} to {}", info.min, info.max)
                                       : fmt::format("it can be {}", info.options);
    return;
  }
  if (is_only_of_the_fork(*setting, *number) && row.mode().stock &&
      !row.mode().is(dialects::fork)) {
    row.report().warning(code::bad_value, value->span,
                         "only Freeciv21 has this value, so \"{}\" keeps its default", name->text);
    return;
  }
  // From 3.2 on, wrapping is a setting of its own.
  if (is_wrap) {
    number = (settings[*setting] & ~wrap_bits) | (*number & wrap_bits);
  } else if (setting == Setting::topology && row.mode().is(dialects::mainline(Dialect::v3_2)) &&
             (*number & wrap_bits) == 0) {
    *number |= settings[*setting] & wrap_bits;
  }
  settings.set(*setting, *number);
}

}  // namespace

void read_settings(RulesetLoader& loader) {
  for (const FieldReader& fields : loader.named_sections(RulesetPart::game, "settings")) {
    std::set<std::string> named;
    for (const FieldReader& row : fields.rows("set")) {
      const auto name = row.record().string("name");
      row.validate(!name || named.insert(lower_case(*name)).second, "name",
                   "not be that of an earlier row");
      read_row(row, loader.rules.settings);
      note_if_unused(name.value_or(""), loader.rules.unused);
    }
  }
}

}  // namespace civrules::load
