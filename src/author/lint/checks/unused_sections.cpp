#include <set>

#include "author/lint/checks/checks.hpp"
#include "load/loader.hpp"

namespace civrules::author::lint {

void check_unused_sections(const SectionOutline& outline, std::string_view unloaded,
                           LintFindings& findings) {
  // Reads the syntax and not the loaded rules, so that a section counts as used even if a plugin
  // disables the effect that names it.
  std::set<std::string, std::less<>> named;
  for (const syntax::Section* section : outline.sections()) {
    for (const std::string_view key : {"value", "otherwise"}) {
      if (const syntax::SectionEntry* entry = section->peek(key)) {
        named.insert(load::usual_section_name(entry->value().text));
      }
    }
  }
  for (const syntax::Section* section : outline.sections()) {
    const std::string_view name = section->name;
    const bool is_for_naming =
        name.starts_with("outcome_") || name.starts_with("units_") || name.starts_with("cities_");
    if (is_for_naming && !named.contains(name) && unloaded.find(name) == std::string_view::npos) {
      findings.warn(code::unused, section->span, "no effect names [{}]", name);
    }
  }
}

}  // namespace civrules::author::lint
