#include "load/load.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "load/checks/stray_files.hpp"
#include "load/declarations.hpp"
#include "load/discoveries/cell_quantities.hpp"
#include "load/files/file_finder.hpp"
#include "load/packages/data_versions.hpp"
#include "load/packages/scripts.hpp"
#include "load/packages/stock_plugins.hpp"
#include "load/steps.hpp"
#include "load/with_syntax.hpp"

namespace civrules::load {
namespace {

RulesPackage built_in_package(std::string_view name, std::string_view text, FileFinder& finder) {
  Report& report = finder.report();
  const std::string path = fmt::format("{}{}", built_in_folder, name);
  const FileId file = report.sources().add(path, finder.files().read_built_in(path, text));
  RulesPackage package{.role = PackageRole::built_in, .mode = {.tolerant = true}};
  package.documents.push_back(
      {syntax::read_section_file({file, report.sources().text(file)}, {}, report), file});
  return package;
}

FileFinder file_finder_for(const RulesetRequest& request, FileSystem& files, Report& report) {
  std::vector<std::string> data_path = request.data_path;
  data_path.insert(data_path.end(), request.own_folders.begin(), request.own_folders.end());
  return {files, std::move(data_path), report};
}

/// Returns the built-in rules, the ruleset and the plugins, in load order. Empty if the ruleset
/// cannot be read.
std::vector<RulesPackage> read_packages(const RulesetRequest& request, FileFinder& finder) {
  std::optional<RulesPackage> ruleset = read_ruleset_package(request, finder);
  std::vector<RulesPackage> plugins = read_plugins(request, finder);
  if (!ruleset) {
    return {};
  }
  std::vector<RulesPackage> packages;
  packages.push_back(built_in_package("discoveries.ruleset", built_in_discovery_rules(), finder));
  if (ruleset->mode.may_have_unlisted_names()) {
    packages.push_back(built_in_package("dialects.ruleset", built_in_dialect_rules(), finder));
  }
  packages.push_back(std::move(*ruleset));
  std::ranges::move(plugins, std::back_inserter(packages));
  if (reads_scripts(request, finder)) {
    read_scripts(packages, request.scripts, finder);
  }
  if (request.stock_plugins) {
    add_stock_plugins(request, finder, packages);
  }
  return packages;
}

RequirementSemantics semantics_of(ReadMode mode) {
  const bool from_3_2 = dialects::mainline(Dialect::v3_2).contains(mode.dialect);
  return {.routes_leave_maybe = !dialects::mainline(Dialect::v3_1).contains(mode.dialect),
          .status_of_partners_only = mode.is(Dialects{Dialect::v3_1} | dialects::fork),
          .exact_activity = mode.is(dialects::fork),
          .self_provided_goods = from_3_2};
}

void read_rules(RulesetLoader& loader) {
  declare_names(loader);
  declare_cell_quantities(loader);
  const std::vector<DiscoveryEntry> discoveries = declare_discoveries(loader);

  set_city_and_player_defaults(loader);
  read_players_and_cities(loader);
  read_nations(loader);
  read_units(loader);
  read_terrain(loader);
  read_enablers(loader);
  read_effects(loader);
  read_parameters(loader);
  read_settings(loader);
  read_action_options(loader);
  adapt_earlier_dialect(loader);
  adapt_later_dialect(loader);
  restate_unit_rules(loader);
  restate_cities_and_players(loader);
  read_amendments(loader);
  read_knowledges(loader);
  read_discoveries(loader, discoveries);
  read_discovery_settings(loader);
  read_cells(loader);
  list_unused_entries(loader);
}

std::shared_ptr<const Ruleset> build(const RulesetRequest& request,
                                     std::span<const RulesPackage> packages,
                                     UnreadCheckScope unread_scope, FileFinder& finder,
                                     ExpectedNames* expected_names = nullptr) {
  Report& report = finder.report();
  auto rules = std::make_shared<Ruleset>();
  RulesetLoader loader(packages, *rules, report, unread_scope);
  const RulesPackage& own = loader.ruleset_package();
  rules->name = rules->display_name = own.name;
  rules->dialect = own.mode.dialect;
  rules->semantics = semantics_of(own.mode);
  rules->scripts = collect_scripts(packages, *rules);
  rules->sources = report.sources();

  const int errors = report.error_count();
  read_rules(loader);
  for (const std::string& name : request.variables) {
    find_or_declare_variable(loader, {name}, loader.origin_of(own));
  }
  // Skipped after an error, since what a faulty section lacks would be reported a second time.
  if (own.mode.is({Dialect::v3_0}) && report.error_count() == errors) {
    check_stock_definitions(loader);
    check_stock_entries(loader);
  }
  check_against_server(loader);
  check_lists(loader);
  check_cycles(loader);
  report_unread(loader);
  report_stray_files(packages, finder);
  if (expected_names != nullptr) {
    *expected_names = std::move(loader.expected_names());
  }
  return rules;
}

/// Freeciv has a user's folder for each version. That of the installed version comes before the
/// system's folders, as in Freeciv, and the others after them.
std::vector<std::string> usual_folders(const std::string& home) {
  std::vector<std::string> folders{"/usr/local/share/freeciv", "/usr/share/games/freeciv",
                                   "/usr/share/freeciv"};
  if (home.empty()) {
    return folders;
  }
  std::optional<Dialect> installed;
  for (const std::string& folder : folders) {
    installed = installed ? installed : installed_version(folder);
  }
  for (const Dialect version : dialects::between(Dialect::v3_0, Dialect::v3_3)) {
    folders.insert(version == installed ? folders.begin() : folders.end(),
                   fmt::format("{}/.freeciv/{}", home, name_of(version)));
  }
  return folders;
}

}  // namespace

std::vector<std::string> default_data_path() {
  const std::string home(environment("HOME"));
  const std::string list(environment("FREECIV_DATA_PATH"));
  if (list.empty()) {
    return usual_folders(home);
  }
  std::vector<std::string> folders;
  for (const std::string_view folder : split(list, ':')) {
    if (folder != "~" && !folder.starts_with("~/") && !folder.empty()) {
      folders.emplace_back(folder);
    } else if (!folder.empty() && !home.empty()) {
      folders.push_back(home + std::string(folder.substr(1)));
    }
  }
  return folders;
}

bool is_misreading(const Diagnostic& fault) {
  return fault.code == code::encoding || fault.code == code::bad_value ||
         fault.code == code::unread_file || fault.code == code::unsupported_version;
}

RulesWithPackages load_with_packages(const RulesetRequest& request, FileSystem& files,
                                     Report& report) {
  const int errors = report.error_count();
  FileFinder finder = file_finder_for(request, files, report);
  std::vector<RulesPackage> packages = read_packages(request, finder);
  auto rules = packages.empty()
                   ? nullptr
                   : build(request, packages, UnreadCheckScope::strict_sections, finder);
  report_other_versions(request, finder);
  report.sort();
  return {report.error_count() == errors ? std::move(rules) : nullptr, std::move(packages),
          finder.inclusions()};
}

RulesWithSyntax load_with_syntax(const RulesetRequest& request, FileSystem& files, Report& report) {
  RulesWithSyntax reading;
  FileFinder finder = file_finder_for(request, files, report);
  std::vector<RulesPackage> packages = read_packages(request, finder);
  if (!packages.empty()) {
    reading.rules =
        build(request, packages, UnreadCheckScope::all_sections, finder, &reading.expected_names);
  }
  report_other_versions(request, finder);
  for (RulesPackage& package : packages) {
    if (package.role == PackageRole::plugin || package.role == PackageRole::ruleset) {
      reading.packages.push_back(std::move(package));
    }
  }
  reading.inclusions = finder.inclusions();
  report.sort();
  return reading;
}

std::shared_ptr<const Ruleset> load_ruleset(const RulesetRequest& request, FileSystem& files,
                                            Report& report) {
  return load_with_packages(request, files, report).rules;
}

std::shared_ptr<const Ruleset> load_ruleset(const RulesetRequest& request, Report& report) {
  FileSystem disk;
  return load_ruleset(request, disk, report);
}

}  // namespace civrules::load
