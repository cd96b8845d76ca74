#include "command/expectation.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <limits>

#include <fmt/core.h>

#include "command/command.hpp"
#include "command/counts.hpp"
#include "command/operand_codec.hpp"
#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/conditions/explain.hpp"
#include "engine/events/formula_value.hpp"
#include "game/command/subject.hpp"
#include "game/execute.hpp"
#include "game/map/labels.hpp"
#include "load/load.hpp"
#include "rules/conditions/slots_read.hpp"
#include "rules/wording.hpp"

namespace civrules::command {
namespace {

using game::CommandSubject;
using game::Game;
/// Nothing if the expectation holds.
using ExpectationResult = std::optional<FailedExpectation>;

constexpr std::size_t most_misses = 4;
/// For each `Truth`.
constexpr auto verdicts = name_list("does not hold", "cannot be decided", "holds");

/// What is expected of a subject, in the order of `expectation_words`. `count` has no word there,
/// since each count has its own name.
enum class ExpectationKind : std::uint8_t {
  has,
  lacks,
  can,
  cannot,
  effect,
  owner,
  tile,
  type,
  told,
  label,
  count
};
constexpr auto expectation_words =
    name_list("has", "lacks", "can", "cannot", "effect", "owner", "tile", "type", "told", "label");

std::string mismatch_text(std::string_view what, std::string_view found, Comparison comparison,
                          std::string_view wanted) {
  if (comparison == Comparison::not_equal) {
    return fmt::format("{} is {}, which it should not be", what, found);
  }
  const bool plain = comparison == Comparison::equal;
  return fmt::format("{} is {}, not {}{}{}", what, found, plain ? "" : name_of(comparison),
                     plain ? "" : " ", wanted);
}

/// Returns -1, 0 or 1 as `percent` is below, at or above a figure such as `12.5`, or nothing if the
/// figure is not a percentage. A figure with decimals equals every value that rounds to it.
std::optional<int> compare_percent(double percent, std::string_view figure) {
  double wanted = 0;
  const char* const end = figure.data() + figure.size();
  const auto [stop, error] = std::from_chars(figure.data(), end, wanted, std::chars_format::fixed);
  if (error != std::errc() || stop != end || !(wanted >= 0 && wanted <= 100)) {
    return std::nullopt;
  }
  const std::size_t point = figure.find('.');
  const bool is_rounded = point < figure.size() - 1 && wanted > 0 && wanted < 100;
  const double slack =
      is_rounded ? 0.5 * std::pow(10, -static_cast<double>(figure.size() - point - 1)) : 0;
  if (std::abs(percent - wanted) <= slack + 1e-9) {
    return 0;
  }
  return percent < wanted ? -1 : 1;
}

/// Parses one `expect` line and tests it against the game.
class ExpectationChecker {
 public:
  ExpectationChecker(WordReader& reader, const Game& game, const EventQueue* earlier)
      : reader_(reader), game_(game), rules_(game.rules()), scope_(game), earlier_(earlier) {}

  ExpectationResult check() {
    if (reader_.accept_keyword("fired")) {
      return check_firings();
    }
    if (reader_.accept_keyword("event")) {
      const EventId event = reader_.name("event", rules_.events);
      return number("the count of " + rules_.events[event].name, times_fired(event));
    }
    if (reader_.accept_keyword("chance")) {
      return chance();
    }
    if (reader_.accept_keyword("refused")) {
      const IssuedCommand issued = read_issued_command(reader_, scope_);
      return validate(game_, issued.actor, issued.command) ||
                     hidden_obstacle(game_, issued.actor, issued.command)
                 ? ExpectationResult()
                 : FailedExpectation{"it would be allowed"};
    }
    return check_subject(scope_.read_subject(reader_));
  }

