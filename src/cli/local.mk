bin_PROGRAMS += civrules
civrules_LDADD = libauthor.a $(service_libs) $(SPDLOG_LIBS)

nodist_civrules_SOURCES = src/cli/batch.cpp
EXTRA_civrules_SOURCES = \
  src/cli/arguments.cpp src/cli/arguments.hpp \
  src/cli/build_info.hpp \
  src/cli/check.cpp \
  src/cli/choices.cpp src/cli/choices.hpp \
  src/cli/connect.cpp src/cli/connect.hpp \
  src/cli/explain.cpp \
  src/cli/export.cpp \
  src/cli/failure.hpp \
  src/cli/folders.cpp src/cli/folders.hpp \
  src/cli/game_options.cpp src/cli/game_options.hpp \
  src/cli/game_to_play.cpp src/cli/game_to_play.hpp \
  src/cli/heap.cpp src/cli/heap.hpp \
  src/cli/info.cpp \
  src/cli/inquiry.cpp src/cli/inquiry.hpp \
  src/cli/json.cpp src/cli/json.hpp \
  src/cli/loading.cpp src/cli/loading.hpp \
  src/cli/log.cpp src/cli/log.hpp \
  src/cli/main.cpp \
  src/cli/man_page.cpp src/cli/man_page.hpp \
  src/cli/new.cpp \
  src/cli/odds.cpp \
  src/cli/option.hpp \
  src/cli/output.cpp src/cli/output.hpp \
  src/cli/output_file.cpp src/cli/output_file.hpp \
  src/cli/play.cpp \
  src/cli/progress_bar.cpp src/cli/progress_bar.hpp \
  src/cli/query.cpp \
  src/cli/reference.cpp \
  src/cli/replay.cpp \
  src/cli/report.cpp \
  src/cli/saved_games.cpp src/cli/saved_games.hpp \
  src/cli/seat_token_files.cpp src/cli/seat_token_files.hpp \
  src/cli/serve.cpp \
  src/cli/settings.cpp src/cli/settings.hpp \
  src/cli/simulate.cpp \
  src/cli/study_output.cpp src/cli/study_output.hpp \
  src/cli/subcommand.cpp src/cli/subcommand.hpp \
  src/cli/summary.hpp \
  src/cli/test.cpp

EXTRA_DIST += src/cli/build_info.cpp.in
nodist_civrules_SOURCES += src/cli/build_info.cpp
CLEANFILES += src/cli/build_info.cpp

src/cli/build_info.cpp: src/cli/build_info.cpp.in config.status
	$(AM_V_GEN)$(MKDIR_P) src/cli && sed -e 's|[@]version@|$(PACKAGE_VERSION)|' \
	  -e "s|[@]source@|$(abs_srcdir)|" -e "s|[@]data@|$(pkgdatadir)|" \
	  $(srcdir)/src/cli/build_info.cpp.in >$@

man1_MANS = civrules.1
CLEANFILES += civrules.1
civrules.1: civrules$(EXEEXT)
	$(AM_V_GEN)./civrules$(EXEEXT) reference --man >$@

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = contrib/completion/civrules
