#include <algorithm>
#include <array>
#include <utility>

#include "syntax/lua/lexer.hpp"
#include "syntax/lua/scopes.hpp"
#include "syntax/lua/tree.hpp"

namespace civrules::syntax {
namespace {

using LuaNodeIds = std::vector<LuaNodeId>;

/// How tightly a binary operator binds to each side.
struct LuaOperator {
  std::string_view symbol;
  int left;
  int right;
};

constexpr auto binary_operators = std::to_array<LuaOperator>(
    {{"or", 1, 1},   {"and", 2, 2}, {"<", 3, 3},   {">", 3, 3},   {"<=", 3, 3},  {">=", 3, 3},
     {"~=", 3, 3},   {"==", 3, 3},  {"|", 4, 4},   {"~", 5, 5},   {"&", 6, 6},   {"<<", 7, 7},
     {">>", 7, 7},   {"..", 9, 8},  {"+", 10, 10}, {"-", 10, 10}, {"*", 11, 11}, {"/", 11, 11},
     {"//", 11, 11}, {"%", 11, 11}, {"^", 14, 13}});
constexpr int unary_priority = 12;
/// That of Lua's own compiler.
constexpr int deepest_nesting = 200;

class LuaParser {
 public:
  LuaParser(SourceText source, LuaTree& tree) : lexer_(source), tree_(tree) {}

  LuaNodeId file() {
    advance();
    const LuaNodeId root = scoped_block(LuaScopes::Kind::function_with_varargs);
    if (token_.kind != TokenKind::end) {
      expected("the end of the file");
    }
    return root;
  }

 private:
  using TokenKind = LuaToken::Kind;

  // Tokens

  Token advance() {
    previous_ = token_.span;
    return {std::exchange(token_, lexer_.next()).text, previous_};
  }

  bool accept(std::string_view symbol) {
    const bool found = token_.is(symbol);
    if (found) {
      advance();
    }
    return found;
  }

  std::string found_text() const {
    switch (token_.kind) {
      case TokenKind::end: return "the end of the file";
      case TokenKind::string: return "a string";
      default: return fmt::format("\"{}\"", token_.text);
    }
  }

  [[noreturn]] void expected(std::string_view what) const {
    throw_lua_error(token_.kind == TokenKind::end ? previous_ : token_.span,
                    fmt::format("expected {}, not {}", what, found_text()),
                    token_.is("=") ? "a comparison is written ==" : "");
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) {
      expected(fmt::format("\"{}\"", symbol));
    }
  }

  void expect_closer(std::string_view symbol, Token opener) {
    if (token_.kind == TokenKind::end) {
      throw_lua_error(opener.span, fmt::format("this \"{}\" has no \"{}\"", opener.text, symbol),
                      "it may be missing from something inside it");
    }
    expect(symbol);
  }

  Token expect_name() {
    if (token_.kind != TokenKind::name) {
      expected("a name");
    }
    return advance();
  }

  bool is_at_block_end() const {
    return token_.kind == TokenKind::end || token_.is("end") || token_.is("else") ||
           token_.is("elseif") || token_.is("until");
  }

  // Nodes

  /// The node reaches from `start` to the last token read.
  LuaNodeId add(LuaKind kind, Span start, LuaNodeIds children = {}, std::string_view text = {}) {
    start.length = std::max(previous_.offset + previous_.length, start.offset) - start.offset;
    const LuaNodeId id = tree_.nodes.add(
        {.kind = kind, .span = start, .text = std::string(text), .children = std::move(children)});
    for (const LuaNodeId child : tree_[id].children) {
      tree_.nodes[child].parent = id;
    }
    return id;
  }

  LuaNodeId add_leaf(LuaKind kind, Token token) {
    return tree_.nodes.add({.kind = kind, .span = token.span, .text = std::string(token.text)});
  }

  LuaNodeId add_list(LuaNodeIds items) {
    const Span start = items.empty() ? token_.span : tree_[items.front()].span;
    return add(LuaKind::list, start, std::move(items));
  }

