store_tests = \
  tests/store/forged_test.py \
  tests/store/freeciv_import_test.py \
  tests/store/freeciv_versions_test.py \
  tests/store/full_disk_test.py \
  tests/store/later_release_test.py \
  tests/store/lost_file_test.py \
  tests/store/saved_games_test.py
TESTS += $(store_tests)
EXTRA_DIST += $(store_tests) tests/store/make_sample.py tests/store/packed.py \
  tests/freeciv/save_text.py \
  tests/store/saving.py tests/store/format-1.civrules.gz tests/store/format-2.civrules.gz \
  tests/store/format-3.civrules.gz \
  tests/store/format-4.civrules.gz tests/store/format-5.civrules.gz

# Makes the tests' file of the newest format of saved game.
.PHONY: saved-game-sample
saved-game-sample: civrules$(EXEEXT)
	python3 -B '$(srcdir)/tests/store/make_sample.py' civrules$(EXEEXT) \
	  '$(srcdir)/tests/store/format-$(words $(save_migrations)).civrules.gz'
