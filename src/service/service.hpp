#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "service/methods.hpp"
#include "service/schema.hpp"

namespace civrules::service {

/// Answers requests. It knows nothing of sockets.
class Service {
 public:
  /// Both outlive it.
  Service(const Settings& settings, HostedGame& game);
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  const Settings& settings() const { return settings_; }

  /// The reply to one request, which may be any JSON value. Nothing for a notification. With a
  /// `refusal`, a sound request gets that and is not carried out.
  std::optional<std::string> answer(Caller& caller, Json& request, const Error* refusal = nullptr);
  void forget(const Caller& caller);
  void tick();

 private:
  Json call(Caller& caller, const std::string& name, Json& params);
  Json log_in(Caller& caller, const std::string& token) const;

  const Settings& settings_;
  Schema schema_;
  std::array<std::unique_ptr<MethodGroup>, 2> groups_;
  Methods methods_;
};

}  // namespace civrules::service
