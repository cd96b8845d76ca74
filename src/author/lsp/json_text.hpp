#pragma once

#include <string_view>
#include <vector>

#include "author/lsp/section_text.hpp"

namespace civrules::author::lsp {

/// A string of a JSON file, with what stands around it.
struct TypedJsonString {
  TypedWord word;
  bool is_key = false;
  /// The key of the member that it is in, or is an item of.
  std::string_view key;
  /// The innermost object or array around it, and how many objects it is in.
  TextRange object;
  int depth = 0;
};

/// All the strings of a file that is being typed. One that is not closed ends with its line.
std::vector<TypedJsonString> typed_json_strings(std::string_view text);

}  // namespace civrules::author::lsp
