find_package(glm CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(assimp CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(libjpeg-turbo CONFIG REQUIRED)
find_package(WebP CONFIG REQUIRED)

# Frames, pinches, recordings and the simulator.
file(GLOB sources CONFIGURE_DEPENDS base/*.cpp hand/*.cpp pinch/*.cpp recording/*.cpp sim/*.cpp)
add_library(handscope_core STATIC ${sources})
set_target_properties(handscope_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(handscope_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(handscope_core PUBLIC glm::glm-header-only fmt::fmt PRIVATE FastFloat::fast_float)

# Models, bone maps, retargeting and repair.
file(GLOB sources CONFIGURE_DEPENDS gltf/*.cpp import/*.cpp mapping/*.cpp model/*.cpp repair/*.cpp retarget/*.cpp rig/*.cpp)
add_library(handscope_rig STATIC ${sources})
target_link_libraries(handscope_rig
  PUBLIC handscope_core nlohmann_json::nlohmann_json
  PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer PNG::PNG libjpeg-turbo::turbojpeg WebP::webp)

add_subdirectory(xr)
