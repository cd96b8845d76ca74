#include "author/lint/lint.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "author/lint/checks/checks.hpp"
#include "author/lint/load_errors.hpp"
#include "author/lint/logic/prover.hpp"
#include "author/lint/scripts/scripts.hpp"
#include "author/lint/story_uses.hpp"
#include "author/lint/suppressions.hpp"
#include "load/files/file_system.hpp"
#include "load/with_syntax.hpp"

namespace civrules::author::lint {
namespace {

std::string text_of_scripts(const Ruleset& rules, load::FileSystem& files) {
  std::string text;
  for (const ScriptFile& script : rules.scripts.files) {
    if (script.role != ScriptRole::defaults) {
      text += rules.sources.text(script.file);
    }
  }
  for (const std::string& path : rules.scripts.not_run) {
    if (const auto script = files.read(path)) {
      text += *script;
    }
  }
  return text;
}

/// Runs the checks that look at the loaded rules. `loaded` has the loader's faults.
void check_meaning(const Ruleset& rules, const SectionOutline& outline, const Report& loaded,
                   load::FileSystem& files, LintFindings& findings) {
  const StoryUses stories = story_uses_of(rules);
  std::vector<ConditionInContext> uses = condition_uses_of(rules);
  uses.insert(uses.end(), stories.conditions.begin(), stories.conditions.end());
  const ContradictionProver prover(rules, unreliable_member_kinds(loaded, outline));
  const auto unloaded = unloaded_text(loaded, outline);
  if (unloaded) {
    const std::string scripts = text_of_scripts(rules, files);
    // Scripts may set and read whichever variables they name.
    const bool has_variables = scripts.find("civrules.") != std::string::npos;
    check_variables(rules, uses, *unloaded + (has_variables ? scripts : ""), findings);
    check_unused_sections(rules, outline, *unloaded, findings);
    check_reachability(rules, uses, outline, *unloaded + scripts, findings);
  }
  check_contexts(rules, uses, stories.missing_parts, findings);
  check_conditions(prover, uses, findings);
  if (unloaded) {
    check_action_effects(prover, *unloaded, findings);
  }
  check_repeated_rules(rules, outline, findings);
  check_event_effects(prover, findings);
  check_stories(prover, findings);
  check_event_loops(prover, findings);
  check_discoveries(prover, findings);
  check_scripts(rules, unloaded, files, findings);
}

/// Whether any place of the fault is one of these files, or within one of these folders.
bool concerns(const Diagnostic& fault, const std::set<std::string_view>& paths,
              const SourceFiles& sources) {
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

CheckedRules check(const load::RulesetRequest& request, load::FileSystem& files,
                   const LintOptions& options) {
  Report all;
  if (options.name_uses != nullptr) {
    all.collect_names(*options.name_uses);
  }
  load::RulesWithSyntax loaded = load::load_with_syntax(request, files, all);
  const SectionOutline outline(loaded.packages);
  LintFindings findings(all);
  if (loaded.rules) {
    check_negations(outline, loaded.rules->dialect, findings);
    check_repeated_names(outline, findings);
    check_meaning(*loaded.rules, outline, all, files, findings);
  }
  const LintSuppressions suppressions(outline, findings);

  std::set<std::string_view> plugins;
  for (const load::RulesPackage& package : loaded.packages) {
    if (package.role == load::PackageRole::plugin) {
      plugins.insert(package.path);
    }
  }
  // The loader may warn of a value, and then find that the server refuses it.
  std::set<std::pair<SourceSortKey, std::string_view>> errors;
  for (const Diagnostic& fault : all.diagnostics()) {
    if (fault.severity == Severity::error) {
      errors.emplace(start_of(fault.span), fault.code.name);
    }
  }
  const auto is_wanted = [&](const Diagnostic& warning) {
    return !errors.contains({start_of(warning.span), warning.code.name}) &&
           std::ranges::count(options.allowed, warning.code.name) == 0 &&
           !suppressions.suppresses(warning) &&
           (!options.plugins_only || concerns(warning, plugins, all.sources()));
  };
  const std::vector<FileId> broken = broken_json_files(all);
  Report wanted;
  wanted.sources() = all.sources();
  for (const Diagnostic& fault : all.diagnostics()) {
    if (fault.severity == Severity::error ? !is_caused_by_broken_json(fault, broken, all.sources())
                                          : is_wanted(fault)) {
      wanted.add(fault);
    }
  }
  wanted.sort();
  return {std::move(wanted), std::move(loaded)};
}

Report check(const load::RulesetRequest& request, const LintOptions& options) {
  load::FileSystem disk;
  return check(request, disk, options).report;
}

std::span<const std::string_view> warning_codes() {
  using namespace code;
  static constexpr std::array names{bad_call.name,         bad_range.name,
                                    bad_value.name,        contradiction.name,
                                    dropped_value.name,    duplicate.name,
                                    empty_range.name,      encoding.name,
                                    event_loop.name,       ignored_assignment.name,
                                    impossible.name,       impossible_outcome.name,
                                    incomplete_rules.name, limit_exceeded.name,
                                    lost_at_once.name,     lost_negation.name,
                                    lost_state.name,       misplaced_not.name,
                                    missing_context.name,  missing_file.name,
                                    missing_key.name,      never_set.name,
                                    no_open_option.name,   not_stock_freeciv.name,
                                    redundant.name,        repeated_rule.name,
                                    code::syntax.name,     unknown_key.name,
                                    unknown_name.name,     unknown_section.name,
                                    unreachable.name,      unsupported_version.name,
                                    unread_file.name,      unused.name,
                                    wrong_type.name};
  return names;
}

}  // namespace civrules::author::lint