  LuaNodeId add_member(LuaNodeId object) {
    const LuaNodeId key = add_leaf(LuaKind::string, expect_name());
    return add(LuaKind::index, tree_[object].span, {object, key});
  }

  LuaNodeId add_use(Token name) {
    const LuaNodeId id = add_leaf(LuaKind::name, name);
    tree_.nodes[id].local = scopes_.find(name.text);
    return id;
  }

  /// The variable is not visible until it is passed to `make_visible`.
  LuaNodeId add_local(Token name, Token attribute = {}) {
    const LuaNodeId id = add_leaf(LuaKind::name, name);
    tree_.nodes[id].local = tree_.locals.add({id, attribute});
    local_names_.add(name);
    return id;
  }

  void make_visible(LuaNodeId list) {
    for (const LuaNodeId name : tree_[list].children) {
      const LuaLocalId local = tree_[name].local;
      scopes_.add_local(local_names_[local], local);
    }
  }

  void descend() {
    if (++depth_ >= deepest_nesting) {
      throw_lua_error(token_.span,
                      fmt::format("this is nested deeper than Lua's limit of {}", deepest_nesting));
    }
  }

  // Expressions

  LuaNodeId expression(int priority = 0) {
    descend();
    const Span start = token_.span;
    LuaNodeId left;
    if (token_.is("not") || token_.is("-") || token_.is("~") || token_.is("#")) {
      const std::string_view symbol = advance().text;
      left = add(LuaKind::unary, start, {expression(unary_priority)}, symbol);
    } else {
      left = operand();
    }
    for (;;) {
      const auto* found = std::ranges::find(binary_operators, token_.text, &LuaOperator::symbol);
      if (found == binary_operators.end() || found->left <= priority) {
        break;
      }
      advance();
      left = add(LuaKind::binary, start, {left, expression(found->right)}, found->symbol);
    }
    --depth_;
    return left;
  }

  LuaNodeIds expressions() {
    LuaNodeIds values{expression()};
    while (accept(",")) {
      values.push_back(expression());
    }
    return values;
  }

  LuaNodeId operand() {
    if (token_.kind == TokenKind::number) {
      return add_leaf(LuaKind::number, advance());
    }
    if (token_.kind == TokenKind::string) {
      const LuaNodeId id = add_leaf(LuaKind::string, {token_.value, token_.span});
      advance();
      return id;
    }
    if (token_.is("nil")) {
      return add_leaf(LuaKind::nil, advance());
    }
    if (token_.is("true") || token_.is("false")) {
      return add_leaf(LuaKind::boolean, advance());
    }
    if (token_.is("...")) {
      if (!scopes_.has_varargs()) {
        throw_lua_error(token_.span, "\"...\" is not among this function's parameters");
      }
      return add_leaf(LuaKind::varargs, advance());
    }
    if (token_.is("function")) {
      return function_body(advance());
    }
    return token_.is("{") ? table() : suffixed("a value");
  }

  LuaNodeId primary(std::string_view what) {
    if (token_.kind == TokenKind::name) {
      return add_use(advance());
    }
    if (!token_.is("(")) {
      expected(what);
    }
    const Token opener = advance();
    const LuaNodeId inner = expression();
    expect_closer(")", opener);
    return add(LuaKind::parentheses, opener.span, {inner});
  }

  LuaNodeId suffixed(std::string_view what) {
    const Span start = token_.span;
    LuaNodeId left = primary(what);
    for (;;) {
      if (accept(".")) {
        left = add_member(left);
      } else if (token_.is("[")) {
        const LuaNodeId key = bracketed();
        left = add(LuaKind::index, start, {left, key});
      } else if (accept(":")) {
        left = call(LuaKind::method_call, add_member(left));
      } else if (token_.is("(") || token_.is("{") || token_.kind == TokenKind::string) {
        left = call(LuaKind::call, left);
      } else {
        return left;
      }
    }
  }

