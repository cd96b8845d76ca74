#include "command/operand_codec.hpp"

#include <fmt/core.h>

#include "load/load.hpp"
#include "rules/wording.hpp"

namespace civrules::command {

using game::CommandSubject;

void OperandCodec::put(std::string_view word) {
  written_ += ' ';
  written_ += word;
}

bool OperandCodec::keyword(std::string_view word, bool present) {
  if (reader_ != nullptr) {
    return reader_->accept_keyword(word);
  }
  if (present) {
    put(word);
  }
  return present;
}

void OperandCodec::subject_of_kind(CommandSubject& subject, CommandSubjectKind kind) {
  if (reader_ != nullptr) {
    subject = scope_.read(*reader_, kind);
  } else {
    put(scope_.word_for(subject));
  }
}

void OperandCodec::addressee_of_kind(CommandSubject& subject, CommandSubjectKind kind,
                                     const CommandSubject& implied) {
  if (reader_ != nullptr && (implied.city || implied.unit)) {
    subject = scope_.accept_own(*reader_, kind).value_or(implied);
  } else {
    subject_of_kind(subject, kind);
  }
  actor_ = scope_.commander_of(subject);
}

void OperandCodec::addressee(UnitId& unit) {
  CommandSubject subject{.unit = unit};
  addressee_of_kind(subject, CommandSubjectKind::unit, {.unit = scope_.implied.unit});
  unit = subject.unit;
}

void OperandCodec::addressee(CityId& city) {
  CommandSubject subject{.city = city};
  addressee_of_kind(subject, CommandSubjectKind::city, {.city = scope_.implied.city});
  city = subject.city;
}

void OperandCodec::addressee() {
  if (scope_.implied.player) {
    actor_ = scope_.implied.player;
  } else {
    (*this)(actor_);
  }
}

void OperandCodec::operator()(PlayerId& player) {
  CommandSubject subject{.player = player};
  subject_of_kind(subject, CommandSubjectKind::player);
  player = subject.player;
}

void OperandCodec::operator()(CityId& city) {
  CommandSubject subject{.city = city};
  subject_of_kind(subject, CommandSubjectKind::city);
  city = subject.city;
}

void OperandCodec::operator()(UnitId& unit) {
  CommandSubject subject{.unit = unit};
  subject_of_kind(subject, CommandSubjectKind::unit);
  unit = subject.unit;
}

void OperandCodec::operator()(TileId& tile) {
  if (reader_ != nullptr) {
    tile = scope_.read_tile(*reader_);
  } else {
    put(tile_text(scope_.grid(), tile));
  }
}

void OperandCodec::optional(TileId& tile) {
  if (reader_ != nullptr) {
    tile = scope_.read_tile(*reader_, false);
  } else if (tile) {
    (*this)(tile);
  }
}

void OperandCodec::operator()(CommandSubject& subject) {
  if (reader_ != nullptr) {
    subject = scope_.read_subject(*reader_);
  } else {
    put(scope_.word_for(subject));
  }
}

void OperandCodec::operator()(BuildItem& item) {
  const auto& types = rules().unit_types;
  const auto& buildings = rules().buildings;
  if (keyword("building", item.building && types.find(buildings[item.building].name))) {
    name(item.building, "building", buildings);
    return;
  }
  std::vector<const NamedDefinition*> definitions = definitions_of(types);
  for (const NamedDefinition& building : buildings) {
    definitions.push_back(&building);
  }
  std::size_t position = item.unit ? item.unit.index() : types.size() + item.building.index();
  named(position, "unit or building", definitions);
  item = position < types.size() ? BuildItem(UnitTypeId(position))
                                 : BuildItem(BuildingId(position - types.size()));
}

void OperandCodec::operator()(Requirement& requirement) {
  if (reader_ != nullptr) {
    requirement = read_requirement(*reader_, rules(), false);
  } else {
    put(name_of(requirement.kind));
    put(as_word(value_text(rules(), requirement)));
  }
}

void OperandCodec::word(std::string& text, std::string_view noun) {
  if (reader_ != nullptr) {
    text = reader_->word(noun);
  } else {
    put(as_word(text));
  }
}

void OperandCodec::phrase(std::string& text, std::string_view noun) {
  if (reader_ != nullptr) {
    text = reader_->phrase(noun);
  } else {
    put(as_word(text));
  }
}

void OperandCodec::number(int& value, std::string_view noun, int min, int max) {
  if (reader_ != nullptr) {
    value = reader_->number(noun, min, max);
  } else {
    put(std::to_string(value));
  }
}

void OperandCodec::choice(std::size_t& position, std::string_view noun, Names names) {
  if (reader_ != nullptr) {
    position = reader_->name(noun, names);
  } else {
    put(as_word(names[position]));
  }
}

void OperandCodec::named(std::size_t& position, std::string_view noun,
                         WordReader::Definitions definitions) {
  if (reader_ == nullptr) {
    put(as_word(definitions[position]->name));
    return;
  }
  std::vector<std::string_view> names;
  for (const NamedDefinition* definition : definitions) {
    names.emplace_back(reader_->is_casual() ? title_of(*definition) : definition->name);
  }
  // A rule name in full always wins, so that a line means the same as in a file.
  WordReader exact = *reader_;
  const auto found = exact.accept_definition(definitions);
  WordReader shown = *reader_;
  shown.accept(names);
  if (found && exact.words_left() <= shown.words_left()) {
    position = *found;
    *reader_ = exact;
  } else {
    position = reader_->name(noun, names);
  }
}

Requirement read_requirement(WordReader& reader, const Ruleset& rules, bool ranged) {
  std::vector<std::string_view> types;
  for (const RequirementInfo& info : requirement_kinds()) {
    types.push_back(info.name);
  }
  const bool is_known = find_requirement_kind(reader.peek()).has_value();
  const std::string type =
      is_known ? reader.word("type") : std::string(types[reader.name("requirement type", types)]);

  const RequirementValueKind kind = info_of(*find_requirement_kind(type)).value;
  const auto values = value_names(rules, kind);
  // An action may go by an alias.
  const auto value = kind == RequirementValueKind::action
                         ? reader.accept_definition(definitions_of(rules.actions))
                         : reader.accept(values);
  const std::string name = value ? std::string(values[*value]) : reader.word("name");
  const auto resolve = [&](std::string_view range) {
    const auto requirement = load::resolve_requirement(rules, type, name, range);
    if (!requirement) {
      reader.refuse(requirement.error());
    }
    return *requirement;
  };
  const Requirement plain = resolve("");
  if (!ranged) {
    return plain;
  }
  reader.offer(names_of<Range>);
  return reader.at_end() ? plain : resolve(reader.word("range"));
}

}  // namespace civrules::command
