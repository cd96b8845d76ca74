#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

namespace civrules {

/// The position of an id or an enumerator in a table.
template <class Key>
constexpr std::size_t index_of(Key key) {
  if constexpr (std::is_enum_v<Key>) {
    return static_cast<std::size_t>(key);
  } else {
    return key.index();
  }
}

/// A set of ids or enumerators below `Capacity`. Iteration is in rising order.
template <class Key, std::size_t Capacity = 64>
class BitSet {
  static constexpr std::size_t word_count = (Capacity + 63) / 64;

 public:
  using value_type = Key;
  static constexpr std::size_t capacity = Capacity;

  class Iterator {
   public:
    using difference_type = std::ptrdiff_t;
    using value_type = Key;

    constexpr Iterator() = default;
    constexpr Iterator(const BitSet* set, std::size_t from) : set_(set), at_(set->next(from)) {}
    constexpr Key operator*() const { return Key(at_); }
    constexpr Iterator& operator++() {
      at_ = set_->next(at_ + 1);
      return *this;
    }
    constexpr Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    constexpr bool operator==(const Iterator&) const = default;

   private:
    const BitSet* set_ = nullptr;
    std::size_t at_ = 0;
  };

  constexpr BitSet() = default;
  constexpr BitSet(std::initializer_list<Key> keys) {
    for (const Key key : keys) {
      insert(key);
    }
  }

  /// False for a null id.
  constexpr bool contains(Key key) const {
    const std::size_t at = index_of(key);
    return at < Capacity && (words_[at / 64] >> (at % 64) & 1U) != 0;
  }
  constexpr void insert(Key key) { words_[index_of(key) / 64] |= bit(key); }
  constexpr void erase(Key key) { words_[index_of(key) / 64] &= ~bit(key); }
  constexpr void set(Key key, bool present) { present ? insert(key) : erase(key); }

  constexpr bool empty() const { return *this == BitSet(); }
  constexpr int size() const {
    int count = 0;
    for (const std::uint64_t word : words_) {
      count += std::popcount(word);
    }
    return count;
  }
  constexpr bool intersects(const BitSet& other) const { return !(*this & other).empty(); }
  constexpr bool includes(const BitSet& other) const { return (other - *this).empty(); }

  constexpr Iterator begin() const { return {this, 0}; }
  constexpr Iterator end() const { return {this, word_count * 64}; }

  constexpr BitSet& operator|=(const BitSet& other) { return *this = *this | other; }
  friend constexpr BitSet operator|(const BitSet& a, const BitSet& b) {
    return combine(a, b, [](std::uint64_t x, std::uint64_t y) { return x | y; });
  }
  friend constexpr BitSet operator&(const BitSet& a, const BitSet& b) {
    return combine(a, b, [](std::uint64_t x, std::uint64_t y) { return x & y; });
  }
  friend constexpr BitSet operator-(const BitSet& a, const BitSet& b) {
    return combine(a, b, [](std::uint64_t x, std::uint64_t y) { return x & ~y; });
  }
  /// Written out, since comparing the arrays would call memcmp.
  friend constexpr bool operator==(const BitSet& a, const BitSet& b) {
    std::uint64_t difference = 0;
    for (std::size_t word = 0; word < word_count; ++word) {
      difference |= a.words_[word] ^ b.words_[word];
    }
    return difference == 0;
  }
  friend constexpr auto operator<=>(const BitSet&, const BitSet&) = default;

 private:
  static constexpr std::uint64_t bit(Key key) { return std::uint64_t{1} << (index_of(key) % 64); }

  static constexpr BitSet combine(BitSet a, const BitSet& b, auto operation) {
    for (std::size_t word = 0; word < word_count; ++word) {
      a.words_[word] = operation(a.words_[word], b.words_[word]);
    }
    return a;
  }

  constexpr std::size_t next(std::size_t from) const {
    for (; from < word_count * 64; from = (from / 64 + 1) * 64) {
      if (const std::uint64_t rest = words_[from / 64] >> (from % 64); rest != 0) {
        return from + static_cast<std::size_t>(std::countr_zero(rest));
      }
    }
    return word_count * 64;
  }

  std::array<std::uint64_t, word_count> words_{};
};

}  // namespace civrules
