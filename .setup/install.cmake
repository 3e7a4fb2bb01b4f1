# What `cmake --install` and CPack put beside the program. The layer and the library have their own rules.
if(WIN32)
  # One flat folder, ready to zip.
  set(programs .)
  set(data .)
  set(documents .)
  install(TARGETS handscope_console RUNTIME DESTINATION .)
  if(VCPKG_INSTALLED_DIR)
    # vcpkg adds the libraries' DLLs.
    set(CMAKE_INSTALL_SYSTEM_RUNTIME_DESTINATION .)
    set(CMAKE_INSTALL_SYSTEM_RUNTIME_COMPONENT Runtime)
    include(InstallRequiredSystemLibraries)
    install(DIRECTORY ${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}/share/ DESTINATION licences
      FILES_MATCHING PATTERN copyright)
  elseif(HANDSCOPE_LICENCES)
    install(DIRECTORY ${HANDSCOPE_LICENCES}/ DESTINATION licences)
  endif()
  set(system windows-x64)
  set(CPACK_GENERATOR ZIP)
else()
  set(programs ${CMAKE_INSTALL_BINDIR})
  set(data ${CMAKE_INSTALL_DATADIR}/handscope)
  set(documents ${CMAKE_INSTALL_DATADIR}/doc/handscope)
  install(FILES assets/handscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/handscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} system)
  set(CPACK_GENERATOR TGZ)
endif()

install(FILES assets/hand_left.glb assets/hand_right.glb DESTINATION ${data})
install(FILES LICENSE README.md CHANGELOG.md DESTINATION ${documents})
install(DIRECTORY docs DESTINATION ${documents})

if(HANDSCOPE_BUNDLE AND NOT WIN32)
  # As a target it would get empty entries in its RPATH, and load libraries from the current folder.
  install(PROGRAMS $<TARGET_FILE:handscope> DESTINATION ${programs})
  find_program(PATCHELF patchelf)
  # One file for each thing that is compiled into the program.
  set(compiled_in ${HANDSCOPE_FONT} ${VMA_INCLUDE_DIR}/vk_mem_alloc.h ${Vulkan_INCLUDE_DIR}/vulkan/vulkan.hpp)
  foreach(header CLI/CLI.hpp fast_float/fast_float.h glm/glm.hpp nlohmann/json.hpp rapidjson/reader.h xsimd/xsimd.hpp)
    find_file(found ${header} NO_CACHE REQUIRED)
    list(APPEND compiled_in ${found})
    unset(found)
  endforeach()
  install(CODE "
    include([[${CMAKE_CURRENT_LIST_DIR}/bundle.cmake]])
    handscope_bundle(BUILT [[$<TARGET_FILE:handscope>]] PROGRAM [[${programs}/handscope]] PATCHELF [[${PATCHELF}]]
      LIBRARIES [[${CMAKE_INSTALL_LIBDIR}/handscope]] LICENCES [[${documents}/licences]] COMPILED_IN [[${compiled_in}]])")
else()
  install(TARGETS handscope RUNTIME DESTINATION ${programs})
endif()

set(CPACK_PACKAGE_FILE_NAME handscope-${PROJECT_VERSION}-${system})
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Runtime /)
include(CPack)
