#include "app/timeline/scan.hpp"

namespace handscope {

namespace {

constexpr std::size_t batch_frames = 8192;

} // namespace

Scan::Scan(std::shared_ptr<const Recording> recording, FrameSink add, Collect collect)
    : thread_{[this, recording = std::move(recording), add = std::move(add),
               collect = std::move(collect)](const std::stop_token& stop) {
          try {
              run(stop, *read_range(recording), add, collect);
          } catch (const std::exception&) {
              post([this, error = std::current_exception()] {
                  is_done_ = true;
                  std::rethrow_exception(error);
              });
          }
      }} {}

void Scan::run(const std::stop_token& stop, FrameReader& reader, const FrameSink& add, const Collect& collect) {
    for (std::size_t count = 1; !stop.stop_requested(); ++count) {
        const Frame* frame = reader.next();
        const bool is_last = frame == nullptr;
        if (!is_last) {
            add(*frame);
        }
        if (is_last || count % batch_frames == 0) {
            post([this, deliver = collect(reader, is_last), progress = reader.progress(), is_last] {
                deliver();
                progress_ = progress;
                is_done_ = is_last;
            });
        }
        if (is_last) {
            return;
        }
    }
}

void Scan::post(Delivery delivery) {
    waiting_.with([&](std::vector<Delivery>& waiting) { waiting.push_back(std::move(delivery)); });
}

void Scan::poll() {
    for (const Delivery& deliver : waiting_.exchange({})) {
        deliver();
    }
}

} // namespace handscope
