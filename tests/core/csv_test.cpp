#include "core/recording/csv_writer.hpp"
#include "core/recording/playback.hpp"
#include "core/sim/simulator.hpp"
#include "tests/support/fixtures.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

std::string with_header(std::string_view rows) {
    return "time_s,hand,joint,px,py,pz,qx,qy,qz,qw,radius,flags\n" + std::string{rows};
}

Recording parse(std::string_view text) {
    return load_recording(Scratch{}.write("take.csv", text));
}

TEST(Csv, FillsInWhatTheFileLeavesOut) {
    const Recording frames = parse(with_header("5.5,left,wrist,1,2,3,0,0,0,1,,3\n5.5,right,palm,9,9,9,0,0,0,1,0.01,"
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
    const Recording clean = parse(with_header("0.5,left,index_tip,1.5,2,3,0,0,0,1,0.01,15\n"));
    for (const char* variant : {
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
        {with_header(row + "1,left,palm,0,zero,0,0,0,0,1,,15\n"), "take.csv: line 3: py is 'zero', expected a number"},
        {with_header("1,left,elbow,0,0,0,0,0,0,1,,15\n"), "joint is 'elbow'"},
        {with_header("1,left,wrist,0,0,0,0,0,0,1,,16\n"), "flags is '16', expected a whole number from 0 to 15"},
        {with_header("1,left,wrist,,,,0,0,0,1,,15\n"), "px is empty"},
        {with_header("nan,left,wrist,0,0,0,0,0,0,1,,15\n"), "expected a time"},
        {with_header(row + row), "line 3: a second row for left wrist"},
        {with_header(row + "0,left,wrist,0,0,0,0,0,0,1,,15\n"), "time goes back"},
        {with_header(row + "2,left,wrist,0,0"), "line 3: 5 cells where the header has 12"},
        {std::string(300'000, 'x'), "longer than"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_THAT(error_of([&] { parse(text); }), HasSubstr(cause));
    }
}

Frame arbitrary_frame(std::mt19937& random) {
    const auto number = [&] {
        const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        return std::isnan(value) ? std::numeric_limits<float>::infinity() : value;
    };
    const auto below = [&](unsigned count) { return static_cast<std::uint8_t>(random() % count); };
    const auto maybe = [&] { return below(2) == 0 ? std::optional{number()} : std::nullopt; };
    const auto vector = [&] { return glm::vec3{number(), number(), number()}; };
    const auto location = [&] { return Location{{vector(), {number(), vector()}}, {below(16)}}; };
    Frame frame{{}, below(2) == 0, Origin{below(3)}, Space{below(3)}, location()};
    for (Hand& hand : frame.hands) {
        hand = {below(2) == 0, DataSource{below(3)}, maybe(), maybe()};
        for (JointSample& joint : hand.joints) {
            joint = {location(), maybe(), {below(4)}, vector(), vector()};
        }
    }
    return frame;
}

RC_GTEST_PROP(Csv, RoundTripsAnyFrameValueForValue, (std::uint32_t seed)) {
    std::mt19937 random{seed};
    Recording frames{arbitrary_frame(random), arbitrary_frame(random)};
    frames[1].time = Time{1 + random() * 1000ULL};
    const Scratch scratch;
    CsvWriter writer{scratch / "ねじ.csv", Overwrite::no};
    for (const Frame& frame : frames) {
        writer.write(frame);
    }
    writer.commit();
    const bool is_same = load_recording(scratch / "ねじ.csv") == frames;
    RC_ASSERT(is_same);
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

TEST(Playback, GivesEachFrameOnceUpToItsTime) {
    const Simulator simulator;
    Playback playback{{simulator.frame(0), simulator.frame(90), simulator.frame(180)}};
    std::vector<Time> seen;
    const FrameSink sink = [&](const Frame& frame) { seen.push_back(frame.time); };
    playback.advance(999ms, sink);
    EXPECT_EQ(seen.size(), 1U);
    playback.advance(1ms, sink);
    EXPECT_EQ(playback.neighbour(-1), 0s);
    playback.advance(1h, sink);
    EXPECT_EQ(seen, (std::vector<Time>{0s, 1s, 2s}));
    EXPECT_TRUE(playback.finished());
}

} // namespace
} // namespace handscope::test
