#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/fields.hpp"

// State as bytes, through its `fields`. The bytes name every field, so a reader passes over those
// that it does not know and leaves those that are absent at their defaults.
//
//   packed = count name* value        a name is a length and its bytes; numbers are LEB128
//   value  = 0                        nothing
//          | 1 zigzag-integer
//          | 2 length bytes
//          | 3 count value*           a list; a set lists its members
//          | 4 (name-number value)* 0     a struct; names are numbered from 1

namespace civrules::store {

enum class Tag : std::uint8_t { nothing, integer, text, list, record };

template <class Type>
concept IsBitSet = requires(Type& set) { set.insert(*set.begin()); };

class Packer {
 public:
  void operator()(std::string_view name, const auto& field) {
    put_name(name);
    put(field);
  }

  template <class Type>
  void put(const Type& value) {
    if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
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
  static void put_number(std::string& out, std::uint64_t number);
  void put_tag(Tag tag) { body_ += static_cast<char>(tag); }
  void put_integer(std::int64_t value);
  void put_text(std::string_view text);
  void put_name(std::string_view name);

  std::unordered_map<std::string_view, std::size_t> name_numbers_;
  std::string names_;
  std::string body_;
};

struct BadPacking : std::runtime_error {
  BadPacking() : std::runtime_error("its state does not unpack") {}
};

/// Throws `BadPacking` at bytes that no Packer wrote for such a type.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes);

  template <class Type>
  void get(Type& value) {
    if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
      value = static_cast<Type>(get_integer());
    } else if constexpr (IsId<Type>) {
      value = Type(get_integer());
    } else if constexpr (std::is_same_v<Type, std::string>) {
      expect(Tag::text);
      value = take(get_count());
    } else if constexpr (HasFields<Type>) {
      get_record(value);
    } else if constexpr (IsOptional<Type>) {
      value.reset();
      if (!accept(Tag::nothing)) {
        get(value.emplace());
      }
    } else {
      expect(Tag::list);
      get_list(value, get_count());
    }
  }

 private:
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
        const auto member = static_cast<std::size_t>(get_integer());
        check(member < List::capacity);
        list.insert(typename List::value_type(member));
      }
    } else {
      if constexpr (requires { list.resize(count); }) {
        list.resize(count);
      }
      check(count <= list.size());
      for (auto element = list.begin(); count > 0; --count) {
        get(*element++);
      }
    }
  }

  static void check(bool sound);
  bool accept(Tag tag);
  void expect(Tag tag) { check(accept(tag)); }
  std::string_view take(std::size_t count);
  std::uint64_t get_number();
  /// Of things that take a byte or more each, so never more than are left.
  std::size_t get_count();
  std::int64_t get_integer();
  std::string_view name(std::size_t number) const;
  void skip(int depth);

  std::string_view rest_;
  std::vector<std::string_view> names_;
};

std::string pack(const auto& value) {
  Packer packer;
  packer.put(value);
  return packer.bytes();
}

}  // namespace civrules::store
