# Found by file, because distributions' CMake packages bring the whole system's include path along.
find_path(OPENXR_INCLUDE_DIR openxr/openxr.h REQUIRED)
find_library(OPENXR_LOADER openxr_loader REQUIRED)
if(NOT TARGET Handscope::openxr)
  add_library(Handscope::openxr INTERFACE IMPORTED GLOBAL)
  target_include_directories(Handscope::openxr INTERFACE ${OPENXR_INCLUDE_DIR})
  target_link_libraries(Handscope::openxr INTERFACE ${OPENXR_LOADER})
endif()
