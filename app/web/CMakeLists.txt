# The editor's module for the page in app/platform/web/page, and its presets and fonts in one more file.
set(HIBANA_WEB_FONTS "" CACHE PATH "A folder with the fonts that app/platform/web/fonts.cpp names")
add_executable(hibana_page main.cpp)
hibana_configure(hibana_page)
target_link_libraries(hibana_page PRIVATE hibana_editor)
target_link_options(hibana_page PRIVATE
  "--preload-file=${PROJECT_SOURCE_DIR}/presets@/hibana-data/presets" "--preload-file=${HIBANA_WEB_FONTS}@/hibana-data/fonts")
file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/presets/*/*")
set_target_properties(hibana_page PROPERTIES OUTPUT_NAME editor LINK_DEPENDS "${presets}")
