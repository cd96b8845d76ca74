#pragma once

#include <optional>
#include <string_view>

#include "load/loader.hpp"

// Names come into being before any body is read, so that references may point anywhere.

namespace civrules::load {

/// Gives an id to every thing that a section defines, and declares the ruleset's own flags.
void declare_names(Loader& loader);

/// Counts one more of `things`, and reports the first that passes the limit. Those of a stock
/// plugin, which nobody asked for, take none of the author's room.
void count_against_limit(std::size_t& count, std::size_t limit, std::string_view things, Span span,
                         const Origin& origin);

// These need no declaration, or are built into some dialect: naming one declares it.

VariableId mention_variable(Loader& loader, Token name, const Origin& origin);
TraitId mention_trait(Loader& loader, Trait::Kind kind, Token name, const Origin& origin);
/// Declares a flag or an action that the ruleset's dialect may have built in. Does nothing for a
/// name that is known, or that cannot be one.
void mention(Loader& loader, ValueKind kind, Token name, const Origin& origin);
/// As `mention`, but reports a name that stays unknown, and gives -1 for it.
int mention_and_look_up(Loader& loader, ValueKind kind, Token name, const Origin& origin);

template <class Flag>
Flags<Flag> read_flags(Loader& loader, const Fields& fields, ValueKind family,
                       std::string_view key = "flags") {
  Flags<Flag> flags;
  for (const Token name : fields.strings(key)) {
    if (const int flag = mention_and_look_up(loader, family, name, fields.origin()); flag >= 0) {
      flags.insert(static_cast<Flag>(flag));
    }
  }
  return flags;
}
Flags<UnitRole> read_roles(Loader& loader, const Fields& fields);

}  // namespace civrules::load
