#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "load/package.hpp"

// Telling a ruleset's dialect from the `options` of its `[datafile]` sections.

namespace civrules::load {

/// Gives a file of the ruleset as far as the end of a section, or whole for an empty name.
using Skim = std::function<syntax::SectionFile(Part part, std::string_view stop_after)>;

/// Nothing if it is a version that we do not read.
std::optional<Manner> recognise(const Skim& skim, Report& report);
/// Checks that a file's header suits the dialect of the others.
void check_header(const Document& document, Manner manner, Report& report);

/// The tokens of `[datafile] options`, with their plus signs.
std::vector<std::string_view> option_tokens(const syntax::SectionFile& file);
bool has_option(const syntax::SectionFile& file, std::string_view token);
syntax::Flavour flavour_of(Dialect dialect);

}  // namespace civrules::load
