#include "load/load.hpp"

#include <algorithm>
#include <cstdlib>

#include "load/cell_quantities.hpp"
#include "load/declarations.hpp"
#include "load/reading.hpp"
#include "load/shelf.hpp"
#include "load/steps.hpp"
#include "load/stock_plugins.hpp"
#include "load/stray_files.hpp"
#include "load/unread.hpp"

namespace civrules::load {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Package built_in_package(std::string_view name, std::string_view text, Shelf& shelf) {
  Report& report = shelf.report();
  const std::string path = fmt::format("{}{}", built_in_folder, name);
  const FileId file = report.sources().add(path, shelf.files().read_built_in(path, text));
  Package package{.role = Package::Role::built_in, .manner = {.tolerant = true}};
  package.documents.push_back(
      {syntax::read_section_file({file, report.sources().text(file)}, {}, report), file});
  return package;
}

Shelf shelf_for(const Request& request, Files& files, Report& report) {
  std::vector<std::string> data_path = request.data_path;
  data_path.insert(data_path.end(), request.own_folders.begin(), request.own_folders.end());
  return {files, std::move(data_path), report};
}

/// Returns the built-in rules, the ruleset and the plugins, in load order. Empty if the ruleset
/// cannot be read.
std::vector<Package> read_packages(const Request& request, Shelf& shelf) {
  std::optional<Package> ruleset = read_ruleset_package(request, shelf);
  std::vector<Package> plugins = read_plugins(request, shelf);
  if (!ruleset) {
    return {};
  }
  std::vector<Package> packages;
  packages.push_back(built_in_package("discoveries.ruleset", built_in_discovery_rules(), shelf));
  if (ruleset->manner.may_know_more()) {
    packages.push_back(built_in_package("dialects.ruleset", built_in_dialect_rules(), shelf));
  }
  packages.push_back(std::move(*ruleset));
  std::ranges::move(plugins, std::back_inserter(packages));
  if (request.stock_plugins) {
    add_stock_plugins(request, shelf, packages);
  }
  return packages;
}

Semantics semantics_of(Manner manner) {
  const bool from_3_3 = dialects::mainline(Dialect::v3_3).contains(manner.dialect);
  return {.routes_leave_maybe = !from_3_3,
          .status_of_partners_only = manner.is(Dialects{Dialect::v3_1} | dialects::fork),
          .exact_activity = manner.is(dialects::fork),
          .self_provided_goods = from_3_3};
}

void read_rules(Loader& loader) {
  declare_names(loader);
  declare_cell_quantities(loader);
  const std::vector<DiscoveryEntry> discoveries = declare_discoveries(loader);

  read_society(loader);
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
  read_amendments(loader);
  read_knowledges(loader);
  read_discoveries(loader, discoveries);
  read_discovery_settings(loader);
  read_cells(loader);
}

std::shared_ptr<const Ruleset> build(const Request& request, std::span<const Package> packages,
                                     Scrutiny scrutiny, Shelf& shelf) {
  Report& report = shelf.report();
  auto rules = std::make_shared<Ruleset>();
  Loader loader(packages, *rules, report, scrutiny);
  const Package& own = loader.ruleset_package();
  rules->name = rules->display_name = own.name;
  rules->dialect = own.manner.dialect;
  rules->semantics = semantics_of(own.manner);
  rules->scripts = own.scripts;
  rules->sources = report.sources();

  const int errors = report.error_count();
  read_rules(loader);
  for (const std::string& name : request.variables) {
    mention_variable(loader, {name}, loader.origin_of(own));
  }
  // Skipped after an error, since what a faulty section lacks would be reported a second time.
  if (own.manner.is({Dialect::v3_0}) && report.error_count() == errors) {
    check_definitions(loader);
    check_formalities(loader);
  }
  check_lists(loader);
  check_cycles(loader);
  report_unread(loader);
  report_stray_files(packages, shelf);
  return rules;
}

}  // namespace

std::vector<std::string> default_data_path() {
  const std::string home = environment("HOME");
  std::string list = environment("FREECIV_DATA_PATH");
  if (list.empty()) {
    list = "~/.freeciv/3.0:/usr/local/share/freeciv:/usr/share/games/freeciv:/usr/share/freeciv";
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
         fault.code == code::unread_file;
}

Contents read_contents(const Request& request, Files& files, Report& report) {
  const int errors = report.error_count();
  Shelf shelf = shelf_for(request, files, report);
  std::vector<Package> packages = read_packages(request, shelf);
  auto rules =
      packages.empty() ? nullptr : build(request, packages, Scrutiny::strict_sections, shelf);
  report.sort();
  return {report.error_count() == errors ? std::move(rules) : nullptr, std::move(packages),
          shelf.inclusions()};
}

Reading read_ruleset_and_files(const Request& request, Files& files, Report& report) {
  Reading reading;
  Shelf shelf = shelf_for(request, files, report);
  std::vector<Package> packages = read_packages(request, shelf);
  if (!packages.empty()) {
    reading.rules = build(request, packages, Scrutiny::all_sections, shelf);
  }
  for (Package& package : packages) {
    if (package.role == Package::Role::plugin) {
      reading.plugin_paths.push_back(package.path);
    } else if (package.role != Package::Role::ruleset) {
      continue;
    }
    for (Document& document : package.documents) {
      reading.files.push_back(std::move(document.syntax));
    }
  }
  report.sort();
  return reading;
}

std::shared_ptr<const Ruleset> load_ruleset(const Request& request, Files& files, Report& report) {
  return read_contents(request, files, report).rules;
}

std::shared_ptr<const Ruleset> load_ruleset(const Request& request, Report& report) {
  Files disk;
  return load_ruleset(request, disk, report);
}

}  // namespace civrules::load
