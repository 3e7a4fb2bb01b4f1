# Gives Handscope::core. Name the components rig and xr for Handscope::rig and Handscope::xr.
include(CMakeFindDependencyMacro)

foreach(_handscope_part IN LISTS Handscope_FIND_COMPONENTS)
  if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/${_handscope_part}.cmake)
    set(Handscope_${_handscope_part}_FOUND TRUE)
  elseif(Handscope_FIND_REQUIRED_${_handscope_part})
    set(Handscope_FOUND FALSE)
    set(Handscope_NOT_FOUND_MESSAGE "The component ${_handscope_part} is not installed.")
    return()
  endif()
endforeach()

foreach(_handscope_need glm fmt nlohmann_json SQLiteCpp zstd Threads)
  find_dependency(${_handscope_need})
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/core.cmake)

if(Handscope_rig_FOUND)
  foreach(_handscope_need assimp draco meshoptimizer PNG libjpeg-turbo WebP)
    find_dependency(${_handscope_need})
  endforeach()
  include(${CMAKE_CURRENT_LIST_DIR}/rig.cmake)
endif()

if(Handscope_xr_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/openxr.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/xr.cmake)
endif()
