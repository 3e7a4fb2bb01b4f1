#include "core/recording/chunk_codec.hpp"
#include "core/recording/hands_file.hpp"
#include "core/recording/history.hpp"
#include "core/sim/simulator.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/recordings.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Any bits at all in every number, valid or not. Times are in order, and may repeat.
Chunk arbitrary_frames(std::mt19937& random) {
    const auto below = [&](unsigned count) { return static_cast<std::uint8_t>(random() % count); };
    const auto number = [&] {
        const auto bits = static_cast<std::uint32_t>(random());
        constexpr std::array<std::uint32_t, 4> special{0x7f800000, 0x80000000, 0x7f800001, 0xffc12345};
        return std::bit_cast<float>(below(8) == 0 ? special[below(4)] : bits);
    };
    const auto maybe = [&] { return below(2) == 0 ? std::optional{number()} : std::nullopt; };
    const auto vector = [&] { return glm::vec3{number(), number(), number()}; };
    const auto location = [&] { return Location{{vector(), {number(), vector()}}, {below(16)}}; };
    Chunk frames(1 + below(5));
    Time time{static_cast<std::int64_t>(random()) * 1000 - 1'000'000'000'000};
    for (Frame& frame : frames) {
        time += Time{below(4) * static_cast<std::int64_t>(random() / 4)};
        frame = {time, below(2) == 0, Origin{below(4)}, Space{below(5)}, location()};
        for (Hand& hand : frame.hands) {
            hand = {below(2) == 0, DataSource{below(3)}, maybe(), maybe()};
            for (JointSample& joint : hand.joints) {
                joint = {location(), maybe(), {below(4)}, vector(), vector()};
            }
        }
    }
    return frames;
}

/// Every field, listed apart from the codec. With `any_nan`, all NaNs are alike.
std::vector<std::int64_t> fields_of(const Chunk& frames, Time offset, bool any_nan) {
    std::vector<std::int64_t> fields;
    const auto numbers = [&](std::initializer_list<std::optional<float>> values) {
        for (const auto& value : values) {
            fields.push_back(!value                          ? -1
                             : any_nan && std::isnan(*value) ? -2
                                                             : std::int64_t{std::bit_cast<std::uint32_t>(*value)});
        }
    };
    const auto location = [&](const Location& at) {
        const auto& [p, q] = at.pose;
        numbers({p.x, p.y, p.z, q.x, q.y, q.z, q.w, at.flags.bits});
    };
    for (const Frame& frame : frames) {
        fields.push_back((frame.time + offset).count());
        numbers({frame.focused, std::to_underlying(frame.origin), std::to_underlying(frame.space)});
        location(frame.head);
        for (const Hand& hand : frame.hands) {
            numbers({hand.active, std::to_underlying(hand.data_source), hand.interaction_pinch, hand.aim_pinch});
            for (const JointSample& joint : hand.joints) {
                const glm::vec3 v = joint.linear_velocity;
                const glm::vec3 w = joint.angular_velocity;
                location(joint);
                numbers({joint.reported_radius, joint.velocity_flags.bits, v.x, v.y, v.z, w.x, w.y, w.z});
            }
        }
    }
    return fields;
}

bool round_trips(std::uint32_t seed, const char* name, bool any_nan) {
    std::mt19937 random{seed};
    const Chunk frames = arbitrary_frames(random);
    const Scratch scratch;
    save(frames, scratch / name);
    return fields_of(frames_of(scratch / name), details_of(scratch / name).clock_offset, any_nan) ==
           fields_of(frames, {}, any_nan);
}

RC_GTEST_PROP(Store, RoundTripsAnyFramesBitForBit, (std::uint32_t seed)) {
#ifdef _WIN32
    RC_ASSERT(round_trips(seed, "ねじ#%41.hands", false));
#else
    RC_ASSERT(round_trips(seed, "ねじ?.hands", false));
#endif
}

RC_GTEST_PROP(Csv, RoundTripsAnyFramesValueForValue, (std::uint32_t seed)) {
    RC_ASSERT(round_trips(seed, "ねじ.csv", true));
}

/// At 10 Hz, so that a chunk is ten frames.
Chunk simulated_seconds(int seconds) {
    const Simulator simulator;
    Chunk frames;
    for (int index = 0; index < 10 * seconds; ++index) {
        frames.push_back(simulator.frame(9 * index));
    }
    return frames;
}

Details some_details() {
    return {{{"Runtime", "'); DROP TABLE chunks; --"}, {"System", "=1+1, \"ねじ\"\n"}},
            {{true, false, false, true}},
            {{150ms, "a; \"marker\""}, {250ms, ""}},
            Labels{"drawn", {{Side::left, 100ms, 300ms}}}};
}

