# Found by file, because distributions' CMake packages bring the whole system's include path along.
find_path(OPENXR_INCLUDE_DIR openxr/openxr.h REQUIRED)
find_library(OPENXR_LOADER openxr_loader REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(handscope_xr STATIC ${sources})
target_include_directories(handscope_xr SYSTEM PUBLIC ${OPENXR_INCLUDE_DIR})
target_link_libraries(handscope_xr PUBLIC handscope_core ${OPENXR_LOADER} Threads::Threads)
