#include "store/packing.hpp"

#include "base/limits.hpp"

namespace civrules::store {

void StatePacker::put_number(std::string& out, std::uint64_t number) {
  for (; number >= 0x80U; number >>= 7U) {
    out += static_cast<char>(number | 0x80U);
  }
  out += static_cast<char>(number);
}

void StatePacker::put_integer(std::int64_t value) {
  put_tag(PackedTag::integer);
  put_number(body_,
             static_cast<std::uint64_t>(value) << 1U ^ static_cast<std::uint64_t>(value >> 63));
}

void StatePacker::put_text(std::string_view text) {
  put_tag(PackedTag::text);
  put_number(body_, text.size());
  body_ += text;
}

void StatePacker::put_name(std::string_view name) {
  const auto [entry, is_new] = name_numbers_.try_emplace(name, name_numbers_.size() + 1);
  if (is_new) {
    put_number(names_, name.size());
    names_ += name;
  }
  put_number(body_, entry->second);
}

void StatePacker::put_word(std::string_view word) {
  put_tag(PackedTag::word);
  put_name(word);
}

std::string StatePacker::bytes() const {
  std::string all;
  put_number(all, name_numbers_.size());
  return all + names_ + body_;
}

// The memory budget allows for an unused id, which takes one byte packed and hundreds in memory.
StateUnpacker::StateUnpacker(std::string_view bytes, const DefinitionNames& definitions)
    : definitions_(definitions),
      rest_(bytes),
      memory_left_(256 * (limits::mebibyte + bytes.size())) {
  for (std::size_t count = get_count(); count > 0; --count) {
    names_.push_back(take(get_count()));
  }
}

void StateUnpacker::check(bool sound) {
  if (!sound) {
    throw CorruptDataError("its state does not unpack");
  }
}

void StateUnpacker::charge_memory(std::size_t bytes) {
  check(bytes <= memory_left_);
  memory_left_ -= bytes;
}

bool StateUnpacker::accept(PackedTag tag) {
  const bool found = rest_.starts_with(static_cast<char>(tag));
  rest_.remove_prefix(found ? 1 : 0);
  return found;
}

std::string_view StateUnpacker::take(std::size_t count) {
  check(count <= rest_.size());
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::uint64_t StateUnpacker::get_number() {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    check(shift < 64);
    const auto byte = static_cast<unsigned char>(take(1).front());
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80U) {
      return number;
    }
  }
}

std::size_t StateUnpacker::get_count() {
  const std::uint64_t count = get_number();
  check(count <= rest_.size());
  return count;
}

std::int64_t StateUnpacker::get_integer() {
  expect(PackedTag::integer);
  const std::uint64_t zigzag = get_number();
  return static_cast<std::int64_t>(zigzag >> 1U ^ (0 - (zigzag & 1U)));
}

std::string_view StateUnpacker::name(std::size_t number) const {
  check(number >= 1 && number <= names_.size());
  return names_[number - 1];
}

void StateUnpacker::skip(int depth) {
  check(depth < limits::nesting_depth);
  if (accept(PackedTag::text)) {
    take(get_count());
  } else if (accept(PackedTag::list)) {
    for (std::size_t count = get_count(); count > 0; --count) {
      skip(depth + 1);
    }
  } else if (accept(PackedTag::record)) {
    skip_fields(depth + 1);
  } else if (accept(PackedTag::table)) {
    get_number();
    skip_fields(depth + 1);
  } else if (accept(PackedTag::word)) {
    get_number();
  } else if (!accept(PackedTag::nothing)) {
    get_integer();
  }
}

void StateUnpacker::skip_fields(int depth) {
  while (get_number() != 0) {
    skip(depth);
  }
}

}  // namespace civrules::store