TEST(Store, KeepsDetailsAsTextThroughBothFormats) {
    const Scratch scratch;
    save(simulated_seconds(1), scratch / "a.hands", some_details());
    convert(scratch / "a.hands", scratch / "b.csv");
    convert(scratch / "b.csv", scratch / "c.hands");
    EXPECT_EQ(details_of(scratch / "c.hands"), some_details());
    EXPECT_THAT(error_of([&] { update_annotations(scratch / "c.hands", {}, {}); }), HasSubstr("has changed since"));
    update_annotations(scratch / "c.hands", some_details(), {.markers = {{1ms, "new"}}});
    EXPECT_EQ(details_of(scratch / "c.hands").markers, (std::vector<Marker>{{1ms, "new"}}));
    EXPECT_EQ(frames_of(scratch / "c.hands"), simulated_seconds(1));
    EXPECT_EQ(scratch.file_count(), 3);
}

RC_GTEST_PROP(Store, TwoWritersChangesToMarkersAndLabelsBothHold, (const std::vector<std::uint8_t>& fates)) {
    Annotations before{.labels = Labels{}};
    std::array<Annotations, 2> changed{before, before};
    Annotations wanted = before;
    const auto add = [](Annotations& to, Time time) {
        to.markers.push_back({time, "same text"});
        to.labels->pinches.push_back({Side::left, time, time + 1s});
    };
    for (Time time{}; const std::uint8_t fate : fates) {
        time += 1ms;
        const std::array has{(fate & 1U) != 0, (fate & 2U) != 0};
        const bool was_there = (fate & 4U) != 0;
        for (const auto& [list, is_in] : {std::pair{&before, was_there},
                                          {&changed.front(), has[0]},
                                          {&changed.back(), has[1]},
                                          {&wanted, was_there ? has[0] && has[1] : has[0] || has[1]}}) {
            if (is_in) {
                add(*list, time);
            }
        }
    }
    const Scratch scratch;
    const Details opened{.markers = before.markers, .labels = before.labels};
    save(simulated_seconds(1), scratch / "a.hands", opened);
    update_annotations(scratch / "a.hands", opened, changed[0]);
    RC_ASSERT(static_cast<bool>(update_annotations(scratch / "a.hands", opened, changed[1]) == wanted));
    RC_ASSERT(static_cast<bool>(annotations_of(details_of(scratch / "a.hands")) == wanted));
}

TEST(Store, ARunningRecorderKeepsTheMarkersThatAWindowPutsInItsFile) {
    const Scratch scratch;
    Recorder recorder{scratch / "a.hands", Overwrite::no};
    recorder.add({});
    while (!std::filesystem::exists(scratch / "a.hands")) {
        std::this_thread::yield();
    }
    update_annotations(scratch / "a.hands", {}, {.markers = {{0s, "the window's"}}});
    recorder.set_details({.markers = {{1s, "the recorder's"}}});
    recorder.finish();
    EXPECT_EQ(details_of(scratch / "a.hands").markers.size(), 2U);
}

TEST(Store, ARangeIsSavedWithItsOwnMarkersAndLabels) {
    const Scratch scratch;
    save(simulated_seconds(3), scratch / "all.hands", some_details());
    Recorder recorder{scratch / "part.hands", Overwrite::no, {}, Appear::when_whole};
    copy_frames(*read_range(open_recording(scratch / "all.hands"), 200ms, 1250ms), recorder);
    const Details details = details_of(scratch / "part.hands");
    EXPECT_EQ(frames_of(scratch / "part.hands").size(), 11U);
    EXPECT_EQ(details.markers, (std::vector<Marker>{{50ms, ""}}));
    EXPECT_EQ(details.labels->pinches, (std::vector<Label>{{Side::left, 0ms, 100ms}}));
    EXPECT_EQ(details.clock_offset, 200ms);
}

RC_GTEST_PROP(Store, ACursorStandsWhereAListWould, (const std::vector<std::int16_t>& moves)) {
    History history;
    Chunk frames(300);
    for (std::int64_t index = 0; Frame& frame : frames) {
        frame.time = 10ms * (index++ / 2 * 2);
        history.add(frame);
    }
    const Scratch scratch;
    save(frames, scratch / "a.hands");
    for (const auto& recording : {history.snapshot({}), open_recording(scratch / "a.hands")}) {
        Cursor cursor{recording};
        std::ptrdiff_t at = 0;
        for (const int move : moves) {
            const Time time = 1ms * (move % 3200);
            if (move % 3 == 0) {
                cursor.seek(time);
                at = std::max<std::ptrdiff_t>(
                    std::ranges::upper_bound(frames, time, {}, &Frame::time) - frames.begin() - 1, 0);
            }
            for (int step = 0; step < std::abs(move) % 7 * 20; ++step) {
                const bool can_move = move < 0 ? at > 0 : at + 1 < std::ssize(frames);
                RC_ASSERT((move < 0 ? cursor.previous() : cursor.next()) == can_move);
                at += !can_move ? 0 : move < 0 ? -1 : 1;
            }
            RC_ASSERT(cursor.frame().time.count() == frames[at].time.count());
        }
    }
}

