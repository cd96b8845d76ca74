#include "author/export/lua/probes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/export/lua/text.hpp"
#include "author/export/sections/section_text.hpp"
#include "base/limits.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

using Kind = RequirementKind;

constexpr std::size_t bits_per_type = 30;
/// The slider takes the lowest bits of the first type.
constexpr std::size_t slider_bits = 5;
static_assert(limits::options_of_choice < (1U << slider_bits));
/// The culture that the script gives a player for a moment, to see which other players then pass a
/// probe. It must equal the number in data/export/state.lua.
constexpr int marker_culture = 1'000'000'000;
constexpr int unreachable_culture = 2'000'000'000;

Requirement culture(int least, Range range = Range::player) {
  return {.kind = Kind::min_culture, .range = range, .value = least};
}

bool is_same_for_all_players(const Effect& effect) {
  bool same = !effect.multiplier;
  for_each_atom(effect.condition, [&](const Condition& atom) {
    const Requirement& test = atom.requirement;
    const bool is_of_world = info_of(test.kind).ranges == Ranges{Range::world};
    same = same && (is_of_world || (test.kind == Kind::tech && test.survives));
  });
  return same;
}

/// The requirement list of a probe effect. A probe in a bank above 0 counts only while the player's
/// culture equals the bank's number. A test at the range World gets a row that any player passes,
/// so that it fails when the calendar asks without a player.
StockRequirementList rows_of(const Requirement& test, int bank) {
  const auto quiet = [](const Requirement& row, bool present) {
    return StockRequirementRow{row, present, true};
  };
  if (bank > 0) {
    return {quiet(test, true), quiet(culture(bank), true), quiet(culture(bank + 1), false)};
  }
  if (test.range == Range::world) {
    return {quiet(test, true), quiet(culture(unreachable_culture), false)};
  }
  return {quiet(test, true)};
}

}  // namespace

RequirementProbes::RequirementProbes(const Ruleset& rules) : rules_(rules) {
  for (const EffectType type : {EffectType::user_effect_4, EffectType::user_effect_3,
                                EffectType::user_effect_2, EffectType::user_effect_1}) {
    if (info_of(type).dialects.contains(rules.dialect) &&
        std::ranges::count(rules.effects, type, &Effect::type) == 0) {
      types_.push_back(type);
    }
  }
  if (!types_.empty()) {
    return;
  }
  for (const EffectType type :
       {EffectType::turn_fragments, EffectType::slow_down_timeline, EffectType::turn_years}) {
    if (std::ranges::all_of(rules.effects, [&](const Effect& effect) {
          return effect.type != type || is_same_for_all_players(effect);
        })) {
      types_.push_back(type);
    }
  }
}

std::string RequirementProbes::add(const Requirement& test) {
  tests_.insert(test);
  return lua_string(describe(rules_, test));
}

void RequirementProbes::add_range(Range range) {
  tests_.insert(culture(marker_culture, range));
}

bool RequirementProbes::add_slider(std::size_t options) {
  slider_stop_ = std::max(slider_stop_, options);
  return types_.size() > 1;
}

std::string RequirementProbes::write_slider(ExportDraft& draft) const {
  std::string name = "Answer";
  while (rules_.multipliers.find(name)) {
    name += '+';
  }
  draft.editor.append(
      draft.file_of(load::RulesetPart::governments),
      fmt::format(
          "; People answer the choices of script.lua with this.\n[{}]\nname = \"{}\"\n"
          "start = 0\nstop = {}\nstep = 1\ndefault = 0\n"
          "helptext = \"The number of your answer to this turn's question, if there is one.\"\n",
          draft.reserve_section_name("multiplier_answer"), name,
          std::max<std::size_t>(slider_stop_, 2)),
      {});
  draft.editor.append(draft.file_of(load::RulesetPart::effects),
                      effect_text(draft, draft.reserve_section_name("effect_answer"),
                                  {.type = types_.front(), .value = 1}, {}) +
                          entry_line("multiplier", section_string(name)),
                      {});
  return fmt::format("lists[\"slider\"] = {{ name = \"{}\", type = \"{}\" }}\n", name,
                     name_of(types_.front()));
}

std::string RequirementProbes::write(ExportDraft& draft) const {
  // If the bits run out, the last effect type holds all remaining probes in banks. The script
  // selects a bank by setting the player's culture.
  const std::size_t plain = bits_per_type * types_.size();
  std::size_t at = has_slider() ? slider_bits : 0;
  const std::size_t first_banked = at + tests_.size() > plain ? plain - bits_per_type : plain;
  std::string lua = has_slider() ? write_slider(draft) : "";
  std::string sections = "; Probes: script.lua reads these, and the game never counts them.\n";
  for (const Requirement& test : tests_) {
    const int bank =
        at < first_banked ? 0 : 1 + static_cast<int>((at - first_banked) / bits_per_type);
    const Effect effect{.type = types_[std::min(at / bits_per_type, types_.size() - 1)],
                        .value = 1 << (at % bits_per_type)};
    sections +=
        "\n" + effect_text(draft, draft.reserve_section_name(fmt::format("effect_probe_{}", ++at)),
                           effect, rows_of(test, bank));
    lua += fmt::format("probes[{}] = {{ type = \"{}\", bit = {}{} }}\n",
                       lua_string(describe(rules_, test)), name_of(effect.type), effect.value,
                       bank > 0 ? fmt::format(", bank = {}", bank) : "");
  }
  if (!tests_.empty()) {
    draft.editor.append(draft.file_of(load::RulesetPart::effects), sections, {});
  }
  return lua;
}

}  // namespace civrules::author
