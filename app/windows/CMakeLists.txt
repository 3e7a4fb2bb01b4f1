# What makes handscope.exe a Windows program.
enable_language(RC)
configure_file(handscope.rc.in handscope.rc @ONLY)
add_library(handscope_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/handscope.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/handscope.rc PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/handscope.manifest;${PROJECT_SOURCE_DIR}/assets/handscope.ico")
target_sources(handscope PRIVATE $<TARGET_OBJECTS:handscope_resources>)

# No console on a double-click, and as much stack as on Linux, which the limits on a model's depth count on.
set_target_properties(handscope PROPERTIES WIN32_EXECUTABLE ON)
if(MSVC)
  target_link_options(handscope PRIVATE /ENTRY:mainCRTStartup /MANIFEST:NO /STACK:8388608 /DELAYLOAD:vulkan-1.dll)
  target_link_libraries(handscope PRIVATE delayimp)
else()
  target_link_options(handscope PRIVATE LINKER:--stack,8388608)
endif()

add_executable(handscope_console console.cpp)
target_include_directories(handscope_console PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(handscope_console PROPERTIES OUTPUT_NAME handscope SUFFIX .com PDB_NAME handscope_console)
add_dependencies(handscope handscope_console)