TEST(Store, ADamagedChunkCostsOnlyItselfAndIsReported) {
    const Chunk frames = simulated_seconds(4);
    for (const char* harm :
         {"UPDATE chunks SET data = CAST(substr(data, 1, 900) || 'x' || substr(data, 902) AS BLOB) WHERE id = 1",
          "UPDATE chunks SET data = substr(data, 1, 500) WHERE id = 1", "UPDATE chunks SET data = 7 WHERE id = 1",
          "UPDATE chunks SET end_ns = 5 WHERE id = 1", "DELETE FROM chunks WHERE id = 1"}) {
        const Scratch scratch;
        save(frames, scratch / "a.hands");
        SQLite::Database{to_utf8(scratch / "a.hands"), SQLite::OPEN_READWRITE}.exec(harm);
        Chunk kept = frames;
        kept.erase(kept.begin() + 10, kept.begin() + 20);
        EXPECT_TRUE(frames_of(scratch / "a.hands") == kept) << harm;
        const auto reader = open_reader(scratch / "a.hands");
        while (reader->next() != nullptr) {
        }
        ASSERT_EQ(reader->damage().size(), 1U) << harm;
        EXPECT_EQ(reader->damage()[0].start, 900ms);
        EXPECT_EQ(reader->damage()[0].end, 2s);
        Cursor cursor{open_recording(scratch / "a.hands")};
        cursor.seek(1500ms);
        EXPECT_EQ(cursor.frame().time, 900ms);
        EXPECT_TRUE(cursor.next() && cursor.frame().time == 2s);
    }
}

TEST(Store, AFileCutShortKeepsItsBeginning) {
    const Scratch scratch;
    const Chunk frames = simulated_seconds(40);
    save(frames, scratch / "a.hands");
    std::filesystem::resize_file(scratch / "a.hands", std::filesystem::file_size(scratch / "a.hands") * 3 / 4);
    const auto reader = open_reader(scratch / "a.hands");
    std::size_t count = 0;
    for (; const Frame* frame = reader->next(); ++count) {
        ASSERT_TRUE(*frame == frames[count]);
    }
    EXPECT_GT(count, frames.size() / 2);
    EXPECT_EQ(reader->damage().size(), 1U);
}

TEST(Store, RefusesWhatItCannotReadByName) {
    const Scratch scratch;
    const auto refusal = [&](const char* name) { return error_of([&] { open_reader(scratch / name); }); };
    const auto changed = [&](const char* name, const char* sql) {
        save(simulated_seconds(1), scratch / name);
        SQLite::Database{to_utf8(scratch / name), SQLite::OPEN_READWRITE}.exec(sql);
        return refusal(name);
    };
    EXPECT_THAT(changed("new.hands", "PRAGMA user_version = 3"), HasSubstr("new.hands: format version 3 is newer"));
    EXPECT_THAT(changed("other.hands", "PRAGMA application_id = 5"), HasSubstr("not a Handscope recording"));
    EXPECT_THAT(changed("ruined.hands", "UPDATE chunks SET data = ''"), HasSubstr("ruined.hands: the file is damaged"));
    EXPECT_THAT(changed("view.hands", "DROP TABLE chunks; CREATE VIEW chunks AS WITH RECURSIVE r(id) AS (SELECT 0 "
                                      "UNION ALL SELECT id + 1 FROM r) SELECT * FROM r"),
                HasSubstr("view.hands: cannot read"));
    scratch.write("text.hands", std::string(200, 'x'));
    scratch.write("empty.hands", "");
    EXPECT_THAT(refusal("text.hands"), HasSubstr("text.hands: not a .hands recording"));
    EXPECT_THAT(refusal("empty.hands"), HasSubstr("the file is empty"));
    EXPECT_THAT(refusal("absent.hands"), HasSubstr("absent.hands: cannot open"));
}

