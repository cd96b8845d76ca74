#include "service/schema.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "base/text.hpp"

namespace civrules::service {

using valijson::adapters::NlohmannJsonAdapter;
using wire::Json;
using wire::RpcError;
using wire::RpcErrorCode;

namespace {

using Int64Limits = std::numeric_limits<std::int64_t>;

/// A copy of `part` in which each `$ref` is replaced by what it points to in `document`.
Json without_references(Json part, const Json& document) {
  if (part.contains("$ref")) {
    const Json::json_pointer target(part["$ref"].get<std::string>().substr(1));
    return without_references(document.at(target), document);
  }
  if (part.is_structured()) {
    for (Json& child : part) {
      child = without_references(std::move(child), document);
    }
  }
  return part;
}

// valijson 1.0 misreads two kinds of value. It takes an integer from 2^63 up, as an id or a seed
// may be, for a negative one; and it measures a string only as far as its first NUL.

bool is_beyond_int64(const Json& value) {
  return value.is_number_unsigned() &&
         std::cmp_greater(value.get<std::uint64_t>(), Int64Limits::max());
}

bool has_nul(const Json& value) {
  return value.is_string() && value.get_ref<const std::string&>().find('\0') != std::string::npos;
}

bool would_be_misread(const Json& value) {
  return value.is_structured() ? std::any_of(value.begin(), value.end(), would_be_misread)
                               : is_beyond_int64(value) || has_nul(value);
}

/// A copy of a schema without the bounds that valijson would misread.
Json without_large_bounds(Json schema) {
  if (schema.is_object()) {
    std::erase_if(schema.get_ref<Json::object_t&>(),
                  [](const auto& keyword) { return is_beyond_int64(keyword.second); });
    for (Json& part : schema) {
      part = without_large_bounds(std::move(part));
    }
  }
  return schema;
}

/// What a schema asks for, in words that can follow "must be".
std::string description_of(const Json& schema) {
  const auto at_most = [&](const char* keyword, std::string_view noun) {
    return schema.contains(keyword) ? fmt::format(" of at most {} {}", schema[keyword].dump(), noun)
                                    : "";
  };
  if (schema.contains("enum")) {
    return join_list(schema["enum"].get<std::vector<std::string>>(), "or");
  }
  const std::string type = schema.value("type", "");
  if (type == "integer") {
    return fmt::format("a whole number from {} to {}", schema.value("minimum", Int64Limits::min()),
                       schema.value("maximum", std::uint64_t{Int64Limits::max()}));
  }
  if (type == "string") {
    return "a string" + at_most("maxLength", "characters");
  }
  if (type == "array") {
    return "an array" + at_most("maxItems", "items");
  }
  if (type == "object") {
    return "an object";
  }
  return type == "boolean" ? "true or false" : "as rpc.discover describes it";
}

}  // namespace

/// The compiled JSON Schema of a method's parameters, or of one value within them.
///
/// Each member has a validator of its own, which serves to find the first faulty one. valijson's
/// own error list has every fault, and a long array of them would fill hundreds of megabytes.
class OpenRpcSchema::ValueValidator {
 public:
  /// `schema` has no `$ref`. `member_names` orders an object's members, if not alphabetically.
  explicit ValueValidator(Json schema, std::vector<std::string> member_names = {})
      : schema_(std::move(schema)), member_names_(std::move(member_names)) {
    const Json readable = without_large_bounds(schema_);
    valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(readable), compiled_);
    if (schema_.contains("items")) {
      items_ = std::make_unique<const ValueValidator>(schema_["items"]);
    }
    const bool is_ordered = !member_names_.empty();
    for (const auto& [key, member_schema] : schema_.value("properties", Json::object_t())) {
      members_[key] = std::make_unique<const ValueValidator>(member_schema);
      if (!is_ordered) {
        member_names_.push_back(key);
      }
    }
  }

  const std::vector<std::string>& member_names() const { return member_names_; }

  bool accepts(const Json& value) const {
    return valijson::Validator().validate(compiled_, NlohmannJsonAdapter(value), nullptr);
  }

