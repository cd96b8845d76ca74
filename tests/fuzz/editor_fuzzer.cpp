#include <array>
#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/mman.h>
#include <unistd.h>

#include "author/lsp/positions.hpp"
#include "author/lsp/server.hpp"
#include "base/text.hpp"
#include "fuzz/support.hpp"

namespace civrules::fuzz {
namespace {

namespace lsp = author::lsp;
using lsp::Json;

constexpr std::array file_names{"events.ruleset", "Discoveries/boats.json", "script.lua",
                                "a.scenario", "plugin.ini"};

std::string framed(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

std::string framed_json(const Json& message) {
  return framed(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

/// Whatever document a message names, it gets the one of `uri`, so that no other folder is read.
std::string bytes_of_line(std::string_view line, const std::string& uri, std::string_view text) {
  if (line.starts_with("Content")) {
    return fmt::format("{}\r\n\r\n", line);
  }
  Json message = Json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (message.is_discarded()) {
    return framed(line);
  }
  const Json::json_pointer document("/params/textDocument");
  if (message.contains(document) && message[document].is_object()) {
    message[document]["uri"] = uri;
    message[document].emplace("text", text);
  }
  return framed_json(message);
}

/// What the server answers to these bytes.
std::string serve(std::string_view bytes, const load::RulesetRequest& rules) {
  const int input = memfd_create("input", 0);
  const int output = memfd_create("output", 0);
  insist(pwrite(input, bytes.data(), bytes.size(), 0) == std::ssize(bytes), "cannot write");
  lsp::MessageStream stream(input, output);
  try {
    serve_editor(
        stream, [&](const std::string&) { return lsp::FolderSettings{rules}; }, "0");
  } catch (const std::runtime_error& fault) {
    // Only a faulty header may end the server.
    insist(std::string_view(fault.what()).starts_with("a message"), fault.what());
  }
  std::string replies(lseek(output, 0, SEEK_END), '\0');
  insist(pread(output, replies.data(), replies.size(), 0) == std::ssize(replies), "cannot read");
  close(input);
  close(output);
  return replies;
}

}  // namespace

/// An editor's session: a digit that picks a file of a small ruleset, a message on each line, and
/// after an empty line the text that the editor has for the file.
void try_input(std::string_view input) {
  if (input.empty()) {
    return;
  }
  const std::string folder = source_folder() + "/contrib/hosts/rules";
  const std::string uri = lsp::uri_of_path(fmt::format(
      "{}/{}", folder, file_names[static_cast<unsigned char>(input[0] - '0') % file_names.size()]));
  input.remove_prefix(1);
  const std::size_t gap = std::min(input.find("\n\n"), input.size());
  const std::string_view text = input.substr(std::min(gap + 2, input.size()));
  std::string bytes;
  for (const std::string_view line : split(input.substr(0, gap), '\n')) {
    bytes += bytes_of_line(line, uri, text);
  }
  const std::string replies =
      serve(bytes, {.ruleset = folder, .own_folders = {source_folder() + "/rulesets"}});
  insist(replies.find("\"code\":-32603") == std::string::npos, "an internal error: " + replies);
}

}  // namespace civrules::fuzz
