// A capture by Meta's Immersive Web Emulation Runtime is read from the first to the last frame with a hand.

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/json.hpp"
#include "core/recording/derive.hpp"
#include "core/recording/formats.hpp"
#include "core/recording/joint_spelling.hpp"

#include <nlohmann/json.hpp>

namespace handscope {

namespace {

using Json = nlohmann::json;

constexpr std::uintmax_t largest_capture = 512U << 20U;
/// A frame and an input both start with one number and a pose.
constexpr std::size_t after_pose = 8;
constexpr std::size_t numbers_per_joint = 8;

struct HandInput {
    Side side = Side::left;
    bool has_grip = false;
    bool has_gamepad = false;
    std::vector<Joint> joints;
};

/// JavaScript writes NaN and infinity as null.
float number(const Json& value) {
    const double wide = value.is_null() ? NAN : value.get<double>();
    return static_cast<float>(std::abs(wide) > std::numeric_limits<float>::max() ? wide * INFINITY : wide);
}

/// The recorder rounds to three decimals, which leaves its quaternions only roughly of unit length.
Pose pose_at(const Json& array, std::size_t first) {
    const auto at = [&](std::size_t offset) { return number(array.at(first + offset)); };
    const glm::quat turn = glm::quat::wxyz(at(6), at(3), at(4), at(5));
    return {{at(0), at(1), at(2)}, std::abs(glm::length(turn) - 1) < 0.005F ? glm::normalize(turn) : turn};
}

HandInput hand_input(const Json& entry) {
    const auto side = parse_side(entry.at("handedness").get<std::string>());
    if (!side) {
        fail("a hand's handedness is neither left nor right");
    }
    HandInput input{*side, entry.value("hasGrip", false), entry.value("hasGamepad", false), {}};
    for (const Json& name : entry.at("jointSequence")) {
        const auto joint = parse_joint(name.get<std::string>());
        if (!joint || std::ranges::contains(input.joints, *joint)) {
            fail("the joint '{}' is unknown or repeated", printable(name.get<std::string>().substr(0, 40)));
        }
        input.joints.push_back(*joint);
    }
    return input;
}

Hand read_hand(const Json& values, const HandInput& input) {
    const Pose ray = pose_at(values, 1);
    const std::size_t hand_slot = after_pose + (input.has_grip ? 1 : 0);
    // The recorder leaves out an array that it has no data for, so the joints are known by their count.
    const auto joints = std::ranges::find_if(values.begin() + after_pose, values.end(), [&](const Json& array) {
        return array.size() == input.joints.size() * numbers_per_joint;
    });
    if (joints == values.end() || input.joints.empty()) {
        if (values.size() > hand_slot && values[hand_slot].size() > numbers_per_joint) {
            fail("a hand has {} numbers where its schema asks for {}", values[hand_slot].size(),
                 input.joints.size() * numbers_per_joint);
        }
        return {};
    }
    Hand hand{.active = true};
    for (std::size_t first = 0; const Joint joint : input.joints) {
        hand.joints[joint] = {{ray * pose_at(*joints, first), fully_tracked}, number(joints->at(first + 7))};
        first += numbers_per_joint;
    }
    hand.joints[Joint::palm] = derive_palm(hand);
    if (const auto gamepad = joints + 1;
        input.has_gamepad && gamepad != values.end() && !gamepad->empty() && gamepad->at(0).is_array()) {
        hand.interaction_pinch = number(gamepad->at(0).at(0));
    }
    return hand;
}

class IwerReader final : public FrameReader {
public:
    explicit IwerReader(const std::filesystem::path& path) : name_{to_utf8(path)} {
        const Bytes bytes = read_file(path, largest_capture);
        explain_failure("", [&] { capture_ = Json::parse(as_text(bytes)); });
        if (!capture_.contains("schema") || !capture_.contains("frames") || !capture_["frames"].is_array()) {
            fail("{}: not an IWER capture, which is a JSON object with 'schema' and 'frames'", name_);
        }
        explain_failure("schema: ", [&] {
            for (const Json& entry : capture_["schema"]) {
                if (entry.at(1).value("hasHand", false)) {
                    inputs_[entry.at(0).get<double>()] = hand_input(entry.at(1));
                }
            }
        });
        const auto has_hand = [&](std::size_t index) {
            return std::ranges::any_of(frame_at(index).hands, &Hand::active);
        };
        for (end_ = capture_["frames"].size(); end_ > 0 && !has_hand(end_ - 1); --end_) {
        }
        if (end_ == 0) {
            fail("{}: the capture has no frame with a hand; controllers have no joints", name_);
        }
        while (!has_hand(next_)) {
            ++next_;
        }
        details_.clock_offset = frame_at(next_).time;
        details_.derived.values.fill(true);
        details_.facts = {{key_of(Fact::source), "IWER capture (WebXR)"},
                          {key_of(Fact::runtime_pinch), "the WebXR select button"}};
    }

    const Frame* next() override {
        if (next_ == end_) {
            return nullptr;
        }
        const Time before = frame_.time;
        frame_ = frame_at(next_++);
        frame_.time -= details_.clock_offset;
        if (frame_.time < before) {
            fail("{}: frame {}: time goes back", name_, next_);
        }
        return &frame_;
    }

    double progress() const override { return static_cast<double>(next_) / static_cast<double>(end_); }
    const Details& details() const override { return details_; }

private:
    template <class Action>
    void explain_failure(std::string_view place, Action action) const {
        try {
            action();
        } catch (const Json::exception& error) {
            fail("{}: {}{}", name_, place, json_error_text(error));
        } catch (const Error& error) {
            fail("{}: {}{}", name_, place, error.what());
        }
    }

    Frame frame_at(std::size_t index) const {
        Frame frame{.focused = true};
        explain_failure(fmt::format("frame {}: ", index + 1), [&] {
            const Json& values = capture_["frames"][index];
            const double seconds = values.at(0).get<double>() / 1000;
            if (!(seconds >= 0 && seconds <= longest_time_s)) {
                fail("its time is no number of milliseconds");
            }
            frame.time = from_seconds(seconds);
            frame.head = {pose_at(values, 1), fully_tracked};
            for (std::size_t slot = after_pose; slot < values.size(); ++slot) {
                if (const auto input = inputs_.find(values[slot].at(0).get<double>()); input != inputs_.end()) {
                    frame.hands[input->second.side] = read_hand(values[slot], input->second);
                }
            }
        });
        return frame;
    }

    std::string name_;
    Json capture_;
    std::map<double, HandInput> inputs_;
    std::size_t next_ = 0;
    std::size_t end_ = 0;
    Frame frame_;
    Details details_;
};

/// Tells a capture from our other JSON files by its first bytes.
bool is_iwer_capture(const std::filesystem::path& path) {
    std::string start(64, ' ');
    std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
    return start.contains("\"schema\"") || start.contains("\"frames\"");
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
