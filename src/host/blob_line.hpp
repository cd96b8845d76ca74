#pragma once

#include <algorithm>
#include <charconv>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "host/host_id_map.hpp"

// Writes and reads one line of a state blob.

namespace civrules::host {

/// Percent-encodes control characters, and the bytes of a name that is not UTF-8. A blob is then
/// always UTF-8, and passes through JSON unchanged.
std::string escaped(std::string_view name);
std::string unescaped(std::string_view text);

/// `name` must be escaped already. `more` are numbers, or text that has its own tabs.
std::string blob_line(std::string_view entry, HostId id, std::string_view name,
                      const auto&... more) {
  std::string text = fmt::format("{}\t{}\t{}", entry, id, name);
  [[maybe_unused]] const auto add = [&]<class Field>(const Field& field) {
    if constexpr (std::is_integral_v<Field>) {
      text += '\t' + std::to_string(field);
    } else {
      text += field;
    }
  };
  (add(more), ...);
  return text + '\n';
}

template <class Integer>
Integer parse_field(std::string_view text, int base = 10) {
  Integer value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (failure != std::errc() || end != text.data() + text.size()) {
    throw HostError(HostErrorKind::bad_state, "the state has \"{}\" where a number belongs",
                    text.substr(0, 40));
  }
  return value;
}

/// One line of a blob, split at its tabs: the type of entry, an id, a name and some numbers.
class BlobLine {
 public:
  explicit BlobLine(std::string_view text) : fields_(split(text, '\t')) {}

  std::string_view entry() const { return field(0); }
  HostId id() const { return parse_field<HostId>(field(1)); }
  std::string name() const { return unescaped(field(2)); }
  template <class Integer>
  Integer number(std::size_t index, std::int64_t min, std::int64_t max) const {
    const auto value = parse_field<std::int64_t>(field(3 + index));
    if (value < min || value > max) {
      throw HostError(HostErrorKind::bad_state,
                      "the state's entry \"{}\" has the impossible value {}", entry(), value);
    }
    return static_cast<Integer>(value);
  }

  /// The fields that follow so many numbers.
  std::span<const std::string_view> after(std::size_t numbers) const {
    return std::span(fields_).subspan(std::min(3 + numbers, fields_.size()));
  }

 private:
  std::string_view field(std::size_t index) const {
    if (index >= fields_.size()) {
      throw HostError(HostErrorKind::bad_state, "the state has an entry that is cut short");
    }
    return fields_[index];
  }

  std::vector<std::string_view> fields_;
};

}  // namespace civrules::host
