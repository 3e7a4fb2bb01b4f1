file(GLOB sources CONFIGURE_DEPENDS *.cpp)

# For the inspector's end of the channel, and for tests, which call the layer under the sanitizers.
add_library(handscope_layer_code STATIC ${sources})
target_link_libraries(handscope_layer_code PUBLIC handscope_xr)
handscope_unity(handscope_layer_code *)

# What the game loads. It takes headers from our dependencies, and links none of them.
add_library(handscope_layer MODULE ${sources})
target_link_libraries(handscope_layer PRIVATE $<COMPILE_ONLY:handscope_xr>)
handscope_unity(handscope_layer *)
set(folder $<TARGET_FILE_DIR:handscope>/layer)
set_target_properties(handscope_layer PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${folder}
  CXX_VISIBILITY_PRESET hidden
  MSVC_RUNTIME_LIBRARY MultiThreaded$<$<CONFIG:Debug>:Debug>
  SKIP_BUILD_RPATH ON)
if(NOT MSVC)
  target_compile_options(handscope_layer PRIVATE -fno-sanitize=all -ffunction-sections)
  target_link_options(handscope_layer PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc LINKER:--gc-sections
    $<$<CONFIG:Release>:LINKER:--strip-debug>)
endif()
if(WIN32)
  set_target_properties(handscope_layer PROPERTIES PREFIX "")
  set(destination layer)
else()
  set(destination lib/handscope/layer)
  # nodelete: the loader unloads layers with each instance, and our handle tables are made once.
  target_link_options(handscope_layer PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,defs,-z,now,-z,nodelete,--as-needed)
  # A toolchain may add its own library folder to whatever it links.
  file(GENERATE OUTPUT remove_rpath.cmake CONTENT "file(RPATH_REMOVE FILE \"$<TARGET_FILE:handscope_layer>\")")
  add_custom_command(TARGET handscope_layer POST_BUILD COMMAND ${CMAKE_COMMAND} -P remove_rpath.cmake)
endif()
install(TARGETS handscope_layer LIBRARY DESTINATION ${destination})

set(manifests openxr/1/api_layers/implicit.d)
function(add_manifest mode extensions)
  string(TOUPPER HANDSCOPE_${mode} variable)
  file(READ manifest.json.in text)
  string(CONFIGURE "${text}" text @ONLY)
  file(GENERATE OUTPUT ${folder}/${manifests}/${mode}.json CONTENT "${text}")
  install(FILES ${folder}/${manifests}/${mode}.json DESTINATION ${destination}/${manifests})
endfunction()
add_manifest(watch "")
add_manifest(replay [[
      {"name": "XR_EXT_hand_tracking", "extension_version": "4"},
      {"name": "XR_EXT_hand_tracking_data_source", "extension_version": "1"}]])
