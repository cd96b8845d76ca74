#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/fields.hpp"
#include "store/definition_names.hpp"

// State as bytes, through its `fields`. The bytes name every field, so a reader takes them in any
// order, passes over those that it does not know, and leaves those that are absent at their
// defaults. They also name definitions, and the enumerators that have names.
//
//   packed = count name* value        a name is a length and its bytes; numbers are LEB128
//   value  = 0                        nothing
//          | 1 zigzag-integer
//          | 2 length bytes
//          | 3 count value*           a list; a set lists its members
//          | 4 (name-number value)* 0     a struct; names are numbered from 1
//          | 5 name-number            a definition or an enumerator
//          | 6 is-whole (name-number value)* 0    a value for each definition, or for the first few

namespace civrules::store {

enum class Tag : std::uint8_t { nothing, integer, text, list, record, word, table };

template <class Type>
concept IsBitSet = requires(Type& set) { set.insert(*set.begin()); };

class Packer {
 public:
  /// The legend outlives it.
  explicit Packer(const Legend& legend) : legend_(legend) {}

  void operator()(std::string_view name, const auto& field) {
    put_name(name);
    put(field);
  }

  template <class Type>
  void put(const Type& value) {
    if constexpr (NamedEnum<Type>) {
      put_word(name_of(value));
    } else if constexpr (IsDefinitionId<Type>) {
      value ? put_word(legend_.name(value)) : put_integer(value.value());
    } else if constexpr (game::IsKeyedByDefinition<Type>) {
      put_table(value);
    } else if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
      put_integer(static_cast<std::int64_t>(value));
    } else if constexpr (IsId<Type>) {
      put_integer(value.value());
    } else if constexpr (std::is_convertible_v<Type, std::string_view>) {
      put_text(value);
    } else if constexpr (HasFields<Type>) {
      put_tag(Tag::record);
      Type::fields(value, *this);
      put_number(body_, 0);
    } else if constexpr (IsOptional<Type>) {
      value ? put(*value) : put_tag(Tag::nothing);
    } else {
      put_tag(Tag::list);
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
    put_tag(Tag::table);
    put_number(body_, table.size() == legend_.count<IdType>() ? 1 : 0);
    for (const IdType id : table.ids()) {
      (*this)(legend_.name(id), table[id]);
    }
    put_number(body_, 0);
  }

  static void put_number(std::string& out, std::uint64_t number);
  void put_tag(Tag tag) { body_ += static_cast<char>(tag); }
  void put_integer(std::int64_t value);
  void put_text(std::string_view text);
  void put_name(std::string_view name);
  void put_word(std::string_view word);

  const Legend& legend_;
  std::unordered_map<std::string_view, std::size_t> name_numbers_;
  std::string names_;
  std::string body_;
};

struct BadPacking : std::runtime_error {
  using runtime_error::runtime_error;
};

/// Throws `BadPacking` at bytes that no Packer wrote for such a type.
class Unpacker {
 public:
  /// Both outlive it.
  Unpacker(std::string_view bytes, const Legend& legend);

  template <class Type>
  void get(Type& value) {
    if constexpr (NamedEnum<Type> || IsDefinitionId<Type>) {
      value = accept(Tag::word) ? meaning_of<Type>(name(get_number())) : get_unnamed<Type>();
    } else if constexpr (game::IsKeyedByDefinition<Type>) {
      get_table(value);
    } else if constexpr (IsId<Type>) {
      value = Type(get_exactly<std::int32_t>());
      check(value.value() >= -1);
    } else if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
      value = get_exactly<Type>();
    } else if constexpr (std::is_same_v<Type, std::string>) {
      expect(Tag::text);
      value = take(get_count());
    } else if constexpr (HasFields<Type>) {
      get_record(value);
    } else if constexpr (IsOptional<Type>) {
      value.reset();
      if (!accept(Tag::nothing)) {
        get(*(value = typename Type::value_type{}));
      }
    } else {
      expect(Tag::list);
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
  Type meaning_of(std::string_view word) const {
    std::optional<Type> found;
    if constexpr (NamedEnum<Type>) {
      found = parse_name<Type>(word);
    } else {
      found = legend_.find<Type>(word);
    }
    if (!found) {
      throw BadPacking("its state mentions \"" + printable(word) + "\", which its rules lack");
    }
    return *found;
  }

  /// An id that names nothing, or a thing that had no name yet when it was stored.
  template <class Type>
  Type get_unnamed() {
    const std::int64_t number = get_integer();
    if constexpr (NamedEnum<Type>) {
      check(number >= 0 && std::cmp_less(number, count_of<Type>));
    } else {
      check(number >= -1 && std::cmp_less(number, legend_.count<Type>()));
    }
    return Type(number);
  }

  template <class IdType, class Value>
  void get_table(IdVector<IdType, Value>& table) {
    expect(Tag::table);
    spend(legend_.count<IdType>() * sizeof(Value));
    table.resize(get_number() != 0 ? legend_.count<IdType>() : 0);
    while (const std::size_t number = get_number()) {
      const std::optional<IdType> id = legend_.find<IdType>(name(number));
      id ? get(table.grow_to(*id)) : skip(0);
    }
  }

  template <class Type>
  void get_record(Type& record) {
    expect(Tag::record);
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
        spend(count * sizeof(*list.begin()));
        list.resize(count);
      }
      check(count <= list.size());
      for (auto element = list.begin(); count > 0; --count) {
        get(*element++);
      }
    }
  }

  static void check(bool sound);
  /// Counts memory that is about to be taken, so that a few bytes cannot ask for all there is.
  void spend(std::size_t bytes);
  bool accept(Tag tag);
  void expect(Tag tag) { check(accept(tag)); }
  std::string_view take(std::size_t count);
  std::uint64_t get_number();
  /// Of things that take a byte or more each, so never more than are left.
  std::size_t get_count();
  std::int64_t get_integer();
  std::string_view name(std::size_t number) const;
  void skip(int depth);
  void skip_fields(int depth);

  const Legend& legend_;
  std::string_view rest_;
  std::size_t memory_left_;
  std::vector<std::string_view> names_;
};

std::string pack(const auto& value, const Legend& legend) {
  Packer packer(legend);
  packer.put(value);
  return packer.bytes();
}

}  // namespace civrules::store
