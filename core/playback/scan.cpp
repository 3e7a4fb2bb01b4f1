#include "core/playback/scan.hpp"

namespace handscope {

namespace {

constexpr std::size_t batch_frames = 8192;

} // namespace

Scan::Scan(std::shared_ptr<const Recording> recording, std::vector<ScanTask> tasks)
    : thread_{[this, recording = std::move(recording), tasks = std::move(tasks)](const std::stop_token& stop) {
          try {
              run(stop, *read_range(recording), tasks);
          } catch (const std::exception&) {
              post([this, error = std::current_exception()] {
                  is_done_ = true;
                  std::rethrow_exception(error);
              });
          }
      }} {}

void Scan::run(const std::stop_token& stop, FrameReader& reader, std::span<const ScanTask> tasks) {
    const auto deliver = [&](bool is_last) {
        std::vector<Delivery> parts;
        for (const ScanTask& task : tasks) {
            parts.push_back(task.collect(reader, is_last));
        }
        post([this, parts = std::move(parts), progress = reader.progress(), is_last] {
            for (const Delivery& part : parts) {
                part();
            }
            progress_ = progress;
            is_done_ = is_last;
        });
    };
    for (std::size_t count = 1; const Frame* frame = reader.next(); ++count) {
        if (stop.stop_requested()) {
            return;
        }
        for (const ScanTask& task : tasks) {
            task.add(*frame);
        }
        if (count % batch_frames == 0) {
            deliver(false);
        }
    }
    deliver(true);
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
