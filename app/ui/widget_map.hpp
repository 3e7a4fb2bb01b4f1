#pragma once

#include "app/ui/theme.hpp"

#include <filesystem>
#include <string>

namespace handscope::ui {

/// Lists the widgets that one ImGui context draws, so that tests can find them by id and still use the real mouse.
/// Each line of the file is "scope/key", the four edges, whether it is enabled, and its text, separated by tabs.
class WidgetMap {
public:
    /// It serves the current context.
    explicit WidgetMap(std::filesystem::path file);
    WidgetMap(const WidgetMap&) = delete;
    WidgetMap& operator=(const WidgetMap&) = delete;
    ~WidgetMap() = default;

    /// Null unless the current context has one.
    static WidgetMap* current() { return static_cast<WidgetMap*>(ImGui::GetIO().UserData); }

    void add(std::string_view key, glm::vec2 top_left, glm::vec2 bottom_right, bool is_enabled, std::string_view text);
    /// Writes the frame's list if it has changed, with the input that the frame has seen.
    void end_frame();

private:
    friend class WidgetScope;

    std::filesystem::path file_;
    std::string_view scope_ = "window";
    std::string lines_;
    std::string written_;
};

/// Names the part of the window that is being drawn. The innermost name counts.
class WidgetScope {
public:
    explicit WidgetScope(std::string_view name);
    WidgetScope(const WidgetScope&) = delete;
    WidgetScope& operator=(const WidgetScope&) = delete;
    ~WidgetScope();

private:
    WidgetMap* map_ = WidgetMap::current();
    std::string_view outer_;
};

/// Lists the latest ImGui item, as far as it is in view.
void note_item(std::string_view key, std::string_view text = {});
/// The same for what is drawn by hand.
void note_area(std::string_view key, glm::vec2 top_left, glm::vec2 bottom_right, std::string_view text = {});

} // namespace handscope::ui
