// civrules for C++17 and later: the calls of civrules.h, with handles that free themselves, results
// that own their text, and exceptions in place of statuses. civrules.h is the reference.
#ifndef CIVRULES_CIVRULES_HPP
#define CIVRULES_CIVRULES_HPP

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "civrules.h"

namespace civrules {
// This keeps these names apart from the library's own when it is linked statically.
inline namespace api {

using Id = civrules_id;
using Outputs = civrules_outputs;
using Figures = civrules_figures;
using Odds = civrules_odds;
using Names = std::vector<std::string>;

/// A call has failed, and changed nothing.
class Error : public std::runtime_error {
 public:
  Error(civrules_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  civrules_status status() const { return status_; }

 private:
  civrules_status status_;
};

// In all these structs, an empty string stands for NULL.

struct Context {
  std::optional<Id> player, other_player, city, unit, tile, other_tile;
  std::string building, unit_type, output, specialist, action, extra, activity, vision_layer,
      intelligence, thing, reason;
  bool exact = false;
};

struct Diagnostic {
  bool is_error;
  std::string code, file;
  int line, column;
  std::string message, text;
};

struct FactValue {
  std::optional<Id> other;
  std::string name;
  std::int64_t value;
};

struct Finding {
  std::string rule, place, obstacles;
  int value;
};

struct Verdict {
  std::string reason, text, action;
  int price, chance;
  bool spends_actor;

  explicit operator bool() const { return reason.empty(); }
};

struct Cell {
  std::size_t row;
  std::string column, name;
  std::int64_t value;
};

struct Outcome {
  int state;
  std::string kind, name;
  std::int64_t amount;
  std::uint64_t draw;
  std::vector<Cell> cells;
  std::string message, event, rule, place, fault;
  Context context;
  std::vector<Id> audience;
};

struct Option {
  std::string name, text, consequences, closed_because;
  bool is_default;
  int weight;
};

struct Choice {
  std::int64_t number;
  std::string name, title, text;
  Context context;
  std::vector<Option> options;
};

namespace detail {

template <class Handle>
using Owner = std::unique_ptr<Handle, void (*)(Handle*)>;

inline std::string text(const char* given) {
  return given != nullptr ? given : "";
}

inline const char* or_null(const std::string& given) {
  return given.empty() ? nullptr : given.c_str();
}

inline std::vector<const char*> ending_in_null(const Names& names) {
  std::vector<const char*> list(names.size() + 1);
  std::transform(names.begin(), names.end(), list.begin(), [](auto& name) { return name.c_str(); });
  return list;
}

template <class Node, class Copy>
auto copy_list(const Node* node, Copy copy) {
  std::vector<decltype(copy(*node))> all;
  for (; node != nullptr; node = node->next) {
    all.push_back(copy(*node));
  }
  return all;
}

/// Calls `id(flag, in_c, ours)` for each id of the two contexts, and `name(in_c, ours)` for each
/// name.
template <class InC, class Ours, class OnId, class OnName>
void pair_parts(InC& in_c, Ours& ours, OnId id, OnName name) {
  id(CIVRULES_PLAYER, in_c.player, ours.player);
  id(CIVRULES_OTHER_PLAYER, in_c.other_player, ours.other_player);
  id(CIVRULES_CITY, in_c.city, ours.city);
  id(CIVRULES_UNIT, in_c.unit, ours.unit);
  id(CIVRULES_TILE, in_c.tile, ours.tile);
  id(CIVRULES_OTHER_TILE, in_c.other_tile, ours.other_tile);
  name(in_c.building, ours.building);
  name(in_c.unit_type, ours.unit_type);
  name(in_c.output, ours.output);
  name(in_c.specialist, ours.specialist);
  name(in_c.action, ours.action);
  name(in_c.extra, ours.extra);
  name(in_c.activity, ours.activity);
  name(in_c.vision_layer, ours.vision_layer);
  name(in_c.intelligence, ours.intelligence);
  name(in_c.thing, ours.thing);
  name(in_c.reason, ours.reason);
}

/// A Context as an argument of a C function. It points into the original.
struct ContextArgument : civrules_context {
  explicit ContextArgument(const Context& ours) : civrules_context{} {
    struct_size = sizeof(civrules_context);
    parts = ours.exact ? CIVRULES_EXACT : 0;
    const auto copy_id = [this](unsigned flag, Id& to, std::optional<Id> from) {
      parts |= from ? flag : 0;
      to = from.value_or(0);
    };
    pair_parts(*this, ours, copy_id, [](const char*& to, auto& from) { to = or_null(from); });
  }
  operator const civrules_context*() const { return this; }
};

inline Context copy_context(const civrules_context& in_c) {
  Context ours;
  const auto copy_id = [&](unsigned flag, Id from, std::optional<Id>& to) {
    to = (in_c.parts & flag) != 0 ? std::optional(from) : std::nullopt;
  };
  pair_parts(in_c, ours, copy_id, [](const char* from, auto& to) { to = text(from); });
  return ours;
}

inline Context context_with(std::optional<Id> Context::*part, Id id) {
  Context context;
  context.*part = id;
  return context;
}

/// Frees the report, and returns its warnings. Throws its errors, or else `why`, unless the status
/// is CIVRULES_OK.
inline std::vector<Diagnostic> take_report(civrules_report* report, civrules_status status,
                                           const char* why) {
  const Owner<civrules_report> owner(report, civrules_report_free);
  std::string errors;
  auto all = copy_list(civrules_report_first(report), [&](const civrules_diagnostic& each) {
    errors += each.is_error != 0 ? each.text : "";
    return Diagnostic{each.is_error != 0, each.code,    each.file, each.line,
                      each.column,        each.message, each.text};
  });
  if (status != CIVRULES_OK) {
    throw Error(status, errors.empty() ? why : errors.substr(0, errors.size() - 1));
  }
  return all;
}

}  // namespace detail

inline Context at_player(Id player) {
  return detail::context_with(&Context::player, player);
}
inline Context at_city(Id city) {
  return detail::context_with(&Context::city, city);
}
inline Context at_unit(Id unit) {
  return detail::context_with(&Context::unit, unit);
}
inline Context at_tile(Id tile) {
  return detail::context_with(&Context::tile, tile);
}

/// One value of the rules: see civrules_entry. `items` has the text of each item of a list.
struct Entry {
  int type;
  std::int64_t number;
  std::string text;
  Names items;

  bool has(std::string_view item) const {
    return std::find(items.begin(), items.end(), item) != items.end();
  }
};
using Description = std::map<std::string, Entry>;

/// Rules that somebody else owns, such as a world's.
class RulesView {
 public:
  explicit RulesView(const civrules_rules* rules) : rules_(rules) {}
  const civrules_rules* handle() const { return rules_; }

  Names names(const std::string& kind) const {
    const civrules_definition* first = nullptr;
    check(civrules_rules_list(rules_, kind.c_str(), &first), "kind", kind);
    return detail::copy_list(first, [](auto& each) { return std::string(each.name); });
  }
  Description describe(const std::string& kind, const std::string& name) const {
    const civrules_entry* each = nullptr;
    check(civrules_rules_describe(rules_, kind.c_str(), name.c_str(), &each), kind, name);
    Description all;
    for (; each != nullptr; each = each->next) {
      all[each->key] = {
          each->type, each->number, each->text,
          detail::copy_list(each->items, [](auto& item) { return std::string(item.text); })};
    }
    return all;
  }

 protected:
  const civrules_rules* rules_;

 private:
  static void check(civrules_status status, const std::string& kind, const std::string& name) {
    if (status != CIVRULES_OK) {
      throw Error(status, status == CIVRULES_UNKNOWN_NAME
                              ? "no " + kind + " is named \"" + name + '"'
                              : civrules_status_text(status));
    }
  }
};

struct LoadOptions {
  Names plugins;
  std::optional<Names> data_path, kept_facts;
  std::string dialect, own_rulesets;
};

/// Loaded rules. Copies share them.
class Rules : public RulesView {
 public:
  explicit Rules(const std::string& ruleset, const LoadOptions& options = {}) : RulesView(nullptr) {
    const Names none;
    const auto plugins = detail::ending_in_null(options.plugins);
    const auto data_path = detail::ending_in_null(options.data_path ? *options.data_path : none);
    const auto kept = detail::ending_in_null(options.kept_facts ? *options.kept_facts : none);
    const civrules_load_options in_c{sizeof in_c,
                                     plugins.data(),
                                     options.data_path ? data_path.data() : nullptr,
                                     detail::or_null(options.dialect),
                                     options.kept_facts ? kept.data() : nullptr,
                                     detail::or_null(options.own_rulesets)};
    civrules_rules* rules = nullptr;
    civrules_report* report = nullptr;
    const civrules_status status = civrules_rules_load(ruleset.c_str(), &in_c, &rules, &report);
    owner_.reset(rules, civrules_rules_free);
    rules_ = rules;
    warnings_ = detail::take_report(report, status, civrules_status_text(status));
  }

  const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  std::shared_ptr<civrules_rules> owner_;
  std::vector<Diagnostic> warnings_;
};

/// A context for inner loops: see civrules_prepared. It may outlive its World.
class Prepared {
 public:
  Prepared(civrules_prepared* prepared, const civrules_world* world)
      : prepared_(prepared, civrules_prepared_free), world_(world) {}

  int effect(int number) const {
    int total = 0;
    if (const civrules_status status = civrules_prepared_effect(prepared_.get(), number, &total)) {
      throw Error(status, civrules_error(world_));
    }
    return total;
  }

 private:
  detail::Owner<civrules_prepared> prepared_;
  const civrules_world* world_;
};

/// Each method is the C function of the same name. Even a const one is for one thread at a time.
class World {
  using Name = const std::string&;
  using At = detail::ContextArgument;

 public:
  World(const RulesView& rules, std::uint64_t seed) {
    civrules_world* world = nullptr;
    if (const civrules_status status = civrules_world_new(rules.handle(), seed, &world)) {
      throw Error(status, civrules_status_text(status));
    }
    world_.reset(world);
  }
  civrules_world* handle() const { return world_.get(); }

  /// Valid as long as this world is.
  RulesView rules() const { return RulesView(civrules_world_rules(handle())); }
  void use_rules(const RulesView& rules) { call(civrules_use_rules, rules.handle()); }
  /// Returns the warnings.
  std::vector<Diagnostic> reload() {
    civrules_report* report = nullptr;
    const civrules_status status = civrules_reload(world_.get(), &report);
    return detail::take_report(report, status, civrules_error(handle()));
  }
  std::string save() const {
    const void* state = nullptr;
    const auto size = ask<std::size_t>(civrules_save, &state);
    return {static_cast<const char*>(state), size};
  }
  /// Returns how many entries were dropped.
  std::size_t restore(const std::string& state) {
    return ask<std::size_t>(civrules_restore, state.data(), state.size());
  }

  // Facts.

  void make_map(int width, int height, unsigned topology, Name terrain) {
    call(civrules_make_map, width, height, topology, terrain.c_str());
  }
  void add_player(Id player) { call(civrules_add_player, player); }
  void add_city(Id city, Id owner) { call(civrules_add_city, city, owner); }
  void add_unit(Id unit, Id owner, Name type) {
    call(civrules_add_unit, unit, owner, type.c_str());
  }
  void remove_player(Id player) { call(civrules_remove_player, player); }
  void remove_city(Id city) { call(civrules_remove_city, city); }
  void remove_unit(Id unit) { call(civrules_remove_unit, unit); }

  void set(Name fact, Id subject, std::int64_t value) { set(fact, subject, "", value); }
  void set(Name fact, Id subject, Name name, std::int64_t value = 1) {
    call(civrules_set, fact.c_str(), subject, name.c_str(), value);
  }
  void link(Name fact, Id subject, Id other, Name name = "", std::int64_t value = 1) {
    call(civrules_link, fact.c_str(), subject, other, name.c_str(), value);
  }
  std::int64_t get(Name fact, Id subject, Name name = "") const {
    return ask<std::int64_t>(civrules_get, fact.c_str(), subject, name.c_str());
  }
  std::int64_t get_link(Name fact, Id subject, Id other, Name name = "") const {
    return ask<std::int64_t>(civrules_get_link, fact.c_str(), subject, other, name.c_str());
  }
  std::vector<FactValue> get_all(Name fact, Id subject) const {
    const auto* first = ask<const civrules_fact_value*>(civrules_get_all, fact.c_str(), subject);
    return detail::copy_list(first, [](auto& each) {
      return FactValue{each.is_link != 0 ? std::optional(each.other) : std::nullopt,
                       detail::text(each.name), each.value};
    });
  }

  // Questions. `allows` and `test` give CIVRULES_YES, CIVRULES_NO or CIVRULES_MAYBE.

  int effect(Name type, const Context& at = {}) const {
    return ask<int>(civrules_effect, type.c_str(), At(at));
  }
  int effect_number(Name type) const { return ask<int>(civrules_effect_number, type.c_str()); }
  Prepared prepare(const Context& at) const {
    return {ask<civrules_prepared*>(civrules_prepare, At(at)), handle()};
  }
  int allows(Name kind, Name name, const Context& at, const Context& target = {}) const {
    return ask<int>(civrules_allows, kind.c_str(), name.c_str(), At(at), At(target));
  }
  int test(Name type, Name name, Name range, const Context& at) const {
    return ask<int>(civrules_test, type.c_str(), name.c_str(), range.c_str(), At(at));
  }
  std::vector<Finding> why(Name kind, Name name, const Context& at,
                           const Context& target = {}) const {
    const auto* first =
        ask<const civrules_finding*>(civrules_why, kind.c_str(), name.c_str(), At(at), At(target));
    return detail::copy_list(first, [](auto& each) {
      return Finding{each.rule, each.place, detail::text(each.obstacles), each.value};
    });
  }

  // Formulas.

  Outputs tile_output(const Context& at) const {
    return ask<Outputs>(civrules_tile_output, At(at));
  }
  Figures city_figures(Id city) const { return *ask<const Figures*>(civrules_city_figures, city); }
  Outputs upkeep(const Context& at) const { return ask<Outputs>(civrules_upkeep, At(at)); }
  Odds combat_odds(Id attacker, Id defender) const {
    return *ask<const Odds*>(civrules_combat_odds, attacker, defender);
  }
  std::optional<Id> best_defender(Id attacker, Id tile) const {
    Id defender = 0;
    const int found = ask<int>(civrules_best_defender, attacker, tile, &defender);
    return found != 0 ? std::optional(defender) : std::nullopt;
  }
  int move_rate(Id unit) const { return ask<int>(civrules_move_rate, unit); }
  int step_cost(Id unit, Id from, Id to) const {
    return ask<int>(civrules_step_cost, unit, from, to);
  }
  std::vector<Id> tiles_within(Id tile, int radius_sq) const {
    const Id* tiles = nullptr;
    const auto count = ask<std::size_t>(civrules_tiles_within, tile, radius_sq, &tiles);
    return {tiles, tiles + count};
  }
  int build_cost(Id city, Name kind, Name name) const {
    return ask<int>(civrules_build_cost, city, kind.c_str(), name.c_str());
  }
  int buy_price(Id city) const { return ask<int>(civrules_buy_price, city); }
  int tech_cost(Id player, Name tech) const {
    return ask<int>(civrules_tech_cost, player, tech.c_str());
  }
  Verdict legal(Name kind, Name name, const Context& at, const Context& target = {}) const {
    const auto& in_c = *ask<const civrules_verdict*>(civrules_legal, kind.c_str(), name.c_str(),
                                                     At(at), At(target));
    return {detail::text(in_c.reason),
            detail::text(in_c.text),
            detail::text(in_c.action),
            in_c.price,
            in_c.chance,
            in_c.spends_actor != 0};
  }

  // Events.

  void fire(Name event, const Context& at) { call(civrules_fire, event.c_str(), At(at)); }
  std::optional<Outcome> next_outcome() {
    const auto* in_c = ask<const civrules_outcome*>(civrules_next_outcome);
    if (in_c == nullptr) {
      return std::nullopt;
    }
    using detail::text;
    auto cells = detail::copy_list(in_c->cells, [](auto& each) {
      return Cell{each.row, each.column, text(each.name), each.value};
    });
    return Outcome{in_c->state,
                   in_c->kind,
                   text(in_c->name),
                   in_c->amount64,
                   in_c->draw,
                   std::move(cells),
                   text(in_c->message),
                   text(in_c->event),
                   in_c->rule,
                   in_c->place,
                   text(in_c->fault),
                   detail::copy_context(*in_c->context),
                   std::vector<Id>(in_c->audience, in_c->audience + in_c->audience_count)};
  }
  void impossible() { call(civrules_impossible); }
  std::string message(Name value) const {
    return ask<const char*>(civrules_message, value.c_str());
  }
  std::vector<Choice> choices(Id player) const {
    const auto copy_option = [](const civrules_option& each) {
      return Option{each.name,
                    each.text,
                    each.consequences,
                    detail::text(each.closed_because),
                    each.is_default != 0,
                    each.weight};
    };
    return detail::copy_list(ask<const civrules_choice*>(civrules_choices, player),
                             [&](auto& each) {
                               return Choice{each.number,
                                             each.name,
                                             each.title,
                                             each.text,
                                             detail::copy_context(*each.context),
                                             detail::copy_list(each.options, copy_option)};
                             });
  }
  void choose(std::int64_t choice, Name option = "") {
    call(civrules_choose, choice, option.c_str());
  }
  void expire_variables() { call(civrules_expire_variables); }
  void advance_discoveries(std::int64_t days = 0) { call(civrules_advance_discoveries, days); }
  void inherit_discoveries(Id city) { call(civrules_inherit_discoveries, city); }

 private:
  template <class Function, class... Arguments>
  void call(Function function, const Arguments&... arguments) const {
    if (const civrules_status status = function(handle(), arguments...)) {
      throw Error(status, civrules_error(handle()));
    }
  }
  /// For a function whose last argument is its result.
  template <class Result, class Function, class... Arguments>
  Result ask(Function function, const Arguments&... arguments) const {
    Result result{};
    call(function, arguments..., &result);
    return result;
  }

  detail::Owner<civrules_world> world_{nullptr, civrules_world_free};
};

}  // namespace api
}  // namespace civrules

#endif
