#pragma once

#include <string>
#include <string_view>

namespace civrules::author {

/// Escapes untrusted text for HTML or XML, to stand between tags or in a double-quoted attribute.
std::string markup_escaped(std::string_view text);

}  // namespace civrules::author
