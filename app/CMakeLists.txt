find_package(CLI11 CONFIG REQUIRED)
find_package(glfw3 CONFIG REQUIRED)
find_package(imgui CONFIG REQUIRED)
find_package(implot CONFIG REQUIRED)
find_package(reproc++ CONFIG REQUIRED)
find_file(HANDSCOPE_FONT NAMES Ubuntu-R.ttf segoeui.ttf PATHS $ENV{WINDIR}
  PATH_SUFFIXES fonts share/fonts/truetype/ubuntu REQUIRED
  DOC "The TrueType font to build into the program")

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/app/layer/")
add_library(handscope_app STATIC ${sources})
target_compile_definitions(handscope_app PRIVATE GLFW_INCLUDE_NONE)
add_subdirectory(layer)
target_link_libraries(handscope_app
  PUBLIC handscope_render handscope_rig handscope_xr
  PRIVATE glfw imgui::imgui implot::implot reproc++ CLI11::CLI11)
if(NOT WIN32)
  find_package(Fontconfig REQUIRED)
  target_link_libraries(handscope_app PRIVATE Fontconfig::Fontconfig)
endif()
handscope_embed(handscope_app hand_left ${PROJECT_SOURCE_DIR}/assets/hand_left.glb)
handscope_embed(handscope_app hand_right ${PROJECT_SOURCE_DIR}/assets/hand_right.glb)
handscope_embed(handscope_app ui_font ${HANDSCOPE_FONT})

add_executable(handscope main.cpp)
target_compile_definitions(handscope PRIVATE HANDSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(handscope PRIVATE handscope_app CLI11::CLI11)
if(MSVC)
  target_sources(handscope PRIVATE platform/handscope.manifest)
endif()
