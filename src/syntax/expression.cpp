#include "syntax/expression.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "syntax/grammar.hpp"

namespace civrules::syntax {
namespace {

using namespace grammar;
using Kind = Expression::Kind;

[[noreturn]] void exceed(std::string_view where, std::string_view what) {
  throw Fault{where,
              fmt::format("this has more than the limit of {} {}", limits::nesting_depth, what),
              {},
              code::limit_exceeded};
}

class Builder {
 public:
  explicit Builder(const Text& text) : text_(text), open_(1) {}

  Expression finish() { return std::move(open_.front().node.operands.front()); }

  void open_call(std::string_view name) { open(Kind::call, name, name); }
  void open_chain(std::string_view start) { open(Kind::chain, start, start); }
  void open_sign(std::string_view sign) {
    descend(sign);
    open(Kind::prefix, sign, sign);
  }
  void open_operator(std::string_view brackets) {
    const std::string_view inside = inside_of(brackets);
    const std::size_t colon = inside.find(':');
    descend(brackets);
    open(Kind::prefix, brackets, inside.substr(0, colon));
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
      exceed(where, "levels of nesting");
    }
    nesting_.push_back(where);
  }
  void close_bracket() {
    nesting_.pop_back();
    open_.back().node.operands.back().bracketed = true;
  }
  void unclosed_bracket() const { throw Fault{nesting_.back(), "this bracket is never closed"}; }

  void argument(std::string_view part) {
    open_.back().node.arguments.push_back(text_.token(trim(part)));
  }
  void quoted_argument(std::string_view quoted) {
    open_.back().node.arguments.push_back(text_.token(inside_of(quoted)));
  }
  void arithmetic(std::string_view sign) {
    if (std::ssize(open_.back().node.operands) == limits::nesting_depth) {
      exceed(sign, "terms in a row");
    }
    argument(sign);
  }
  void connective(std::string_view brackets) {
    const Open& chain = open_.back();
    const std::vector<Token>& links = chain.node.arguments;
    if (!links.empty() && !same_name(links.front().text, inside_of(brackets))) {
      throw Fault{brackets, "[AND] and [OR] cannot be mixed without brackets",
                  "write (a[AND]b)[OR]c or a[AND](b[OR]c)"};
    }
    argument(inside_of(brackets));
  }

  void close_connectives(std::string_view end) {
    const Open& chain = open_.back();
    const Expression& first = chain.node.operands.front();
    if (chain.node.operands.size() > 1 && first.kind == Kind::prefix && !first.bracketed) {
      const std::string_view whole = trim({chain.start, end.data()});
      const std::size_t operand = whole.find(']') + 1;
      const auto link =
          static_cast<std::size_t>(chain.node.arguments[0].text.data() - whole.data()) - 1;
      throw Fault{whole.substr(0, operand),
                  fmt::format("it is unclear how far {} reaches", whole.substr(0, operand)),
                  fmt::format("write ({}){} or {}({})", whole.substr(0, link), whole.substr(link),
                              whole.substr(0, operand), whole.substr(operand))};
    }
    close(end);
  }
  void close(std::string_view end) {
    Open done = std::move(open_.back());
    open_.pop_back();
    done.node.span = text_.token(trim({done.start, end.data()})).span;
    const bool is_one_term = done.node.kind == Kind::chain && done.node.operands.size() == 1;
    open_.back().node.operands.push_back(
        std::move(is_one_term ? done.node.operands[0] : done.node));
  }

 private:
  struct Open {
    Expression node;
    const char* start = nullptr;
  };

  void open(Kind kind, std::string_view start, std::string_view name) {
    open_.push_back({{.kind = kind, .name = text_.token(name)}, start.data()});
  }