 private:
  ExpectationResult check_subject(const CommandSubject& subject) {
    std::vector<std::string_view> words(expectation_words.begin(), expectation_words.end());
    const std::vector<ExpectableCount> counts = counts_of(game_, subject);
    std::ranges::transform(counts, std::back_inserter(words), &ExpectableCount::name);

    const std::size_t at = reader_.name("field of " + scope_.word_for(subject), words);
    switch (static_cast<ExpectationKind>(std::min(at, expectation_words.size()))) {
      case ExpectationKind::has: return requirement(subject, true);
      case ExpectationKind::lacks: return requirement(subject, false);
      case ExpectationKind::can: return check_buildable(subject, true);
      case ExpectationKind::cannot: return check_buildable(subject, false);
      case ExpectationKind::effect: return effect(subject);
      case ExpectationKind::owner: return owner(subject);
      case ExpectationKind::tile: return check_tile(subject);
      case ExpectationKind::type: return unit_type(subject);
      case ExpectationKind::told: return message(subject);
      case ExpectationKind::label: return label(subject);
      case ExpectationKind::count: break;
    }
    return number(fmt::format("{} of {}", words[at], scope_.word_for(subject)),
                  counts[at - expectation_words.size()].value);
  }

  Comparison read_comparison() {
    return static_cast<Comparison>(reader_.accept(names_of<Comparison>).value_or(0));
  }

  /// Reads `[OP] VALUE`.
  ExpectationResult number(const std::string& what, std::int64_t found) {
    using Limits = std::numeric_limits<int>;
    const Comparison comparison = read_comparison();
    const int wanted = reader_.number("value", Limits::min(), Limits::max());
    reader_.finish();
    if (compare(found, comparison, wanted)) {
      return std::nullopt;
    }
    return FailedExpectation{
        mismatch_text(what, std::to_string(found), comparison, std::to_string(wanted))};
  }

  /// Reads `[=|!=]`, then a word through `read`.
  ExpectationResult word(std::string_view what, const std::string& found, auto read) {
    const Comparison comparison = read_comparison();
    if (comparison > Comparison::not_equal) {
      reader_.refuse(fmt::format("{} is not a number", what), "use = or !=");
    }
    const std::string wanted = read();
    reader_.finish();
    if ((found == wanted) == (comparison == Comparison::equal)) {
      return std::nullopt;
    }
    return FailedExpectation{mismatch_text(what, found, comparison, wanted)};
  }

  ExpectationResult owner(const CommandSubject& subject) {
    const PlayerId found =
        subject.tile ? game_.tile(subject.tile).owner : context_of(game_, subject).player;
    return word("the owner", found ? scope_.word_for({.player = found}) : "nobody", [&] {
      return reader_.accept_keyword("nobody")
                 ? "nobody"
                 : scope_.word_for(scope_.read(reader_, CommandSubjectKind::player));
    });
  }

  ExpectationResult check_tile(const CommandSubject& subject) {
    const TileId found = context_of(game_, subject).tile;
    if (!found) {
      reader_.refuse("only a city or a unit has a tile");
    }
    return word("the tile", tile_text(game_.grid(), found),
                [&] { return tile_text(game_.grid(), reader_.tile(game_.grid())); });
  }

  ExpectationResult label(const CommandSubject& subject) {
    const TileId tile = context_of(game_, subject).tile;
    if (!tile) {
      reader_.refuse("only a tile has a label");
    }
    return word("the label", fmt::format("\"{}\"", label_of(game_, tile)),
                [&] { return fmt::format("\"{}\"", reader_.word("label")); });
  }

  ExpectationResult unit_type(const CommandSubject& subject) {
    if (!subject.unit) {
      reader_.refuse("only a unit has a type");
    }
    return word("the type", game_.world.type_of(subject.unit).name, [&] {
      return rules_.unit_types[reader_.name("unit type", rules_.unit_types)].name;
    });
  }

