#include "app/attach/attachment.hpp"

#include "app/attach/spaces.hpp"
#include "core/base/text.hpp"

namespace handscope::attach {

namespace {

using namespace std::chrono_literals;

constexpr auto listening_period = 3ms;
constexpr auto silence = 500ms;
constexpr std::size_t most_unread_frames = 2048;

layer::SharedMemory make_channel() {
    auto memory = layer::SharedMemory::create(sizeof(layer::Channel));
    if (!memory) {
        fail("the system refused {} MB of shared memory for talking to the program", sizeof(layer::Channel) >> 20U);
    }
    static_cast<layer::Channel*>(memory->data())->format = layer::Channel::expected_format;
    return std::move(*memory);
}

std::ptrdiff_t completeness(const Frame& frame) {
    std::ptrdiff_t score = 0;
    for (const Hand& hand : frame.hands) {
        const auto is_valid = [](const JointSample& joint) { return joint.valid_pose().has_value(); };
        score += hand.active ? 1 + std::ranges::count_if(hand.joints, is_valid) : 0;
    }
    return score;
}

} // namespace

Attachment::Attachment(Request request)
    : request_{std::move(request)}, memory_{make_channel()},
      environment_{game_environment(inherited_environment(), find_installation(),
                                    request_.replay ? Mode::replay : Mode::watch, memory_.address())},
      channel_{*static_cast<layer::Channel*>(memory_.data())},
      assembler_{request_.replay ? Origin::replay : Origin::openxr, [this](const Frame& frame) { take(frame); },
                 [this](std::uint32_t instance) { return channel_.facts_of(instance).is_destroyed != 0; }} {
    if (request_.command.empty()) {
        fail("attach needs a program to start: handscope attach -- PROGRAM");
    }
    status_.program = printable(to_utf8(path_from_utf8(request_.command.front()).filename()));
    status_.layer_above = hand_layer_above(environment_);
    if (request_.replay) {
        status_.replay = request_.replay->name.empty() ? "a recording" : printable(request_.replay->name);
        replay_.emplace(*request_.replay, channel_.tape, channel_.clock);
    }
    if (!request_.record.empty()) {
        // Only a trial. The real one waits for a frame, so that a kill until then leaves no file.
        const Recorder trial{request_.record, request_.overwrite};
    }
    publish();
}

Attachment::~Attachment() {
    try {
        finish();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "handscope: %s\n", error.what());
    }
}

void Attachment::start() {
    program_.start(request_.command, environment_, request_.output);
    thread_ = std::jthread{[this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            if (!listen(false)) {
                sleep_until(Clock::now() + listening_period);
            }
        }
    }};
}

bool Attachment::listen(bool is_last_time) {
    // Asked first, so that all that an ended program was given is taken before its end is told.
    const bool has_just_ended = !status_.ending && program_.ending();
    const auto now = Clock::now();
    bool has_more = false;
    channel_.samples.drain([&](const layer::Sample& sample) {
        if (sample.subject != layer::Subject::head) {
            last_heard_ = now;
        }
        assembler_.add(sample);
    });
    if (has_just_ended || is_last_time) {
        status_.ending = program_.ending();
        if (status_.ending) {
            last_heard_ = std::nullopt;
        }
    }
    status_.is_receiving = last_heard_ && now - *last_heard_ < silence;
    if (!status_.is_receiving || is_last_time) {
        assembler_.flush();
    }
    try {
        has_more = replay_ && !has_replay_failed_ && replay_->feed();
        if (replay_ && replay_->has_met_damage() && status_.problem.empty()) {
            status_.problem = status_.replay + " is damaged in part; the hands stand still there";
        }
    } catch (const std::exception& error) {
        has_replay_failed_ = true;
        status_.problem = fmt::format("the replay has stopped: {}", error.what());
    }
    publish();
    return has_more;
}

void Attachment::take(const Frame& frame) {
    ++status_.frames;
    status_.latest = frame;
    if (completeness(frame) >= completeness(status_.best)) {
        status_.best = frame;
    }
    if (status_.frames == 1 && !request_.record.empty()) {
        try {
            recorder_.emplace(request_.record, request_.overwrite);
        } catch (const Error& error) {
            status_.problem = error.what();
        }
    }
    if (recorder_) {
        recorder_->add(frame);
    }
    unread_.with([&](Unread& unread) {
        if (unread.frames.size() == most_unread_frames) {
            unread.frames.pop_front();
            ++unread.lost;
        }
        unread.frames.push_back(frame);
    });
}

void Attachment::publish() {
    status_.instance = read_instance_use(channel_, assembler_.instance());
    status_.space = assembler_.space();
    status_.dropped_samples = channel_.samples.dropped();
    status_.unshown_frames = unshown_frames_;
    status_.other_samples = assembler_.other_samples();
    status_.retimed_frames = assembler_.retimed_frames();
    status_.missed_replay_calls = channel_.missed_cues;
    if (recorder_) {
        status_.problem = recorder_->failure().value_or(status_.problem);
        for (const auto& [name, text] : recording_facts(status_)) {
            recorder_->note(name, text);
        }
        if (const auto& other = assembler_.other_space()) {
            recorder_->note(key_of(Fact::other_space), to_fact(*other));
        }
    }
    published_.exchange(status_);
}

void Attachment::advance(Time /*elapsed*/, const FrameSink& sink) {
    const Unread unread = unread_.exchange({});
    unshown_frames_ += unread.lost;
    for (const Frame& frame : unread.frames) {
        sink(frame);
    }
}

void Attachment::finish() {
    if (!thread_.joinable()) {
        return;
    }
    thread_ = {};
    listen(true);
    if (recorder_) {
        recorder_->finish();
    } else if (status_.frames > 0 && !request_.record.empty()) {
        throw Error{status_.problem};
    }
}

} // namespace handscope::attach
