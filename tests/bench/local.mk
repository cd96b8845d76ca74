EXTRA_PROGRAMS += bench-engine
bench_engine_LDADD = $(match_libs) $(capi_libs)
bench_engine_LDFLAGS = $(capi_ldflags)
bench_engine_SOURCES = tests/capi/c_host.cpp tests/capi/c_host.hpp tests/bench/engine_bench.cpp \
  tests/bench/turn_record.cpp tests/bench/turn_record.hpp
EXTRA_PROGRAMS += bench-service
bench_service_LDADD = $(wire_libs)
bench_service_SOURCES = tests/bench/service_bench.cpp
EXTRA_DIST += tests/bench/baseline.py tests/bench/bench.py tests/bench/editing.py \
  tests/bench/playing.py

# make bench [ONLY="name..."] [SAVE=late-game.sav.gz]
.PHONY: bench
bench: bench-engine$(EXEEXT) bench-service$(EXEEXT) civrules$(EXEEXT)
	@PYTHONPATH='$(srcdir)/tests/freeciv:$(srcdir)/tests/editor' \
	  python3 -B '$(srcdir)/tests/bench/bench.py' --build . $(ONLY) $${SAVE:+--save "$$SAVE"}
