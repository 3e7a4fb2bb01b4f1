# A plain OpenXR program, standing in for the user's game. It shares no code with Handscope.
add_executable(plain_client main.cpp)
target_include_directories(plain_client SYSTEM PRIVATE ${OPENXR_INCLUDE_DIR})
target_link_libraries(plain_client PRIVATE ${OPENXR_LOADER})
