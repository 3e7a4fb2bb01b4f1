#pragma once

#include "core/tuning/preset.hpp"

namespace handscope {

enum class Language : std::uint8_t { gdscript, csharp, cpp };
inline constexpr EnumNames<Language> language_titles{{"GDScript", "C#", "C++"}};
/// Each follows its language's convention: a C# file has the name of its class.
inline constexpr EnumNames<Language> export_file_names{{"pinch_detector.gd", "PinchDetector.cs", "pinch_detector.hpp"}};

/// Whose namespace the C# uses.
enum class GameEngine : std::uint8_t { godot, reckfell };
inline constexpr EnumNames<GameEngine> game_engine_names{{"godot", "reckfell"}};
inline constexpr EnumNames<GameEngine> game_engine_titles{{"Godot", "Reckfell"}};

/// By the file's extension. Throws an Error for any other.
Language language_of(const std::filesystem::path& path);

/// The source of a class that detects pinches as PinchDetector does with the preset.
std::string export_detector(const Preset& preset, Language language, GameEngine engine = GameEngine::godot);

} // namespace handscope
