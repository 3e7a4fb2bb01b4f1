find_package(meshoptimizer CONFIG REQUIRED)

# Rewrite the models with: build/release/generate_hands assets
add_executable(generate_hands generator/main.cpp generator/hand_mesh.cpp generator/hand_surface.cpp)
target_link_libraries(generate_hands PRIVATE handscope_rig meshoptimizer::meshoptimizer)
