#include "author/lsp/server.hpp"

#include <array>

#include <poll.h>

#include "author/lsp/completion.hpp"
#include "author/lsp/diagnostics.hpp"
#include "author/lsp/document_outline.hpp"
#include "author/lsp/hover.hpp"
#include "author/lsp/navigation.hpp"
#include "author/lsp/quick_fixes.hpp"
#include "author/lsp/rename.hpp"

namespace civrules::author::lsp {
namespace {

using wire::RpcError, wire::RpcErrorCode;

constexpr auto server_not_initialized = static_cast<RpcErrorCode>(-32002);

constexpr std::string_view server_capabilities = R"json({
  "positionEncoding": "utf-16",
  "textDocumentSync": {"openClose": true, "change": 2, "save": true},
  "completionProvider": {"triggerCharacters": ["\"", "[", "{", "(", ".", ":"]},
  "hoverProvider": true,
  "definitionProvider": true,
  "referencesProvider": true,
  "renameProvider": true,
  "documentSymbolProvider": true,
  "codeActionProvider": true
})json";

std::string with_changes(std::string text, const Json& changes) {
  for (const Json& change : changes) {
    const TextRange range = change.contains("range") ? LineIndex(text).range_of(change["range"])
                                                     : TextRange{0, text.size()};
    text.replace(range.start, range.end - range.start,
                 change.at("text").get_ref<const std::string&>());
  }
  return text;
}

class LanguageServer {
 public:
  LanguageServer(MessageStream& stream, const SettingsSource& settings, std::string_view version)
      : stream_(stream), workspace_(settings), version_(version) {}

  bool run() {
    while (!has_exited_) {
      std::array ready{pollfd{stream_.input(), POLLIN},
                       pollfd{workspace_.finished_signal(), POLLIN}};
      ::poll(ready.data(), ready.size(), -1);
      if (ready[1].revents != 0) {
        workspace_.collect();
      }
      has_exited_ = ready[0].revents != 0 && !stream_.read_some();
      for (std::optional<std::string> message;
           !has_exited_ && (message = stream_.next_message());) {
        take(*message);
      }
      if (workspace_.take_change_flag() && stage_ == Stage::running && !has_exited_) {
        for (const Json& update : publisher_.updates(workspace_)) {
          stream_.send(wire::request_message("textDocument/publishDiagnostics", update));
        }
      }
    }
    return stage_ == Stage::shut_down;
  }

 private:
  enum class Stage : std::uint8_t { starting, running, shut_down };

  void take(std::string_view text) {
    // A message that cannot be read at all gets an error with a null id.
    std::optional<Json> id = Json();
    std::optional<RpcError> error;
    Json result;
    try {
      const Json message = wire::parse_message(text);
      if (!message.is_object()) {
        throw RpcError(RpcErrorCode::invalid_request, "a message must be a JSON object");
      }
      // One without a method answers a request of ours.
      id = message.contains("id") && message.contains("method") ? std::optional(message["id"])
                                                                : std::nullopt;
      const std::string method = message.value("method", "");
      const Json& params = message.contains("params") ? message["params"] : result;
      if (id) {
        result = answer(method, params);
      } else {
        note(method, params);
      }
    } catch (const RpcError& refusal) {
      error = refusal;
    } catch (const Json::exception& fault) {
      error = RpcError(RpcErrorCode::invalid_params, "{}", fault.what());
    } catch (const std::logic_error& fault) {
      error = RpcError(RpcErrorCode::internal_error, "{}", fault.what());
    }
    if (id) {
      stream_.send(error ? wire::error_message(*id, *error) : wire::result_message(*id, result));
    }
  }

  void note(std::string_view method, const Json& params) {
    has_exited_ = method == "exit";
    if (stage_ != Stage::running) {
      return;
    }
    const auto field = [&](const char* name) -> const Json& {
      return params.at("textDocument").at(name);
    };
    if (method == "textDocument/didOpen") {
      workspace_.set_text(field("uri"), field("text"), field("version"));
    } else if (method == "textDocument/didChange") {
      if (const Document* document = workspace_.document(field("uri"))) {
        workspace_.set_text(field("uri"),
                            with_changes(*document->text, params.at("contentChanges")),
                            field("version"));
      }
    } else if (method == "textDocument/didClose") {
      workspace_.close(field("uri"));
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      workspace_.analyse_all();
    }
  }

