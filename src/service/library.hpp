#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/host/rulebook.hpp"
#include "load/load.hpp"

namespace civrules::service {

/// The rules that hosts can name. Worlds of the same rules share one copy.
class Library {
 public:
  using Book = std::shared_ptr<const host::Rulebook>;

  explicit Library(load::Request usual);

  /// An empty `ruleset` stands for the operator's rules, with their plugins. Throws a wire::Error
  /// unless each name is one on the data path.
  load::Request request_for(const std::string& ruleset,
                            const std::vector<std::string>& plugins) const;
  /// The copy in use, or else as load().
  Book borrow(const load::Request& request);
  /// Reads the files again. Throws a host::Error that tells the first fault.
  Book load(const load::Request& request);

 private:
  using Key = std::pair<std::string, std::vector<std::string>>;

  void check_name(const std::string& name, bool is_plugin) const;

  load::Request usual_;
  std::map<Key, std::weak_ptr<const host::Rulebook>> in_use_;
};

}  // namespace civrules::service
