#include "app/keeping/keeper.hpp"
#include "core/recording/history.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/recordings.hpp"

#include <gmock/gmock.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// Ten seconds of a feed, with the markers that the feed has by then.
Excerpt moment(Time start, std::vector<Marker> markers) {
    History history;
    for (Time time = start; time <= start + 10s; time += 1s) {
        history.add({.time = time});
    }
    return {history.snapshot({}), {.markers = std::move(markers)}, {start, start + 10s}};
}

class Keeping : public testing::Test {
protected:
    /// What the next window would offer: each recording's markers, as text and whole seconds.
    std::vector<std::string> offered_next() {
        keeper_->flush();
        keeper_.emplace(folders_);
        std::vector<std::string> offers;
        for (const KeptWork& work : keeper_->offers()) {
            std::string& text = offers.emplace_back();
            for (const Marker& marker : details_of(work.file).markers) {
                text += fmt::format("{}@{} ", marker.text, marker.time / 1s);
            }
        }
        return offers;
    }

    Scratch scratch_;
    std::vector<std::filesystem::path> folders_{scratch_ / "first", scratch_ / "second"};
    std::optional<Keeper> keeper_{folders_};
    WorkOwner stream_;
};

TEST_F(Keeping, AMarkerThatHasLeftTheStreamsLastMinutesKeepsItsOwnCopy) {
    keeper_->keep_annotations(stream_, "live hands", moment(0s, {{8s, "a"}}));
    keeper_->keep_annotations(stream_, "live hands", moment(5s, {{8s, "a"}, {14s, "b"}}));
    keeper_->keep_annotations(stream_, "live hands", moment(100s, {{8s, "a"}, {14s, "b"}, {101s, "c"}}));
    EXPECT_THAT(offered_next(), UnorderedElementsAre("a@3 b@9 ", "c@1 "));
}

TEST_F(Keeping, LaterChangesReachTheCopy) {
    Excerpt take = moment(20s, {{21s, "a"}});
    keeper_->keep_annotations(stream_, "../ねじ: 1.csv", take);
    keeper_->flush();
    take.details.markers = {{22s, "b"}};
    keeper_->keep_annotations(stream_, "../ねじ: 1.csv", take);
    EXPECT_THAT(offered_next(), ElementsAre("b@2 "));
    EXPECT_EQ(keeper_->offers()[0].file.parent_path(), folders_[0]);
}

TEST_F(Keeping, OnlyASaveThatHoldsAllTheWorkEndsItsCopy) {
    Excerpt take = moment(0s, {{2s, "a"}, {8s, "b"}});
    keeper_->keep_annotations(stream_, "live hands", take);
    keeper_->note_saved(stream_, Excerpt{take.recording, take.details, {0s, 5s}});
    keeper_->note_saved(WorkOwner{}, take);
    EXPECT_TRUE(keeper_->has_work_of(stream_));
    keeper_->note_saved(stream_, take);
    EXPECT_THAT(offered_next(), IsEmpty());
    EXPECT_TRUE(std::filesystem::is_empty(folders_[0]));
}

TEST_F(Keeping, ARunningWindowsWorkIsOfferedToNoOtherAndToItselfOnceItsOwnerIsGone) {
    keeper_->keep_map(stream_, {WorkKind::bone_map, "glove.glb", "/models/glove.glb", Side::left, {"/textures"}}, "{}");
    keeper_->flush();
    EXPECT_THAT(Keeper{folders_}.offers(), IsEmpty());
    EXPECT_THAT(keeper_->offers(), IsEmpty());
    stream_ = {};
    keeper_->poll();
    ASSERT_EQ(keeper_->offers().size(), 1U);
    const KeptWork work = Keeper{folders_}.offers().at(0);
    EXPECT_EQ(work.description(), "changes to the bone map of glove.glb");
    EXPECT_EQ(std::tie(work.model, work.side, work.assets),
              std::tie(keeper_->offers()[0].model, keeper_->offers()[0].side, keeper_->offers()[0].assets));
}

TEST_F(Keeping, WorkThatNoFolderTakesStaysInMemoryUntilOneDoes) {
    scratch_.write("first", "no folder");
    scratch_.write("second", "no folder");
    keeper_->keep_annotations(stream_, "take.csv", moment(0s, {{2s, "a"}}));
    stream_ = {};
    keeper_->flush();
    ASSERT_EQ(keeper_->stranded().size(), 1U);
    EXPECT_THAT(keeper_->stranded()[0].problem(), testing::HasSubstr("markers and labels on take.csv"));
    std::filesystem::remove(folders_[1]);
    EXPECT_THAT(offered_next(), ElementsAre("a@2 "));
}

TEST_F(Keeping, AVersionOneNoteIsOfferedAndADamagedOneIsPassedOver) {
    std::filesystem::create_directory(folders_[0]);
    for (const char* name : {"first/a.map.json", "first/b.map.json", "first/b.map.json.unsaved"}) {
        scratch_.write(name, "{");
    }
    scratch_.write("first/a.map.json.unsaved", R"({"format": "handscope-unsaved-work", "version": 1,
        "kind": "bone-map", "title": "a.glb", "model": "/a.glb", "hand": "left", "assets": ["/b"]})");
    const std::vector<KeptWork> offers = Keeper{folders_}.offers();
    ASSERT_EQ(offers.size(), 1U);
    EXPECT_EQ(offers[0].file, folders_[0] / "a.map.json");
    EXPECT_THAT(offers[0].assets, ElementsAre("/b"));
}

} // namespace
} // namespace handscope::test
