# Every test build compiles these, so that they cannot rot. Only the fuzz preset has the engine to link.
add_library(fuzz_mutator OBJECT json_mutator.cpp)
target_include_directories(fuzz_mutator PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz_mutator PRIVATE nlohmann_json::nlohmann_json)

file(GLOB sources CONFIGURE_DEPENDS entry.cpp *_readers.cpp)
add_library(fuzz_readers OBJECT ${sources})
target_link_libraries(fuzz_readers PUBLIC handscope_rig zstd::libzstd)

if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  # The mutator's own branches are no progress.
  target_compile_options(fuzz_mutator PRIVATE -fno-sanitize=fuzzer-no-link)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_readers fuzz_mutator)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
