#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include "base/fields.hpp"
#include "base/limits.hpp"
#include "base/utf8.hpp"
#include "store/definition_names.hpp"

// Serialises a struct through its `fields`. The bytes name every field, so a reader takes them in
// any order, skips those that it does not know, and leaves those that are absent at their defaults.
// They also name definitions, and the enumerators that have names.
//
//   packed = count name* value        a name is a length and its bytes; numbers are LEB128
//   value  = 0                        nothing
//          | 1 zigzag-integer
//          | 2 length bytes
//          | 3 count value*           a list; a set lists its members
//          | 4 (name-number value)* 0     a struct; names are numbered from 1
//          | 5 name-number            a definition or an enumerator
//          | 6 is-whole (name-number value)* 0    a value for each definition, or for the first few
//
// A variant is a list of its index and its value.

namespace civrules::store {

/// The first byte of a packed value, as in the grammar above.
enum class PackedTag : std::uint8_t { nothing, integer, text, list, record, word, table };

template <class Type>
concept IsBitSet = requires(Type& set) { set.insert(*set.begin()); };

/// Serialises values in the format above.
class StatePacker {
 public:
  /// `definitions` must outlive the packer.
  explicit StatePacker(const DefinitionNames& definitions) : definitions_(definitions) {}

  void operator()(std::string_view name, const auto& field) {
    put_name(name);
    put(field);
  }

  template <class Type>
  void put(const Type& value) {
    if constexpr (NamedEnum<Type>) {
      put_word(name_of(value));
    } else if constexpr (IsDefinitionId<Type>) {
      value ? put_word(definitions_.name(value)) : put_integer(value.value());
    } else if constexpr (game::IsKeyedByDefinition<Type>) {
      put_table(value);
    } else if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
      put_integer(static_cast<std::int64_t>(value));
    } else if constexpr (IsId<Type>) {
      put_integer(value.value());
    } else if constexpr (std::is_convertible_v<Type, std::string_view>) {
      put_text(value);
    } else if constexpr (HasFields<Type>) {
      put_tag(PackedTag::record);
      Type::fields(value, *this);
      put_number(body_, 0);
    } else if constexpr (IsOptional<Type>) {
      value ? put(*value) : put_tag(PackedTag::nothing);
    } else if constexpr (IsVariant<Type>) {
      put_tag(PackedTag::list);
      put_number(body_, 2);
      put(value.index());
      std::visit([this](const auto& held) { this->put(held); }, value);
    } else {
      put_tag(PackedTag::list);
      put_number(body_, value.size());
      for (const auto& element : value) {
        put(element);
      }
    }
  }

  std::string bytes() const;

 private:
  template <class IdType, class Value>
  void put_table(const IdVector<IdType, Value>& table) {
    put_tag(PackedTag::table);
    put_number(body_, table.size() == definitions_.count<IdType>() ? 1 : 0);
    for (const IdType id : table.ids()) {
      (*this)(definitions_.name(id), table[id]);
    }
    put_number(body_, 0);
  }

  static void put_number(std::string& out, std::uint64_t number);
  void put_tag(PackedTag tag) { body_ += static_cast<char>(tag); }
  void put_integer(std::int64_t value);
  void put_text(std::string_view text);
  void put_name(std::string_view name);
  void put_word(std::string_view word);

  const DefinitionNames& definitions_;
  std::unordered_map<std::string_view, std::size_t> name_numbers_;
  std::string names_;
  std::string body_;
};

/// Thrown when stored data is invalid. Its text is a phrase that follows "FILE is damaged: ".
struct CorruptDataError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// Reads what a StatePacker wrote. It throws `CorruptDataError` if the bytes are not a value of the
/// type.
class StateUnpacker {
 public:
  /// Both arguments must outlive the unpacker.
  StateUnpacker(std::string_view bytes, const DefinitionNames& definitions);

