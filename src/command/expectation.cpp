#include "command/expectation.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <limits>

#include "command/command.hpp"
#include "command/counts.hpp"
#include "command/syntax.hpp"
#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/conditions/explain.hpp"
#include "game/execute.hpp"
#include "rules/conditions/slots_read.hpp"
#include "rules/wording.hpp"

namespace civrules::command {
namespace {

using game::Game;
using game::Subject;
using Finding = std::optional<Disappointment>;

constexpr std::size_t most_misses = 4;

/// What a subject is asked about. A count goes by its own name.
enum class Aspect : std::uint8_t {
  has,
  lacks,
  can,
  cannot,
  effect,
  owner,
  tile,
  type,
  told,
  count
};
constexpr auto aspect_words =
    name_list("has", "lacks", "can", "cannot", "effect", "owner", "tile", "type", "told");

std::string difference(std::string_view what, std::string_view found, Comparison comparison,
                       std::string_view wanted) {
  if (comparison == Comparison::not_equal) {
    return fmt::format("{} is {}, which it should not be", what, found);
  }
  const bool plain = comparison == Comparison::equal;
  return fmt::format("{} is {}, not {}{}{}", what, found, plain ? "" : name_of(comparison),
                     plain ? "" : " ", wanted);
}

/// Whether a chance, in percent, is below, at or above a figure such as `12.5`. A figure with
/// decimals stands for all that round to it.
std::optional<int> rank_against(double percent, std::string_view figure) {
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

class Examiner {
 public:
  Examiner(Reader& reader, const Game& game, const EventQueue* earlier)
      : reader_(reader), game_(game), rules_(game.rules()), scope_(game), earlier_(earlier) {}

  Finding examine() {
    if (reader_.accept_keyword("fired")) {
      return firings();
    }
    if (reader_.accept_keyword("event")) {
      const EventId event = reader_.name("event", rules_.events);
      return number("the count of " + rules_.events[event].name, times_fired(event));
    }
    if (reader_.accept_keyword("chance")) {
      return chance();
    }
    if (reader_.accept_keyword("refused")) {
      const Order order = read_order(reader_, scope_);
      return validate(game_, order.actor, order.command) ||
                     hidden_obstacle(game_, order.actor, order.command)
                 ? Finding()
                 : Disappointment{"it would be allowed"};
    }
    return about(scope_.read_subject(reader_));
  }

 private:
  Finding about(const Subject& subject) {
    std::vector<std::string_view> words(aspect_words.begin(), aspect_words.end());
    const std::vector<Count> counts = counts_of(game_, subject);
    std::ranges::transform(counts, std::back_inserter(words), &Count::name);

    const std::size_t at = reader_.name("field of " + scope_.word_for(subject), words);
    switch (static_cast<Aspect>(std::min(at, aspect_words.size()))) {
      case Aspect::has: return requirement(subject, true);
      case Aspect::lacks: return requirement(subject, false);
      case Aspect::can: return buildable(subject, true);
      case Aspect::cannot: return buildable(subject, false);
      case Aspect::effect: return effect(subject);
      case Aspect::owner: return owner(subject);
      case Aspect::tile: return place(subject);
      case Aspect::type: return unit_type(subject);
      case Aspect::told: return message(subject);
      case Aspect::count: break;
    }
    return number(fmt::format("{} of {}", words[at], scope_.word_for(subject)),
                  counts[at - aspect_words.size()].value);
  }

  Comparison read_comparison() {
    return static_cast<Comparison>(reader_.accept(names_of<Comparison>).value_or(0));
  }

  /// Reads `[OP] VALUE`.
  Finding number(const std::string& what, std::int64_t found) {
    using Limits = std::numeric_limits<int>;
    const Comparison comparison = read_comparison();
    const int wanted = reader_.number("value", Limits::min(), Limits::max());
    reader_.finish();
    if (compare(found, comparison, wanted)) {
      return std::nullopt;
    }
    return Disappointment{
        difference(what, std::to_string(found), comparison, std::to_string(wanted))};
  }

  /// Reads `[=|!=]`, then a word through `read`.
  Finding word(std::string_view what, const std::string& found, auto read) {
    const Comparison comparison = read_comparison();
    if (comparison > Comparison::not_equal) {
      reader_.refuse(fmt::format("{} is not a number", what), "use = or !=");
    }
    const std::string wanted = read();
    reader_.finish();
    if ((found == wanted) == (comparison == Comparison::equal)) {
      return std::nullopt;
    }
    return Disappointment{difference(what, found, comparison, wanted)};
  }

  Finding owner(const Subject& subject) {
    const PlayerId found =
        subject.tile ? game_.tile(subject.tile).owner : context_of(game_, subject).player;
    return word("the owner", found ? scope_.word_for({.player = found}) : "nobody", [&] {
      return reader_.accept_keyword("nobody")
                 ? "nobody"
                 : scope_.word_for(scope_.read(reader_, Thing::player));
    });
  }

  Finding place(const Subject& subject) {
    const TileId found = context_of(game_, subject).tile;
    if (!found) {
      reader_.refuse("only a city or a unit has a tile");
    }
    return word("the tile", tile_text(game_.grid(), found),
                [&] { return tile_text(game_.grid(), reader_.tile(game_.grid())); });
  }

  Finding unit_type(const Subject& subject) {
    if (!subject.unit) {
      reader_.refuse("only a unit has a type");
    }
    return word("the type", game_.world.type_of(subject.unit).name, [&] {
      return rules_.unit_types[reader_.name("unit type", rules_.unit_types)].name;
    });
  }

  Finding message(const Subject& subject) {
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
    Disappointment wrong{fmt::format("no message to {} says that", scope_.word_for(subject))};
    for (const game::Message& each : messages.last(std::min(messages.size(), most_misses))) {
      wrong.causes.push_back({fmt::format("one says \"{}\"", each.text)});
    }
    return wrong;
  }

  /// Where the default range asks for more than the subject has, the narrowest that does not.
  static Requirement within_reach(Requirement asked, const Context& context) {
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

  Finding requirement(const Subject& subject, bool present) {
    const Context context = context_of(game_, subject);
    const bool has_range = reader_.words_left() > 2;
    Requirement asked = read_requirement(reader_, rules_, true);
    reader_.finish();
    asked = has_range ? asked : within_reach(asked, context);

    const Truth truth = evaluate(game_.world, asked, context);
    if (truth == (present ? Truth::yes : Truth::no)) {
      return std::nullopt;
    }
    constexpr auto verdicts = name_list("does not hold", "cannot be decided", "holds");
    Disappointment wrong{fmt::format("{} {} for {}", describe(rules_, asked),
                                     verdicts[index_of(truth)], scope_.word_for(subject))};
    // Such as "the city lacks it" would only say the same again.
    if (const std::string actual = actual_value(game_.world, asked, context);
        !actual.starts_with("that ") && !actual.ends_with(" it")) {
      wrong.causes.push_back({actual});
    }
    if (asked.kind == RequirementKind::discovery && context.city) {
      add_causes(wrong, {asked.as<DiscoveryId>(), game_.world.context(context.city)});
    }
    return wrong;
  }

  Finding buildable(const Subject& subject, bool can) {
    if (!subject.city) {
      reader_.refuse("only a city can build");
    }
    reader_.name("word after it", name_list("build"));
    BuildItem item;
    PlayerId nobody;
    Syntax(scope_, nobody, &reader_)(item);
    reader_.finish();

    const Question question{item, context_of(game_, subject), game_.name(subject.city)};
    const Explanation explanation = explain(game_, question);
    const Ruling& ruling = explanation.rulings.front();
    if (can == ruling.applies) {
      return std::nullopt;
    }
    return Disappointment{explanation.summary, causes_of(ruling)};
  }

  Finding effect(const Subject& subject) {
    const auto type = static_cast<EffectType>(
        reader_.name("effect type", value_names(rules_, ValueKind::effect_type)));
    Context context = context_of(game_, subject);
    read_details(reader_, game_, scope_, context);
    Finding wrong = number(std::string(name_of(type)), effect_total(game_.world, type, context));
    if (wrong) {
      add_causes(*wrong, {type, context});
    }
    return wrong;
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

  Finding firings() {
    const EventEffectId id = read_section();
    const EventEffect& rule = rules_.event_effects[id];
    Finding wrong = number("the count of " + rule.section, times_fired(id));
    if (wrong) {
      const std::string condition = describe(rules_, rule.condition);
      const auto& dice = rule.chance;
      wrong->causes.push_back(
          {fmt::format("the count of its event, {}, is {}{}{}", rules_.events[rule.event].name,
                       times_fired(rule.event),
                       rule.condition.is_trivial() ? "" : "; it needs " + condition,
                       dice
                           ? fmt::format("; it needs a roll of at least {} and below {}, out of {}",
                                         dice->low, dice->high, dice->sides)
                           : ""),
           rule.span});
      const std::int64_t lost =
          game_.events.rolls_lost(id) - (earlier_ != nullptr ? earlier_->rolls_lost(id) : 0);
      if (lost > 0) {
        wrong->causes.push_back(
            {fmt::format("its requirements held but the roll failed, {} of {} times", lost,
                         lost + times_fired(id)),
             dice->span});
      }
      if (times_fired(id) + lost < times_fired(rule.event)) {
        std::ranges::move(nearest_miss(game_, id), std::back_inserter(wrong->causes));
      }
    }
    return wrong;
  }

  Finding chance() {
    const EventEffectId id = read_section();
    Context context = context_of(game_, scope_.read_subject(reader_));
    read_details(reader_, game_, scope_, context, rules_.event_effects[id].event);
    const Comparison comparison = read_comparison();
    const std::string wanted = reader_.word("chance");
    const double percent = 100 * chance_to_fire(game_.world, id, context);
    const auto rank = wanted.ends_with('%')
                          ? rank_against(percent, wanted.substr(0, wanted.size() - 1))
                          : std::nullopt;
    if (!rank) {
      reader_.refuse(fmt::format("\"{}\" is not a chance", wanted), "write it as 20% or 33.3%");
    }
    reader_.finish();
    if (compare(*rank, comparison, 0)) {
      return std::nullopt;
    }
    Disappointment wrong{
        difference("the chance", fmt::format("{:.6g}%", percent), comparison, wanted)};
    add_causes(wrong, {id, context});
    return wrong;
  }

  /// All the rules that apply, and the nearest misses.
  void add_causes(Disappointment& wrong, const Question& question) const {
    std::size_t misses = 0;
    for (const Ruling& ruling : explain(game_, question).rulings) {
      if (ruling.applies || ++misses <= most_misses) {
        std::ranges::move(causes_of(ruling), std::back_inserter(wrong.causes));
      }
    }
  }

  Reader& reader_;
  const Game& game_;
  const Ruleset& rules_;
  const Scope scope_;
  const EventQueue* earlier_;
};

}  // namespace

Finding check_expectation(Reader& reader, const Game& game, const EventQueue* earlier) {
  return Examiner(reader, game, earlier).examine();
}

}  // namespace civrules::command
