#include "service/schema.hpp"

#include <algorithm>
#include <fstream>
#include <limits>

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace civrules::service {

using wire::Error;
using wire::ErrorCode;
using wire::Json;

/// The part of JSON Schema that parameters use, with references resolved. Objects are closed.
struct Schema::Shape {
  enum class Type : std::uint8_t { boolean, integer, string, array, object };

  /// The way from the parameters to a value, which is put in words only if that is wrong.
  struct Path {
    const Path* parent = nullptr;
    std::string_view member;
    std::size_t index = 0;

    std::string text() const {
      const std::string start = parent != nullptr ? parent->text() : "";
      return member.empty() ? fmt::format("{}[{}]", start, index)
                            : fmt::format("{}{}{}", start, start.empty() ? "" : ".", member);
    }
  };

  Type type = Type::object;
  /// As a member of an object.
  std::string name;
  bool is_required = false;

  std::int64_t minimum = std::numeric_limits<std::int64_t>::min();
  std::uint64_t maximum = std::numeric_limits<std::int64_t>::max();
  /// The most characters or items.
  std::size_t longest = std::numeric_limits<std::size_t>::max();
  std::vector<std::string> choices;
  /// An object's members, or the one shape of an array's items.
  std::vector<Shape> parts;

  Shape() = default;
  Shape(const Json& schema, const Json& document);

  void add_member(const std::string& key, bool required, const Json& schema, const Json& document) {
    Shape& member = parts.emplace_back(schema, document);
    member.name = key;
    member.is_required = required;
  }

  void check(const Json& value, const Path& path) const;
  void check_members(const Json& object, const Path* path) const;
  bool admits(const Json& value) const;
  std::string description() const;
};

Schema::Shape::Shape(const Json& schema, const Json& document) {
  if (schema.contains("$ref")) {
    const Json::json_pointer target(schema["$ref"].get<std::string>().substr(1));
    *this = Shape(document.at(target), document);
    return;
  }
  static const std::map<std::string, Type> types{{"boolean", Type::boolean},
                                                 {"integer", Type::integer},
                                                 {"string", Type::string},
                                                 {"array", Type::array},
                                                 {"object", Type::object}};
  type = types.at(schema.at("type").get<std::string>());
  minimum = schema.value("minimum", minimum);
  maximum = schema.value("maximum", maximum);
  longest = schema.value(type == Type::array ? "maxItems" : "maxLength", longest);
  choices = schema.value("enum", choices);
  if (type == Type::array) {
    parts.emplace_back(schema.at("items"), document);
  } else if (type == Type::object) {
    const auto required = schema.value("required", std::vector<std::string>());
    for (const auto& [key, member] : schema.at("properties").get_ref<const Json::object_t&>()) {
      add_member(key, std::ranges::count(required, key) > 0, member, document);
    }
  }
}

bool Schema::Shape::admits(const Json& value) const {
  switch (type) {
    case Type::boolean: return value.is_boolean();
    case Type::array: return value.is_array() && value.size() <= longest;
    case Type::object: return value.is_object();
    case Type::integer:
      if (value.is_number_unsigned()) {
        const auto number = value.get<std::uint64_t>();
        return std::cmp_greater_equal(number, minimum) && number <= maximum;
      }
      return value.is_number_integer() && value.get<std::int64_t>() >= minimum;
    case Type::string: break;
  }
  const auto* text = value.get_ptr<const std::string*>();
  return text != nullptr && (text->size() <= longest || character_count(*text) <= longest) &&
         (choices.empty() || std::ranges::count(choices, *text) > 0);
}

std::string Schema::Shape::description() const {
  const auto at_most = [&](std::string_view noun) {
    return longest < wire::message_bytes ? fmt::format(" of at most {} {}", longest, noun) : "";
  };
  switch (type) {
    case Type::boolean: return "true or false";
    case Type::integer: return fmt::format("a whole number from {} to {}", minimum, maximum);
    case Type::array: return "an array" + at_most("items");
    case Type::object: return "an object";
    case Type::string: break;
  }
  return choices.empty() ? "a string" + at_most("characters") : join_list(choices, "or");
}

void Schema::Shape::check(const Json& value, const Path& path) const {
  if (!admits(value)) {
    throw Error(ErrorCode::invalid_params, "{} must be {}", path.text(), description());
  }
  if (type == Type::object) {
    check_members(value, &path);
  }
  for (std::size_t i = 0; type == Type::array && i < value.size(); ++i) {
    parts.front().check(value[i], {.parent = &path, .index = i});
  }
}

void Schema::Shape::check_members(const Json& object, const Path* path) const {
  auto missing = std::ranges::count(parts, true, &Shape::is_required);
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    const auto member = std::ranges::find(parts, key, &Shape::name);
    if (member == parts.end()) {
      std::vector<std::string> names;
      std::ranges::transform(parts, std::back_inserter(names), &Shape::name);
      throw Error(ErrorCode::invalid_params, "{} takes {}, not \"{}\"",
                  path != nullptr ? path->text() : "the method",
                  names.empty() ? "nothing" : join_list(names, "and"), key);
    }
    member->check(value, {path, key});
    missing -= member->is_required ? 1 : 0;
  }
  if (missing > 0) {
    const auto absent = std::ranges::find_if(parts, [&](const Shape& member) {
      return member.is_required && !object.contains(member.name);
    });
    throw Error(ErrorCode::invalid_params, "{} is missing", Path{path, absent->name}.text());
  }
}

Schema::Schema(const std::string& path) {
  std::ifstream file(path);
  if (!file) {
    throw std::runtime_error("cannot read " + path);
  }
  document_ = std::make_unique<const Json>(Json::parse(file));
  for (const Json& method : document_->at("methods")) {
    auto shape = std::make_unique<Shape>();
    for (const Json& listed : method.at("params")) {
      const std::string shared = listed.value("$ref", "");
      const Json& param =
          shared.empty() ? listed : document_->at(Json::json_pointer(shared.substr(1)));
      shape->add_member(param.at("name").get<std::string>(), param.value("required", false),
                        param.at("schema"), *document_);
    }
    parameters_[method.at("name").get<std::string>()] = std::move(shape);
  }
}

Schema::~Schema() = default;

std::vector<std::string_view> Schema::methods() const {
  std::vector<std::string_view> names;
  for (const auto& [name, shape] : parameters_) {
    names.emplace_back(name);
  }
  return names;
}

void Schema::check(std::string_view method, Json& params) const {
  const Shape& shape = *parameters_.find(method)->second;
  if (!params.is_object()) {
    if (params.size() > shape.parts.size()) {
      throw Error(ErrorCode::invalid_params, "there are {} parameters, and the method takes {}",
                  params.size(), shape.parts.size());
    }
    Json named = Json::object();
    for (std::size_t i = 0; i < params.size(); ++i) {
      named[shape.parts[i].name] = std::move(params[i]);
    }
    params = std::move(named);
  }
  shape.check_members(params, nullptr);
}

}  // namespace civrules::service
