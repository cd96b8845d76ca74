#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "command/scope.hpp"
#include "rules/ruleset.hpp"

namespace civrules::command {

/// The operands of a command, in either direction. A verb lists its operands once, as calls that
/// take each field: when reading they fill it in, and when writing they spell it out. So what is
/// written can always be read back.
class Syntax {
 public:
  using Names = Reader::Names;

  /// Without a reader it writes.
  Syntax(const Scope& scope, PlayerId& actor, Reader* reader)
      : scope_(scope), actor_(actor), reader_(reader) {}

  const Ruleset& rules() const { return scope_.rules(); }
  PlayerId actor() const { return actor_; }
  /// Null when writing.
  Reader* reader() const { return reader_; }
  /// The operands, each after a space.
  const std::string& written() const { return written_; }
  /// Whether the verb can stand for the command that was written.
  bool fits() const { return fits_; }

  // The shape of a line. `present` says what to write.

  /// Whether more words follow.
  bool more(bool present) const { return reader_ != nullptr ? !reader_->at_end() : present; }
  bool keyword(std::string_view word, bool present);
  /// A field that the verb itself settles.
  template <class Value>
  void fixed(Value& field, const Value& value) {
    fits_ = fits_ && field == value;
    field = value;
  }
  /// Spells each element, up to the end of the line.
  template <class Element>
  void list(std::vector<Element>& elements, const auto& spell) {
    for (std::size_t i = 0; more(i < elements.size()); ++i) {
      spell(i < elements.size() ? elements[i] : elements.emplace_back());
    }
  }

  // Whom the command is for, which also settles its actor. The scope may imply it.

  void doer(UnitId& unit);
  void doer(CityId& city);
  void doer();

  // Operands.

  void operator()(PlayerId& player);
  void operator()(CityId& city);
  void operator()(UnitId& unit);
  void operator()(TileId& tile);
  void optional(TileId& tile);
  void operator()(game::Subject& subject);
  void operator()(BuildItem& item);
  /// A type and a name, with the type's default range.
  void operator()(Requirement& requirement);

  void word(std::string& text, std::string_view noun);
  /// The same, but at the console it takes the rest of the line.
  void phrase(std::string& text, std::string_view noun);
  void number(int& value, std::string_view noun, int min, int max);
  /// `position` is among `names`.
  void choice(std::size_t& position, std::string_view noun, Names names);

  template <class Definition>
  void name(Id<Definition>& id, std::string_view noun, const Catalog<Definition>& catalog) {
    std::size_t position = id.index();
    std::vector<const Named*> things;
    for (const Named& thing : catalog) {
      things.push_back(&thing);
    }
    named(position, noun, things);
    id = Id<Definition>(position);
  }
  template <NamedEnum Enum>
  void term(Enum& value, std::string_view noun) {
    std::size_t position = index_of(value);
    choice(position, noun, names_of<Enum>);
    value = static_cast<Enum>(position);
  }

 private:
  /// At the console, what players read will do as well as the rule name.
  void named(std::size_t& position, std::string_view noun, std::span<const Named* const> things);
  void put(std::string_view word);
  void thing(game::Subject& subject, Thing kind);
  void commanded(game::Subject& subject, Thing kind, const game::Subject& implied);

  const Scope& scope_;
  PlayerId& actor_;
  Reader* reader_;
  std::string written_;
  bool fits_ = true;
};

/// TYPE NAME, and then RANGE if `ranged` and a word is left. Throws a Fault.
Requirement read_requirement(Reader& reader, const Ruleset& rules, bool ranged);

}  // namespace civrules::command
