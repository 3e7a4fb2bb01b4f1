#include "app/headset/headset_scene.hpp"

#include "app/headset/stroke_text.hpp"
#include "app/stage/palette.hpp"

namespace handscope {

namespace {

/// About two seconds' worth. If the UI thread is further behind, its clicks would land too late.
constexpr std::size_t most_queued_events = 200;

} // namespace

HeadsetScene::HeadsetScene(std::shared_ptr<HeadsetLink> link)
    : link_{std::move(link)}, snapshot_{link_->snapshot.get()}, inspection_{snapshot_->settings, snapshot_->models} {}

HeadsetScene::~HeadsetScene() {
    link_->view.exchange(std::nullopt);
}

void HeadsetScene::add(const Frame& frame) {
    if (auto latest = link_->snapshot.get(); latest != snapshot_) {
        snapshot_ = std::move(latest);
        inspection_.configure(snapshot_->settings, snapshot_->models);
    }
    inspection_.add(frame);
    const BoardRequest request = link_->board_request.exchange(BoardRequest::none);
    if (request == BoardRequest::recall) {
        board_.recall();
    } else if (request == BoardRequest::hide) {
        board_.hide();
    }
    board_.update(frame);
    send(board_.event());
}

void HeadsetScene::send(const PointerEvent& event) {
    if (std::exchange(last_event_, event) == event) {
        return;
    }
    link_->pointer_events.with([&](std::vector<PointerEvent>& events) {
        if (events.size() >= most_queued_events) {
            events.assign(1, {});
        } else {
            events.push_back(event);
        }
    });
}

const render::Scene& HeadsetScene::compose(const render::Camera& left_eye) {
    const Pose head = inspection_.frame().head.valid_pose().value_or(left_eye.pose);
    stage_.compose(inspection_, head.orientation * glm::vec3{1, 0, 0});
    for (const StageLabel& label : stage_.labels) {
        if (label.kind == StageLabel::Kind::distance) {
            add_stroke_text(stage_, label.text, Pose{label.position, head.orientation} * Pose{{0, -0.005F, 0.02F}},
                            0.011F, label.color);
        }
    }
    if (auto image = link_->board_image.get(); image && board_.pose()) {
        stage_.scene.billboard = {std::move(image), *board_.pose(), board_metres};
        if (const auto& pointer = board_.pointer()) {
            const glm::vec3 cursor = *board_.pose() * glm::vec3{pointer->point, 0};
            const glm::vec3 color = pointer->down ? palette::pinched : palette::chosen;
            stage_.add_rod(cursor, cursor, pointer->down ? 0.0025F : 0.004F, color);
            if (pointer->ray_origin) {
                stage_.add_rod(*pointer->ray_origin, cursor, 0.0007F, color, 0.6F);
            }
        }
    }
    link_->view.exchange(HeadsetView{left_eye, board_.pose()});
    return stage_.scene;
}

} // namespace handscope
