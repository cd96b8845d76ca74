#include "base/utf8.hpp"
#include "capi/boundary.hpp"
#include "capi/own_rulesets.hpp"

// The C API for loading and listing rules, and for giving a world new ones.

using namespace civrules;
using namespace civrules::capi;

namespace {

std::vector<std::string> strings_of(const char* const* list) {
  std::vector<std::string> strings;
  for (; list != nullptr && *list != nullptr; ++list) {
    strings.emplace_back(*list);
  }
  return strings;
}

LoadRequest request_for(const char* ruleset, const civrules_load_options& options, Report& faults) {
  LoadRequest request{{.ruleset = std::string(text(ruleset, "ruleset")),
                       .plugins = strings_of(options.plugins),
                       .data_path = options.data_path != nullptr ? strings_of(options.data_path)
                                                                 : load::default_data_path(),
                       .own_folders = {options.own_rulesets != nullptr ? options.own_rulesets
                                                                       : own_rulesets_folder()},
                       .scripts = load::ScriptsToRead::none}};
  if (options.dialect != nullptr) {
    request.files.dialect = parse_name<Dialect>(options.dialect);
    if (!request.files.dialect) {
      faults.error(code::unsupported_version, {}, "no dialect is named \"{}\"", options.dialect);
    }
  }
  if (options.kept_facts != nullptr) {
    request.kept_facts = strings_of(options.kept_facts);
  }
  return request;
}

civrules_report* new_report(const Report& faults) {
  auto report = std::make_unique<civrules_report>();
  ResultList<civrules_diagnostic>& list = report->diagnostics;
  for (const Diagnostic& fault : faults.diagnostics()) {
    const SourceLocation place = faults.sources().place(fault.span);
    list.add({.is_error = fault.severity == Severity::error ? 1 : 0,
              .code = list.keep(fault.code.name),
              .file = list.keep(printable(place.file)),
              .line = place.line,
              .column = place.column,
              .message = list.keep(printable(fault.message)),
              .text = list.keep(render(fault, faults.sources()))});
  }
  return report.release();
}

void list_definitions(LoadedRules& loaded) {
  for (const host::HostNameKind kind : values_of<host::HostNameKind>()) {
    for (const host::HostDefinition& definition : loaded.host_rules->list(kind)) {
      loaded.lists[kind].add({.name = definition.name.c_str(),
                              .display_name = definition.display_name.c_str(),
                              .help = definition.help.c_str()});
    }
  }
}

/// Adds the loader's diagnostics to `faults`, and copies them all to `*report` unless `report` is
/// null. Throws if one is an error.
civrules_rules load_rules(const LoadRequest& request, Report& faults, civrules_report** report) {
  auto loaded = std::make_shared<LoadedRules>();
  loaded->request = request;
  if (auto rules = load::load_ruleset(request.files, faults); !faults.has_errors()) {
    loaded->host_rules = std::make_shared<host::HostRules>(std::move(rules));
    list_definitions(*loaded);
    if (request.kept_facts) {
      host::check_kept_facts(*loaded->host_rules, *request.kept_facts, faults);
    }
  }
  if (report != nullptr) {
    *report = new_report(faults);
  }
  host::throw_if_rules_have_errors(faults);
  return {std::move(loaded)};
}

void use_rules(civrules_world& world, const civrules_rules& rules) {
  world.host.use_rules(rules.loaded->host_rules);
  world.rules = rules;
}

}  // namespace

civrules_status civrules_rules_load(const char* ruleset, const civrules_load_options* options,
                                    civrules_rules** rules, civrules_report** report) {
  clear(rules);
  clear(report);
  return guarded([&] {
    require(rules, "rules");
    Report faults;
    const LoadRequest request = request_for(
        ruleset, read_sized(options, "options", offsetof(civrules_load_options, kept_facts)),
        faults);
    *rules = new civrules_rules(load_rules(request, faults, report));
  });
}

void civrules_rules_free(civrules_rules* rules) {
  delete rules;
}

const civrules_diagnostic* civrules_report_first(const civrules_report* report) {
  return report != nullptr ? report->diagnostics.first() : nullptr;
}

void civrules_report_free(civrules_report* report) {
  delete report;
}

civrules_status civrules_rules_list(const civrules_rules* rules, const char* kind,
                                    const civrules_definition** first) {
  clear(first);
  return guarded([&] {
    const LoadedRules& loaded = *required(rules, "rules").loaded;
    required(first, "first") = loaded.lists[host::find_kind(text(kind, "kind"))].first();
  });
}

const civrules_rules* civrules_world_rules(const civrules_world* world) {
  return world != nullptr ? &world->rules : nullptr;
}

civrules_status civrules_use_rules(civrules_world* world, const civrules_rules* rules) {
  return guarded(world, [&] { use_rules(*world, required(rules, "rules")); });
}

civrules_status civrules_reload(civrules_world* world, civrules_report** report) {
  clear(report);
  return guarded(world, [&] {
    Report faults;
    use_rules(*world, load_rules(world->rules.loaded->request, faults, report));
  });
}
