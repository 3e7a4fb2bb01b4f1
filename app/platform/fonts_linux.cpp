#include "app/platform/fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <memory>
#include <span>

namespace handscope::platform {

std::vector<FontFace> fonts_for(const std::string& text) {
    const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config{FcConfigCreate(), FcConfigDestroy};
    // The system's settings: a library that we bring along looks for its own where it was built.
    const char* settings = R"(<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>
        <dir>/usr/share/fonts</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>)";
    FcConfigParseAndLoadFromMemory(config.get(), reinterpret_cast<const FcChar8*>(settings), FcFalse);
    FcConfigBuildFonts(config.get());
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern{FcPatternCreate(), FcPatternDestroy};
    FcConfigSubstitute(config.get(), pattern.get(), FcMatchPattern);
    FcResult result{};
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts{
        FcFontSort(config.get(), pattern.get(), FcTrue, nullptr, &result), FcFontSetDestroy};
    std::vector<FcChar32> missing;
    for (std::size_t at = 0; at < text.size();) {
        FcChar32 character = 0;
        const int length =
            FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(&text[at]), &character, static_cast<int>(text.size() - at));
        at += std::max(length, 1);
        if (length > 1) {
            missing.push_back(character);
        }
    }
    std::vector<FontFace> faces;
    for (const FcPattern* font :
         fonts ? std::span{fonts->fonts, static_cast<std::size_t>(fonts->nfont)} : std::span<FcPattern*>{}) {
        FcCharSet* covered = nullptr;
        FcChar8* file = nullptr;
        FcBool is_outline = FcFalse;
        int index = 0;
        FcPatternGetBool(font, FC_OUTLINE, 0, &is_outline);
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        if (is_outline == FcTrue && FcPatternGetCharSet(font, FC_CHARSET, 0, &covered) == FcResultMatch &&
            FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch &&
            std::erase_if(missing, [&](FcChar32 character) { return FcCharSetHasChar(covered, character) == FcTrue; }) >
                0) {
            // The upper half of the index names a variable font's instance.
            faces.push_back({reinterpret_cast<const char*>(file), index & 0xffff});
        }
    }
    return faces;
}

} // namespace handscope::platform
