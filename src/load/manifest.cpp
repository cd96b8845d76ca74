#include <algorithm>

#include "load/ini_file.hpp"
#include "load/names.hpp"
#include "load/package.hpp"
#include "syntax/encoding.hpp"

namespace civrules::load {
namespace {

using syntax::Token;

constexpr auto keys = name_list("name", "version", "description", "requires", "disable");
constexpr auto long_keys = name_list("description", "requires", "disable");

void add_items(Token line, std::vector<Token>& items) {
  for (const std::string_view item : split(line.text, ',')) {
    if (const std::string_view name = unquoted(trim(item)); !name.empty()) {
      const auto offset = static_cast<std::uint32_t>(name.data() - line.text.data());
      items.push_back(
          {name,
           {line.span.file, line.span.offset + offset, static_cast<std::uint32_t>(name.size())}});
    }
  }
}

void assign(std::string_view key, Token line, Package& plugin) {
  const std::string_view text = unquoted(line.text);
  if (key == "requires" || key == "disable") {
    add_items(line, key == "requires" ? plugin.required : plugin.disabled);
  } else if (key == "description") {
    plugin.description.append(plugin.description.empty() ? "" : " ").append(text);
  } else if (key == "version") {
    plugin.version = text;
  } else if (key == "name" && !text.empty()) {
    plugin.name = text;
  }
}

}  // namespace

void read_manifest(syntax::SourceText source, Package& plugin, Report& report) {
  syntax::check_utf8(source.file, Severity::warning, report);
  for (const auto& [section, key, lines] : read_ini(source, long_keys, report)) {
    if (section != "plugin" || std::ranges::count(keys, key.text) == 0) {
      report.warning(code::unknown_key, key.span, "\"{}\" is ignored", key.text).advice =
          section == "plugin" ? suggestion(key.text, keys) : "it must be under [plugin]";
      continue;
    }
    for (const Token& line : lines) {
      assign(key.text, line, plugin);
    }
  }
}

}  // namespace civrules::load
