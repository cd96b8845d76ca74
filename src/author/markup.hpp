#pragma once

#include <string>
#include <string_view>

namespace civrules::author {

/// Anybody's text, made safe for HTML or XML: between tags, or in a double-quoted attribute.
std::string markup_escaped(std::string_view text);

}  // namespace civrules::author
