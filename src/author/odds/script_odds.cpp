#include "author/odds/script_odds.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "base/utf8.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/huts.hpp"
#include "script/api/identity.hpp"

namespace civrules::author {
namespace {

using ScriptEdits = std::vector<std::string>;

std::string argument_text(const game::Game& game, const game::ScriptValue& value) {
  const auto object_text = [&](game::ScriptObject object) {
    if (object.type == ScriptType::tile) {
      const auto [x, y] = game.grid().position(TileId(object.id));
      return fmt::format("{},{}", x, y);
    }
    return object.type == ScriptType::unit ? game.name(UnitId(object.id))
                                           : script::object_name(game, object);
  };
  return std::visit(Overloaded{object_text,
                               [](const std::string& text) {
                                 return fmt::format("\"{}\"", printable(text.substr(0, 80)));
                               },
                               [](bool truth) { return fmt::to_string(truth); },
                               [](double number) { return fmt::to_string(number); },
                               [](const auto&) { return std::string("nil"); }},
                    value);
}

/// Leads the scripts down one branch after another, and notes their edits on each.
class BranchWalk final : public game::ScriptObserver {
 public:
  std::optional<std::int64_t> choose(std::int64_t count) override {
    if (count > most_script_branches) {
      has_wide_draw_ = true;
      return 0;
    }
    if (taken_ == path_.size()) {
      path_.push_back({0, count});
    }
    chance_ /= static_cast<double>(count);
    return path_[taken_++].value;
  }

  void on_edit(const game::Game& game, std::string_view entry,
               std::span<const game::ScriptValue> arguments) override {
    std::vector<std::string> texts;
    for (const game::ScriptValue& argument : arguments) {
      texts.push_back(argument_text(game, argument));
    }
    const std::string name(entry.substr(entry.starts_with("edit.") ? entry.find('.') + 1 : 0));
    edits_.emplace_back(name, fmt::format("{}({})", name, fmt::join(texts, ", ")));
  }

  double chance() const { return chance_; }
  /// Whether this branch has a draw with too many values to try.
  bool has_wide_draw() const { return has_wide_draw_; }

  /// A long run of calls to one entry counts as one edit.
  ScriptEdits edits() const {
    constexpr std::ptrdiff_t most_listed = 3;
    ScriptEdits texts;
    for (auto run = edits_.begin(); run != edits_.end();) {
      const auto end = std::find_if(run, edits_.end(),
                                    [&](const auto& each) { return each.first != run->first; });
      const bool is_long = end - run > most_listed;
      texts.push_back(is_long ? fmt::format("{} {} times", run->first, end - run) : run->second);
      run = is_long ? end : run + 1;
    }
    return texts;
  }

  /// Returns false if every branch has been taken.
  bool next_branch() {
    while (!path_.empty() && ++path_.back().value == path_.back().count) {
      path_.pop_back();
    }
    taken_ = 0;
    chance_ = 1;
    has_wide_draw_ = false;
    edits_.clear();
    return !path_.empty();
  }

 private:
  struct Draw {
    std::int64_t value = 0;
    std::int64_t count = 1;
  };

  std::vector<Draw> path_;
  std::size_t taken_ = 0;
  double chance_ = 1;
  bool has_wide_draw_ = false;
  /// The name of each entry, and its call.
  std::vector<std::pair<std::string, std::string>> edits_;
};

struct ScriptOdds {
  std::map<ScriptEdits, double> chances;
  bool is_complete = false;
};

ScriptOdds script_odds(const game::Game& game, EventId event, const Context& context) {
  if (event == id_of(Event::hut) && context.unit && finds_limited_huts(game, context.unit)) {
    constexpr double deadly = 1.0 / game::limited_hut_sides;
    return {
        {{{fmt::format("a weak computer player's {} gold", game::limited_hut_gold)}, 1 - deadly},
         {{"a weak computer player's barbarians"}, deadly}},
        true};
  }
  BranchWalk walk;
  game::Game start = game;
  start.scripts.observer = &walk;
  start.events.fix_dice({});
  start.warnings = {};
  ScriptOdds odds;
  bool has_more = true;
  bool has_skipped = false;
  for (int branch = 0; branch < most_script_branches && has_more; ++branch) {
    game::Game trial = start;
    signal_event(trial, event, context);
    ScriptEdits edits = walk.edits();
    for (const RuleWarning& warning : trial.warnings.take()) {
      edits.push_back(warning.text.substr(0, warning.text.find('\n')));
    }
    if (walk.has_wide_draw()) {
      has_skipped = true;
    } else {
      odds.chances[edits] += walk.chance();
    }
    has_more = walk.next_branch();
  }
  odds.is_complete = !has_more && !has_skipped;
  return odds;
}

}  // namespace

EventOdds with_script_odds(const EventOdds& of_rules, const game::Game& game, EventId event,
                           const Context& context, std::size_t most) {
  if (!game.scripts.state) {
    return of_rules;
  }
  const auto [chances, is_complete] = script_odds(game, event, context);
  std::vector<std::pair<ScriptEdits, double>> likeliest(chances.begin(), chances.end());
  std::ranges::stable_sort(likeliest, std::greater(), [](const auto& each) { return each.second; });
  EventOdds odds{.nothing = chances.contains({}) ? of_rules.nothing * chances.at({}) : 0,
                 .targets = of_rules.targets};
  // The result of ranks i and j is no likelier than i * j others, so most pairs need not be made.
  for (std::size_t i = 0; i < of_rules.results.size(); ++i) {
    for (std::size_t j = 0; j < likeliest.size() && (i + 1) * (j + 1) <= most; ++j) {
      const FiredEffectCombination& fired = of_rules.results[i];
      odds.results.push_back(
          {fired.effects, fired.chance * likeliest[j].second, likeliest[j].first});
    }
  }
  std::ranges::stable_sort(odds.results, std::greater(), &FiredEffectCombination::chance);
  odds.results.resize(std::min(odds.results.size(), most));
  if (!is_complete || of_rules.unlisted > 0 ||
      odds.results.size() < of_rules.results.size() * likeliest.size()) {
    odds.unlisted = 1;
    for (const FiredEffectCombination& result : odds.results) {
      odds.unlisted = std::max(0.0, odds.unlisted - result.chance);
    }
  }
  odds.has_untried_branches = !is_complete;
  return odds;
}

}  // namespace civrules::author
