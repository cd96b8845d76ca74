#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

namespace civrules {

/// A typed index: ids with different `Tag`s cannot be mixed up. A default id is null, and tests
/// false.
template <class Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(std::integral auto value) : value_(static_cast<std::int32_t>(value)) {}

  constexpr explicit operator bool() const { return value_ >= 0; }
  /// A null id has the value -1.
  constexpr std::int32_t value() const { return value_; }
  constexpr std::size_t index() const { return static_cast<std::size_t>(value_); }

  friend constexpr auto operator<=>(Id, Id) = default;

 private:
  std::int32_t value_ = -1;
};

/// The ids from 0 up to a count, for a range-based loop.
template <class IdType>
class IdRange {
 public:
  struct Iterator {
    using difference_type = std::ptrdiff_t;
    using value_type = IdType;
    std::size_t position = 0;

    IdType operator*() const { return IdType(position); }
    Iterator& operator++() {
      ++position;
      return *this;
    }
    Iterator operator++(int) { return {position++}; }
    bool operator==(const Iterator&) const = default;
  };

  explicit IdRange(std::size_t count) : count_(count) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }

 private:
  std::size_t count_;
};

/// A vector that only its own kind of id can index.
template <class IdType, class Value>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(std::size_t count, const Value& value = Value()) : values_(count, value) {}

  Value& operator[](IdType id) { return values_[id.index()]; }
  const Value& operator[](IdType id) const { return values_[id.index()]; }
  bool contains(IdType id) const { return id.index() < values_.size(); }

  IdType add(Value value) {
    values_.push_back(std::move(value));
    return IdType(values_.size() - 1);
  }
  /// The entry of `id`. The vector grows first if it is too short.
  Value& grow_to(IdType id) {
    if (!contains(id)) {
      values_.resize(id.index() + 1);
    }
    return (*this)[id];
  }
  void resize(std::size_t count) { values_.resize(count); }

  std::size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }
  IdRange<IdType> ids() const { return IdRange<IdType>(values_.size()); }
  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }

  bool operator==(const IdVector&) const = default;

 private:
  std::vector<Value> values_;
};

}  // namespace civrules
