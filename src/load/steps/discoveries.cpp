#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "load/discoveries/expressions.hpp"
#include "load/discoveries/worlds_json.hpp"
#include "load/outcomes/messages.hpp"
#include "load/steps.hpp"
#include "syntax/decimal.hpp"

// Reads the `Discoveries/*.json` files of Worlds.

namespace civrules::load {
namespace {

using syntax::JsonNode;

constexpr std::size_t max_discoveries = 4096;

bool is_of_kind(const JsonNode& json, JsonNode::Kind kind, std::string_view what, Report& report) {
  if (json.kind != kind) {
    report.error(code::wrong_type, json.span, "{} must be {}, not {}", what, describe(kind),
                 describe(json.kind));
  }
  return json.kind == kind;
}

const JsonNode* required(const JsonNode& object, std::string_view key, JsonNode::Kind kind,
                         Report& report) {
  const JsonNode* member = object.find(key);
  if (member == nullptr) {
    report.error(code::missing_key, object.span, "this has no \"{}\"", key);
    return nullptr;
  }
  if (!is_of_kind(*member, kind, fmt::format("\"{}\"", key), report)) {
    return nullptr;
  }
  if (kind == JsonNode::Kind::string && member->text.chars().empty()) {
    report.error(code::bad_value, member->span, "\"{}\" cannot be empty", key);
    return nullptr;
  }
  return member;
}

void check_keys(const JsonNode& object, std::span<const std::string_view> known,
                const SectionOrigin& origin) {
  std::set<std::string_view> seen;
  for (const JsonNode& member : object.items) {
    const std::string_view key = member.key.chars();
    if (key == "loseEffects") {
      // Some of Worlds' own files have this typo, and Worlds ignores the key.
      origin.report
          ->warning(code::unknown_key, member.key.span(), "the key \"{}\" is ignored, as in Worlds",
                    key)
          .advice = suggestion(key, known);
    } else if (std::ranges::find(known, key) != known.end()) {
      if (!seen.insert(key).second) {
        origin.report->add(origin.mode.severity(), code::duplicate, member.key.span(),
                           fmt::format("\"{}\" is given twice", key));
      }
    } else if (!lower_case(key).starts_with("comment")) {
      origin.report
          ->add(origin.mode.severity(), code::unknown_key, member.key.span(),
                fmt::format("nothing reads the key \"{}\"", key))
          .advice = wants_hints(*origin.report) ? suggestion(key, known) : "";
    }
  }
}

/// Finds an effect in the syntax of Worlds 0.3.4, where effects are statements about a `target` and
/// the timing is given elsewhere. Null if there is none.
const JsonNode* statement_of_0_3_4(const JsonNode& entry) {
  for (const std::string_view key : {"gainEffects", "lossEffects"}) {
    for (const JsonNode& effect : entry.items_of(key)) {
      if (trim(effect.text.chars()).starts_with("target.") &&
          entry.find("eventTimeToTrigger") == nullptr) {
        return &effect;
      }
    }
  }
  return nullptr;
}

std::vector<JsonNode> read_entries(FileId file, const SectionOrigin& origin) {
  Report& report = *origin.report;
  const std::optional<JsonNode> json = read_worlds_json(file, origin.mode, report);
  if (!json || !is_of_kind(*json, JsonNode::Kind::object, "a discovery file", report)) {
    return {};
  }
  const JsonNode* list = required(*json, "discoveries", JsonNode::Kind::array, report);
  if (list == nullptr) {
    return {};
  }
  for (const JsonNode& entry : list->items) {
    if (const JsonNode* statement = statement_of_0_3_4(entry)) {
      report
          .error(code::unsupported_version, statement->span,
                 "this file is for Worlds 0.3.4, whose language civrules does not read")
          .hint("discoveries up to Worlds 0.3.3 are read");
      return {};
    }
  }
  check_keys(*json, name_list("discoveries"), origin);
  return list->items;
}

/// A repeated id replaces the earlier discovery, and keeps its place.
DiscoveryId declare(const JsonNode& entry, DefinitionCatalog<Discovery>& discoveries,
                    Report& report) {
  const JsonNode* id = required(entry, "id", JsonNode::Kind::string, report);
  if (id == nullptr) {
    return {};
  }
  const std::string name(id->text.chars());
  if (const DiscoveryId known = discoveries.find(name); known && discoveries[known].name == name) {
    return known;
  }
  if (discoveries.size() == max_discoveries) {
    report.error(code::limit_exceeded, id->span, "there are more discoveries than the limit of {}",
                 max_discoveries);
    return {};
  }
  return discoveries.add({{name, name, "", id->span}});
}

/// Replacing a discovery of the ruleset or of another plugin is normal, but replacing one of the
/// same package is probably a mistake.
void warn_if_repeated(const JsonNode& name, DiscoveryId id, std::map<DiscoveryId, Span>& own,
                      Report& report) {
  if (const auto [first, is_new] = own.emplace(id, name.span); !is_new) {
    report
        .warning(code::duplicate, name.span, "this replaces an earlier discovery \"{}\"",
                 name.text.chars())
        .also(first->second, "the first is here");
  }
}

/// Calls `parse(text, item)` with each item of a list: an array of strings, or one string of quoted
/// items. `item` is a view of `text`.
void for_each_string(const JsonNode& entry, std::string_view key, Report& report,
                     const auto& parse) {
  const JsonNode* list = entry.find(key);
  if (list != nullptr && list->kind == JsonNode::Kind::string) {
    const auto items = syntax::parse_quoted_list(list->text, report);
    for (const std::string_view item : items.value_or(std::vector<std::string_view>())) {
      parse(list->text, item);
    }
  } else if (list != nullptr &&
             is_of_kind(*list, JsonNode::Kind::array, fmt::format("\"{}\"", key), report)) {
    for (const JsonNode& item : list->items) {
      if (is_of_kind(item, JsonNode::Kind::string, "each item", report)) {
        parse(item.text, item.text.chars());
      }
    }
  }
}

void for_each_item(const JsonNode& entry, std::string_view key, Report& report, const auto& take) {
  for_each_string(entry, key, report,
                  [&](const syntax::LocatedString& text, std::string_view part) {
                    if (const auto expression = syntax::parse_expression(text, part, report)) {
                      take(*expression);
                    }
                  });
}

std::int64_t read_days(const JsonNode& entry, Report& report) {
  const JsonNode* time = required(entry, "eventTimeToTrigger", JsonNode::Kind::number, report);
  const std::string_view text = time != nullptr ? time->text.chars() : "";
  // Many programs write a whole number as 365.0.
  const auto days =
      parse_integer(syntax::is_exact_decimal(text, 1) ? text.substr(0, text.find('.')) : text);
  if (time != nullptr && days.value_or(0) < 1) {
    report.error(code::bad_value, time->span,
                 "\"eventTimeToTrigger\" must be a whole number of days, from 1 to {}",
                 std::numeric_limits<std::int64_t>::max());
  }
  return days.value_or(1);
}

std::optional<int> read_spread_pct(const JsonNode& entry, Report& report) {
  const JsonNode* chance = entry.find("spreadChance");
  if (chance == nullptr ||
      !is_of_kind(*chance, JsonNode::Kind::number, "\"spreadChance\"", report)) {
    return std::nullopt;
  }
  const std::string_view text = chance->text.chars();
  const auto pct =
      syntax::is_exact_decimal(text, 1) ? syntax::parse_decimal(text, 1) : std::nullopt;
  if (!pct || *pct < 0 || *pct > 100) {
    report.error(code::bad_value, chance->span,
                 "\"spreadChance\" must be a whole number of percent, from 0 to 100");
    return 0;
  }
  return static_cast<int>(*pct);
}

std::vector<DiscoveryId> read_rivals(const DiscoveryEntry& entry, std::string_view key) {
  Report& report = *entry.origin.report;
  std::vector<DiscoveryId> rivals;
  for_each_string(
      entry.json, key, report, [&](const syntax::LocatedString& text, std::string_view name) {
        const Span span = text.token(name).span;
        const DiscoveryId id(
            look_up(*entry.origin.rules, RequirementValueKind::discovery, {name, span}, report));
        if (id && id == entry.id) {
          report.error(code::self_reference, span, "\"{}\" names the discovery itself", key);
        } else if (id) {
          rivals.push_back(id);
        }
      });
  return rivals;
}

MessageTemplate read_story(RulesetLoader& loader, const DiscoveryEntry& entry,
                           std::string_view key) {
  const JsonNode* text = entry.json.find(key);
  return text != nullptr && is_of_kind(*text, JsonNode::Kind::string, fmt::format("\"{}\"", key),
                                       *entry.origin.report)
             ? read_message(loader, text->text, entry.origin, MessageUse::other)
             : MessageTemplate();
}

Discovery read_discovery(RulesetLoader& loader, const DiscoveryEntry& entry) {
  const JsonNode& json = entry.json;
  const SectionOrigin& origin = entry.origin;
  Report& report = *origin.report;
  Discovery discovery{.plugin = origin.plugin};
  if (entry.id) {
    discovery.name = loader.rules.discoveries[entry.id].name;
    discovery.span = json.find("id")->span;
  }
  check_keys(json, discovery_keys, origin);
  if (const JsonNode* name = required(json, "name", JsonNode::Kind::string, report)) {
    discovery.display_name = name->text.chars();
  }
  const auto conditions = [&](std::string_view key, Condition& all) {
    all.span = json.find(key) != nullptr ? json.find(key)->span : discovery.span;
    for_each_item(json, key, report, [&](const Expression& item) {
      all.operands.push_back(to_condition(loader, item, origin, ConditionUse::occasional));
    });
  };
  const auto effects = [&](std::string_view key, std::vector<DiscoveryEffect>& all) {
    for_each_item(json, key, report, [&](const Expression& item) {
      if (const auto effect = to_group_effect(loader, item, origin, discovery.name)) {
        all.push_back(*effect);
      }
    });
  };
  conditions("gainConditions", discovery.gain);
  conditions("holdConditions", discovery.hold);
  effects("gainEffects", discovery.gain_effects);
  effects("lossEffects", discovery.loss_effects);
  conditions("spreadConditions", discovery.spread);
  discovery.spread_pct = read_spread_pct(json, report);
  discovery.drives_out = read_rivals(entry, "drivesOut");
  discovery.kept_out_by = read_rivals(entry, "keptOutBy");
  discovery.gain_text = read_story(loader, entry, "gainText");
  discovery.loss_text = read_story(loader, entry, "lossText");
  if (discovery.spread_pct && discovery.gain.is_trivial() &&
      json.find("eventTimeToTrigger") == nullptr) {
    // No city makes it by itself: an outcome brings it into the world.
    discovery.gain = Condition::never();
  } else {
    discovery.days = read_days(json, report);
  }
  for_each_item(json, "eventTimeToTriggerFactors", report, [&](const Expression& item) {
    discovery.factors.push_back(to_factor(loader, item, origin));
  });
  return discovery;
}

}  // namespace

std::vector<DiscoveryEntry> declare_discoveries(RulesetLoader& loader) {
  std::vector<DiscoveryEntry> entries;
  for (const RulesPackage& package : loader.packages()) {
    SectionOrigin origin = loader.origin_of(package);
    origin.mode = {.tolerant = package.mode.tolerant};
    std::map<DiscoveryId, Span> own;
    for (const FileId file : package.discoveries) {
      for (JsonNode& entry : read_entries(file, origin)) {
        if (is_of_kind(entry, JsonNode::Kind::object, "a discovery", *origin.report)) {
          const DiscoveryId id = declare(entry, loader.rules.discoveries, *origin.report);
          if (id) {
            const JsonNode& name = *entry.find("id");
            warn_if_repeated(name, id, own, *origin.report);
            note_name(RequirementValueKind::discovery, id.value(), {name.text.chars(), name.span},
                      *origin.report, NameRole::definition);
          }
          entries.push_back({std::move(entry), origin, id});
        }
      }
    }
  }
  return entries;
}

void read_discoveries(RulesetLoader& loader, const std::vector<DiscoveryEntry>& entries) {
  for (const DiscoveryEntry& entry : entries) {
    Discovery discovery = read_discovery(loader, entry);
    if (entry.id) {
      loader.rules.discoveries[entry.id] = std::move(discovery);
    }
  }
}

}  // namespace civrules::load
