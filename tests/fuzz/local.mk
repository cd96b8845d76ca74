# libFuzzer's targets. They need Clang and its flags: see contrib/release-check.
fuzzers = fuzz-commands fuzz-conditions fuzz-discoveries fuzz-editor fuzz-lua fuzz-requests \
  fuzz-saves fuzz-scenarios fuzz-script_state fuzz-sections fuzz-stories
EXTRA_PROGRAMS += $(fuzzers)
EXTRA_DIST += tests/fuzz/seeds.py
fuzz_support = tests/fuzz/mutator.cpp tests/fuzz/support.cpp tests/fuzz/support.hpp

fuzz_commands_SOURCES = tests/fuzz/commands_fuzzer.cpp $(fuzz_support)
fuzz_commands_LDADD = $(console_libs)
fuzz_commands_LDFLAGS = -fsanitize=fuzzer

fuzz_conditions_SOURCES = tests/fuzz/conditions_fuzzer.cpp $(fuzz_support)
fuzz_conditions_LDADD = $(command_libs)
fuzz_conditions_LDFLAGS = -fsanitize=fuzzer

fuzz_discoveries_SOURCES = tests/fuzz/discoveries_fuzzer.cpp $(fuzz_support)
fuzz_discoveries_LDADD = $(command_libs)
fuzz_discoveries_LDFLAGS = -fsanitize=fuzzer

fuzz_editor_SOURCES = tests/fuzz/editor_fuzzer.cpp $(fuzz_support)
fuzz_editor_LDADD = $(author_libs)
fuzz_editor_LDFLAGS = -fsanitize=fuzzer

fuzz_lua_SOURCES = tests/fuzz/lua_fuzzer.cpp $(fuzz_support)
fuzz_lua_LDADD = $(author_libs)
fuzz_lua_LDFLAGS = -fsanitize=fuzzer

fuzz_requests_SOURCES = tests/fuzz/requests_fuzzer.cpp $(fuzz_support)
fuzz_requests_LDADD = $(service_libs)
fuzz_requests_LDFLAGS = -fsanitize=fuzzer

fuzz_saves_SOURCES = tests/fuzz/saves_fuzzer.cpp $(fuzz_support)
fuzz_saves_LDADD = $(match_libs)
fuzz_saves_LDFLAGS = -fsanitize=fuzzer

fuzz_scenarios_SOURCES = tests/fuzz/scenarios_fuzzer.cpp $(fuzz_support)
fuzz_scenarios_LDADD = $(author_libs)
fuzz_scenarios_LDFLAGS = -fsanitize=fuzzer

fuzz_script_state_SOURCES = tests/fuzz/script_state_fuzzer.cpp $(fuzz_support)
fuzz_script_state_LDADD = $(match_libs)
fuzz_script_state_LDFLAGS = -fsanitize=fuzzer

fuzz_sections_SOURCES = tests/fuzz/sections_fuzzer.cpp $(fuzz_support)
fuzz_sections_LDADD = $(command_libs)
fuzz_sections_LDFLAGS = -fsanitize=fuzzer

fuzz_stories_SOURCES = tests/fuzz/stories_fuzzer.cpp $(fuzz_support)
fuzz_stories_LDADD = $(author_libs)
fuzz_stories_LDFLAGS = -fsanitize=fuzzer
