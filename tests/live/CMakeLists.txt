add_executable(live_frames main.cpp counters.cpp own_time.cpp)
target_link_libraries(live_frames PRIVATE handscope_window ${CMAKE_DL_LIBS})
target_link_options(live_frames PRIVATE LINKER:--wrap=vkDeviceWaitIdle,--wrap=vkGetInstanceProcAddr
  LINKER:--wrap=xrPollEvent,--wrap=xrWaitFrame,--wrap=xrEndFrame)
