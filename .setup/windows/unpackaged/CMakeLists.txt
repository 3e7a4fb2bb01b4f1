# The libraries that come with no CMake files for Windows. SOURCES holds Debian's source packages, and HOST is the
# Linux environment, whose header-only libraries serve both systems.
cmake_minimum_required(VERSION 3.28)
project(Unpackaged CXX)
include(../../licences.cmake)

# Installs the target, so that find_package(PACKAGE CONFIG) gives it under its usual name.
function(package target package usual_name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${usual_name})
  install(TARGETS ${target} EXPORT unpackaged INCLUDES DESTINATION include)
  file(WRITE ${PROJECT_BINARY_DIR}/${package}Config.cmake
    "include(CMakeFindDependencyMacro)\nfind_dependency(glfw3)\ninclude(\${CMAKE_CURRENT_LIST_DIR}/../unpackaged.cmake)\n")
  install(FILES ${PROJECT_BINARY_DIR}/${package}Config.cmake DESTINATION lib/cmake/${package})
endfunction()

function(compiled_library target folder)
  list(TRANSFORM ARGN PREPEND ${SOURCES}/${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB sources ${patterns})
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${SOURCES}/${folder}>)
  list(FILTER sources INCLUDE REGEX "\\.h$")
  install(FILES ${sources} TYPE INCLUDE)
endfunction()

function(credit file)
  handscope_copy_licence(${file} ${PROJECT_BINARY_DIR}/licences)
  file(APPEND ${CMAKE_INSTALL_PREFIX}/licences/index.txt "${origin}\n")
endfunction()

function(header_library header)
  cmake_path(GET header PARENT_PATH folder)
  install(DIRECTORY ${HOST}/include/${folder} TYPE INCLUDE)
  credit(${HOST}/include/${header})
  if(ARGN)
    add_library(${folder} INTERFACE)
    package(${folder} ${ARGN})
  endif()
endfunction()

header_library(CLI/CLI.hpp CLI11 CLI11::CLI11)
header_library(fast_float/fast_float.h FastFloat FastFloat::fast_float)
header_library(fmt/format.h fmt fmt::fmt)
target_compile_definitions(fmt INTERFACE FMT_HEADER_ONLY)
header_library(glm/glm.hpp glm glm::glm-header-only)
header_library(nlohmann/json.hpp nlohmann_json nlohmann_json::nlohmann_json)
header_library(rapidjson/reader.h RapidJSON RapidJSON)
header_library(xsimd/xsimd.hpp xsimd xsimd)
header_library(vma/vk_mem_alloc.h)
header_library(vulkan/vulkan.h)
install(DIRECTORY ${HOST}/include/vk_video TYPE INCLUDE)
install(FILES ${HOST}/fonts/Ubuntu-R.ttf DESTINATION fonts)
credit(${HOST}/fonts/Ubuntu-R.ttf)

# The compiler's own libraries are linked in.
foreach(library libstdc++.a libwinpthread.a libmingwex.a)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library} OUTPUT_VARIABLE file
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(REAL_PATH ${file} file)
  credit(${file})
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences DESTINATION .)

# vulkan-1.dll comes with the GPU's driver. It is loaded at its first call, so that the commands start without it.
file(STRINGS ${HOST}/include/vulkan/vulkan_core.h functions REGEX "VKAPI_CALL vk")
list(TRANSFORM functions REPLACE ".*VKAPI_CALL (vk[A-Za-z0-9]+).*" "\\1")
list(JOIN functions "\n" functions)
file(WRITE ${PROJECT_BINARY_DIR}/vulkan-1.def "LIBRARY vulkan-1.dll\nEXPORTS\n${functions}\n")
execute_process(COMMAND x86_64-w64-mingw32-dlltool --input-def vulkan-1.def --output-delaylib libvulkan-1.a
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${PROJECT_BINARY_DIR}/libvulkan-1.a TYPE LIB)
file(COPY ${HOST}/include/vulkan ${HOST}/include/vk_video DESTINATION ${PROJECT_BINARY_DIR}/include)

find_package(glfw3 CONFIG REQUIRED)
compiled_library(imgui imgui im*.h imgui*.cpp misc/cpp/imgui_stdlib.* backends/imgui_impl_glfw.* backends/imgui_impl_vulkan.*)
target_include_directories(imgui PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(imgui PRIVATE glfw INTERFACE $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/libvulkan-1.a>)
package(imgui imgui imgui::imgui)

compiled_library(implot mangohud/subprojects/implot-0.16 implot*.h implot.cpp implot_items.cpp)
target_compile_definitions(implot PRIVATE "IMPLOT_CUSTOM_NUMERIC_TYPES=(float)(double)")
target_link_libraries(implot PUBLIC imgui)
package(implot implot implot::implot)

compiled_library(meshoptimizer godot/thirdparty/meshoptimizer *.h *.cpp)
package(meshoptimizer meshoptimizer meshoptimizer::meshoptimizer)

install(EXPORT unpackaged DESTINATION lib/cmake)
