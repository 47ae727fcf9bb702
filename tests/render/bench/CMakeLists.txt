# Apart from hibana_bench, which needs no OpenGL.
if(TARGET hibana_app)
  find_package(benchmark REQUIRED)
  add_executable(hibana_render_bench plane_bench.cpp render_bench.cpp)
  hibana_configure(hibana_render_bench)
  target_compile_definitions(hibana_render_bench PRIVATE HIBANA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(hibana_render_bench PRIVATE hibana_app benchmark::benchmark_main)
endif()
