#include "base/files/atomic_folder.hpp"

#include <csignal>
#include <map>

#include <boost/test/unit_test.hpp>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/scratch_folder.hpp"

using namespace civrules;

namespace {

using Contents = std::map<std::string, std::string>;

Contents contents_of(const fs::path& folder) {
  Contents contents;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) {
      contents[entry.path().lexically_relative(folder)] = text_of(entry.path());
    }
  }
  return contents;
}

FolderUpdate edition(const std::string& text) {
  return {{{"a", text}, {"sub/b", text}, {"z", text}}, {"a", "sub/b", "z"}};
}

Contents with_users_file(const std::string& text) {
  return {{"a", text}, {"sub/b", text}, {"sub/mine", "notes"}, {"z", text}};
}

struct FirstEdition : ScratchFolder {
  FirstEdition() {
    BOOST_TEST_REQUIRE(!update_atomically(target, edition("one")));
    std::ofstream(target / "sub/mine") << "notes";
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(atomic_folder, FirstEdition)

BOOST_AUTO_TEST_CASE(superseded_files_are_replaced_or_removed_in_the_same_folder) {
  const int held_open = open(target.c_str(), O_RDONLY);
  BOOST_TEST(!update_atomically(target, {{{"a", "two"}, {"c", "new"}}, {"a", "sub/b", "z"}}));
  BOOST_TEST((contents_of(target) == Contents{{"a", "two"}, {"c", "new"}, {"sub/mine", "notes"}}));
  BOOST_TEST(faccessat(held_open, "c", F_OK, 0) == 0);
  BOOST_TEST(entries() == 1);
  close(held_open);
}

BOOST_AUTO_TEST_CASE(a_file_in_the_way_stops_the_whole_update) {
  for (const char* path : {"sub/mine", "sub/mine/below"}) {
    FolderUpdate update = edition("two");
    update.files.push_back({path, "two"});
    BOOST_TEST(!!update_atomically(target, update));
    BOOST_TEST((contents_of(target) == with_users_file("one")));
    BOOST_TEST(entries() == 1);
  }
}

BOOST_AUTO_TEST_CASE(a_kill_at_any_moment_leaves_one_edition_whole) {
  for (useconds_t delay = 0; delay < 20'000; delay += 400) {
    const pid_t writer = fork();
    BOOST_TEST_REQUIRE(writer >= 0);
    if (writer == 0) {
      for (int number = 0; !update_atomically(target, edition(std::to_string(number)));) {
        ++number;
      }
      _exit(1);
    }
    usleep(delay);
    kill(writer, SIGKILL);
    int status = 0;
    waitpid(writer, &status, 0);
    BOOST_TEST(WIFSIGNALED(status));
    BOOST_TEST((contents_of(target) == with_users_file(text_of(target / "a"))));
  }
}

BOOST_AUTO_TEST_SUITE_END()
