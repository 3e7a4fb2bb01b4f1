#include "core/recording/recording.hpp"

#include <algorithm>

namespace handscope {

namespace {

class RangeReader final : public FrameReader {
public:
    RangeReader(std::shared_ptr<const Recording> recording, Time first, Time last)
        : recording_{std::move(recording)}, first_{first}, last_{last},
          chunk_{first > recording_->start() ? recording_->chunk_at(first - Time{1}) : 0},
          details_{recording_->details()} {
        if (last < recording_->end()) {
            details_ = excerpt(details_, {}, last);
        }
    }

    const Frame* next() override {
        while (index_ < frames_.size() || load_next_chunk()) {
            const Frame& frame = frames_[index_++];
            if (frame.time >= first_) {
                return frame.time <= last_ ? &frame : nullptr;
            }
        }
        return nullptr;
    }

    double progress() const override {
        const Time length = std::min(last_, recording_->end()) - first_;
        return std::clamp(to_seconds(reached_ - first_) / std::max(to_seconds(length), 1e-9), 0.0, 1.0);
    }
    const Details& details() const override { return details_; }
    std::vector<Damage> damage() const override { return damage_; }

private:
    bool load_next_chunk() {
        for (bool is_in_damage = false; chunk_ < recording_->chunk_count();) {
            try {
                recording_->read(chunk_++, frames_);
                if (frames_.front().time < reached_) {
                    throw DamagedChunk{"it is out of order"};
                }
                if (is_in_damage) {
                    damage_.back().end = frames_.front().time;
                }
                reached_ = frames_.back().time;
                index_ = 0;
                has_read_ = true;
                return true;
            } catch (const DamagedChunk& error) {
                frames_.clear();
                if (!std::exchange(is_in_damage, true)) {
                    damage_.push_back({reached_, std::max(reached_, recording_->end()),
                                       fmt::format("chunk {}: {}", chunk_ - 1, error.what())});
                }
            }
        }
        if (!has_read_) {
            fail("no part of the recording can be read; {}", damage_.front().cause);
        }
        return false;
    }

    std::shared_ptr<const Recording> recording_;
    Time first_;
    Time last_;
    std::size_t chunk_;
    Details details_;
    Chunk frames_;
    std::size_t index_ = 0;
    Time reached_{};
    bool has_read_ = false;
    std::vector<Damage> damage_;
};

} // namespace

std::unique_ptr<FrameReader> read_range(std::shared_ptr<const Recording> recording, Time first, Time last) {
    return std::make_unique<RangeReader>(std::move(recording), first, last);
}

Cursor::Cursor(std::shared_ptr<const Recording> recording) : recording_{std::move(recording)} {
    const auto first = fetch(0, 1);
    if (!first) {
        fail("the file is damaged, and none of its chunks can be read");
    }
    enter(*first);
}

std::optional<std::size_t> Cursor::fetch(std::size_t chunk, int direction) {
    for (; chunk < recording_->chunk_count(); chunk += direction) {
        try {
            if (spare_chunk_ != chunk) {
                spare_chunk_.reset();
                recording_->read(chunk, spare_);
            }
            return spare_chunk_ = chunk;
        } catch (const DamagedChunk&) {
            continue; // Reading the whole recording reports it.
        }
    }
    return std::nullopt;
}

void Cursor::enter(std::size_t chunk) {
    frames_.swap(spare_);
    spare_chunk_ = spare_.empty() ? std::nullopt : std::optional{chunk_};
    chunk_ = chunk;
    index_ = 0;
}

void Cursor::seek(Time time) {
    if (time < frames_.front().time || time >= frames_.back().time) {
        const std::size_t wanted = recording_->chunk_at(time);
        auto found = wanted == chunk_ ? chunk_ : fetch(wanted, -1);
        if (!found) {
            found = fetch(wanted, 1);
        }
        if (found && found != chunk_) {
            enter(*found);
        }
    }
    index_ =
        std::max<std::ptrdiff_t>(std::ranges::upper_bound(frames_, time, {}, &Frame::time) - frames_.begin(), 1) - 1;
}

bool Cursor::next(Time no_later_than) {
    if (index_ + 1 < frames_.size()) {
        const bool is_due = frames_[index_ + 1].time <= no_later_than;
        index_ += is_due ? 1 : 0;
        return is_due;
    }
    const auto found = fetch(chunk_ + 1, 1);
    if (!found || spare_.front().time > no_later_than) {
        return false;
    }
    enter(*found);
    return true;
}

std::optional<Frame> Cursor::frame_before() const {
    if (index_ > 0) {
        return frames_[index_ - 1];
    }
    Cursor earlier = *this;
    return earlier.previous() ? std::optional{earlier.frame()} : std::nullopt;
}

bool Cursor::previous() {
    if (index_ == 0) {
        const auto found = fetch(chunk_ - 1, -1);
        if (!found) {
            return false;
        }
        enter(*found);
        index_ = frames_.size();
    }
    --index_;
    return true;
}

} // namespace handscope
