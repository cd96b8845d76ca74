#pragma once

#include <string>

#include "author/export/lua/script_tables.hpp"

// Writes formulas for data/export/formulas.lua. Each function adds a problem at `place` for a word
// that a script cannot read.

namespace civrules::author {

/// A number, or a function of the event that fails if its result is outside the range.
std::string lua_number(LuaScriptTables& tables, const Formula& formula, AmountRange range,
                       Span place, ExportProblems& problems);
/// An expression for a Formula requirement, which is nil if that is undecided.
std::string lua_comparison(LuaScriptTables& tables, const Requirement& test, Span place,
                           ExportProblems& problems);

/// Lua's operator, such as "~=".
std::string_view lua_operator(Comparison comparison);
/// Lets the script count techs.
void list_all_techs(LuaScriptTables& tables);
/// Lets the script read a unit's hit points. False if it cannot.
bool add_hit_point_probes(LuaScriptTables& tables);

}  // namespace civrules::author
