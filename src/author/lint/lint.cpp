#include "author/lint/lint.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "author/lint/checks.hpp"
#include "author/lint/doubts.hpp"
#include "author/lint/reasoner.hpp"
#include "author/lint/sites.hpp"
#include "author/lint/suppressions.hpp"
#include "load/files/file_system.hpp"
#include "load/with_syntax.hpp"

namespace civrules::author::lint {
namespace {

std::string text_of_scripts(const Ruleset& rules, load::FileSystem& files) {
  std::string text;
  for (const std::string& path : rules.scripts) {
    if (const auto script = files.read(path)) {
      text += *script;
    }
  }
  return text;
}

void check_meaning(const Ruleset& rules, const SectionOutline& outline, const Report& loaded,
                   load::FileSystem& files, Findings& findings) {
  const std::vector<Site> sites = sites_of(rules);
  const Reasoner reasoner(rules, doubtful_member_kinds(loaded, outline));
  if (const auto unloaded = unloaded_text(loaded, outline)) {
    check_state(rules, sites, *unloaded, findings);
    check_unused_sections(outline, *unloaded, findings);
    check_progress(rules, sites, outline, *unloaded + text_of_scripts(rules, files), findings);
  }
  check_contexts(rules, sites, occasions_of(rules), findings);
  check_conditions(reasoner, sites, findings);
  check_repeats(rules, outline, findings);
  check_event_effects(reasoner, findings);
  check_event_loops(reasoner, findings);
  check_discoveries(reasoner, findings);
}

/// Whether any place of the fault is one of these files, or within one of these folders.
bool concerns(const Diagnostic& fault, const std::set<std::string_view>& paths,
              const Sources& sources) {
  const auto is_within = [&](Span span) {
    std::string_view path = sources.path(span.file);
    while (!paths.contains(path) && path.find('/') != std::string_view::npos) {
      path = path.substr(0, path.rfind('/'));
    }
    return paths.contains(path);
  };
  return is_within(fault.span) ||
         std::ranges::any_of(fault.related, is_within, &Diagnostic::RelatedPlace::span);
}

}  // namespace

Report check(const load::RulesetRequest& request, const Options& options) {
  Report all;
  load::FileSystem disk;
  load::RulesWithSyntax reading = load::load_with_syntax(request, disk, all);
  const SectionOutline outline(reading.files);
  Findings findings(all);
  if (reading.rules) {
    check_negations(outline, reading.rules->dialect, findings);
    check_repeated_names(outline, findings);
    check_meaning(*reading.rules, outline, all, disk, findings);
  }
  const Suppressions suppressions(outline, findings);

  const std::set<std::string_view> plugins(reading.plugin_paths.begin(),
                                           reading.plugin_paths.end());
  const auto is_wanted = [&](const Diagnostic& warning) {
    return std::ranges::count(options.allowed, warning.code.name) == 0 &&
           !suppressions.cover(warning) &&
           (!options.plugins_only || concerns(warning, plugins, all.sources()));
  };
  const std::vector<FileId> broken = broken_json(all);
  Report wanted;
  wanted.sources() = all.sources();
  for (const Diagnostic& fault : all.diagnostics()) {
    if (fault.severity == Severity::error ? !is_echo(fault, broken, all.sources())
                                          : is_wanted(fault)) {
      wanted.add(fault);
    }
  }
  wanted.sort();
  return wanted;
}

std::span<const std::string_view> warning_codes() {
  using namespace code;
  static constexpr std::array names{
      bad_range.name,          bad_value.name,        contradiction.name,
      dropped_value.name,      duplicate.name,        empty_range.name,
      encoding.name,           event_loop.name,       impossible.name,
      impossible_outcome.name, incomplete_rules.name, limit_exceeded.name,
      lost_at_once.name,       lost_negation.name,    missing_context.name,
      missing_file.name,       missing_key.name,      never_set.name,
      not_stock_freeciv.name,  redundant.name,        repeated_rule.name,
      code::syntax.name,       unknown_key.name,      unknown_name.name,
      unknown_section.name,    unreachable.name,      unsupported_version.name,
      unread_file.name,        unused.name,           wrong_type.name};
  return names;
}

}  // namespace civrules::author::lint
