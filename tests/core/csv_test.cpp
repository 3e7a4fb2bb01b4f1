#include "core/sim/simulator.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/recordings.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

std::string with_header(std::string_view rows) {
    return "time_s,hand,joint,px,py,pz,qx,qy,qz,qw,radius,flags\n" + std::string{rows};
}

Chunk parse(std::string_view text, const ImportOptions& options = {}) {
    return frames_of(Scratch{}.write("take.csv", text), options);
}

TEST(Csv, FillsInWhatTheFileLeavesOut) {
    const Chunk frames = parse(with_header("5.5,left,wrist,1,2,3,0,0,0,1,,3\n5.5,right,palm,9,9,9,0,0,0,1,0.01,"
                                           "0\n5.75,right,palm,nan,inf,0,0,0,0,1,nan,15\n"));
    ASSERT_EQ(frames.size(), 2U);
    EXPECT_EQ(frames[1].time, 250ms);
    EXPECT_TRUE(frames[0].focused && frames[0].hands[Side::left].active);
    EXPECT_FALSE(frames[0].hands[Side::right].active || frames[1].hands[Side::left].active);
    EXPECT_EQ(frames[0].hands[Side::left].joints[Joint::wrist], (JointSample{{{{1, 2, 3}}, estimated}}));
    EXPECT_EQ(frames[0].hands[Side::left].joints[Joint::palm].flags, Flags{});
    EXPECT_EQ(frames[0].hands[Side::right].joints[Joint::palm].pose.position.x, 9) << "stale values are kept";
    const JointSample& broken = frames[1].hands[Side::right].joints[Joint::palm];
    EXPECT_TRUE(std::isnan(broken.pose.position.x) && std::isinf(broken.pose.position.y) &&
                std::isnan(*broken.reported_radius));
}

TEST(Csv, ReadsAFileAsPeopleSaveIt) {
    const Chunk clean = parse(with_header("0.5,left,index_tip,1.5,2,3,0,0,0,1,0.01,15\n"));
    for (const char* variant : {
             "note,time_s,hand,joint,px,py,pz,qx,qy,qz,qw,radius,flags,details\n# a \"comment\n\"two\nlines, "
             "\"\"and\"\"\nmore\",0.5,left,index_tip,1.5,2,3,0,0,0,1,0.01,15,\"x\ny\"\n",
             "time_s,hand,joint,px,py,pz,qx,qy,qz,qw,radius,flags\r0.5,left,index_tip,1.5,2,3,0,0,0,1,0.01,15\r",
             "\xEF\xBB\xBFMy "
             "take\r\n\r\nTime_S;Hand;Joint;PX;PY;PZ;QX;QY;QZ;QW;Radius;Flags\r\n;;;\r\n0,5;LEFT;Index_Tip;1,5;2;3;0;0;"
             "0;1;0,01;15\r\n\r\n",
             "flags\tnote\tradius\tqw\tqz\tqy\tqx\tpz\tpy\tpx\tjoint\thand\ttime_s\n15.0\thi\t1e-2\t1\t0\t0\t0\t3\t+"
             "2\t1.5\tindex_tip\tleft\t0.5",
             "\"time_s\", hand, joint, px, py, pz, qx, qy, qz, qw, radius, flags,note\n\"0.5\", left "
             ",\"index_tip\",1.5,2,3,0,0,0,1,0.01,15,\"a, b\",\n",
         }) {
        EXPECT_EQ(parse(variant), clean) << variant;
    }
}

TEST(Csv, NamesTheFileTheLineAndTheCause) {
    const std::string row = "1,left,wrist,0,0,0,0,0,0,1,,15\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "take.csv: the file is empty"},
        {"hello\n", "no header found"},
        {"time_s,hand,joint,px,py,pz,qx,qy,qz,radius,flags\n", "line 1: the header has no column qw"},
        {with_header(""), "no rows"},
        {with_header("#REF!,left,wrist,0,0,0,0,0,0,1,,15\n"), "time_s is '#REF!'"},
        {with_header("1,left,\"wrist,0,0,0,0,0,0,1,,15\n" + row), "line 2: a quote is opened and never closed"},
        {with_header(row + "1,left,palm,0,zero,0,0,0,0,1,,15\n"), "take.csv: line 3: py is 'zero', expected a number"},
        {with_header("1,left,elbow,0,0,0,0,0,0,1,,15\n"), "joint is 'elbow'"},
        {with_header("1,left,wrist,0,0,0,0,0,0,1,,16\n"), "flags is '16', expected a whole number from 0 to 15"},
        {with_header("1,left,wrist,,,,0,0,0,1,,15\n"), "px is empty"},
        {with_header("nan,left,wrist,0,0,0,0,0,0,1,,15\n"), "expected a time"},
        {with_header(row + row), "line 3: a second row for left wrist"},
        {with_header(row + "0,left,wrist,0,0,0,0,0,0,1,,15\n"), "time goes back"},
        {with_header(row + "2,left,wrist,0,0\n"), "line 3: 5 cells where the header has 12"},
        {std::string(17'000'000, 'x'), "longer than"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_THAT(error_of([&] { parse(text); }), HasSubstr(cause));
    }
}

