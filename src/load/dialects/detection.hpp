#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "load/packages/package.hpp"

// Detects a ruleset's dialect from the `options` of its `[datafile]` sections.

namespace civrules::load {

/// A callback that parses one of the ruleset's files up to the end of the section `stop_after`, or
/// all of it if that name is empty.
using PartialFileParser =
    std::function<syntax::SectionFile(RulesetPart part, std::string_view stop_after)>;

/// Reports a version that civrules does not read, and returns nothing for it.
std::optional<ReadMode> detect_dialect(const PartialFileParser& read_until, Report& report);
/// Checks that a file's header suits the dialect of the others.
void check_header(const RulesDocument& document, ReadMode mode, Report& report);

/// The tokens of `[datafile] options`, with their plus signs.
std::vector<std::string_view> option_tokens(const syntax::SectionFile& file);
bool has_option(const syntax::SectionFile& file, std::string_view token);
syntax::SyntaxVariant syntax_variant_of(Dialect dialect);

}  // namespace civrules::load