  LuaNodeId bracketed() {
    const Token opener = advance();
    const LuaNodeId key = expression();
    expect_closer("]", opener);
    return key;
  }

  LuaNodeId call(LuaKind kind, LuaNodeId callee) {
    LuaNodeIds children;
    if (token_.is("(")) {
      const Token opener = advance();
      children = token_.is(")") ? LuaNodeIds() : expressions();
      expect_closer(")", opener);
    } else if (token_.is("{") || token_.kind == TokenKind::string) {
      children = {operand()};
    } else {
      expected("the arguments of the method");
    }
    children.insert(children.begin(), callee);
    return add(kind, tree_[callee].span, std::move(children));
  }

  LuaNodeId table() {
    const Token opener = advance();
    LuaNodeIds fields;
    for (bool more = true; more && !token_.is("}"); more = accept(",") || accept(";")) {
      fields.push_back(table_field());
    }
    expect_closer("}", opener);
    return add(LuaKind::table, opener.span, std::move(fields));
  }

  LuaNodeId table_field() {
    const Span start = token_.span;
    LuaNodeId key;
    if (token_.is("[")) {
      key = bracketed();
    } else if (token_.kind == TokenKind::name && LuaLexer(lexer_).next().is("=")) {
      key = add_leaf(LuaKind::string, advance());
    } else {
      return expression();
    }
    expect("=");
    return add(LuaKind::keyed_field, start, {key, expression()});
  }

  LuaNodeId function_body(Token keyword, bool is_method = false) {
    LuaNodeIds names;
    if (is_method) {
      names.push_back(add_local({"self", previous_}));
    }
    expect("(");
    bool has_varargs = false;
    for (bool more = !token_.is(")"); more; more = !has_varargs && accept(",")) {
      has_varargs = accept("...");
      if (!has_varargs) {
        names.push_back(add_local(expect_name()));
      }
    }
    const LuaNodeId parameters = add_list(std::move(names));
    expect(")");
    scopes_.open(has_varargs ? LuaScopes::Kind::function_with_varargs : LuaScopes::Kind::function);
    make_visible(parameters);
    const LuaNodeId body = block();
    expect_closer("end", keyword);
    scopes_.close();
    return add(LuaKind::function, keyword.span, {parameters, body});
  }

  // Statements

  LuaNodeId block() {
    const Span start = token_.span;
    LuaNodeIds statements;
    for (bool has_returned = false; !has_returned && !is_at_block_end();) {
      has_returned = token_.is("return");
      if (token_.is("::")) {
        labels(statements);
      } else if (!accept(";")) {
        descend();
        statements.push_back(statement());
        --depth_;
      }
    }
    if (!is_at_block_end()) {
      throw_lua_error(token_.span, "nothing can follow a \"return\" in its block");
    }
    return add(LuaKind::block, start, std::move(statements));
  }

  LuaNodeId scoped_block(LuaScopes::Kind kind) {
    scopes_.open(kind);
    const LuaNodeId body = block();
    scopes_.close();
    return body;
  }

  void labels(LuaNodeIds& statements) {
    std::vector<Token> names;
    while (token_.is("::") || token_.is(";")) {
      if (advance().text == "::") {
        names.push_back(expect_name());
        expect("::");
      }
    }
    for (const Token name : names) {
      scopes_.add_label(name, is_at_block_end() && !token_.is("until"));
      statements.push_back(add_leaf(LuaKind::label, name));
    }
  }

  LuaNodeId statement() {
    using Reader = LuaNodeId (LuaParser::*)(Token keyword);
    static constexpr auto readers = std::to_array<std::pair<std::string_view, Reader>>(
        {{"if", &LuaParser::if_statement},
         {"while", &LuaParser::while_loop},
         {"do", &LuaParser::do_block},
         {"for", &LuaParser::for_loop},
         {"repeat", &LuaParser::repeat_loop},
         {"function", &LuaParser::function_statement},
         {"local", &LuaParser::declaration},
         {"return", &LuaParser::return_statement},
         {"break", &LuaParser::break_statement},
         {"goto", &LuaParser::goto_statement}});
    for (const auto& [keyword, read] : readers) {
      if (token_.is(keyword)) {
        return (this->*read)(advance());
      }
    }
    return call_or_assignment();
  }

