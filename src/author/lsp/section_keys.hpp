#pragma once

#include <string>

#include "author/lsp/section_text.hpp"
#include "author/lsp/vocabulary.hpp"

// Which sections, keys and columns may be written where.

namespace civrules::author::lsp {

/// What an `[effect_*]` section is, as far as it has been typed.
enum class EffectForm : std::uint8_t { standing, event, undecided };

EffectForm effect_form_of(const TypedSection& section);
bool is_requirement_table(std::string_view name);

/// The sections that the file may have. One that ends in an underscore is a prefix.
Candidates headers_for(const std::string& path, const Vocabulary& vocabulary);
/// The keys that the cursor's section may have and lacks.
Candidates keys_for(const SectionCursor& cursor, const std::string& path,
                    const Vocabulary& vocabulary);
/// The same for the columns of the cursor's table.
Candidates columns_for(const SectionCursor& cursor, const Vocabulary& vocabulary);

}  // namespace civrules::author::lsp
