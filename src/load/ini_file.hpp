#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "syntax/text.hpp"

// INI files, which plugins' manifests and the settings are, with a place for each entry.

namespace civrules::load {

struct IniEntry {
  /// In lower case, as is `name`, unless letter case counts.
  std::string section;
  std::string name;
  /// As written.
  syntax::Token key;
  /// The value, and then the indented lines that go on with it.
  std::vector<syntax::Token> lines;
};

enum class LetterCase : bool { any, exact };

/// Reports bad lines, long lines and repeated keys. Only `long_keys` may take further lines.
std::vector<IniEntry> read_ini(syntax::SourceText source,
                               std::span<const std::string_view> long_keys, Report& report,
                               LetterCase letter_case = LetterCase::any);

/// Without the double quotes around it, if it has them.
std::string_view unquoted(std::string_view text);

}  // namespace civrules::load
