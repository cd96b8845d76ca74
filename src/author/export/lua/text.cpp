#include "author/export/lua/text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/utf8.hpp"

namespace civrules::author {

std::string lua_string(std::string_view text) {
  const bool has_only_double_quotes =
      text.find('"') != std::string_view::npos && text.find('\'') == std::string_view::npos;
  const char quote = has_only_double_quotes ? '\'' : '"';
  std::string literal(1, quote);
  for (const char c : text) {
    if (c == quote || c == '\\') {
      literal += {'\\', c};
    } else if (c == '\n') {
      literal += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ') {
      literal += fmt::format("\\{:03}", static_cast<int>(c));
    } else {
      literal += c;
    }
  }
  return literal + quote;
}

std::string lua_comment(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  return fmt::format("-- {}\n", line);
}

std::string lua_table(std::span<const std::string> items) {
  constexpr std::size_t width = 88;
  std::vector<std::string> lines;
  for (const std::string& item : items) {
    if (lines.empty() || lines.back().size() + item.size() > width) {
      lines.push_back(item);
    } else {
      lines.back() += ", " + item;
    }
  }
  if (lines.size() == 1) {
    return fmt::format("{{ {} }}", lines.front());
  }
  return lines.empty() ? "{}" : lua_block(lines);
}

std::string lua_block(std::span<const std::string> items) {
  std::string text = "{\n";
  for (const std::string& item : items) {
    text += fmt::format("  {},\n", indented(item));
  }
  return text + "}";
}

std::string indented(std::string_view text) {
  std::string result;
  for (const char c : text) {
    result += c;
    result += c == '\n' ? "  " : "";
  }
  return result;
}

std::string LuaLookupTables::add(const std::string& name, std::string value) {
  values_.emplace(name, std::move(value));
  return fmt::format("lists[{}]", lua_string(name));
}

std::string LuaLookupTables::text() const {
  std::string text;
  for (const auto& [name, value] : values_) {
    text += fmt::format("lists[{}] = {}\n", lua_string(name), value);
  }
  return text;
}

}  // namespace civrules::author
