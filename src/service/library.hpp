#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "host/rulebook.hpp"
#include "load/load.hpp"

namespace civrules::service {

/// The rules that hosts can name. Worlds of the same rules share one copy, however they
/// named them and whenever they loaded them.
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
  using Key = std::tuple<std::string, std::vector<std::string>, std::optional<Dialect>>;

  void check_name(const std::string& name, bool is_plugin) const;
  Book shared_copy_of(std::shared_ptr<const Ruleset> rules);

  load::Request usual_;
  /// The latest rules under each name that some world uses.
  std::map<Key, std::weak_ptr<const host::Rulebook>> in_use_;
  /// All that some world uses, including those whose files have been edited since.
  std::vector<std::weak_ptr<const host::Rulebook>> loaded_;
};

}  // namespace civrules::service
