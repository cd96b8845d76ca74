#include "service/ruleset_cache.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "host/error.hpp"
#include "load/packages/package.hpp"
#include "wire/rpc.hpp"

namespace civrules::service {
namespace {

using wire::RpcError;
using wire::RpcErrorCode;

// These give the suffixes that the loader puts after a name to find a plugin or a ruleset.

std::vector<std::string> plugin_endings() {
  return {"/", ".ruleset", ".json"};
}

std::vector<std::string> ruleset_endings() {
  std::vector<std::string> endings{".modpack", ".serv"};
  for (const std::string_view part : names_of<load::RulesetPart>) {
    endings.push_back(fmt::format("/{}.ruleset", part));
    endings.push_back(fmt::format("_{}.ruleset", part));
  }
  return endings;
}

/// Whether both were loaded alike from the same files, with the same text.
bool are_same(const Ruleset& a, const Ruleset& b) {
  const auto is_same_file = [&](FileId file) {
    std::error_code ignored;
    const std::filesystem::path path = a.sources.path(file);
    const std::filesystem::path other = b.sources.path(file);
    return a.sources.text(file) == b.sources.text(file) &&
           (path == other || equivalent(path, other, ignored));
  };
  const auto is_same_plugin = [](const Plugin& one, const Plugin& other) {
    return one.name == other.name && one.version == other.version;
  };
  const auto files = a.sources.files();
  return a.name == b.name && a.dialect == b.dialect &&
         std::ranges::equal(a.plugins, b.plugins, is_same_plugin) &&
         std::ranges::distance(files) == std::ranges::distance(b.sources.files()) &&
         std::ranges::all_of(files, is_same_file);
}

}  // namespace

RulesetCache::RulesetCache(load::RulesetRequest defaults) : defaults_(std::move(defaults)) {
  // A host has a game of its own, so it gets no plugin unasked and runs no Lua.
  defaults_.stock_plugins = false;
  defaults_.scripts = load::ScriptsToRead::none;
}

// The loader would take a name that it does not find for a path from the current folder.
void RulesetCache::check_name(const std::string& name, bool is_plugin) const {
  const std::string_view noun = is_plugin ? "plugin" : "ruleset";
  if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos ||
      printable(name) != name) {
    throw RpcError(RpcErrorCode::not_allowed,
                   "\"{}\" is not the name of a {}: clients give no paths", name, noun);
  }
  const std::vector<std::string> endings = is_plugin ? plugin_endings() : ruleset_endings();
  for (const auto* folders : {&defaults_.data_path, &defaults_.own_folders}) {
    for (const std::filesystem::path folder : *folders) {
      for (const std::string& ending : endings) {
        if (std::error_code ignored; !folder.empty() && exists(folder / (name + ending), ignored)) {
          return;
        }
      }
    }
  }
  throw RpcError(RpcErrorCode::unknown_name, "the service has no {} named \"{}\"", noun, name);
}

load::RulesetRequest RulesetCache::request_for(const std::string& ruleset,
                                               const std::vector<std::string>& plugins) const {
  load::RulesetRequest request = defaults_;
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

RulesetCache::SharedRules RulesetCache::get_or_load(const load::RulesetRequest& request) {
  std::unique_lock lock(mutex_);
  const auto found = in_use_.find({request.ruleset, request.plugins, request.dialect});
  const SharedRules host_rules = found != in_use_.end() ? found->second.host_rules.lock() : nullptr;
  lock.unlock();
  return host_rules ? host_rules : load(request);
}

std::shared_ptr<const Ruleset> RulesetCache::read(const load::RulesetRequest& request,
                                                  Report& report) {
  const std::lock_guard slot(loading_);
  return load::load_ruleset(request, report);
}

RulesetCache::SharedRules RulesetCache::load(const load::RulesetRequest& request) {
  const auto read_at = std::chrono::steady_clock::now();
  Report report;
  std::shared_ptr<const Ruleset> rules = read(request, report);
  host::throw_if_rules_have_errors(report);
  const SharedRules fresh = std::make_shared<const host::HostRules>(std::move(rules));

  const std::lock_guard lock(mutex_);
  const SharedRules shared = shared_copy_of(fresh);
  const Key key{request.ruleset, request.plugins, request.dialect};
  SharedRules before = in_use_[key].host_rules.lock();
  // A load that began later may have finished first, with newer files.
  if (before == shared || (before && in_use_[key].read_at > read_at)) {
    return before;
  }
  // Other names for the rules that these replace are out of date too.
  std::erase_if(in_use_, [&](const auto& entry) {
    return entry.second.host_rules.expired() || entry.second.host_rules.lock() == before;
  });
  // Each name gets a reference count of its own, so that its entry expires with its last user.
  SharedRules host_rules(std::make_shared<SharedRules>(shared), shared.get());
  in_use_[key] = {host_rules, read_at};
  return host_rules;
}

RulesetCache::SharedRules RulesetCache::shared_copy_of(const SharedRules& fresh) {
  std::erase_if(loaded_, [](const auto& host_rules) { return host_rules.expired(); });
  for (const auto& loaded : loaded_) {
    if (SharedRules host_rules = loaded.lock();
        host_rules && are_same(host_rules->rules(), fresh->rules())) {
      return host_rules;
    }
  }
  loaded_.push_back(fresh);
  return fresh;
}

}  // namespace civrules::service
