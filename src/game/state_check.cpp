#include "game/state_check.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/fields.hpp"
#include "game/consistency/cross_references.hpp"
#include "game/definition_ids.hpp"

namespace civrules::game {
namespace {

/// Thrown by IdChecker to stop at the first invalid field.
struct InvalidStateField {
  std::string_view name;
};

/// Checks that each id is in range, that no list of ids has an empty one, and that each table keyed
/// by definitions is complete. It walks `fields`, so a field that is added later is checked too.
class IdChecker {
 public:
  IdChecker(const Ruleset& rules, const WorldFacts& facts) : rules_(rules), facts_(facts) {}

  void operator()(std::string_view name, const auto& field) {
    const std::string_view outer = std::exchange(field_name_, name);
    visit(field);
    field_name_ = outer;
  }

 private:
  void expect(bool is_sound) const {
    if (!is_sound) {
      throw InvalidStateField{field_name_};
    }
  }

  // The id of a city or unit that is gone is still valid, since players remember them.
  bool is_known(CityId id) const { return facts_.cities.contains(id); }
  bool is_known(UnitId id) const { return facts_.units.contains(id); }
  bool is_known(PlayerId id) const { return facts_.players.contains(id) && facts_.players[id]; }
  bool is_known(TileId id) const { return facts_.tiles.contains(id); }
  bool is_known(TerrainWithExtrasId id) const { return facts_.grounds.contains(id); }
  template <IsDefinitionId IdType>
  bool is_known(IdType id) const {
    return id.index() < definition_count(rules_, id);
  }

  template <class Type>
  void visit(const Type& value) {
    if constexpr (IsId<Type>) {
      expect(!value || is_known(value));
    } else if constexpr (HasFields<Type>) {
      Type::fields(value, *this);
    } else if constexpr (IsOptional<Type>) {
      if (value) {
        visit(*value);
      }
    } else if constexpr (!std::is_scalar_v<Type> && !std::is_same_v<Type, std::string>) {
      visit_elements(value);
    }
  }

  template <class List>
  void visit_elements(const List& list) {
    if constexpr (IsKeyedByDefinition<List>) {
      using Key = decltype(*list.ids().begin());
      // The bulbs for each tech are the one table that grows as it is used.
      expect(std::is_same_v<Key, TechId> || list.size() == definition_count(rules_, Key()));
    }
    for (const auto& element : list) {
      if constexpr (IsId<std::remove_cvref_t<decltype(element)>> && !requires { list.ids(); }) {
        expect(static_cast<bool>(element));
      }
      visit(element);
    }
  }

  const Ruleset& rules_;
  const WorldFacts& facts_;
  std::string_view field_name_;
};

}  // namespace

std::optional<std::string> find_state_fault(const Ruleset& rules, const WorldFacts& facts,
                                            const EventQueue& events, const GameState& state) {
  try {
    IdChecker ids(rules, facts);
    ids("facts", facts);
    ids("events", events);
    ids("state", state);
  } catch (const InvalidStateField& field) {
    return fmt::format("a field \"{}\" names what does not exist, or is cut short", field.name);
  }
  if (!events.fits(rules)) {
    return "a count of events is out of range";
  }
  return find_broken_link(rules, facts, state);
}

}  // namespace civrules::game
