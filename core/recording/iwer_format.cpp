// A capture by Meta's Immersive Web Emulation Runtime is read from the first to the last frame with a hand.

#include "core/base/text.hpp"
#include "core/recording/formats.hpp"
#include "core/recording/joint_spelling.hpp"
#include "core/recording/json_cursor.hpp"

#include <deque>

namespace handscope {

namespace {

using Value = JsonCursor::Value;

/// A frame and an input both start with one number and a pose.
constexpr unsigned after_pose = 8;
constexpr unsigned numbers_per_joint = 8;

struct HandInput {
    Side side = Side::left;
    bool has_grip = false;
    bool has_gamepad = false;
    std::vector<Joint> joints;
};

unsigned size_of(const Value& array) {
    return array.IsArray() ? array.Size() : 0;
}

const Value& element(const Value& array, unsigned index) {
    if (index >= size_of(array)) {
        fail("expected an array of at least {} values", index + 1);
    }
    return array[index];
}

/// JavaScript writes NaN and infinity as null.
double number_at(const Value& array, unsigned index) {
    const Value& value = element(array, index);
    if (!value.IsNumber() && !value.IsNull()) {
        fail("value {} of an array is no number", index + 1);
    }
    return value.IsNull() ? NAN : value.GetDouble();
}

/// The recorder rounds to three decimals, which leaves its quaternions only roughly of unit length.
Pose pose_at(const Value& array, unsigned first) {
    const auto at = [&](unsigned offset) { return to_float(number_at(array, first + offset)); };
    const glm::quat turn = glm::quat::wxyz(at(6), at(3), at(4), at(5));
    return {{at(0), at(1), at(2)}, std::abs(glm::length(turn) - 1) < 0.005F ? glm::normalize(turn) : turn};
}

bool says(const Value& entry, const char* name) {
    return entry.IsObject() && entry.HasMember(name) && entry[name].IsTrue();
}

HandInput hand_input(const Value& entry) {
    const auto text = [](const Value& value) { return value.IsString() ? text_of(value) : ""; };
    const auto side = entry.HasMember("handedness") ? parse_side(text(entry["handedness"])) : std::nullopt;
    if (!side) {
        fail("a hand's handedness is neither left nor right");
    }
    if (!entry.HasMember("jointSequence") || !entry["jointSequence"].IsArray()) {
        fail("a hand has no jointSequence");
    }
    HandInput input{*side, says(entry, "hasGrip"), says(entry, "hasGamepad"), {}};
    for (const Value& name : entry["jointSequence"].GetArray()) {
        const auto joint = parse_joint(text(name));
        if (!joint || std::ranges::contains(input.joints, *joint)) {
            fail("the joint '{}' is unknown or repeated", printable(text(name).substr(0, 40)));
        }
        input.joints.push_back(*joint);
    }
    return input;
}

Hand read_hand(const Value& values, const HandInput& input) {
    const Pose ray = pose_at(values, 1);
    const unsigned hand_slot = after_pose + (input.has_grip ? 1 : 0);
    // The recorder leaves out an array that it has no data for, so the joints are known by their count.
    const Value* joints = std::find_if(values.Begin() + after_pose, values.End(), [&](const Value& array) {
        return size_of(array) == input.joints.size() * numbers_per_joint;
    });
    if (joints == values.End() || input.joints.empty()) {
        if (values.Size() > hand_slot && size_of(values[hand_slot]) > numbers_per_joint) {
            fail("a hand has {} numbers where its schema asks for {}", size_of(values[hand_slot]),
                 input.joints.size() * numbers_per_joint);
        }
        return {};
    }
    Hand hand{.active = true};
    for (unsigned first = 0; const Joint joint : input.joints) {
        hand.joints[joint] = {{ray * pose_at(*joints, first), fully_tracked}, to_float(number_at(*joints, first + 7))};
        first += numbers_per_joint;
    }
    hand.joints[Joint::palm] = derive_palm(hand);
    if (const Value* gamepad = joints + 1;
        input.has_gamepad && gamepad != values.End() && size_of(*gamepad) > 0 && element(*gamepad, 0).IsArray()) {
        hand.interaction_pinch = to_float(number_at(element(*gamepad, 0), 0));
    }
    return hand;
}

class IwerReader final : public FrameReader {
public:
    explicit IwerReader(const std::filesystem::path& path)
        : file_{std::make_shared<JsonFile>(path)}, frames_{file_, read_schema()} {
        find_next_hand();
        if (!has_hand_) {
            fail("{}: the capture has no frame with a hand; controllers have no joints", file_->name);
        }
        details_.clock_offset = with_hand_.time;
        for (const Derived part : {Derived::palm, Derived::flags, Derived::active, Derived::focused}) {
            details_.derived[part] = true;
        }
        details_.facts[key_of(Fact::source)] = "IWER capture (WebXR)";
        details_.facts[key_of(Fact::runtime_pinch)] = "the WebXR select button";
    }

