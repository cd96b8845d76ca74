#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "command/subject_name_resolver.hpp"
#include "rules/ruleset.hpp"

namespace civrules::command {

/// Reads or writes the operands of a command. Each verb has one function that passes the command's
/// fields to a codec, which fills them in when reading and prints them when writing. So whatever is
/// written can be read back.
class OperandCodec {
 public:
  using Names = WordReader::Names;

  /// Without a reader it writes.
  OperandCodec(const SubjectNameResolver& scope, PlayerId& actor, WordReader* reader)
      : scope_(scope), actor_(actor), reader_(reader) {}

  const Ruleset& rules() const { return scope_.rules(); }
  PlayerId actor() const { return actor_; }
  /// Null when writing.
  WordReader* reader() const { return reader_; }
  /// The operands, each after a space.
  const std::string& written() const { return written_; }
  /// After writing: whether the command matched all of the verb's fixed() fields.
  bool fits() const { return fits_; }

  // Optional parts of a line. `present` says whether to write the part, and is ignored when
  // reading.

  /// Whether more words follow.
  bool more(bool present) const { return reader_ != nullptr ? !reader_->at_end() : present; }
  bool keyword(std::string_view word, bool present);
  /// A field whose value the verb implies. Reading sets it; writing compares it, for fits().
  template <class Value>
  void fixed(Value& field, const Value& value) {
    fits_ = fits_ && field == value;
    field = value;
  }
  /// Reads or writes each element, up to the end of the line.
  template <class Element>
  void list(std::vector<Element>& elements, const auto& visit_element) {
    for (std::size_t i = 0; more(i < elements.size()); ++i) {
      visit_element(i < elements.size() ? elements[i] : elements.emplace_back());
    }
  }

  // The unit, city or player that the command is for, which also sets the actor. It may be left out
  // if the scope implies it.

  void addressee(UnitId& unit);
  void addressee(CityId& city);
  void addressee();

  // Operands.

  void operator()(PlayerId& player);
  void operator()(CityId& city);
  void operator()(UnitId& unit);
  void operator()(TileId& tile);
  void optional(TileId& tile);
  void operator()(game::CommandSubject& subject);
  void operator()(BuildItem& item);
  /// A type and a name, with the type's default range.
  void operator()(Requirement& requirement);

  void word(std::string& text, std::string_view noun);
  /// Like word(), but at the console it takes the rest of the line.
  void phrase(std::string& text, std::string_view noun);
  void number(int& value, std::string_view noun, int min, int max);
  /// One of `names`, with `position` as its index.
  void choice(std::size_t& position, std::string_view noun, Names names);

  template <class Definition>
  void name(Id<Definition>& id, std::string_view noun,
            const DefinitionCatalog<Definition>& catalog) {
    std::size_t position = id.index();
    named(position, noun, definitions_of(catalog));
    id = Id<Definition>(position);
  }
  template <NamedEnum Enum>
  void term(Enum& value, std::string_view noun) {
    std::size_t position = index_of(value);
    choice(position, noun, names_of<Enum>);
    value = static_cast<Enum>(position);
  }

 private:
  /// At the console, a definition's display name is accepted as well as its rule name.
  void named(std::size_t& position, std::string_view noun, WordReader::Definitions definitions);
  void put(std::string_view word);
  void subject_of_kind(game::CommandSubject& subject, CommandSubjectKind kind);
  void addressee_of_kind(game::CommandSubject& subject, CommandSubjectKind kind,
                         const game::CommandSubject& implied);

  const SubjectNameResolver& scope_;
  PlayerId& actor_;
  WordReader* reader_;
  std::string written_;
  bool fits_ = true;
};

/// Reads TYPE NAME, and then RANGE if `ranged` and a word is left. Throws a CommandParseError.
Requirement read_requirement(WordReader& reader, const Ruleset& rules, bool ranged);

}  // namespace civrules::command