TEST(Csv, RoundsANumberOnlyOnce) {
    // As a double each is exactly halfway between two floats, and the number itself is not.
    int tried = 0;
    float below = 8.5F;
    for (int step = 0; step < 300; ++step) {
        below = std::nextafter(below, 9.0F);
        const double middle = (double{below} + std::nextafter(below, 9.0F)) / 2;
        if (const std::string number = fmt::format("{:.14f}", middle); std::stod(number) == middle) {
            const Chunk read =
                parse("time_s,hand,joint,py,pz,qx,qy,qz,qw,px\n0,left,palm,0,0,0,0,0,1," + number + "\n");
            EXPECT_EQ(read.at(0).hands[Side::left].joints[Joint::palm].pose.position.x, std::stof(number)) << number;
            ++tried;
        }
    }
    EXPECT_GT(tried, 20);
}

RC_GTEST_PROP(Csv, ReadsDecimalsAsTheStandardLibraryDoes, (std::uint32_t seed)) {
    std::mt19937 random{seed};
    std::string text = "time_s,hand,joint,py,pz,qx,qy,qz,qw,px";
    std::vector<float> wanted;
    for (int row = 0; row < 200; ++row) {
        // Half of them lie as near as their digits allow to the middle between two floats.
        const float below = std::uniform_real_distribution<float>{-11, 11}(random) / (row % 4 == 0 ? 20'000.0F : 1.0F);
        const double middle = (double{below} + std::nextafter(below, 20.0F)) / 2;
        const double value = row % 2 == 0 ? middle : std::uniform_real_distribution<double>{-11, 11}(random);
        const std::string number = fmt::format("{:#.{}f}", value, random() % 25);
        text += fmt::format("\n{},left,palm,0,0,0,0,0,1,{}", row, number);
        wanted.push_back(std::stof(number));
    }
    for (std::size_t row = 0; const Frame& frame : parse(text)) {
        const float read = frame.hands[Side::left].joints[Joint::palm].pose.position.x;
        RC_ASSERT(std::bit_cast<std::uint32_t>(read) == std::bit_cast<std::uint32_t>(wanted[row++]));
    }
}

/// Both hands at 90 Hz, each of which is lost for a while.
Chunk patchy_hands() {
    const Simulator simulator;
    Chunk frames;
    for (int index = 0; index < 40; ++index) {
        Frame& frame = frames.emplace_back(simulator.frame(index));
        frame.hands[Side::left].active = index >= 3 && (index < 20 || index > 25);
        frame.hands[Side::right].active = index < 30 || index > 33;
    }
    return frames;
}

/// A row for each joint of an active hand. `stamp` gets the frame's time and the hand's and the row's place in it.
std::string log_of(const Chunk& frames, const std::function<std::string(Time, int, int)>& stamp) {
    std::string text = "time,hand,joint,px,py,pz,qx,qy,qz,qw\n";
    for (const Frame& frame : frames) {
        int hands = 0;
        int rows = 0;
        for (const Side side : both_sides) {
            for (const Joint joint :
                 frame.hands[side].active ? std::span<const Joint>{all_joints} : std::span<const Joint>{}) {
                const auto& [p, q] = frame.hands[side].joints[joint].pose;
                text += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", stamp(frame.time, hands, rows++),
                                    side_names[side], joint_names[joint], p.x, p.y, p.z, q.x, q.y, q.z, q.w);
            }
            hands += frame.hands[side].active ? 1 : 0;
        }
    }
    return text;
}

std::string in_seconds(Time time, int /*hand*/, int /*row*/) {
    return fmt::format("{}", to_seconds(time));
}

RC_GTEST_PROP(Csv, GivesTheSameFramesHoweverALoggerReadsItsClock, ()) {
    const auto between = [](int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); };
    const Time per_hand = between(0, 1) * between(-500, 4000) * 1us;
    const Time per_row = between(0, 1) * between(1, 80) * 1us;
    const double per_second = *rc::gen::element(1.0, 1e3, 1e6, 1e9);
    const double epoch = between(0, 1) * 1.7e9;
    const Time tick = *rc::gen::element<Time>(1us, 1ms);
    const Chunk clean = parse(log_of(patchy_hands(), in_seconds));
    const Chunk read = parse(log_of(patchy_hands(), [&](Time time, int hand, int row) {
        const Time stamp = (time + 1s + hand * per_hand + row * per_row) / tick * tick;
        return fmt::format("{:.6f}", (epoch + to_seconds(stamp)) * per_second);
    }));
    RC_ASSERT(read.size() == clean.size());
    for (std::size_t index = 0; index < read.size(); ++index) {
        RC_ASSERT(static_cast<bool>(read[index].hands == clean[index].hands));
        RC_ASSERT(abs(read[index].time - clean[index].time).count() <= (tick + 1us).count());
    }
}

