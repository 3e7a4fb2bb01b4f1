# handscope_embed(TARGET NAME FILE) compiles FILE into TARGET as
# `std::span<const std::byte> handscope::embedded::NAME()`, so the program needs no data folder.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(WRITE "${OUTPUT}" "#include <cstddef>
#include <span>
namespace handscope::embedded {
std::span<const std::byte> ${NAME}() {
    alignas(8) static const unsigned char bytes[] = {${bytes}};
    return std::as_bytes(std::span{bytes});
}
}
")
  return()
endif()

function(handscope_embed target name file)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
