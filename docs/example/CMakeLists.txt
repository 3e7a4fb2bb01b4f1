cmake_minimum_required(VERSION 3.28)
project(Pinches LANGUAGES CXX)

set(HANDSCOPE_GIT "" CACHE STRING "A git URL to build Handscope from, instead of finding it installed")
if(HANDSCOPE_GIT)
  include(FetchContent)
  FetchContent_Declare(Handscope GIT_REPOSITORY ${HANDSCOPE_GIT} GIT_TAG origin/HEAD EXCLUDE_FROM_ALL)
  FetchContent_MakeAvailable(Handscope)
else()
  find_package(Handscope 0.2 CONFIG REQUIRED)
endif()

add_executable(pinches main.cpp)
target_link_libraries(pinches PRIVATE Handscope::core)