    const Frame* next() override {
        if (!has_hand_) {
            find_next_hand();
        }
        if (!has_hand_) {
            return nullptr;
        }
        if (without_hand_.empty()) {
            frame_ = with_hand_;
            has_hand_ = false;
        } else {
            frame_ = {.time = without_hand_.front().first, .focused = true, .head = without_hand_.front().second};
            without_hand_.pop_front();
        }
        frame_.time -= details_.clock_offset;
        return &frame_;
    }

    double progress() const override { return frames_.progress(); }
    const Details& details() const override { return details_; }

private:
    void explain_failure(const auto& place, const auto& action) const {
        try {
            action();
        } catch (const Error& error) {
            fail("{}: {}: {}", file_->name, place(), error.what());
        }
    }

    void adopt_schema(const Value& schema) {
        for (unsigned index = 0; index < size_of(schema); ++index) {
            if (const Value& entry = element(schema[index], 1); says(entry, "hasHand")) {
                inputs_[number_at(schema[index], 0)] = hand_input(entry);
            }
        }
    }

    /// Returns where the frames start.
    std::uintmax_t read_schema() {
        JsonCursor cursor{file_, file_->start};
        std::optional<std::uintmax_t> frames;
        bool has_schema = false;
        for (const bool is_object = cursor.take('{'); is_object && !(has_schema && frames) && !cursor.take('}');) {
            const auto key = cursor.read_key();
            if (key == "frames" && cursor.take('[')) {
                frames = cursor.offset();
                while (!has_schema && !cursor.take(']') && cursor.skip_value()) {
                }
            } else if (const Value* value = key ? cursor.read_value() : nullptr; value == nullptr) {
                break;
            } else if (key == "schema") {
                explain_failure([] { return "schema"; }, [&] { adopt_schema(*value); });
                has_schema = true;
            }
        }
        if (!has_schema || !frames) {
            fail("{}: not an IWER capture, which is a JSON object with 'schema' and 'frames'", file_->name);
        }
        return *frames;
    }

    void read_frame(const Value& values) {
        const double seconds = number_at(values, 0) / 1000;
        if (!(seconds >= 0 && seconds <= longest_time_s)) {
            fail("its time is no number of milliseconds");
        }
        if (has_begun_ && from_seconds(seconds) < with_hand_.time) {
            fail("time goes back");
        }
        with_hand_ = {.time = from_seconds(seconds), .focused = true, .head = {pose_at(values, 1), fully_tracked}};
        for (unsigned slot = after_pose; slot < values.Size(); ++slot) {
            if (const auto input = inputs_.find(number_at(values[slot], 0)); input != inputs_.end()) {
                with_hand_.hands[input->second.side] = read_hand(values[slot], input->second);
            }
        }
    }

    void find_next_hand() {
        while (!has_hand_ && frames_.peek() != ']') {
            const Value* values = frames_.read_value();
            if (values == nullptr) {
                details_.facts[key_of(Fact::cut_off)] =
                    fmt::format("the file is cut off after frame {}, and is read up to there", count_);
                return;
            }
            ++count_;
            explain_failure([&] { return fmt::format("frame {}", count_); }, [&] { read_frame(*values); });
            has_hand_ = std::ranges::any_of(with_hand_.hands, &Hand::active);
            has_begun_ = has_begun_ || has_hand_;
            if (has_begun_ && !has_hand_) {
                without_hand_.emplace_back(with_hand_.time, with_hand_.head);
            }
        }
    }

    std::shared_ptr<JsonFile> file_;
    std::map<double, HandInput> inputs_;
    JsonCursor frames_;
    std::size_t count_ = 0;
    /// The time and head of each frame before `with_hand_`. They count only if a hand follows.
    std::deque<std::pair<Time, Location>> without_hand_;
    Frame with_hand_;
    bool has_hand_ = false;
    bool has_begun_ = false;
    Frame frame_;
    Details details_;
};

/// Its schema stands before or after its frames.
bool is_iwer_capture(const std::filesystem::path& path) {
    const std::string ends = read_start(path, 4096) + read_end(path, 4096);
    return ends.contains("\"schema\"") && ends.contains("\"hasHand\"");
}

} // namespace

RecordingFormat make_iwer_format() {
    return {.extensions = {".json"},
            .recognises = is_iwer_capture,
            .stream = [](const std::filesystem::path& path, const ImportOptions&) -> std::unique_ptr<FrameReader> {
                return std::make_unique<IwerReader>(path);
            }};
}

} // namespace handscope
