find_package(Vulkan REQUIRED)
find_program(GLSLC glslc HINTS ${Vulkan_GLSLC_EXECUTABLE} PATH_SUFFIXES tools/shaderc REQUIRED)
find_path(VMA_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma REQUIRED)

handscope_sources(sources *.cpp)
add_library(handscope_render STATIC ${sources})
target_link_libraries(handscope_render PUBLIC handscope_core Vulkan::Vulkan)
target_include_directories(handscope_render SYSTEM PRIVATE ${VMA_INCLUDE_DIR})
target_compile_definitions(handscope_render PRIVATE
  VULKAN_HPP_NO_CONSTRUCTORS VULKAN_HPP_NO_SMART_HANDLE VULKAN_HPP_NO_SPACESHIP_OPERATOR
  VULKAN_HPP_ENABLE_DYNAMIC_LOADER_TOOL=0 VMA_VULKAN_VERSION=1003000)
handscope_unity(handscope_render *)
# It is a library's own source, with macros of its own.
set_source_files_properties(vma.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
handscope_optimise_lightly(handscope_render)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} name)
  set(spirv ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  add_custom_command(
    OUTPUT ${spirv}
    COMMAND ${GLSLC} -O -Werror --target-env=vulkan1.3 ${shader} -o ${spirv}
    DEPENDS ${shader} shaders/common.glsl
    VERBATIM)
  handscope_embed(handscope_render ${name} ${spirv})
endforeach()
