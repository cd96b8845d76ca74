#pragma once

#include <cstdint>
#include <string_view>

// Lua's matcher backtracks, and cannot be interrupted. These go the same way first and count the
// steps, so that a search which would take too long is never started. Each gives up once the count
// has passed `most`.

namespace civrules::script {

/// How far a search goes on after it has found a match.
enum class PatternSearch : std::uint8_t { first, replace_all, iterate };

std::int64_t pattern_cost(std::string_view text, std::size_t start, std::string_view pattern,
                          PatternSearch search, std::int64_t most);
std::int64_t plain_search_cost(std::string_view text, std::string_view wanted, std::int64_t most);

}  // namespace civrules::script
