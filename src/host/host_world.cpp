#include "host/host_world.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include "base/copy_of.hpp"
#include "base/utf8.hpp"
#include "host/facts/fact_conversion.hpp"
#include "host/state_blob.hpp"
#include "rules/wording.hpp"

namespace civrules::host {
namespace {

/// The `{value}` of an outcome whose amount would say nothing to a player. Empty for any other.
std::string value_in_words(const Ruleset& rules, const QueuedOutcome& queued) {
  const Outcome& outcome = rules.outcomes[queued.outcome];
  switch (info_of(outcome.kind).value) {
    case OutcomeValue::tech_or_count:
      if (outcome.named >= 0) {
        return "";
      }
      return queued.amount == 1 ? "a new tech" : fmt::format("{} new techs", queued.amount);
    case OutcomeValue::units_section:
      return !outcome.units.empty() && outcome.units.front().type
                 ? rules.unit_types[outcome.units.front().type].display_name
                 : "a unit";
    case OutcomeValue::cities_section:
      return !outcome.cities.empty() && outcome.cities.front().name ? *outcome.cities.front().name
                                                                    : "a new city";
    case OutcomeValue::nothing:
    case OutcomeValue::choice_section:
    case OutcomeValue::text: return "something";
    default: return "";
  }
}

/// Throws unless the context has the event's player, and each of its parts that its rules read.
void require_parts(const HostState& state, EventId event, const Context& context) {
  const EventType& type = state.rules().events[event];
  ContextSlots needed =
      state.host_rules->needs().of(event).parts | ContextSlots{ContextSlot::player};
  needed = (needed & type.parts) - type.optional_parts - context.slots();
  // A host's game may bring an event about in a way that has no name here.
  needed.erase(ContextSlot::reason);
  if (!state.has_map()) {
    needed = needed - ContextSlots{ContextSlot::tile, ContextSlot::other_tile};
  }
  if (needed.empty()) {
    return;
  }
  // The thing is the event's building or action as well.
  ContextSlot part = *needed.begin();
  if (part == ContextSlot::building || part == ContextSlot::action) {
    part = ContextSlot::topic;
  }
  std::string member(part == ContextSlot::topic ? "thing" : name_of(part));
  std::ranges::replace(member, ' ', '_');
  throw HostError(HostErrorKind::bad_argument, "the event {} needs `{}` in its context", type.name,
                  member);
}

void require_room(std::string_view things, std::size_t count, std::size_t limit) {
  if (count >= limit) {
    throw HostError(HostErrorKind::out_of_range, "the world has its limit of {} {}", limit, things);
  }
}

}  // namespace

HostWorld::HostWorld(std::shared_ptr<const HostRules> host_rules, std::uint64_t seed)
    : state_(std::move(host_rules), seed), was_set_(fact_table().size()) {}

void HostWorld::make_map(std::int64_t width, std::int64_t height, std::int64_t topology,
                         std::string_view terrain) {
  if (state_.has_map()) {
    throw HostError(HostErrorKind::conflict, "the world has a map already");
  }
  check_range("the map's width", width, 1, limits::map_tiles);
  check_range("the map's height", height, 1, limits::map_tiles);
  check_range("the number of tiles", width * height, 1, limits::map_tiles);
  check_range("the topology", topology, 0, (1 << count_of<TopologyFlag>)-1);
  Topology flags;
  for (const TopologyFlag flag : values_of<TopologyFlag>()) {
    flags.set(flag, (topology >> index_of(flag) & 1) != 0);
  }
  if (!suits_height(flags, height)) {
    throw HostError(HostErrorKind::out_of_range,
                    "an ISO or hex map that wraps in y needs an even height");
  }
  const TerrainId everywhere(state_.host_rules->find(HostNameKind::terrain, terrain));
  state_.world.make_map(MapGrid(static_cast<int>(width), static_cast<int>(height), flags),
                        everywhere);
  state_.revise_all();
}

void HostWorld::add_player(HostId player) {
  check_range("the number of players", std::ssize(state_.world.players()) + 1, 1, limits::players);
  release_ids();
  const PlayerId id = state_.world.add_player({}, state_.players.add(player));
  state_.world.details(id).host_id = player;
  state_.formula_facts.players.grow_to(id) = {};
  state_.note_added(EntityKind::player, id.index());
}

void HostWorld::add_city(HostId city, HostId owner) {
  const PlayerId player = state_.players.find(owner);
  require_room("cities", state_.cities.size(), most_cities);
  release_ids();
  const CityId id = state_.world.add_city(player, {}, state_.cities.add(city));
  state_.world.details(id).hosted = HostCityFacts{.id = city};
  state_.world.details(id).turn_founded = state_.this_turn();
  state_.formula_facts.cities.grow_to(id) = {SpecialistCounts(state_.rules().specialists.size())};
  state_.note_added(EntityKind::city, id.index());
}

void HostWorld::add_unit(HostId unit, HostId owner, std::string_view type) {
  const PlayerId player = state_.players.find(owner);
  const UnitTypeId unit_type(state_.host_rules->find(HostNameKind::unit_type, type));
  require_room("units", state_.units.size(), most_units);
  release_ids();
  const UnitId id = state_.world.add_unit(player, unit_type, {}, state_.units.add(unit));
  UnitDetails& details = state_.world.details(id);
  details.host_id = unit;
  details.turn_born = details.turn_formed = state_.this_turn();
  state_.formula_facts.units.grow_to(id) = {};
  state_.note_added(EntityKind::unit, id.index());
}

void HostWorld::remove_player(HostId player) {
  const PlayerId id = state_.players.find(player);
  const Player& leaver = state_.world.player(id);
  for (const UnitId unit : leaver.units) {
    forget(unit);
  }
  for (const CityId city : leaver.cities) {
    forget(city);
  }
  state_.world.remove_player(id);
  state_.players.remove(id);
  state_.unstated.remove(EntityKind::player, id.index());
  state_.revise_all();
}

void HostWorld::remove_city(HostId city) {
  const CityId id = state_.cities.find(city);
  state_.world.remove_city(id);
  forget(id);
  state_.revise_all();
}

void HostWorld::remove_unit(HostId unit) {
  const UnitId id = state_.units.find(unit);
  state_.world.remove_unit(id);
  forget(id);
  state_.revise_units();
}

void HostWorld::forget(CityId city) {
  state_.cities.remove(city);
  state_.unstated.remove(EntityKind::city, city.index());
}

void HostWorld::forget(UnitId unit) {
  state_.units.remove(unit);
  state_.unstated.remove(EntityKind::unit, unit.index());
}

void HostWorld::release_ids() {
  // Each release looks at every deferred outcome, so ids are left to pile up in proportion.
  constexpr std::size_t deferred_per_id = 16;
  const std::size_t retired = state_.players.retired().size() + state_.cities.retired().size() +
                              state_.units.retired().size();
  if (queued_ != nullptr || !state_.events.empty() ||
      retired <= state_.events.deferred.size() / deferred_per_id) {
    return;
  }
  state_.events.deferred.drop_removed(state_.world);
  for (const PlayerId player : state_.players.retired()) {
    state_.events.once.forget({.player = player});
  }
  for (const CityId city : state_.cities.retired()) {
    state_.events.once.forget({.city = city});
  }
  state_.players.release();
  state_.cities.release();
  state_.units.release();
}

void HostWorld::set(const HostFact& host_fact) {
  const int position = state_.host_rules->find(HostNameKind::fact, host_fact.fact);
  const HostFactInfo& fact = fact_table()[position];
  const ResolvedFact resolved = resolve(state_, fact, host_fact);
  fact.set(state_, resolved);
  if (fact.required) {
    state_.set_stated(*fact.required, static_cast<std::size_t>(std::max(resolved.subject, 0)));
  }
  if (fact.names == HostNameKind::setting || fact.names == HostNameKind::quantity) {
    was_set_[position].insert(state_.host_rules->list(*fact.names)[resolved.named].name);
  } else if (was_set_[position].empty()) {
    was_set_[position].emplace();
  }
}

bool HostWorld::was_set(std::string_view fact, const std::string& name) const {
  return was_set_[state_.host_rules->find(HostNameKind::fact, fact)].contains(name);
}

std::vector<FactRead> HostWorld::facts_read() const {
  std::vector<FactRead> all = host::facts_read(*state_.host_rules, state_.has_map());
  for (FactRead& read : all) {
    read.was_set = was_set(read.fact, read.name);
  }
  return all;
}

void HostWorld::fire(std::string_view event, const HostContext& host_context) {
  const EventId id(state_.host_rules->find(HostNameKind::event, event));
  const Context context = resolve(state_, host_context, id);
  state_.require(state_.host_rules->needs().of(id), context, state_.rules().events[id].name);
  require_parts(state_, id, context);
  require_room("waiting events", state_.events.waiting_count(), most_waiting_events);
  const bool is_city_turn = id == id_of(Event::city_turn) && context.city;
  state_.events.fire(state_.world, id, context,
                     is_city_turn ? round_for(context.city) : EventRoundSnapshot());
}

/// A host does not say when a round of City_Turn begins. One begins with the first firing, and
/// another when time has passed or the event is fired for some city a second time.
EventRoundSnapshot HostWorld::round_for(CityId city) {
  const HostId key = *state_.cities.host_id(city);
  if (!round_ || round_turn_ != state_.world.date().turn || round_cities_.contains(key)) {
    end_round();
    round_ = state_.events.begin_round(state_.world, Event::city_turn);
    round_turn_ = state_.world.date().turn;
  }
  if (round_) {
    round_cities_.insert(key);
  }
  return round_;
}

void HostWorld::end_round() {
  round_ = {};
  round_cities_.clear();
}

PlaceholderValues HostWorld::names_in(const Context& context) const {
  return {.player = state_.players.label(context.player),
          .other_player = state_.players.label(context.other_player),
          .city = state_.cities.label(context.city),
          .year = state_.year_label};
}

std::vector<OfferedChoice> HostWorld::choices(HostId player) const {
  const PlayerId id = state_.players.find(player);
  std::vector<OfferedChoice> offered;
  for (const DeferredOutcome& open : state_.events.deferred.choices) {
    if (open.parts.player == id && state_.world.player(id).alive) {
      state_.require(state_.host_rules->needs().of(open.outcome), open.parts.in(state_.world),
                     "an open choice");
      offered.push_back(
          describe_choice(state_.world, open, std::bind_front(&HostWorld::names_in, this)));
    }
  }
  return offered;
}

void HostWorld::choose(std::int64_t number, std::string_view option) {
  require_empty_queue();
  const World& world = state_.world;
  const DeferredOutcome* open = state_.events.deferred.find_choice(number);
  const Context context = open != nullptr ? open->parts.in(world) : Context();
  if (!context.player) {
    throw HostError(HostErrorKind::unknown_id, "there is no open choice {}", number);
  }
  state_.require(state_.host_rules->needs().of(open->outcome), context, "the choice");
  const EventChoice& choice = choice_of(world.rules(), *open);
  if (option.empty()) {
    state_.events.answer(world, number, default_option(world, choice, context));
    return;
  }
  const auto names = option_names(world.rules());
  const auto named = std::ranges::find_if(
      choice.options, [&](ChoiceOptionId id) { return same_name(names[id], option); });
  if (named == choice.options.end()) {
    throw HostError(HostErrorKind::unknown_name, "the choice {} has no option \"{}\"", number,
                    option);
  }
  if (const std::string reason = why_closed(world, world.rules().options[*named], context,
                                            std::bind_front(&HostWorld::names_in, this));
      !reason.empty()) {
    throw HostError(HostErrorKind::conflict, "the option {} is closed: {}", option, reason);
  }
  state_.events.answer(world, number, *named);
}

void HostWorld::expire_variables() {
  require_room("waiting events", state_.events.waiting_count(), most_waiting_events);
  const RuleNeeds& needs = state_.host_rules->needs();
  state_.require(needs.of(id_of(Event::variable_expired)).widened(), {}, "Variable_Expired");
  for (const DeferredOutcome& delayed : state_.events.deferred.delayed) {
    if (delayed.turns_left == 1) {
      state_.require(needs.of(delayed.outcome), delayed.parts.in(state_.world),
                     "a delayed outcome");
    }
  }
  end_round();
  state_.events.count_down(state_.world);
}

std::optional<HostOutcome> HostWorld::next_outcome() {
  const Ruleset& rules = state_.world.rules();
  queued_ = state_.events.next(state_.world);
  if (queued_ == nullptr) {
    release_ids();
    if (const auto suspects = state_.events.take_runaway(); !suspects.empty()) {
      throw HostError(HostErrorKind::runaway,
                      "events were dropped, since over {} followed from one, through {}",
                      state_.events.runaway_limit(), sections_text(rules, suspects));
    }
    return std::nullopt;
  }
  words_ = names_in(queued_->context);
  words_.value = value_in_words(rules, *queued_);
  return host_outcome_of(state_, *queued_, words_);
}

void HostWorld::require_outcome() const {
  if (queued_ == nullptr) {
    throw HostError(HostErrorKind::conflict, "no outcome has been taken from the queue");
  }
}

void HostWorld::impossible() {
  require_outcome();
  if (queued_->status == QueuedOutcome::Status::applied) {
    throw HostError(HostErrorKind::conflict, "the engine has applied this outcome itself");
  }
  state_.events.impossible();
}

std::string HostWorld::message(std::string_view value) const {
  require_outcome();
  if (queued_->status == QueuedOutcome::Status::skipped) {
    return {};
  }
  PlaceholderValues words = words_;
  if (!value.empty()) {
    words.value = value;
  }
  return printable(render_message(state_.world, *queued_, words));
}

void HostWorld::advance_discoveries(std::int64_t days) {
  check_range("the number of days", days, 0, std::numeric_limits<std::int64_t>::max());
  days = days > 0 ? days : state_.world.rules().discovery.days_per_turn;
  if (days == 0) {
    throw HostError(HostErrorKind::bad_argument,
                    "these rules follow the calendar: say how many days pass");
  }
  require_room("waiting events", state_.events.waiting_count(), most_waiting_events);
  state_.require(state_.host_rules->needs().of_discoveries(), {}, "advancing discoveries");
  end_round();
  civrules::advance_discoveries(state_.world, state_.events, state_.clock, days);
}

void HostWorld::inherit_discoveries(HostId city) {
  inherit_from_nearest_city(state_.world, state_.cities.find(city));
}

void HostWorld::require_empty_queue() const {
  if (queued_ != nullptr || !state_.events.empty()) {
    throw HostError(HostErrorKind::busy, "outcomes are waiting: take them until there is none");
  }
}

std::string HostWorld::save() const {
  require_empty_queue();
  return write_blob(state_);
}

int HostWorld::restore(std::string_view blob) {
  require_empty_queue();
  const int dropped = read_blob(state_, blob);
  end_round();
  return dropped;
}

void HostWorld::use_rules(std::shared_ptr<const HostRules> host_rules) {
  const std::string blob = save();
  WorldFacts facts = convert_facts(state_, *host_rules);
  // A setting that the host has never set takes the new rules' default.
  for (const SettingInfo& info : setting_table()) {
    if (!state_.is_fixed_by_map(info.setting) &&
        !was_set("world.setting", std::string(info.name))) {
      facts.settings.set(info.setting, host_rules->rules().settings[info.setting]);
    }
  }
  FormulaFacts formula_facts = convert_formula_facts(state_, *host_rules);
  std::vector<PlayerId> ungoverned = copy_of(state_.world.players());
  std::erase_if(ungoverned, [&](PlayerId id) {
    return facts.players[id]->government || !state_.player(id).government;
  });
  read_blob(state_, blob, std::move(host_rules), std::move(facts));
  for (const PlayerId id : ungoverned) {
    state_.set_stated(RequiredFact::government, id.index(), false);
  }
  state_.formula_facts = std::move(formula_facts);
  end_round();
}

}  // namespace civrules::host
