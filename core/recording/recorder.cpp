#include "core/recording/recorder.hpp"

#include "core/base/clock.hpp"
#include "core/recording/chunk_codec.hpp"
#include "core/recording/chunk_writer.hpp"
#include "core/recording/formats.hpp"

namespace handscope {

namespace {

using namespace std::chrono_literals;

constexpr Time chunk_length = 1s;
/// By the clock on the wall, for frames that stop coming.
constexpr auto longest_wait = 1200ms;
constexpr std::size_t most_waiting_chunks = 32;

} // namespace

Recorder::Recorder(const std::filesystem::path& path, Overwrite overwrite, Details details, Appear appear)
    : Recorder{make_writer(path, overwrite, appear), std::move(details), appear} {}

Recorder::Recorder(std::unique_ptr<ChunkWriter> writer, Details details, Appear appear)
    : writer_{std::move(writer)}, is_urgent_{appear == Appear::at_once}, details_{std::move(details)},
      thread_{[this] { run(); }} {}

Recorder::~Recorder() {
    stop();
}

void Recorder::add(const Frame& frame) {
    std::unique_lock lock{mutex_};
    if (frames_ == 0) {
        first_ = last_ = frame.time;
    }
    if (!failure_ && (frame.time < last_ || std::abs(to_seconds(frame.time) - to_seconds(first_)) > longest_time_s)) {
        failure_ =
            fmt::format("recording stopped: time went from {} s to {} s", to_seconds(last_), to_seconds(frame.time));
    }
    if (failure_) {
        return;
    }
    const Time time = frame.time - first_;
    if (!open_chunk_.empty() &&
        (time - open_chunk_.front().time >= chunk_length || open_chunk_.size() == most_chunk_frames)) {
        close_chunk();
        changed_.wait(lock, [&] { return queue_.size() < most_waiting_chunks || failure_; });
    }
    if (open_chunk_.empty()) {
        opened_ = Clock::now();
    }
    open_chunk_.emplace_back(frame).time = time;
    last_ = frame.time;
    if (++frames_ == 1 && is_urgent_) {
        close_chunk();
    }
}

void Recorder::close_chunk() {
    if (!open_chunk_.empty()) {
        queue_.push_back(std::exchange(open_chunk_, {}));
        if (!spares_.empty()) {
            open_chunk_ = std::move(spares_.back());
            spares_.pop_back();
        }
        changed_.notify_all();
    }
}

void Recorder::note(const std::string& name, const std::string& text) {
    const std::scoped_lock lock{mutex_};
    has_new_details_ = std::exchange(details_.facts[name], text) != text || has_new_details_;
}

void Recorder::set_details(Details details) {
    const std::scoped_lock lock{mutex_};
    details_ = std::move(details);
    has_new_details_ = true;
}

std::optional<std::string> Recorder::failure() const {
    const std::scoped_lock lock{mutex_};
    return failure_;
}

void Recorder::stop() {
    {
        const std::scoped_lock lock{mutex_};
        close_chunk();
        is_stopping_ = true;
    }
    changed_.notify_all();
    thread_ = {};
}

void Recorder::finish() {
    stop();
    if (failure_) {
        throw Error{*failure_};
    }
    if (frames_ == 0) {
        fail("there was no frame to record");
    }
    writer_->finish();
}

bool Recorder::write_next_batch(std::vector<Chunk>& batch) {
    std::unique_lock lock{mutex_};
    for (Chunk& written : batch) {
        written.clear();
        spares_.push_back(std::move(written));
    }
    batch.clear();
    changed_.wait_until(lock, Clock::now() + 100ms, [&] { return !queue_.empty() || is_stopping_; });
    if (is_urgent_ && Clock::now() - opened_ > longest_wait) {
        close_chunk();
    }
    batch.swap(queue_);
    const bool is_last = is_stopping_;
    std::optional<Details> details;
    // They count from the first frame, which an urgent recorder has written or is about to.
    if (has_new_details_ && (!batch.empty() || is_last || (is_urgent_ && frames_ > 0))) {
        details = excerpt(details_, first_, Time::max());
        has_new_details_ = false;
    }
    lock.unlock();
    changed_.notify_all();
    if (!batch.empty() || details) {
        writer_->write(batch, details ? &*details : nullptr);
    }
    return !is_last;
}

void Recorder::run() {
    try {
        for (std::vector<Chunk> batch; write_next_batch(batch);) {
        }
    } catch (const std::exception& error) {
        const std::scoped_lock lock{mutex_};
        failure_ = error.what();
        changed_.notify_all();
    }
}

void copy_frames(FrameReader& reader, Recorder& recorder, const Progress& progress,
                 const std::optional<Details>& own_details) {
    if (const Unrecorded& unrecorded = reader.details().unrecorded; unrecorded != Unrecorded{}) {
        recorder.set_details({.unrecorded = unrecorded});
    }
    while (const Frame* frame = reader.next()) {
        recorder.add(*frame);
        if (recorder.frames() % 64 == 0 && progress) {
            progress(reader.progress());
        }
        if (recorder.failure()) {
            break;
        }
    }
    Details details = own_details.value_or(reader.details());
    details.facts.erase(key_of(Fact::lost_details));
    for (const Damage& damage : reader.damage()) {
        details.markers.push_back({damage.start, fmt::format("Lost to damage until {:.2f} s", to_seconds(damage.end))});
    }
    recorder.set_details(std::move(details));
    recorder.finish();
}

} // namespace handscope
