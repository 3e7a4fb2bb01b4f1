# Adds handscope_NAME from the folders, and installs it as Handscope::NAME.
function(handscope_library name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  handscope_sources(sources ${patterns})
  add_library(handscope_${name} STATIC ${sources})
  add_library(Handscope::${name} ALIAS handscope_${name})
  set_target_properties(handscope_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS handscope_${name} EXPORT ${name} COMPONENT Development)
  install(EXPORT ${name} NAMESPACE Handscope:: DESTINATION ${package_folder} COMPONENT Development)
  install(DIRECTORY ${ARGN} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/handscope/core COMPONENT Development
    FILES_MATCHING PATTERN *.hpp)
endfunction()

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Handscope)
write_basic_package_version_file(HandscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES HandscopeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/HandscopeConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT Development)

# Frames, pinches, recordings, their health and the simulator.
find_package(glm CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(libzip CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(RapidJSON CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_package(Threads REQUIRED)
handscope_library(core base hand health logs pinch recording sim tuning)
set_target_properties(handscope_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT WIN32)
  # Otherwise position-independent code inlines no function that has a name outside its file.
  target_compile_options(handscope_core PRIVATE -fno-semantic-interposition)
endif()
target_compile_features(handscope_core INTERFACE cxx_std_23)
target_include_directories(handscope_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/handscope>)
target_link_libraries(handscope_core PUBLIC glm::glm-header-only fmt::fmt Threads::Threads
  PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:RapidJSON> libzip::zip nlohmann_json::nlohmann_json
    SQLiteCpp SQLite::SQLite3 zstd::libzstd)
handscope_unity(handscope_core base/*,hand/*,pinch/*,sim/* health/* recording/* logs/* tuning/*)

# What is being looked at, with no window: feeds, the playhead and its tracks.
handscope_library(playback playback)
target_link_libraries(handscope_playback PUBLIC handscope_core)
handscope_unity(handscope_playback playback/*)

# Models, bone maps, retargeting and repair.
if(HANDSCOPE_RIG)
  find_package(assimp CONFIG REQUIRED)
  find_package(draco CONFIG REQUIRED)
  find_package(meshoptimizer CONFIG REQUIRED)
  find_package(PNG REQUIRED)
  find_package(libjpeg-turbo CONFIG REQUIRED)
  find_package(WebP CONFIG REQUIRED)
  find_package(xsimd CONFIG REQUIRED)
  set(turbojpeg libjpeg-turbo::turbojpeg)
  if(NOT TARGET ${turbojpeg})
    string(APPEND turbojpeg -static)
  endif()
  handscope_library(rig gltf import mapping model repair retarget rig)
  target_link_libraries(handscope_rig
    PUBLIC handscope_core nlohmann_json::nlohmann_json
    PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer PNG::PNG ${turbojpeg} WebP::webp
      $<BUILD_INTERFACE:xsimd>)
  handscope_unity(handscope_rig gltf/*,repair/* import/*,model/* mapping/* rig/*,retarget/*)
endif()

# Live hands.
if(HANDSCOPE_XR)
  include(openxr.cmake)
  install(FILES openxr.cmake DESTINATION ${package_folder} COMPONENT Development)
  handscope_library(xr xr)
  target_link_libraries(handscope_xr PUBLIC handscope_core Handscope::openxr)
  handscope_unity(handscope_xr xr/*)
endif()
