#pragma once

#include <string_view>

namespace civrules {

/// Whether a program makes a file of this name by itself, beside the user's file NAME: an editor's
/// backup "NAME~", Emacs's autosave "#NAME#" and lock ".#NAME", or macOS's attributes "._NAME".
inline bool is_side_file(std::string_view name) {
  return name.ends_with('~') || (name.starts_with('#') && name.ends_with('#')) ||
         name.starts_with(".#") || name.starts_with("._");
}

}  // namespace civrules
