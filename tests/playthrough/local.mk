playthrough_test = tests/playthrough/playthrough_test.py
TESTS += $(playthrough_test)
EXTRA_DIST += $(playthrough_test) tests/playthrough/signature.py \
  tests/playthrough/classic.txt tests/playthrough/hearth.txt

.PHONY: signature playthroughs
signature: civrules$(EXEEXT)
	@python3 -B '$(srcdir)/tests/playthrough/signature.py' ./civrules$(EXEEXT)
playthroughs: civrules$(EXEEXT)
	@$(AM_TESTS_ENVIRONMENT) RECORD=1 python3 -B '$(srcdir)/$(playthrough_test)'
