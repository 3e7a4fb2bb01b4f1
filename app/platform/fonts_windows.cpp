#include "app/platform/fonts.hpp"

#include "app/platform/shell_windows.hpp"

namespace handscope::platform {

std::vector<FontFace> fonts_for(const std::string& /*text*/) {
    const std::filesystem::path folder = known_folder(FOLDERID_Fonts);
    std::vector<FontFace> faces;
    for (const char* name :
         {"segoeui.ttf", "YuGothM.ttc", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf"}) {
        if (const auto file = folder / name; std::filesystem::exists(file)) {
            faces.push_back({file});
        }
    }
    return faces;
}

} // namespace handscope::platform
