#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <variant>

#include "base/hash.hpp"

// A struct of game state lists its members once, for the state hash and for saved games:
//
//   static void fields(auto& self, auto& visit) { visit("gold", self.gold); }
//
// A member is an integer, a bool, an enum, an id, a string, another such struct, or an optional,
// variant, array, vector or bit set of those. Saves store the names, so keep them. An enum without
// a table of names is stored by number: add to it only at the end. What can be derived is left out.

namespace civrules {

/// A visitor that is never called. It serves only to detect a `fields` function.
struct AnyFieldVisitor {
  void operator()(std::string_view name, const auto& value);
};

template <class Type>
concept HasFields = requires(Type& value, AnyFieldVisitor& visit) { Type::fields(value, visit); };
template <class Type>
concept IsOptional = requires(const Type& value) { value.has_value(); };
template <class Type>
concept IsVariant = requires(const Type& value) { value.valueless_by_exception(); };
template <class Type>
concept IsId = requires(const Type& value) { value.index() + value.value(); };

/// A visitor that hashes a struct through its `fields`.
class StateHasher {
 public:
  std::uint64_t value() const { return hash_; }

  void operator()(std::string_view /*name*/, const auto& field) { add(field); }

  template <class Type>
  void add(const Type& field) {
    if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
      hash_ = mix(hash_, static_cast<std::uint64_t>(field));
    } else if constexpr (IsId<Type>) {
      add(field.value());
    } else if constexpr (std::is_convertible_v<Type, std::string_view>) {
      hash_ = mix(hash_, std::string_view(field));
    } else if constexpr (HasFields<Type>) {
      Type::fields(field, *this);
    } else if constexpr (IsOptional<Type>) {
      add(field.has_value());
      if (field) {
        add(*field);
      }
    } else if constexpr (IsVariant<Type>) {
      add(field.index());
      std::visit([this](const auto& held) { this->add(held); }, field);
    } else {
      add(field.size());
      for (const auto& element : field) {
        add(element);
      }
    }
  }

 private:
  std::uint64_t hash_ = 0;
};

}  // namespace civrules
