#include "cli/games/remote_screen.hpp"

#include <nlohmann/json.hpp>

#include "console/curses/curses_terminal.hpp"
#include "service/screen_json.hpp"

namespace civrules::cli {
namespace {

/// It never waits for the service, so the terminal can be left even if no answer comes.
class RemoteFrameSource : public console::FrameSource {
 public:
  RemoteFrameSource(ServiceClient& client, console::Appearance appearance, console::ScreenSize size)
      : client_(client), size_(size) {
    client.start_call("screen.open", {{"columns", size.columns},
                                      {"rows", size.rows},
                                      {"unicode", appearance.has_unicode},
                                      {"colours", appearance.colours}});
  }

  void send(std::vector<console::Key> keys, console::ScreenSize size) override {
    for (console::Key& key : keys) {
      // A second one that finds the first unanswered leaves without the service, which may be
      // stuck.
      if (key.name == "Ctrl-C" || key.name == "Ctrl-D") {
        has_left_ = std::exchange(has_unanswered_exit_key_, true);
      }
      keys_.push_back(std::move(key));
    }
    size_ = size;
    wants_frame_ = true;
    request_frame();
  }

  std::optional<console::Frame> take_frame() override {
    if (has_left_) {
      return console::Frame{.state = console::ConsoleState::finished};
    }
    const std::optional<wire::Json> result = client_.take_result();
    if (result) {
      is_awaiting_frame_ = has_unanswered_exit_key_ = false;
      service::update_frame(frame_, *result);
      // Notifications may have come behind it.
      client_.take_result();
    }
    wants_frame_ |= client_.take_notification();
    request_frame();
    return result ? std::optional(frame_) : std::nullopt;
  }

  int descriptor() const override { return client_.descriptor(); }

 private:
  /// One request is under way at a time, so keys that are typed meanwhile go together.
  void request_frame() {
    constexpr std::ptrdiff_t most_keys = 256;
    if (is_awaiting_frame_ || !wants_frame_) {
      return;
    }
    const auto end = keys_.begin() + std::min(std::ssize(keys_), most_keys);
    client_.start_call("screen.press", {{"keys", service::keys_to_json({keys_.begin(), end})},
                                        {"columns", size_.columns},
                                        {"rows", size_.rows}});
    keys_.erase(keys_.begin(), end);
    is_awaiting_frame_ = true;
    wants_frame_ = !keys_.empty();
  }

  ServiceClient& client_;
  console::ScreenSize size_;
  std::vector<console::Key> keys_;
  console::Frame frame_;
  bool is_awaiting_frame_ = true;
  bool wants_frame_ = false;
  bool has_unanswered_exit_key_ = false;
  bool has_left_ = false;
};

}  // namespace

void play_remote_screen(ServiceClient& client, ColourMode colour) {
  console::CursesTerminal terminal(colour);
  RemoteFrameSource source(client, terminal.appearance(), terminal.size());
  disconnect_on_malformed_reply([&] { terminal.run(source); });
}

}  // namespace civrules::cli
