noinst_LIBRARIES += libbase.a
base_libs = libbase.a $(FMT_LIBS) $(UTF8PROC_LIBS)

libbase_a_SOURCES = \
  src/base/ascii.cpp src/base/ascii.hpp \
  src/base/bit_set.hpp \
  src/base/codes.hpp \
  src/base/copy_of.hpp \
  src/base/enum_array.hpp \
  src/base/environment.hpp \
  src/base/failure.hpp \
  src/base/fields.hpp \
  src/base/files/atomic_file.cpp src/base/files/atomic_file.hpp \
  src/base/files/atomic_folder.cpp src/base/files/atomic_folder.hpp \
  src/base/files/side_files.hpp \
  src/base/hash.hpp \
  src/base/id.hpp \
  src/base/limits.hpp \
  src/base/name_use.hpp \
  src/base/overloaded.hpp \
  src/base/random.hpp \
  src/base/report.cpp src/base/report.hpp \
  src/base/result.hpp \
  src/base/sort_uniquely.hpp \
  src/base/source.cpp src/base/source.hpp \
  src/base/spelling.cpp src/base/spelling.hpp \
  src/base/text.cpp src/base/text.hpp \
  src/base/text_width.cpp src/base/text_width.hpp \
  src/base/utf8.cpp src/base/utf8.hpp
