#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "wire/rpc.hpp"

namespace civrules::service {

/// The OpenRPC document. Every request is validated against it, so no method checks types itself.
class OpenRpcSchema {
 public:
  /// Throws if the file cannot be read.
  explicit OpenRpcSchema(const std::string& path);
  ~OpenRpcSchema();

  const wire::Json& document() const { return *document_; }
  std::vector<std::string_view> methods() const;
  /// Turns positional parameters into named ones, and throws an RpcError unless they are valid. The
  /// method must be one of methods().
  void check(std::string_view method, wire::Json& params) const;

 private:
  class ValueValidator;

  std::unique_ptr<const wire::Json> document_;
  std::map<std::string, std::unique_ptr<const ValueValidator>, std::less<>> parameters_;
};

}  // namespace civrules::service
