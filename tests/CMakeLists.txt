find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(assimp CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_package(Vulkan REQUIRED)

add_library(simulated_user STATIC support/user.cpp)
target_link_libraries(simulated_user PUBLIC handscope_core)

handscope_sources(sources core/*.cpp app/*.cpp support/fixtures.cpp)
add_executable(unit_tests ${sources})
target_precompile_headers(unit_tests PRIVATE <gmock/gmock.h> <rapidcheck/gtest.h> <fmt/ranges.h> <glm/gtc/quaternion.hpp>
  <chrono> <filesystem> <future> <random> <ranges>)
target_link_libraries(unit_tests PRIVATE handscope_window simulated_user GTest::gmock GTest::gtest_main rapidcheck rapidcheck_gtest SQLiteCpp
  meshoptimizer::meshoptimizer)
if(NOT MSVC)
  # The tests' own code gains nothing from optimisation, and compiles three times faster without.
  target_compile_options(unit_tests PRIVATE -O0)
endif()

# Loaded by the real OpenXR loader in place of a headset's runtime.
file(GLOB sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(scripted_runtime MODULE ${sources})
handscope_unity(scripted_runtime runtime/*)
set_target_properties(scripted_runtime PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} CXX_VISIBILITY_PRESET hidden)
target_include_directories(scripted_runtime SYSTEM PRIVATE ${OPENXR_INCLUDE_DIR})
target_link_libraries(scripted_runtime PRIVATE handscope_core nlohmann_json::nlohmann_json Vulkan::Vulkan)

add_subdirectory(client)

add_executable(list_importers support/list_importers.cpp)
target_link_libraries(list_importers PRIVATE assimp::assimp)

if(WIN32)
  add_subdirectory(windows)
  return()
endif()

add_subdirectory(fuzz)

# Timing an instrumented build says nothing, so the rest is left out of those.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()

add_subdirectory(live)

find_package(benchmark CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE handscope_window simulated_user assimp::assimp benchmark::benchmark SQLiteCpp zstd::libzstd)
endforeach()

find_package(glfw3 CONFIG REQUIRED)
find_package(imgui CONFIG REQUIRED)
add_executable(bare_window bench/bare/window.cpp)
target_link_libraries(bare_window PRIVATE glfw imgui::imgui Vulkan::Vulkan)

# A contact sheet of models in several poses, for judging retargeting by eye.
add_executable(gallery gallery/main.cpp)
target_link_libraries(gallery PRIVATE handscope_window)

add_executable(example_pinches ../docs/example/main.cpp)
target_link_libraries(example_pinches PRIVATE Handscope::core)