  ExpectationResult message(const CommandSubject& subject) {
    if (!subject.player) {
      reader_.refuse("only a player is told things");
    }
    const std::string wanted = reader_.phrase("text");
    const std::span<const game::Message> messages = game_.outbox.messages(subject.player);
    const auto says_it = [&](const game::Message& each) {
      return each.text.find(wanted) != std::string::npos;
    };
    if (std::ranges::any_of(messages, says_it)) {
      return std::nullopt;
    }
    FailedExpectation failure{fmt::format("no message to {} says that", scope_.word_for(subject))};
    for (const game::Message& each : messages.last(std::min(messages.size(), most_misses))) {
      failure.causes.push_back({fmt::format("one says \"{}\"", each.text)});
    }
    return failure;
  }

  /// If the requirement's default range needs something that the context lacks, changes it to the
  /// narrowest range that does not.
  static Requirement with_usable_range(Requirement asked, const Context& context) {
    for (const Range range : {asked.range, Range::city, Range::player, Range::world}) {
      Requirement wider = asked;
      wider.range = range;
      if (info_of(asked.kind).ranges.contains(range) &&
          context.slots().includes(slots_read(wider))) {
        return wider;
      }
    }
    return asked;
  }

  ExpectationResult comparison(const Context& context, bool present) {
    const std::string text = reader_.word("comparison");
    const auto asked = load::resolve_comparison(rules_, text);
    if (!asked) {
      reader_.refuse(asked.error());
    }
    reader_.finish();
    const Truth truth =
        compare(game_.world, asked->sides, asked->comparison, asked->threshold, context);
    if (truth == (present ? Truth::yes : Truth::no)) {
      return std::nullopt;
    }
    return FailedExpectation{fmt::format("\"{}\" {}", text, verdicts[index_of(truth)]),
                             {{actual_value(game_.world, asked->sides, context)}}};
  }

  ExpectationResult requirement(const CommandSubject& subject, bool present) {
    const Context context = context_of(game_, subject);
    if (reader_.accept_keyword(name_of(RequirementKind::formula))) {
      return comparison(context, present);
    }
    const bool has_range = reader_.words_left() > 2;
    Requirement asked = read_requirement(reader_, rules_, true);
    reader_.finish();
    asked = has_range ? asked : with_usable_range(asked, context);

    const Truth truth = evaluate(game_.world, asked, context);
    if (truth == (present ? Truth::yes : Truth::no)) {
      return std::nullopt;
    }
    FailedExpectation failure{fmt::format("{} {} for {}", describe(rules_, asked),
                                          verdicts[index_of(truth)], scope_.word_for(subject))};
    // A value such as "the city lacks it" would only repeat the message.
    if (const std::string actual = actual_value(game_.world, asked, context);
        !actual.starts_with("that ") && !actual.ends_with(" it")) {
      failure.causes.push_back({actual});
    }
    if (asked.kind == RequirementKind::discovery && context.city) {
      add_causes(failure, {asked.as<DiscoveryId>(), game_.world.context(context.city)});
    }
    return failure;
  }

  ExpectationResult check_buildable(const CommandSubject& subject, bool can) {
    if (!subject.city) {
      reader_.refuse("only a city can build");
    }
    reader_.name("word after it", name_list("build"));
    BuildItem item;
    PlayerId nobody;
    OperandCodec(scope_, nobody, &reader_)(item);
    reader_.finish();

    const RulesQuestion question{item, context_of(game_, subject), game_.name(subject.city)};
    const Explanation explanation = explain(game_, question);
    const RuleEvaluation& evaluation = explanation.evaluations.front();
    if (can == evaluation.applies) {
      return std::nullopt;
    }
    return FailedExpectation{explanation.summary, causes_of(evaluation)};
  }

  ExpectationResult effect(const CommandSubject& subject) {
    const auto type = static_cast<EffectType>(
        reader_.name("effect type", value_names(rules_, RequirementValueKind::effect_type)));
    Context context = context_of(game_, subject);
    read_details(reader_, game_, scope_, context);
    ExpectationResult failure =
        number(std::string(name_of(type)), effect_total(game_.world, type, context));
    if (failure) {
      add_causes(*failure, {type, context});
    }
    return failure;
  }