  template <class Type>
  void get(Type& value) {
    if constexpr (NamedEnum<Type> || IsDefinitionId<Type>) {
      value =
          accept(PackedTag::word) ? resolve_name<Type>(name(get_number())) : get_unnamed<Type>();
    } else if constexpr (game::IsKeyedByDefinition<Type>) {
      get_table(value);
    } else if constexpr (IsId<Type>) {
      value = Type(get_exactly<std::int32_t>());
      check(value.value() >= -1);
    } else if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
      value = get_exactly<Type>();
    } else if constexpr (std::is_same_v<Type, std::string>) {
      expect(PackedTag::text);
      value = take(get_count());
    } else if constexpr (HasFields<Type>) {
      get_record(value);
    } else if constexpr (IsOptional<Type>) {
      value.reset();
      if (!accept(PackedTag::nothing)) {
        get(*(value = typename Type::value_type{}));
      }
    } else if constexpr (IsVariant<Type>) {
      expect(PackedTag::list);
      check(get_count() == 2);
      get_alternative(value, get_integer());
    } else {
      expect(PackedTag::list);
      get_list(value, get_count());
    }
  }

 private:
  template <class Type>
  Type get_exactly() {
    const std::int64_t number = get_integer();
    check(static_cast<std::int64_t>(static_cast<Type>(number)) == number);
    return static_cast<Type>(number);
  }

  template <class Type>
  Type resolve_name(std::string_view word) const {
    std::optional<Type> found;
    if constexpr (NamedEnum<Type>) {
      found = parse_name<Type>(word);
    } else {
      found = definitions_.find<Type>(word);
    }
    if (!found) {
      throw CorruptDataError("its state mentions \"" + printable(word) +
                             "\", which its rules lack");
    }
    return *found;
  }

  /// Reads an id or enumerator that was stored as a number: an empty id, or one that had no name
  /// when it was stored.
  template <class Type>
  Type get_unnamed() {
    const std::int64_t number = get_integer();
    if constexpr (NamedEnum<Type>) {
      check(number >= 0 && std::cmp_less(number, count_of<Type>));
    } else {
      check(number >= -1 && std::cmp_less(number, definitions_.count<Type>()));
    }
    return Type(number);
  }

  template <class IdType, class Value>
  void get_table(IdVector<IdType, Value>& table) {
    expect(PackedTag::table);
    charge_memory(definitions_.count<IdType>() * sizeof(Value));
    table.resize(get_number() != 0 ? definitions_.count<IdType>() : 0);
    while (const std::size_t number = get_number()) {
      const std::optional<IdType> id = definitions_.find<IdType>(name(number));
      id ? get(table.grow_to(*id)) : skip(0);
    }
  }

  template <std::size_t First = 0, class Variant>
  void get_alternative(Variant& variant, std::int64_t index) {
    if constexpr (First < std::variant_size_v<Variant>) {
      index == First ? get(variant.template emplace<First>())
                     : get_alternative<First + 1>(variant, index);
    } else {
      check(false);
    }
  }

  template <class Type>
  void get_record(Type& record) {
    expect(PackedTag::record);
    // A statement's parts may be statements, so a forged file could nest them without end.
    check(++record_depth_ < limits::nesting_depth);
    while (const std::size_t number = get_number()) {
      const std::string_view stored = name(number);
      bool known = false;
      auto visit = [&](std::string_view field_name, auto& field) {
        if (!known && field_name == stored) {
          known = true;
          get(field);
        }
      };
      Type::fields(record, visit);
      if (!known) {
        skip(0);
      }
    }
    --record_depth_;
  }

  template <class List>
  void get_list(List& list, std::size_t count) {
    if constexpr (IsBitSet<List>) {
      list = {};
      for (; count > 0; --count) {
        typename List::value_type member{};
        get(member);
        check(index_of(member) < List::capacity);
        list.insert(member);
      }
    } else {
      if constexpr (requires { list.resize(count); }) {
        charge_memory(count * sizeof(*list.begin()));
        list.resize(count);
      }
      check(count <= list.size());
      for (auto element = list.begin(); count > 0; --count) {
        get(*element++);
      }
    }
  }

  static void check(bool sound);
  /// Counts an allocation against a budget, so that a small forged file cannot exhaust memory.
  void charge_memory(std::size_t bytes);
  bool accept(PackedTag tag);
  void expect(PackedTag tag) { check(accept(tag)); }
  std::string_view take(std::size_t count);
  std::uint64_t get_number();
  /// Reads a count of items. Each takes at least a byte, so it may not exceed the bytes left.
  std::size_t get_count();
  std::int64_t get_integer();
  std::string_view name(std::size_t number) const;
  void skip(int depth);
  void skip_fields(int depth);

  const DefinitionNames& definitions_;
  std::string_view rest_;
  std::size_t memory_left_;
  int record_depth_ = 0;
  std::vector<std::string_view> names_;
};

std::string pack(const auto& value, const DefinitionNames& definitions) {
  StatePacker packer(definitions);
  packer.put(value);
  return packer.bytes();
}

}  // namespace civrules::store