  LuaNodeId if_statement(Token keyword) {
    LuaNodeIds children;
    for (bool more = true; more; more = accept("elseif")) {
      children.push_back(expression());
      expect("then");
      children.push_back(scoped_block(LuaScopes::Kind::plain));
    }
    if (accept("else")) {
      children.push_back(scoped_block(LuaScopes::Kind::plain));
    }
    expect_closer("end", keyword);
    return add(LuaKind::if_statement, keyword.span, std::move(children));
  }

  LuaNodeId while_loop(Token keyword) {
    const LuaNodeId condition = expression();
    expect("do");
    const LuaNodeId body = scoped_block(LuaScopes::Kind::loop);
    expect_closer("end", keyword);
    return add(LuaKind::while_loop, keyword.span, {condition, body});
  }

  LuaNodeId do_block(Token keyword) {
    const LuaNodeId body = scoped_block(LuaScopes::Kind::plain);
    expect_closer("end", keyword);
    return body;
  }

  LuaNodeId for_loop(Token keyword) {
    LuaNodeIds variables{add_local(expect_name())};
    const bool is_numeric = token_.is("=");
    while (accept(",")) {
      variables.push_back(add_local(expect_name()));
    }
    const LuaNodeId names = add_list(std::move(variables));
    expect(is_numeric ? "=" : "in");
    const LuaNodeId values = add_list(expressions());
    const std::size_t count = tree_[values].children.size();
    if (is_numeric && (count < 2 || count > 3)) {
      throw_lua_error(tree_[values].span, "this loop needs a start, a limit and perhaps a step");
    }
    expect("do");
    scopes_.open(LuaScopes::Kind::loop);
    for (int hidden = is_numeric ? 3 : 4; hidden > 0; --hidden) {
      scopes_.add_local({"", keyword.span}, {});
    }
    make_visible(names);
    const LuaNodeId body = block();
    scopes_.close();
    expect_closer("end", keyword);
    return add(is_numeric ? LuaKind::numeric_for : LuaKind::generic_for, keyword.span,
               {names, values, body});
  }

  LuaNodeId repeat_loop(Token keyword) {
    scopes_.open(LuaScopes::Kind::loop);
    const LuaNodeId body = block();
    expect_closer("until", keyword);
    const LuaNodeId condition = expression();
    scopes_.close();
    return add(LuaKind::repeat_loop, keyword.span, {body, condition});
  }

  LuaNodeId function_statement(Token keyword) {
    LuaNodeId target = add_use(expect_name());
    while (accept(".")) {
      target = add_member(target);
    }
    const bool is_method = accept(":");
    const LuaNodeId targets = add_list({assignable(is_method ? add_member(target) : target)});
    const LuaNodeId values = add_list({function_body(keyword, is_method)});
    return add(LuaKind::assignment, keyword.span, {targets, values});
  }

  Token attribute(bool& has_close) {
    if (!accept("<")) {
      return {};
    }
    const Token name = expect_name();
    expect(">");
    if (name.text != "const" && name.text != "close") {
      throw_lua_error(name.span, "a local can be only <const> or <close>");
    }
    if (name.text == "close" && std::exchange(has_close, true)) {
      throw_lua_error(name.span, "only one local of a list can be <close>");
    }
    return name;
  }

