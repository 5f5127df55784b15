# Lets jacky_msgs build against the ros-* wheels while its own CMakeLists.txt stays standard.

# The wheels export include folders that existed only where they were built.
function(keep_existing_includes)
  get_directory_property(imported IMPORTED_TARGETS)
  foreach(target IN LISTS imported)
    get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
    if(folders)
      list(FILTER folders EXCLUDE REGEX "^/opt/python/")
      set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${folders}")
    endif()
  endforeach()
endfunction()
cmake_language(DEFER CALL keep_existing_includes)

# rosidl finds its type supports through AMENT_PREFIX_PATH, which pip's build environment lacks.
find_path(ros_prefix share/ament_index/resource_index/packages/rosidl_typesupport_c REQUIRED PATH_SUFFIXES ..)
get_filename_component(ros_prefix "${ros_prefix}" ABSOLUTE)
set(ENV{AMENT_PREFIX_PATH} "${ros_prefix}")

# The wheel carries the launch files too, at the place that colcon would give them.
file(GLOB launch_files "${CMAKE_CURRENT_LIST_DIR}/../launch/*.launch.yaml")
install(FILES ${launch_files} DESTINATION share/jacky_bringup/launch)
