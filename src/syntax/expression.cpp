#include "syntax/expression.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "syntax/grammar.hpp"

namespace civrules::syntax {
namespace {

using namespace grammar;

[[noreturn]] void throw_over_limit(std::string_view where, std::string_view what) {
  throw ParseError{
      where,
      fmt::format("this has more than the limit of {} {}", limits::nesting_depth, what),
      {},
      code::limit_exceeded};
}

/// Builds the tree from what the grammar matches.
class ExpressionBuilder {
 public:
  explicit ExpressionBuilder(const LocatedString& text) : text_(text), open_(1) {}

  Expression finish() { return std::move(open_.front().node.operands.front()); }

  void open_call(std::string_view name) { open(Expression::Kind::call, name, name); }
  void open_chain(std::string_view start) { open(Expression::Kind::chain, start, start); }
  void open_sign(std::string_view sign) {
    descend(sign);
    open(Expression::Kind::prefix, sign, sign);
  }
  void open_operator(std::string_view brackets) {
    const std::string_view inside = inside_of(brackets);
    const std::size_t colon = inside.find(':');
    descend(brackets);
    open(Expression::Kind::prefix, brackets, inside.substr(0, colon));
    if (colon != std::string_view::npos) {
      argument(inside.substr(colon + 1));
    }
  }
  void close_prefix(std::string_view end) {
    nesting_.pop_back();
    close(end);
  }

  void descend(std::string_view where) {
    if (std::ssize(nesting_) == limits::nesting_depth) {
      throw_over_limit(where, "levels of nesting");
    }
    nesting_.push_back(where);
  }
  void close_bracket() {
    nesting_.pop_back();
    open_.back().node.operands.back().bracketed = true;
  }
  void unclosed_bracket() const {
    throw ParseError{nesting_.back(), "this bracket is never closed"};
  }

  void argument(std::string_view part) {
    open_.back().node.arguments.push_back(text_.token(trim(part)));
  }
  void quoted_argument(std::string_view quoted) {
    open_.back().node.arguments.push_back(text_.token(inside_of(quoted)));
  }
  void arithmetic(std::string_view sign) {
    if (std::ssize(open_.back().node.operands) == limits::nesting_depth) {
      throw_over_limit(sign, "terms in a row");
    }
    argument(sign);
  }
  void connective(std::string_view brackets) {
    const OpenNode& chain = open_.back();
    const std::vector<Token>& links = chain.node.arguments;
    if (!links.empty() && !same_name(links.front().text, inside_of(brackets))) {
      throw ParseError{brackets, "[AND] and [OR] cannot be mixed without brackets",
                       "write (a[AND]b)[OR]c or a[AND](b[OR]c)"};
    }
    argument(inside_of(brackets));
  }

  void close_connectives(std::string_view end) {
    const OpenNode& chain = open_.back();
    const Expression& first = chain.node.operands.front();
    if (chain.node.operands.size() > 1 && first.kind == Expression::Kind::prefix &&
        !first.bracketed) {
      const std::string_view whole = trim({chain.start, end.data()});
      const std::size_t operand = whole.find(']') + 1;
      const auto link =
          static_cast<std::size_t>(chain.node.arguments[0].text.data() - whole.data()) - 1;
      throw ParseError{
          whole.substr(0, operand),
          fmt::format("it is unclear how far {} reaches", whole.substr(0, operand)),
          fmt::format("write ({}){} or {}({})", whole.substr(0, link), whole.substr(link),
                      whole.substr(0, operand), whole.substr(operand))};
    }
    close(end);
  }
  void close(std::string_view end) {
    OpenNode done = std::move(open_.back());
    open_.pop_back();
    done.node.span = text_.token(trim({done.start, end.data()})).span;
    const bool is_one_term =
        done.node.kind == Expression::Kind::chain && done.node.operands.size() == 1;
    open_.back().node.operands.push_back(
        std::move(is_one_term ? done.node.operands[0] : done.node));
  }

 private:
  struct OpenNode {
    Expression node;
    const char* start = nullptr;
  };

  void open(Expression::Kind kind, std::string_view start, std::string_view name) {
    open_.push_back({{.kind = kind, .name = text_.token(name)}, start.data()});
  }

