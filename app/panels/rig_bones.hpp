#pragma once

#include "app/ui/context.hpp"

namespace handscope::ui {

/// The joint table beside the bone tree, with the probe under them.
class RigBones {
public:
    void draw(Context& context);

private:
    void draw_joint_table(Context& context);
    void draw_bone_menu(Context& context, Joint joint);
    void draw_tree(Context& context);

    std::string tree_search_;
    std::string menu_search_;
    std::optional<NodeIndex> revealed_bone_;
    std::optional<Joint> revealed_joint_;
};

} // namespace handscope::ui