RC_GTEST_PROP(Csv, AFileThatIsCutAnywhereGivesItsWholeFramesAndNoPartOfOne, (bool is_ours)) {
    const Scratch scratch;
    const Simulator simulator;
    const Chunk frames{simulator.frame(0), simulator.frame(1), simulator.frame(2)};
    save(frames, scratch / "ours.csv", {.facts = {{"Runtime", "with, \"quotes\""}}});
    const std::string whole =
        is_ours ? std::string{as_text(read_file(scratch / "ours.csv", 1U << 20U))} : log_of(frames, in_seconds);
    const Chunk all = parse(whole);
    const std::string text = whole.substr(0, *rc::gen::resize(100, rc::gen::inRange(whole.size() / 2, whole.size())));
    // Where another logger's file ends with a row or in its last number, nothing shows that it was cut.
    const std::string last_row = text.substr(text.rfind('\n') + 1);
    RC_PRE(is_ours || (!last_row.empty() && std::ranges::count(last_row, ',') < 9));
    const auto path = scratch.write("cut.csv", text);
    const Chunk read = frames_of(path);
    const auto rows = static_cast<std::size_t>(std::ranges::count(text, '\n')) - 1;
    RC_ASSERT(read.size() >= rows / 52 && read.size() <= (rows + 1) / 52);
    RC_ASSERT(std::ranges::equal(read, std::span{all}.first(read.size())));
    const bool ends_with_a_frame = (last_row.empty() ? rows : rows + 1) == 52 * read.size();
    RC_ASSERT(find_fact(details_of(path), Fact::cut_off).has_value() == !ends_with_a_frame);
}

TEST(Csv, KnowsEachToolkitsJointNames) {
    const std::vector<std::pair<std::string, Joint>> names{
        {"XR_HAND_JOINT_LITTLE_INTERMEDIATE_EXT", Joint::little_intermediate},
        {"XR_HAND_JOINT_PALM_EXT", Joint::palm},
        {"pinky-finger-phalanx-distal", Joint::little_distal},
        {"thumb-phalanx-proximal", Joint::thumb_proximal},
        {"index-finger-tip", Joint::index_tip},
        {"MiddleMetacarpal", Joint::middle_metacarpal},
        {"XRHandJointID.RingProximal", Joint::ring_proximal},
        {"HAND_JOINT_INDEX_FINGER_PHALANX_INTERMEDIATE", Joint::index_intermediate},
        {"LeftThumbTip", Joint::thumb_tip},
        {"LeftHand", Joint::wrist},
    };
    for (const auto& [name, joint] : names) {
        const Chunk frames = parse(with_header("0,L," + name + ",7,0,0,0,0,0,1,,15\n"));
        EXPECT_EQ(frames[0].hands[Side::left].joints[joint].pose.position.x, 7) << name;
    }
}

TEST(Csv, DerivesAMissingPalmAndFlagsAndSaysSoThroughEveryFormat) {
    const Scratch scratch;
    const auto bare =
        scratch.write("bare.csv", "time,side,joint,x,y,z,qx,qy,qz,qw\n0,right,middle_metacarpal,0,0,0,0,1,0,0\n"
                                  "0,right,middle_proximal,2,4,6,0,0,0,1\n0,right,ring_tip,,,,0,0,0,1\n");
    const Hand hand = frames_of(bare)[0].hands[Side::right];
    EXPECT_EQ(hand.joints[Joint::palm], (JointSample{{{{1, 2, 3}, glm::quat::wxyz(0, 0, 1, 0)}, fully_tracked}}));
    EXPECT_EQ(hand.joints[Joint::ring_tip].flags.bits, 5);
    convert(bare, scratch / "a.hands");
    convert(scratch / "a.hands", scratch / "b.csv");
    EXPECT_EQ(details_of(scratch / "b.csv").derived, (EnumArray<Derived, bool>{{true, true, true, true}}));
}

TEST(Csv, ConvertsUnitsAndUnitysAxes) {
    const Chunk frames =
        parse(with_header("0,left,palm,10,20,30,\u22120.1,0.2,0.3,0.4,2,15\n"), {Unit::cm, Axes::unity});
    const JointSample& palm = frames[0].hands[Side::left].joints[Joint::palm];
    EXPECT_EQ(palm.pose, (Pose{{0.1F, 0.2F, -0.3F}, glm::quat::wxyz(0.4F, 0.1F, -0.2F, 0.3F)}));
    EXPECT_EQ(palm.reported_radius, 0.02F);
}

TEST(Files, AppearWholeOrNotAtAll) {
    const Scratch scratch;
    const auto path = scratch.write("kept.csv", "old");
    EXPECT_THAT(error_of([&] { write_file(path, "new", Overwrite::no); }), HasSubstr("--force"));
    AtomicFile{path, Overwrite::yes}.write("never committed");
    EXPECT_EQ(as_text(read_file(path, 100)), "old");
    EXPECT_EQ(scratch.file_count(), 1);
    EXPECT_THAT(error_of([&] { read_file(path, 2); }), HasSubstr("larger than the limit"));
}

} // namespace
} // namespace handscope::test
