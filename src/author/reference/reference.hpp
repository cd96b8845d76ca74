#pragma once

#include <string>

namespace civrules::author {

/// Every word of the rules language, from the vocabulary tables, as a Markdown page.
std::string reference_page();

}  // namespace civrules::author