  const Text& text_;
  /// The nodes that are not yet complete, under one that holds the result.
  std::vector<Open> open_;
  /// The brackets and prefixes that are open.
  std::vector<std::string_view> nesting_;
};

using x3::char_, x3::eoi, x3::eps, x3::lit;

const auto spaces = *char_(" \t\r\n\f\v");
const auto name = (letter | '_') >> *(letter | digit | '_');
const auto close = tell<&Builder::close>(eps);

auto in_brackets(const auto& inside, std::string_view otherwise) {
  return tell<&Builder::descend>(lit('(')) >> inside >> spaces >>
         (tell<&Builder::close_bracket>(lit(')')) | tell<&Builder::unclosed_bracket>(eoi) |
          fail(otherwise));
}

// Conditions, factors and effects

const x3::rule<class ChainRule> chain = "chain";
const x3::rule<class TermRule> term = "term";

constexpr std::string_view term_has_ended = "expected [AND], [OR] or the end here";

const auto argument = spaces >>
                      ((&lit('"') >> (tell<&Builder::quoted_argument>('"' >> *~char_('"') >> '"') |
                                      fail("this quote is never closed"))) |
                       tell<&Builder::argument>(+~char_(",()[]")) |
                       fail("an argument is missing here"));
const auto call = tell<&Builder::open_call>(name) >>
                  -(spaces >> ':' >> argument % (spaces >> ',')) >> close;
const auto connective = '[' >> ((char_("Aa") >> char_("Nn") >> char_("Dd")) |
                                (char_("Oo") >> char_("Rr"))) >>
                        ']';
const auto prefix = &lit('[') >> ((!connective) | fail("a condition must come before this")) >>
                    (tell<&Builder::open_operator>('[' >> name >> -(':' >> +digit) >> ']') |
                     fail("cannot read this operator",
                          "an operator looks like [NOT] or [AT_LEAST_N_CELLS:3], with no spaces"));

const auto term_def = spaces >> (call | in_brackets(chain, term_has_ended) |
                                 (prefix >> term >> tell<&Builder::close_prefix>(eps)) |
                                 fail("expected a name here"));
const auto chain_def =
    spaces >>
    tell<&Builder::open_chain>(eps) >> term % (spaces >> tell<&Builder::connective>(connective)) >>
    tell<&Builder::close_connectives>(eps);

// Formulas

const x3::rule<class SumRule> sum = "sum";
const x3::rule<class FactorRule> factor = "factor";

constexpr std::string_view factor_has_ended = "expected +, -, *, / or the end here";

auto joined_by(const char* signs, const auto& operand) {
  return spaces >> tell<&Builder::open_chain>(eps) >>
         operand % (spaces >> tell<&Builder::arithmetic>(char_(signs[0]) | char_(signs[1]))) >>
         close;
}

const auto function = tell<&Builder::open_call>(name) >>
                      -(spaces >> in_brackets(sum % (spaces >> ','), factor_has_ended)) >> close;
const auto factor_def = spaces >> ((tell<&Builder::open_call>(+digit) >> close) | function |
                                   in_brackets(sum, factor_has_ended) |
                                   (tell<&Builder::open_sign>(lit('-')) >> factor >>
                                    tell<&Builder::close_prefix>(eps)) |
                                   fail("expected a number, a name or a bracket here"));
const auto sum_def = joined_by("+-", joined_by("*/", factor));

BOOST_SPIRIT_DEFINE(chain, term, sum, factor)

// Quoted lists

struct ListBuilder {
  std::vector<std::string_view> items;

  void item(std::string_view quoted) { items.push_back(inside_of(quoted)); }
};

/// An apostrophe elsewhere is part of the item, as in a building's name.
const auto closing_quote = '\'' >> &(spaces >> (eoi | (',' >> spaces >> '\'')));
const auto item = spaces >> (&lit('\'') | fail("each item of the list must be in single quotes")) >>
                  (tell<&ListBuilder::item>('\'' >> *(char_ - closing_quote) >> closing_quote) |
                   fail("this item does not end with a single quote"));
const auto quoted_list = (spaces >> eoi) | item % (spaces >> ',');

bool run(const auto& parser, auto& builder, const Text& text, std::string_view part,
         Report& report) {
  const char* position = part.data();
  const auto fault = parse(position, part.data() + part.size(), parser, builder);
  if (fault) {
    report.add(Severity::error, fault->code, text.token(fault->where).span, fault->message).advice =
        fault->hint;
  }
  return !fault;
}

std::optional<Expression> build(const auto& parser, std::string_view ending, const Text& text,
                                std::string_view part, Report& report) {
  Builder builder(text);
  const auto end = eoi | (&lit(')') >> fail("this bracket closes nothing")) | fail(ending);
  if (!run(parser >> spaces >> end, builder, text, part, report)) {
    return std::nullopt;
  }
  return builder.finish();
}

}  // namespace

std::optional<Expression> parse_expression(const Text& text, std::string_view part,
                                           Report& report) {
  return build(chain, term_has_ended, text, part, report);
}

std::optional<Expression> parse_formula(const Text& text, std::string_view part, Report& report) {
  return build(sum, factor_has_ended, text, part, report);
}

std::optional<std::vector<std::string_view>> parse_quoted_list(const Text& text, Report& report) {
  ListBuilder builder;
  if (!run(quoted_list, builder, text, text.chars(), report)) {
    return std::nullopt;
  }
  return std::move(builder.items);
}

}  // namespace civrules::syntax
