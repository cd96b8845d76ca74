#pragma once

#include <string_view>

#include "load/loader.hpp"

namespace civrules::load {

/// Whether a text may use `{value}`, which only an outcome has.
enum class MessageUse : bool { of_outcome, other };

/// Splits a text at its placeholders, and reports those that are faulty.
MessageTemplate read_message(RulesetLoader& loader, const syntax::LocatedString& text,
                             const SectionOrigin& origin, MessageUse use);
/// The same for a key. Empty if it is absent.
MessageTemplate read_message(RulesetLoader& loader, const FieldReader& section,
                             std::string_view key, MessageUse use);

}  // namespace civrules::load
