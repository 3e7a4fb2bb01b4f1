# Most of a file's compile time goes on the headers that its neighbours need too.

# handscope_sources(VARIABLE PATTERN...) finds files, but for those named *_linux.cpp or *_windows.cpp for the other system.
function(handscope_sources variable)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_linux\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# handscope_unity(TARGET GROUP...) compiles each group, a comma-separated list of patterns, as one file. Names in
# anonymous namespaces must differ within a group.
function(handscope_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HANDSCOPE_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(group IN LISTS ARGN)
    string(REPLACE "," ";" patterns ${group})
    list(GET patterns 0 name)
    string(REGEX REPLACE "[^a-z]" "" name ${name})
    list(TRANSFORM patterns APPEND .cpp)
    file(GLOB sources ${patterns})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP all_${name})
    # Apart, because windows.h defines macros such as near and far.
    list(FILTER sources INCLUDE REGEX "_windows\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP all_windows)
  endforeach()
endfunction()

# For code whose time goes on calls into the layers below it, and not on loops of its own.
function(handscope_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