  Json answer(std::string_view method, const Json& params) {
    if (stage_ == Stage::starting && method != "initialize") {
      throw RpcError(server_not_initialized, "the first request must be initialize");
    }
    if (stage_ == Stage::shut_down || (stage_ == Stage::running && method == "initialize")) {
      throw RpcError(RpcErrorCode::invalid_request, "it is too late for {}", method);
    }
    if (method == "initialize") {
      return initialize(params);
    }
    if (method == "shutdown") {
      stage_ = Stage::shut_down;
      return nullptr;
    }
    const auto handler = handlers_.find(method);
    if (handler == handlers_.end()) {
      throw RpcError(RpcErrorCode::method_not_found, "there is no method {}", method);
    }
    const Document* document = workspace_.document(params.at("textDocument").at("uri"));
    if (document == nullptr) {
      return nullptr;
    }
    const std::string_view text = *document->text;
    return handler->second(
        {workspace_, *document, text,
         params.contains("position") ? LineIndex(text).offset_of(params["position"]) : 0},
        params);
  }

  Json initialize(const Json& params) {
    const auto capability = [&](const std::string& path) {
      const Json::json_pointer pointer("/capabilities/textDocument" + path);
      return params.contains(pointer) ? params[pointer] : Json();
    };
    const Json formats = capability("/hover/contentFormat");
    hover_format_ = formats.is_array() && std::ranges::count(formats, "markdown") > 0
                        ? HoverFormat::markdown
                        : HoverFormat::plain_text;
    outline_form_ = capability("/documentSymbol/hierarchicalDocumentSymbolSupport") == true
                        ? OutlineForm::nested
                        : OutlineForm::flat;
    Json capabilities = Json::parse(server_capabilities);
    if (capability("/rename/prepareSupport") == true) {
      capabilities["renameProvider"] = {{"prepareProvider", true}};
    }
    stage_ = Stage::running;
    return {{"capabilities", capabilities},
            {"serverInfo", {{"name", "civrules"}, {"version", version_}}}};
  }

  using Handler = std::function<Json(const RequestPlace&, const Json& params)>;
  std::map<std::string_view, Handler> handlers_{
      {"textDocument/completion", [](auto& place, auto&) { return complete(place); }},
      {"textDocument/hover", [this](auto& place, auto&) { return hover(place, hover_format_); }},
      {"textDocument/definition", [](auto& place, auto&) { return definition(place); }},
      {"textDocument/references",
       [](auto& place, const Json& params) {
         return references(place,
                           params.value(Json::json_pointer("/context/includeDeclaration"), false));
       }},
      {"textDocument/prepareRename", [](auto& place, auto&) { return prepare_rename(place); }},
      {"textDocument/rename",
       [](auto& place, const Json& params) {
         return rename(place, params.at("newName").get<std::string>());
       }},
      {"textDocument/documentSymbol",
       [this](auto& place, auto&) { return document_outline(place.document, outline_form_); }},
      {"textDocument/codeAction", [](auto& place, const Json& params) {
         return quick_fixes(place.workspace, place.document,
                            LineIndex(place.text).range_of(params.at("range")));
       }}};

  MessageStream& stream_;
  Workspace workspace_;
  DiagnosticPublisher publisher_;
  std::string_view version_;
  Stage stage_ = Stage::starting;
  bool has_exited_ = false;
  HoverFormat hover_format_ = HoverFormat::plain_text;
  OutlineForm outline_form_ = OutlineForm::flat;
};

}  // namespace

bool serve_editor(MessageStream& stream, const SettingsSource& settings, std::string_view version) {
  return LanguageServer(stream, settings, version).run();
}

}  // namespace civrules::author::lsp
