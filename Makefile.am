# Each folder lists its own files in a local.mk. A layer is a static library, so that its tests
# link only the layers below it.

# Fused multiply-add would make a game depend on the processor that plays it. Code is
# position-independent so that the program and the shared library link the same objects.
AM_CXXFLAGS = -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers \
  $(BATCH_CXXFLAGS) -ffp-contract=off -fPIC -fvisibility=hidden -pthread $(WERROR_CXXFLAGS)
AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests $(BOOST_CPPFLAGS) -DBOOST_TEST_DYN_LINK \
  $(FMT_CFLAGS) $(INIH_CFLAGS) $(JSON_CFLAGS) $(CLI11_CFLAGS) $(SPDLOG_CFLAGS) $(EDIT_CFLAGS) \
  $(UTF8PROC_CFLAGS) $(LUA_CFLAGS) $(CURSES_CFLAGS)
ARFLAGS = cr

bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LIBRARIES =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS = $(check_PROGRAMS)
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = contrib/bootstrap contrib/configure-sanitizers contrib/release-check contrib/soak \
  tests/freeciv/data_path.sh tests/freeciv/stock_data.hpp tests/freeciv/stock_server.py \
  tests/harness.py

dist_doc_DATA = README.md CHANGELOG.md LICENSE
manualdir = $(docdir)/docs
dist_manual_DATA = $(wildcard $(srcdir)/docs/*.md $(srcdir)/docs/*.png $(srcdir)/docs/*.svg)

AM_TESTS_ENVIRONMENT = \
  export CIVRULES_SOURCE='$(abs_srcdir)' CIVRULES_PROGRAM='$(abs_builddir)/civrules' \
    PYTHONPATH='$(abs_srcdir)/tests:$(abs_srcdir)/tests/freeciv'; \
  . '$(abs_srcdir)/tests/freeciv/data_path.sh';
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = python3 -B

# Most of a file's compile time goes on its headers, so the files of a folder are compiled as one
# batch, which is four times as fast. A batch takes in the subfolders that have none of their own.
# No two of its files may give a private thing the same name.
# A batch is rewritten only when its list changes, so that configuring again compiles nothing anew.
batches = $(sort $(filter %/batch.cpp,$(SOURCES)))
written_sources = $(filter-out $(CLEANFILES) %/batch.cpp,\
  $(patsubst $(srcdir)/%,%,$(wildcard $(addprefix $(srcdir)/src/*/,*.?pp */*.?pp */*/*.?pp))))
files_of_batch = $(filter-out $(addsuffix %,$(filter $1%/,$(dir $(batches)))),\
  $(filter $1%.cpp,$(written_sources)))
.PHONY: always
$(batches): always
	@$(MKDIR_P) $(@D) && printf '#include "%s"\n' \
	  $(sort $(patsubst src/%,%,$(call files_of_batch,$(@D)/))) >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi
EXTRA_DIST += $(written_sources)
CLEANFILES += $(batches)

include src/base/local.mk
include src/syntax/local.mk
include src/rules/local.mk
include src/load/local.mk
include src/engine/local.mk
include src/messages/local.mk
include src/mechanics/local.mk
include src/help/local.mk
include src/host/local.mk
include src/capi/local.mk
include src/game/local.mk
include src/script/local.mk
include src/ai/local.mk
include src/command/local.mk
include src/import/local.mk
include src/store/local.mk
include src/match/local.mk
include src/console/local.mk
include src/wire/local.mk
include src/service/local.mk
include src/author/local.mk
include src/cli/local.mk

include tests/base/local.mk
include tests/syntax/local.mk
include tests/load/local.mk
include tests/engine/local.mk
include tests/messages/local.mk
include tests/mechanics/local.mk
include tests/capi/local.mk
include tests/game/local.mk
include tests/script/local.mk
include tests/ai/local.mk
include tests/command/local.mk
include tests/console/local.mk
include tests/playthrough/local.mk
include tests/cli/local.mk
include tests/store/local.mk
include tests/toolkit/local.mk
include tests/editor/local.mk
include tests/service/local.mk
include tests/export/local.mk
include tests/docs/local.mk
include tests/bench/local.mk
include tests/fuzz/local.mk

include rulesets/local.mk
include contrib/local.mk