  /// Replaces each part that valijson would misread with one that is just as valid or invalid.
  void replace_misread_parts(Json& value) const {
    if (is_beyond_int64(value)) {
      value = is_beyond_int64(schema_.value("maximum", Json())) ? Json(Int64Limits::max()) : Json();
    } else if (has_nul(value)) {
      std::ranges::replace(value.get_ref<std::string&>(), '\0', '?');
    } else if (value.is_structured()) {
      for (const auto& [key, part] : value.items()) {
        if (const ValueValidator* validator = value.is_array() ? items_.get() : member(key)) {
          validator->replace_misread_parts(part);
        }
      }
    }
  }

  /// Says what is wrong with a value that is not accepted. `path` is such as `facts[1].name`.
  std::string describe_fault(const Json& value, const std::string& path) const {
    if (value.is_object() && schema_.contains("properties")) {
      if (auto fault = describe_faulty_member(value, path)) {
        return std::move(*fault);
      }
    }
    for (std::size_t i = 0; items_ && value.is_array() && i < value.size(); ++i) {
      if (!items_->accepts(value[i])) {
        return items_->describe_fault(value[i], fmt::format("{}[{}]", path, i));
      }
    }
    return fmt::format("{} must be {}", path, description_of(schema_));
  }

 private:
  /// Null if the schema has no such member.
  const ValueValidator* member(const std::string& key) const {
    const auto found = members_.find(key);
    return found != members_.end() ? found->second.get() : nullptr;
  }

  std::optional<std::string> describe_faulty_member(const Json& object,
                                                    const std::string& path) const {
    const std::string prefix = path.empty() ? "" : path + ".";
    for (const auto& [key, value] : object.items()) {
      const ValueValidator* validator = member(key);
      if (validator == nullptr) {
        return fmt::format("{} takes {}, not \"{}\"", path.empty() ? "the method" : path,
                           members_.empty() ? "nothing" : join_list(member_names(), "and"), key);
      }
      if (!validator->accepts(value)) {
        return validator->describe_fault(value, prefix + key);
      }
    }
    for (const std::string& key : schema_.value("required", std::vector<std::string>())) {
      if (!object.contains(key)) {
        return prefix + key + " is missing";
      }
    }
    return std::nullopt;
  }

  Json schema_;
  valijson::Schema compiled_;
  std::vector<std::string> member_names_;
  std::map<std::string, std::unique_ptr<const ValueValidator>> members_;
  std::unique_ptr<const ValueValidator> items_;
};

OpenRpcSchema::OpenRpcSchema(const std::string& path) {
  std::ifstream file(path);
  if (!file) {
    throw std::runtime_error("cannot read " + path);
  }
  document_ = std::make_unique<const Json>(Json::parse(file));
  for (const Json& method : document_->at("methods")) {
    Json object{
        {"type", "object"}, {"properties", Json::object()}, {"additionalProperties", false}};
    std::vector<std::string> names;
    for (const Json& param : without_references(method.at("params"), *document_)) {
      const std::string& name = names.emplace_back(param.at("name").get<std::string>());
      object["properties"][name] = param.at("schema");
      if (param.value("required", false)) {
        object["required"].push_back(name);
      }
    }
    parameters_[method.at("name").get<std::string>()] =
        std::make_unique<const ValueValidator>(std::move(object), std::move(names));
  }
}

OpenRpcSchema::~OpenRpcSchema() = default;

std::vector<std::string_view> OpenRpcSchema::methods() const {
  std::vector<std::string_view> names;
  for (const auto& [name, validator] : parameters_) {
    names.emplace_back(name);
  }
  return names;
}

void OpenRpcSchema::check(std::string_view method, Json& params) const {
  const ValueValidator& validator = *parameters_.find(method)->second;
  if (!params.is_object()) {
    const std::vector<std::string>& names = validator.member_names();
    if (params.size() > names.size()) {
      throw RpcError(RpcErrorCode::invalid_params,
                     "there are {} parameters, and the method takes {}", params.size(),
                     names.size());
    }
    Json named = Json::object();
    for (std::size_t i = 0; i < params.size(); ++i) {
      named[names[i]] = std::move(params[i]);
    }
    params = std::move(named);
  }
  std::optional<Json> readable;
  if (would_be_misread(params)) {
    validator.replace_misread_parts(readable.emplace(params));
  }
  if (const Json& checked = readable ? *readable : params; !validator.accepts(checked)) {
    throw RpcError(RpcErrorCode::invalid_params, "{}", validator.describe_fault(checked, ""));
  }
}

}  // namespace civrules::service
