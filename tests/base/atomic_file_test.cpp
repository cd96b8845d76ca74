#include "base/files/atomic_file.hpp"

#include <array>
#include <fstream>
#include <stdexcept>

#include <boost/test/unit_test.hpp>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/scratch_folder.hpp"

using namespace civrules;

BOOST_FIXTURE_TEST_SUITE(atomic_file, ScratchFolder)

BOOST_AUTO_TEST_CASE(the_target_is_untouched_while_a_hidden_draft_is_filled) {
  std::ofstream(target) << "old";
  BOOST_TEST(!write_atomically(target, IfExists::replace, [&](const fs::path& temporary) {
    std::ofstream(temporary) << "new";
    BOOST_TEST(text_of(target) == "old");
    BOOST_TEST(temporary.parent_path() == folder);
    BOOST_TEST(temporary.filename().native().starts_with('.'));
    BOOST_TEST(!temporary.has_extension());
    return std::error_code();
  }));
  BOOST_TEST(text_of(target) == "new");
  BOOST_TEST(entries() == 1);
}

BOOST_AUTO_TEST_CASE(an_error_or_an_exception_leaves_only_the_old_file) {
  std::ofstream(target) << "old";
  const auto full = std::make_error_code(std::errc::no_space_on_device);
  BOOST_TEST(write_atomically(target, IfExists::replace, [&](const fs::path&) { return full; }) ==
             full);
  const auto throws = [](const fs::path&) -> std::error_code { throw std::runtime_error("no"); };
  BOOST_CHECK_THROW((void)write_atomically(target, IfExists::replace, throws), std::runtime_error);
  BOOST_TEST(text_of(target) == "old");
  BOOST_TEST(entries() == 1);
}

BOOST_AUTO_TEST_CASE(a_file_that_appears_meanwhile_is_not_replaced) {
  const std::error_code failure = write_atomically(target, IfExists::refuse, [&](const fs::path&) {
    std::ofstream(target) << "theirs";
    return std::error_code();
  });
  BOOST_TEST((failure == std::errc::file_exists));
  BOOST_TEST(text_of(target) == "theirs");
  BOOST_TEST(entries() == 1);
}

BOOST_AUTO_TEST_CASE(a_link_is_followed_and_permissions_are_kept) {
  const fs::path link = folder / "link";
  fs::create_symlink(target.filename(), link);
  BOOST_TEST((write_atomically(link, IfExists::refuse, "one") == std::errc::file_exists));
  BOOST_TEST(!write_atomically(link, IfExists::replace, "one"));
  fs::permissions(target, fs::perms(0640));
  BOOST_TEST(!write_atomically(link, IfExists::replace, "two"));
  BOOST_TEST(fs::is_symlink(link));
  BOOST_TEST(text_of(target) == "two");
  BOOST_TEST((fs::status(target).permissions() == fs::perms(0640)));

  BOOST_TEST(
      !write_atomically(target, IfExists::replace, "secret", FileReadPermission::owner_only));
  BOOST_TEST((fs::status(target).permissions() == fs::perms(0600)));
}

BOOST_AUTO_TEST_CASE(a_pipe_stays_a_pipe) {
  BOOST_TEST_REQUIRE(mkfifo(target.c_str(), 0600) == 0);
  const int reader = open(target.c_str(), O_RDONLY | O_NONBLOCK);
  BOOST_TEST(!write_atomically(target, IfExists::replace, "abc"));
  std::array<char, 8> got{};
  BOOST_TEST(read(reader, got.data(), got.size()) == 3);
  BOOST_TEST(fs::is_fifo(target));
  close(reader);
}

BOOST_AUTO_TEST_CASE(an_open_descriptor_is_written_to_where_it_stands) {
  const int file = open(target.c_str(), O_WRONLY | O_CREAT, 0600);
  BOOST_TEST(write(file, "a", 1) == 1);
  BOOST_TEST(!write_atomically("/dev/fd/" + std::to_string(file), IfExists::replace, "b"));
  BOOST_TEST(write(file, "c", 1) == 1);
  close(file);
  BOOST_TEST(text_of(target) == "abc");
}

BOOST_AUTO_TEST_SUITE_END()
