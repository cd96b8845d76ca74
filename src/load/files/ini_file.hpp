#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "syntax/source_text.hpp"

// Reads INI files (plugin manifests and the config file), keeping the source position of each
// entry.

namespace civrules::load {

/// One key of an INI file, with its section and its value.
struct IniEntry {
  /// `section` and `name` are in lower case, unless read with `LetterCase::exact`.
  std::string section;
  std::string name;
  /// The key as it is written.
  syntax::Token key;
  /// The value, followed by its indented continuation lines.
  std::vector<syntax::Token> lines;
};

/// Whether the case of letters matters in the names of an INI file.
enum class LetterCase : bool { any, exact };

/// Reports malformed lines, overlong lines and repeated keys. Only `long_keys` may have
/// continuation lines.
std::vector<IniEntry> read_ini(syntax::SourceText source,
                               std::span<const std::string_view> long_keys, Report& report,
                               LetterCase letter_case = LetterCase::any);

/// Strips the double quotes around the text, if it has them.
std::string_view unquoted(std::string_view text);

}  // namespace civrules::load
