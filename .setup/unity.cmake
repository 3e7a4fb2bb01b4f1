# Most of a file's compile time goes on the headers that its neighbours need too.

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
  endforeach()
endfunction()

# For code whose time goes on calls into the layers below it, and not on loops of its own.
function(handscope_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
