#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "wire/rpc.hpp"

namespace civrules::service {

/// The OpenRPC document. Every request is held to it, so no method checks types for itself.
class Schema {
 public:
  /// Throws if the file cannot be read.
  explicit Schema(const std::string& path);
  ~Schema();

  const wire::Json& document() const { return *document_; }
  std::vector<std::string_view> methods() const;
  /// Names the parameters if they are given by position, and throws an Error unless they fit.
  void check(std::string_view method, wire::Json& params) const;

 private:
  struct Shape;

  std::unique_ptr<const wire::Json> document_;
  std::map<std::string, std::unique_ptr<const Shape>, std::less<>> parameters_;
};

}  // namespace civrules::service
