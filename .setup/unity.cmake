# The sources of these folders spend most of their time on the same heavy headers.
set_target_properties(handscope_rig handscope_xr handscope_render PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder core/gltf core/import core/mapping core/repair core/retarget core/rig core/xr render)
  file(GLOB sources ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX /vma.cpp)
  string(MAKE_C_IDENTIFIER ${folder} group)
  set_source_files_properties(${sources} DIRECTORY core render PROPERTIES UNITY_GROUP ${group})
endforeach()