  const LocatedString& text_;
  /// A stack of the nodes that are not yet complete. The bottom one is a dummy that receives the
  /// result.
  std::vector<OpenNode> open_;
  /// The brackets and prefixes that are open.
  std::vector<std::string_view> nesting_;
};

using x3::char_, x3::eoi, x3::eps, x3::lit;

const auto spaces = *char_(" \t\r\n\f\v");
const auto name = (letter | '_') >> *(letter | digit | '_');
const auto close = on_match<&ExpressionBuilder::close>(eps);

auto in_brackets(const auto& inside, std::string_view otherwise) {
  return on_match<&ExpressionBuilder::descend>(lit('(')) >> inside >> spaces >>
         (on_match<&ExpressionBuilder::close_bracket>(lit(')')) |
          on_match<&ExpressionBuilder::unclosed_bracket>(eoi) | fail(otherwise));
}

// Conditions, factors and effects

const x3::rule<class ChainRule> chain = "chain";
const x3::rule<class TermRule> term = "term";

constexpr std::string_view term_has_ended = "expected [AND], [OR] or the end here";

const auto argument = spaces >>
                      ((&lit('"') >>
                        (on_match<&ExpressionBuilder::quoted_argument>('"' >> *~char_('"') >> '"') |
                         fail("this quote is never closed"))) |
                       on_match<&ExpressionBuilder::argument>(+~char_(",()[]")) |
                       fail("an argument is missing here"));
const auto call = on_match<&ExpressionBuilder::open_call>(name) >>
                  -(spaces >> ':' >> argument % (spaces >> ',')) >> close;
const auto connective = '[' >> ((char_("Aa") >> char_("Nn") >> char_("Dd")) |
                                (char_("Oo") >> char_("Rr"))) >>
                        ']';
const auto prefix = &lit('[') >> ((!connective) | fail("a condition must come before this")) >>
                    (on_match<&ExpressionBuilder::open_operator>('[' >> name >> -(':' >> +digit) >>
                                                                 ']') |
                     fail("cannot read this operator",
                          "an operator looks like [NOT] or [AT_LEAST_N_CELLS:3], with no spaces"));

const auto term_def = spaces >>
                      (call | in_brackets(chain, term_has_ended) |
                       (prefix >> term >> on_match<&ExpressionBuilder::close_prefix>(eps)) |
                       fail("expected a name here"));
const auto chain_def = spaces >> on_match<&ExpressionBuilder::open_chain>(eps) >>
                       term % (spaces >> on_match<&ExpressionBuilder::connective>(connective)) >>
                       on_match<&ExpressionBuilder::close_connectives>(eps);

// Formulas

const x3::rule<class SumRule> sum = "sum";
const x3::rule<class FactorRule> factor = "factor";

constexpr std::string_view factor_has_ended = "expected +, -, *, / or the end here";

auto joined_by(const char* signs, const auto& operand) {
  return spaces >> on_match<&ExpressionBuilder::open_chain>(eps) >>
         operand % (spaces >>
                    on_match<&ExpressionBuilder::arithmetic>(char_(signs[0]) | char_(signs[1]))) >>
         close;
}

const auto function = on_match<&ExpressionBuilder::open_call>(name) >>
                      -(spaces >> in_brackets(sum % (spaces >> ','), factor_has_ended)) >> close;
const auto factor_def = spaces >> ((on_match<&ExpressionBuilder::open_call>(+digit) >> close) |
                                   function | in_brackets(sum, factor_has_ended) |
                                   (on_match<&ExpressionBuilder::open_sign>(lit('-')) >> factor >>
                                    on_match<&ExpressionBuilder::close_prefix>(eps)) |
                                   fail("expected a number, a name or a bracket here"));
const auto sum_def = joined_by("+-", joined_by("*/", factor));

BOOST_SPIRIT_DEFINE(chain, term, sum, factor)

// Quoted lists

struct QuotedListBuilder {
  std::vector<std::string_view> items;

  void item(std::string_view quoted) { items.push_back(inside_of(quoted)); }
};

/// An apostrophe elsewhere is part of the item, as in a building's name.
const auto closing_quote = '\'' >> &(spaces >> (eoi | (',' >> spaces >> '\'')));
const auto item = spaces >> (&lit('\'') | fail("each item of the list must be in single quotes")) >>
                  (on_match<&QuotedListBuilder::item>('\'' >> *(char_ - closing_quote) >>
                                                      closing_quote) |
                   fail("this item does not end with a single quote"));
const auto quoted_list = (spaces >> eoi) | item % (spaces >> ',');

bool run(const auto& parser, auto& builder, const LocatedString& text, std::string_view part,
         Report& report) {
  const char* position = part.data();
  const auto fault = parse(position, part.data() + part.size(), parser, builder);
  if (fault) {
    report.add(Severity::error, fault->code, text.token(fault->where).span, fault->message).advice =
        fault->hint;
  }
  return !fault;
}

std::optional<Expression> build(const auto& parser, std::string_view ending,
                                const LocatedString& text, std::string_view part, Report& report) {
  ExpressionBuilder builder(text);
  const auto end = eoi | (&lit(')') >> fail("this bracket closes nothing")) | fail(ending);
  if (!run(parser >> spaces >> end, builder, text, part, report)) {
    return std::nullopt;
  }
  return builder.finish();
}

}  // namespace

std::optional<Expression> parse_expression(const LocatedString& text, std::string_view part,
                                           Report& report) {
  return build(chain, term_has_ended, text, part, report);
}

std::optional<Expression> parse_formula(const LocatedString& text, std::string_view part,
                                        Report& report) {
  return build(sum, factor_has_ended, text, part, report);
}

std::optional<std::vector<std::string_view>> parse_quoted_list(const LocatedString& text,
                                                               Report& report) {
  QuotedListBuilder builder;
  if (!run(quoted_list, builder, text, text.chars(), report)) {
    return std::nullopt;
  }
  return std::move(builder.items);
}

}  // namespace civrules::syntax