  LuaNodeId declaration(Token keyword) {
    if (token_.is("function")) {
      const Token opener = advance();
      const LuaNodeId name = add_list({add_local(expect_name())});
      make_visible(name);
      return add(LuaKind::declaration, keyword.span, {name, add_list({function_body(opener)})});
    }
    LuaNodeIds variables;
    bool has_close = false;
    for (bool more = true; more; more = accept(",")) {
      const Token name = expect_name();
      variables.push_back(add_local(name, attribute(has_close)));
    }
    const LuaNodeId names = add_list(std::move(variables));
    const LuaNodeId values = add_list(accept("=") ? expressions() : LuaNodeIds());
    make_visible(names);
    return add(LuaKind::declaration, keyword.span, {names, values});
  }

  LuaNodeId return_statement(Token keyword) {
    LuaNodeIds values = is_at_block_end() || token_.is(";") ? LuaNodeIds() : expressions();
    accept(";");
    return add(LuaKind::return_statement, keyword.span, std::move(values));
  }

  LuaNodeId break_statement(Token keyword) {
    if (!scopes_.is_in_loop()) {
      throw_lua_error(keyword.span, "this \"break\" is in no loop");
    }
    return add(LuaKind::break_statement, keyword.span);
  }

  LuaNodeId goto_statement(Token keyword) {
    const Token name = expect_name();
    scopes_.add_goto(name);
    return add(LuaKind::goto_statement, keyword.span, {}, name.text);
  }

  LuaNodeId assignable(LuaNodeId target) const {
    const LuaNode& node = tree_[target];
    if (node.kind != LuaKind::name && node.kind != LuaKind::index) {
      throw_lua_error(node.span, "only a variable or a field can be assigned");
    }
    if (node.local && !tree_.locals[node.local].attribute.text.empty()) {
      throw_lua_error(node.span, fmt::format("\"{}\" is constant", node.text));
    }
    return target;
  }

  LuaNodeId call_or_assignment() {
    const LuaNodeId first = suffixed("a statement");
    if (!token_.is("=") && !token_.is(",")) {
      if (!tree_[first].is_call()) {
        throw_lua_error(tree_[first].span, "this is neither a call nor an assignment");
      }
      return first;
    }
    LuaNodeIds variables{assignable(first)};
    while (accept(",")) {
      variables.push_back(assignable(suffixed("a variable")));
    }
    const LuaNodeId targets = add_list(std::move(variables));
    expect("=");
    return add(LuaKind::assignment, tree_[first].span, {targets, add_list(expressions())});
  }

  LuaLexer lexer_;
  LuaTree& tree_;
  LuaScopes scopes_;
  /// Views into the source, which stay valid while the nodes move.
  IdVector<LuaLocalId, Token> local_names_;
  LuaToken token_;
  Span previous_;
  int depth_ = 0;
};

template <class IdType>
IdType shifted(IdType id, std::size_t by) {
  return id ? IdType(id.index() + by) : id;
}

void append(LuaTree file, LuaTree& tree) {
  const std::size_t nodes = tree.nodes.size();
  const std::size_t locals = tree.locals.size();
  for (LuaNode& node : file.nodes) {
    for (LuaNodeId& child : node.children) {
      child = shifted(child, nodes);
    }
    node.parent = shifted(node.parent, nodes);
    node.function = shifted(node.function, nodes);
    node.local = shifted(node.local, locals);
    tree.nodes.add(std::move(node));
  }
  for (const LuaLocal& local : file.locals) {
    tree.locals.add({shifted(local.declaration, nodes), local.attribute});
  }
}

}  // namespace

LuaNodeId parse_lua(SourceText source, LuaTree& tree, Report& report) {
  LuaTree file;
  try {
    LuaParser(source, file).file();
  } catch (const LuaSyntaxError& error) {
    report.add(error.fault);
    return {};
  }
  for (std::size_t i = file.nodes.size() - 1; i > 0; --i) {
    LuaNode& node = file.nodes[LuaNodeId(i - 1)];
    const LuaNode& parent = file[node.parent];
    node.function = parent.kind == LuaKind::function ? node.parent : parent.function;
  }
  append(std::move(file), tree);
  return LuaNodeId(tree.nodes.size() - 1);
}

}  // namespace civrules::syntax