  EventEffectId read_section() {
    if (const EventEffectId id = accept_qualified_section(reader_, rules_)) {
      return id;
    }
    const auto names = event_effect_names(rules_);
    const std::vector<std::string_view> views(names.begin(), names.end());
    return EventEffectId(reader_.name("event effect", views));
  }

  std::int64_t times_fired(auto id) const {
    return game_.events.times_fired(id) - (earlier_ != nullptr ? earlier_->times_fired(id) : 0);
  }

  ExpectationResult check_firings() {
    const EventEffectId id = read_section();
    const EventEffect& rule = rules_.event_effects[id];
    ExpectationResult failure = number("the count of " + rule.section, times_fired(id));
    if (failure) {
      const std::string condition = describe(rules_, rule.condition);
      const RandomRange* dice = rule.chance && !rule.chance->formulas ? &*rule.chance : nullptr;
      failure->causes.push_back(
          {fmt::format("the count of its event, {}, is {}{}{}", rules_.events[rule.event].name,
                       times_fired(rule.event),
                       rule.condition.is_trivial() ? "" : "; it needs " + condition,
                       dice != nullptr
                           ? fmt::format("; it needs a roll of at least {} and below {}, out of {}",
                                         dice->low, dice->high, dice->sides)
                           : ""),
           rule.span});
      const std::int64_t lost =
          game_.events.rolls_lost(id) - (earlier_ != nullptr ? earlier_->rolls_lost(id) : 0);
      if (lost > 0) {
        failure->causes.push_back(
            {fmt::format("its requirements held but the roll failed, {} of {} times", lost,
                         lost + times_fired(id)),
             rule.chance->span});
      }
      if (times_fired(id) + lost < times_fired(rule.event)) {
        std::ranges::move(nearest_miss(game_, id), std::back_inserter(failure->causes));
      }
    }
    return failure;
  }

  ExpectationResult chance() {
    const EventEffectId id = read_section();
    Context context = context_of(game_, scope_.read_subject(reader_));
    read_details(reader_, game_, scope_, context, rules_.event_effects[id].event);
    const Comparison comparison = read_comparison();
    const std::string wanted = reader_.word("chance");
    const double percent = 100 * game_.events.chance_to_fire(game_.world, id, context);
    const auto rank = wanted.ends_with('%')
                          ? compare_percent(percent, wanted.substr(0, wanted.size() - 1))
                          : std::nullopt;
    if (!rank) {
      reader_.refuse(fmt::format("\"{}\" is not a chance", wanted), "write it as 20% or 33.3%");
    }
    reader_.finish();
    if (compare(*rank, comparison, 0)) {
      return std::nullopt;
    }
    FailedExpectation failure{
        mismatch_text("the chance", fmt::format("{:.6g}%", percent), comparison, wanted)};
    add_causes(failure, {id, context});
    return failure;
  }

  /// Adds as causes all the rules that apply, and those that come nearest to applying.
  void add_causes(FailedExpectation& failure, const RulesQuestion& question) const {
    std::size_t misses = 0;
    for (const RuleEvaluation& evaluation : explain(game_, question).evaluations) {
      if (evaluation.applies || ++misses <= most_misses) {
        std::ranges::move(causes_of(evaluation), std::back_inserter(failure.causes));
      }
    }
  }

  WordReader& reader_;
  const Game& game_;
  const Ruleset& rules_;
  const SubjectNameResolver scope_;
  const EventQueue* earlier_;
};

}  // namespace

ExpectationResult check_expectation(WordReader& reader, const Game& game,
                                    const EventQueue* earlier) {
  return ExpectationChecker(reader, game, earlier).check();
}

}  // namespace civrules::command
