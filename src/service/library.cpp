#include "service/library.hpp"

#include <filesystem>

#include "engine/host/error.hpp"
#include "load/package.hpp"
#include "wire/rpc.hpp"

namespace civrules::service {
namespace {

using wire::Error;
using wire::ErrorCode;

// What follows the name in the paths by which the loader finds a plugin or a ruleset.

std::vector<std::string> plugin_endings() {
  return {"/", ".ruleset", ".json"};
}

std::vector<std::string> ruleset_endings() {
  std::vector<std::string> endings;
  for (const std::string_view part : names_of<load::Part>) {
    endings.push_back(fmt::format("/{}.ruleset", part));
    endings.push_back(fmt::format("_{}.ruleset", part));
  }
  return endings;
}

}  // namespace

Library::Library(load::Request usual) : usual_(std::move(usual)) {
  // A host has a game of its own, and gets no plugin unasked.
  usual_.stock_plugins = false;
}

// The loader would take a name that it does not find for a path from the current folder.
void Library::check_name(const std::string& name, bool is_plugin) const {
  const std::string_view noun = is_plugin ? "plugin" : "ruleset";
  if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos ||
      printable(name) != name) {
    throw Error(ErrorCode::not_allowed, "\"{}\" is not the name of a {}: clients give no paths",
                name, noun);
  }
  const std::vector<std::string> endings = is_plugin ? plugin_endings() : ruleset_endings();
  for (const auto* folders : {&usual_.data_path, &usual_.own_folders}) {
    for (const std::filesystem::path folder : *folders) {
      for (const std::string& ending : endings) {
        if (std::error_code ignored; !folder.empty() && exists(folder / (name + ending), ignored)) {
          return;
        }
      }
    }
  }
  throw Error(ErrorCode::unknown_name, "the service has no {} named \"{}\"", noun, name);
}

load::Request Library::request_for(const std::string& ruleset,
                                   const std::vector<std::string>& plugins) const {
  load::Request request = usual_;
  if (!ruleset.empty()) {
    check_name(ruleset, false);
    request.ruleset = ruleset;
    request.plugins.clear();
    request.dialect.reset();
  }
  for (const std::string& plugin : plugins) {
    check_name(plugin, true);
    request.plugins.push_back(plugin);
  }
  return request;
}

Library::Book Library::borrow(const load::Request& request) {
  const auto found = in_use_.find({request.ruleset, request.plugins});
  const Book book = found != in_use_.end() ? found->second.lock() : nullptr;
  return book ? book : load(request);
}

Library::Book Library::load(const load::Request& request) {
  Report report;
  std::shared_ptr<const Ruleset> rules = load::load_ruleset(request, report);
  host::require_sound_rules(report);
  Book book = std::make_shared<const host::Rulebook>(std::move(rules));
  std::erase_if(in_use_, [](const auto& entry) { return entry.second.expired(); });
  in_use_[{request.ruleset, request.plugins}] = book;
  return book;
}

}  // namespace civrules::service
