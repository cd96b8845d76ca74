#pragma once

namespace civrules::cli {

/// Asks for the start of the heap in huge pages, where the system has them. Faulting in small ones
/// is a quarter of the time that loading a ruleset takes.
void prefer_huge_pages();

}  // namespace civrules::cli
