noinst_LIBRARIES += libsyntax.a
syntax_libs = libsyntax.a $(base_libs)

libsyntax_a_SOURCES = \
  src/syntax/arena.hpp \
  src/syntax/decimal.cpp src/syntax/decimal.hpp \
  src/syntax/encoding.cpp src/syntax/encoding.hpp \
  src/syntax/expression.cpp src/syntax/expression.hpp \
  src/syntax/grammar.hpp \
  src/syntax/json.cpp src/syntax/json.hpp \
  src/syntax/lua/lexer.cpp src/syntax/lua/lexer.hpp \
  src/syntax/lua/parser.cpp \
  src/syntax/lua/scopes.cpp src/syntax/lua/scopes.hpp \
  src/syntax/lua/tree.hpp \
  src/syntax/section_builder.cpp src/syntax/section_builder.hpp \
  src/syntax/section_file.cpp src/syntax/section_file.hpp \
  src/syntax/section_grammar.cpp \
  src/syntax/section_reader.cpp src/syntax/section_reader.hpp \
  src/syntax/section_values.cpp src/syntax/section_values.hpp \
  src/syntax/source_text.cpp src/syntax/source_text.hpp
