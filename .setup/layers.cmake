# The source folders, from the bottom up. A file may include only its own folder and those before it.
set(layers
  core/base core/hand core/pinch core/recording core/logs core/health core/tuning core/sim core/playback
  core/xr core/model core/gltf core/import core/rig core/mapping core/retarget core/repair
  render
  app/platform app/layer app/attach app/inspection app/stage app/headset app/keeping app/state app/lab app/workspace
  app/ui app/panels app/timeline app/window app/cli app/windows
  app)

# As a script, it checks the tree at ROOT.
if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/core/*.?pp ${ROOT}/render/*.?pp ${ROOT}/app/*.?pp)
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    list(FIND layers ${folder} own)
    if(own EQUAL -1)
      message(SEND_ERROR "${file}: its folder is not listed in .setup/layers.cmake")
      continue()
    endif()
    file(STRINGS ${ROOT}/${file} lines REGEX "^ *# *include *(\"|<(app|core|render)/)")
    foreach(line IN LISTS lines)
      string(REGEX REPLACE "^[^\"<]*[\"<]([^\">]*).*" "\\1" included "${line}")
      cmake_path(GET included PARENT_PATH other)
      list(FIND layers "${other}" used)
      if(used EQUAL -1 OR used GREATER own)
        message(SEND_ERROR "${file} includes ${included}, which is not in a layer below ${folder}")
      endif()
    endforeach()
  endforeach()
  return()
endif()

file(GLOB_RECURSE files CONFIGURE_DEPENDS core/*.?pp render/*.?pp app/*.?pp)
add_custom_command(
  OUTPUT layers.checked
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_LIST_FILE}
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${files} ${CMAKE_CURRENT_LIST_FILE}
  COMMENT "Checking the layers"
  VERBATIM)
add_custom_target(check_layers DEPENDS layers.checked)
add_dependencies(handscope check_layers)