#ifdef _WIN32
TEST(Store, AFileThatIsBeingReadIsNotReplacedAndTheErrorSaysWhy) {
    const Scratch scratch;
    save(simulated_seconds(2), scratch / "a.hands");
    const auto open = open_recording(scratch / "a.hands");
    EXPECT_THAT(error_of([&] { save(simulated_seconds(1), scratch / "a.hands"); }), HasSubstr("open in a"));
    EXPECT_EQ(frames_of(scratch / "a.hands").size(), simulated_seconds(2).size());
    EXPECT_EQ(scratch.file_count(), 1);
}
#else
TEST(Store, AReaderOfAReplacedFileLeavesTheNewOnesJournalAlone) {
    const Scratch scratch;
    save(simulated_seconds(2), scratch / "a.hands");
    Cursor old{open_recording(scratch / "a.hands")};
    save(simulated_seconds(1), scratch / "a.hands");
    SQLite::Database writer{to_utf8(scratch / "a.hands"), SQLite::OPEN_READWRITE};
    writer.exec("PRAGMA synchronous = OFF; BEGIN; UPDATE details SET json = '{ }'");
    old.seek(1500ms);
    EXPECT_TRUE(std::filesystem::exists(scratch / "a.hands-journal"));
    writer.exec("COMMIT");
}
#endif

TEST(Recorder, LeavesAnOldFileAloneUntilTheNewOneHasAFrame) {
    const Scratch scratch;
    const auto path = scratch.write("a.hands", "old");
    EXPECT_THAT(error_of([&] { Recorder{path, Overwrite::yes}.finish(); }), HasSubstr("no frame"));
    Recorder{path, Overwrite::yes, {}, Appear::when_whole}.add({});
    EXPECT_EQ(as_text(read_file(path, 100)), "old");
    EXPECT_EQ(scratch.file_count(), 1);
    Recorder{path, Overwrite::yes}.add({});
    EXPECT_EQ(frames_of(path).size(), 1U);
}

TEST(Recorder, StopsWithTheCauseWhenTimeGoesBack) {
    const Scratch scratch;
    Recorder recorder{scratch / "a.hands", Overwrite::no};
    for (const Time time : {1s, 2s, 1s, 3s}) {
        recorder.add({.time = time});
    }
    EXPECT_THAT(error_of([&] { recorder.finish(); }), HasSubstr("time went from 2 s to 1 s"));
    EXPECT_EQ(frames_of(scratch / "a.hands").size(), 2U);
}

TEST(History, KeepsTheLastTwoMinutesAndASnapshotNeverChanges) {
    History history;
    std::shared_ptr<const Recording> early;
    for (int index = 0; index < 6000; ++index) {
        history.add({.time = 50ms * index});
        early = index == 200 ? history.snapshot({}) : early;
    }
    EXPECT_GE(history.end() - history.start(), 2min);
    EXPECT_LE(history.end() - history.start(), 2min + 10s);
    int count = 0;
    for (const auto reader = read_range(early); const Frame* frame = reader->next(); ++count) {
        ASSERT_EQ(frame->time, 50ms * count);
    }
    EXPECT_EQ(count, 201);
}

using RealRecordings = RealData;

TEST_F(RealRecordings, AnIwerCaptureGivesTheSameHandsAsItsCsv) {
    const Chunk capture = frames_of(data_ / "recordings/quest-iwer-capture.json");
    const Chunk table = frames_of(data_ / "recordings/quest-iwer-two-hands.csv");
    ASSERT_EQ(capture.size(), table.size());
    for (std::size_t index = 0; index < table.size(); ++index) {
        ASSERT_LT(abs(capture[index].time - table[index].time), 2us);
        for (const Side side : both_sides) {
            ASSERT_EQ(capture[index].hands[side].active, table[index].hands[side].active);
            for (const Joint joint :
                 table[index].hands[side].active ? std::span<const Joint>{all_joints} : std::span<const Joint>{}) {
                const JointSample& sample = capture[index].hands[side].joints[joint];
                ASSERT_TRUE(is_near(sample.pose, table[index].hands[side].joints[joint].pose, 0.01F, 0.01F))
                    << joint_names[joint];
                ASSERT_EQ(sample.reported_radius, table[index].hands[side].joints[joint].reported_radius);
            }
        }
    }
}

TEST(Iwer, NamesThePlaceAndTheCause) {
    const std::string schema =
        R"({"schema":[[0,{"handedness":"left","hasHand":true,"jointSequence":["wrist"]}]],"frames":)";
    const std::string hand = ",0,0,0,0,0,0,1,[0,0,0,0,0,0,0,1,[0,0,0,0,0,0,1,0.02]]]";
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {schema + "[[0 0]]}", "a.json: line 1: its JSON is malformed"},
             {schema + "3}", "not an IWER capture"},
             {schema + "[[0,0,0,0,0,0,0,1]]}", "no frame with a hand"},
             {schema + "[[0,0,0,0,0,0,0,1,[0,1]]]}", "a.json: frame 1: "},
             {schema + "[[5" + hand + ",[4" + hand + "]}", "frame 2: time goes back"},
         }) {
        EXPECT_THAT(error_of([&] { frames_of(Scratch{}.write("a.json", text)); }), HasSubstr(cause));
    }
}

} // namespace
} // namespace handscope::test
