check_PROGRAMS += test-base
test_base_LDADD = $(base_libs) $(BOOST_TEST_LIBS)
test_base_SOURCES = tests/main.cpp \
  tests/base/atomic_file_test.cpp \
  tests/base/atomic_folder_test.cpp \
  tests/base/base_test.cpp \
  tests/base/scratch_folder.hpp
