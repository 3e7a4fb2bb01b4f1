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
        {with_header(row + "2,left,wrist,0,0"), "line 3: 5 cells where the header has 12"},
        {std::string(17'000'000, 'x'), "longer than"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_THAT(error_of([&] { parse(text); }), HasSubstr(cause));
    }
}

RC_GTEST_PROP(Csv, ReadsShortDecimalsAsTheStandardLibraryDoes, (std::uint32_t seed)) {
    std::mt19937 random{seed};
    std::string text = "time_s,hand,joint,py,pz,qx,qy,qz,qw,px";
    std::vector<float> wanted;
    for (int row = 0; row < 200; ++row) {
        const std::string number = fmt::format("{}{}.{}", random() % 2 == 0 ? "-" : "", random() % 11,
                                               fmt::format("{:09}", random()).substr(1, random() % 9));
        text += fmt::format("\n{},left,palm,0,0,0,0,0,1,{}", row, number);
        wanted.push_back(std::stof(number));
    }
    for (std::size_t row = 0; const Frame& frame : parse(text)) {
        const float read = frame.hands[Side::left].joints[Joint::palm].pose.position.x;
        RC_ASSERT(std::bit_cast<std::uint32_t>(read) == std::bit_cast<std::uint32_t>(wanted[row++]));
    }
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
    EXPECT_THAT(details_of(scratch / "b.csv").derived.values, testing::Each(true));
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
